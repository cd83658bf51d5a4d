"""Making and removing lasting rules. To follow something is to have a liking for it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.commands import picks
from recsys_tui.chat.lines import Span, dim, line
from recsys_tui.chat.stored_rules import AGE, BAN, LIKING, filter_of, rule_label, stored
from recsys_tui.chat.views.list_pages import FoundPage
from recsys_tui.chat.views.memory_pages import RulesPage
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Wish
from recsys_tui.profile import Rule
from recsys_tui.recommender import Query
from recsys_tui.recommender.filters import (
    REWATCH,
    Filter,
    Having,
    InSeries,
    Mentioning,
    SuitsAge,
    Within,
)
from recsys_tui.text import listed


def ban(context: Context, intent: Intent) -> Outcome:
    """Its wish is what the films must be, so each filter is the opposite of a ban."""
    wish = intent.wish
    if (
        wish.refines
        and context.state.query.filters
        and all(isinstance(each, Within) for each in wish.filters)
    ):
        return picks.picks(
            context, intent
        )  # after a request, "nothing over 2 hours" only narrows it
    banned = [~each for each in wish.filters] or [
        Mentioning(each.text.lower()) for each in wish.described
    ]
    outcome = _made(context, BAN, banned)
    return outcome.plus(picks.shown(context, context.state.query.without(*banned)))


def never(context: Context, intent: Intent) -> Outcome:
    """`/never horror` names the banned thing itself."""
    limits = tuple(~each for each in intent.wish.filters)
    return ban(context, replace(intent, wish=replace(intent.wish, filters=limits, refines=False)))


def favour(context: Context, intent: Intent) -> Outcome:
    return _made(context, LIKING, _subjects(intent.wish))


def audience(context: Context, intent: Intent) -> Outcome:
    ages = [each for each in intent.wish.filters if isinstance(each, SuitsAge)]
    ages += [SuitsAge(intent.number)] if intent.number else []
    if not ages:
        raise UserError("Give an age, as in “this profile is for a 7-year-old”.")
    return _made(context, AGE, ages[:1]).plus(picks.shown(context, context.state.query))


def follow(context: Context, intent: Intent) -> Outcome:
    return favour(context, intent).plus(_unseen(context, _subjects(intent.wish)))


def following(context: Context, _: Intent) -> Outcome:
    if not (likings := context.person.taste.likings):
        return said("You follow nobody yet. Try “follow Miyazaki”.")
    return _unseen(context, likings)


def page(context: Context, _: Intent) -> Outcome:
    return context.opening(RulesPage())


def remove(context: Context, intent: Intent) -> Outcome:
    """The rule with this label, or those on whatever the wish names."""
    person, wish = context.person, intent.wish
    named = [*wish.filters, *(Mentioning(each.text.lower()) for each in wish.described)]
    unwanted = [
        rule
        for rule in person.profile.rules
        if rule_label(rule, person.library) == intent.text
        or any(_overlap(filter_of(rule, person.library), each) for each in named)
    ]
    if not unwanted:
        query = context.state.query
        if opposed := [~each for each in wish.filters if ~each in query.filters]:
            return picks.shown(context, query.without(*opposed))
        raise UserError("You have no such rule, so nothing has changed. “my rules” lists them.")
    labels = listed(f"“{rule_label(rule, person.library)}”" for rule in unwanted)
    with person.changing(f"removing {labels}") as change:
        change.rules = [rule for rule in change.rules if rule not in unwanted]
    return Outcome([line(f"Removed {labels}.", right=Span("^z undo", "hint"))])


def _made(context: Context, kind: str, subjects: Sequence[Filter]) -> Outcome:
    person = context.person
    if not (new := [rule for each in subjects if (rule := stored(kind, each))]):
        raise UserError("Name a genre, mood, person, studio or series, as in “never horror”.")

    def is_outdated(old: Rule) -> bool:
        about = filter_of(old, person.library)
        return old not in new and any(_overlap(about, each) for each in subjects)

    labels = listed(rule_label(rule, person.library) for rule in new)
    with person.changing(f"the rule “{labels}”") as change:
        change.rules = [*(rule for rule in change.rules if not is_outdated(rule)), *new]
    note = dim(" · “my rules” lists them")
    return Outcome(
        [line("From now on: ", Span(labels, "strong"), note, right=Span("^z undo", "hint"))]
    )


def _overlap(old: Filter | None, new: Filter) -> bool:
    if isinstance(old, Having) and isinstance(new, Having):
        return not {*old.features}.isdisjoint(new.features)
    return old is not None and (new.replaces(old) or old == new)


def _subjects(wish: Wish) -> list[Filter]:
    subjects = [
        each for each in wish.filters if isinstance(each, Having | InSeries) and not each.negated
    ]
    if wish.described or not subjects:
        name = listed([*(each.gist for each in wish.described), *map(str, wish.filters)])
        raise UserError(f"This library has no director, actor or genre called “{name}”.")
    return list(subjects)


def _unseen(context: Context, subjects: Sequence[Filter]) -> Outcome:
    masks = [context.person.recommender.mask(Query((each, ~REWATCH))) for each in subjects]
    title = f"Unseen: {listed(each.name() for each in subjects)}"
    rows = np.flatnonzero(np.any(masks, axis=0))
    return context.opening(FoundPage(title, rows, ["best known", "newest", "oldest"]))
