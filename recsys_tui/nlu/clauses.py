"""Turn one matched phrase into an intent, by reading what its open slots took."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from recsys_tui.errors import UserError
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.grammar import Grammar
from recsys_tui.nlu.intent import Intent, Mention, Stars, Wish
from recsys_tui.nlu.readings import Discourse
from recsys_tui.nlu.slots import TokenSpan, spans
from recsys_tui.nlu.title_linker import GUESSED, INEXACT, Link, TitleLinker
from recsys_tui.profile.naming import canonical
from recsys_tui.recommender.filters import WELL_KNOWN

ANOTHER_FILM, WISH, EMPTY_WISH, UNKNOWN_WORD, BAD_RATING = 2, 1, 2.6, 4.5, 3
MOST_EFFORT = 2000
"""Clauses tried for one message: several times what a list of thirty ratings needs."""
WISH_WORD, TITLE_LIKE, NO_SUCH_PICK, IMPOSSIBLE = 0.35, 3, 5, 100
_NO_TITLE = re.compile(r"^[iI]$|[★⭐☆]|=\s*\S|\s\*+$|[/#]$|\d/(5|10)$|^\d\d? \d$")
"""The speaker, or part of a rating."""
_LIST_JOINTS = frozenset({",", ";", "and", "or", "vs", "versus", "plus", "nor", "/"})
_RIVAL_JOINTS = frozenset({"or", "vs", "versus"})
_SELF = frozenset({"me", "i", "myself", "us"})


class Clause(NamedTuple):
    intent: Intent
    cost: float


class ClauseReader:
    def __init__(
        self, chart: Chart, grammar: Grammar, context: Discourse, *, guessing: bool = True
    ) -> None:
        self._chart, self._grammar, self._context, self._effort = chart, grammar, context, 0
        self._linker, self._guessing = TitleLinker(context.library, grammar.everyday), guessing
        self.film, self._films = cache(self._read_film), cache(self._read_films)
        self._wish = cache(
            lambda span: self.wish_without({*range(len(chart.words))} - {*range(*span)})
        )

    def wish_without(self, skipped: Collection[int]) -> Wish:
        return read_wish(self._chart, skipped, self._grammar.terms, self._context)

    def read(self, command: str, slots: Sequence[tuple[str, Any]]) -> Clause | None:
        """None if a slot took something that it cannot stand for."""
        self._effort += 1
        if self._effort > MOST_EFFORT:
            raise UserError("That is too tangled for me. Send it in shorter parts.")
        intent, cost = Intent(command), 0.0
        for name, value in slots:
            if name == "cost":
                cost += value
            elif name == "doubt":
                intent = replace(intent, doubtful=True)
            elif isinstance(value, Stars):  # a number after "loved" overrides the word
                intent = replace(intent, stars=value)
                cost += BAD_RATING * (value.value is None)
            elif name == "text":
                intent = replace(intent, text=value)
            elif name == "digits":
                intent = replace(intent, number=value)
            elif name == "wish":
                wish = self._wish(value)
                intent = replace(
                    intent, wish=_both(intent.wish, wish), said=self._chart.typed(*value)
                )
                cost += (
                    WISH
                    + WISH_WORD * (value.end - value.start - 1)
                    + UNKNOWN_WORD * len(wish.unknown)
                )
                cost += TITLE_LIKE * sum(each.is_title_like for each in wish.filters)
                cost += EMPTY_WISH * (not wish.filters and not wish.asks)
            elif name == "profile":
                if (typed := canonical(self._chart.typed(*value))) not in self._context.profiles:
                    return None
                intent = replace(intent, text=typed)
            elif name in ("names", "company"):
                if not (names := self._names(value, with_self=name == "names")):
                    return None
                intent = replace(intent, names=tuple(names))
            elif name != "number":
                if not (found := self._mentions(name, value)):
                    return None
                intent = replace(intent, mentions=intent.mentions + tuple(f.mention for f in found))
                cost += _cost(found)
        return Clause(intent, cost)

    def _mentions(self, slot: str, span: TokenSpan) -> Sequence[Link]:
        if slot in ("that", "correction"):
            # A correction can only be about the last film, however lately that was rated.
            return [Link(Mention("it", sure=slot == "correction", pronoun=True), 0)]
        if slot == "film":
            return [self.film(span)]
        found = self._films(span)
        if any(each.cost >= GUESSED for each in found):
            # "Father and Guns" may be one unlisted title, so only a famous part of it is believed.
            found = tuple(map(_unless_famous, found))
        numbered = [each.mention.numbered for each in found]
        if slot == "picks":
            return found if all(numbered) else []
        if found and not numbered[0]:
            found = tuple(self._beside(found[0], each) for each in found)
        if slot == "rivals":
            contest = _RIVAL_JOINTS.intersection(self._chart.words[span.start : span.end])
            return found if contest and len(found) > 1 else []
        return found

    def _beside(self, first: Link, later: Link) -> Link:
        """A number in a list of titles: in "Rocky 1 and 2" it is a sequel, and elsewhere unsure."""
        if not later.mention.numbered:
            return later
        series, number = first.mention.text.rstrip("0123456789"), later.mention.text.split()[-1]
        if series != first.mention.text:
            return self._linker.find(f"{series}{number}", guess=False)
        return later._replace(mention=replace(later.mention, sure=False))

    def _read_film(self, span: TokenSpan, *, guess: bool = True) -> Link:
        chart, text = self._chart, self._chart.typed(*span)
        if _NO_TITLE.search(text):
            return Link(Mention(text), IMPOSSIBLE)
        titled = self._linker.find(text, guess=guess and self._guessing)
        if span.end in dict(chart.match(self._grammar.pronoun, span.start)):
            namesakes = titled.mention.films if titled.cost < INEXACT else ()
            return Link(Mention(text, namesakes, pronoun=True), 0)
        if slots := dict(chart.match(self._grammar.pick, span.start)).get(span.end):
            return self._pick(int(slots[0][1]), titled)
        return titled

    def _pick(self, number: int, titled: Link) -> Link:
        picks, is_title = self._context.picks, titled.cost < INEXACT
        if not picks or not (number == -1 or 1 <= number <= len(picks)):
            return (
                titled if is_title else Link(Mention(f"pick {number}", numbered=True), NO_SUCH_PICK)
            )
        film = picks[number - 1 if number > 0 else -1]
        # The film called "9" is a plausible reading of a bare 9, if people have heard of it.
        rivals = titled.mention.films[:1] if titled.cost == 0 else ()
        return Link(Mention(f"pick {number}", (film, *rivals), sure=not rivals, numbered=True), 0)

    def _read_films(self, span: TokenSpan) -> tuple[Link, ...]:
        """The cheapest way to cut a list: "and" may be part of a title."""
        words = self._chart.words
        options: list[tuple[Link, ...]] = []
        for cut, first in spans(self._chart, span.start):
            if cut >= span.end:
                options.append((self.film(first),))
                break
            if words[cut] in _LIST_JOINTS and words[cut - 1] not in _LIST_JOINTS:
                resume = cut + 1
                while resume < span.end - 1 and words[resume] in _LIST_JOINTS:
                    resume += 1
                if resume < span.end and (rest := self._films(TokenSpan(resume, span.end))):
                    options.append((self.film(first), *rest))
        return min(options, key=_cost, default=())

    def _names(self, span: TokenSpan, *, with_self: bool) -> list[str]:
        """The other people in `me and sam`."""
        text = canonical(self._chart.typed(*span)).replace("&", ",").replace(" and ", ",")
        names = [name.strip() for name in text.split(",") if name.strip()]
        others = [name for name in names if name not in _SELF]
        known = all(name in self._context.profiles for name in others)
        plain = all(len(name.split()) == 1 for name in others)
        return others if known or (plain and (len(others) < len(names) or not with_self)) else []


def _unless_famous(found: Link) -> Link:
    mention = found.mention
    famous = mention.films and mention.film.fame >= WELL_KNOWN
    return found if famous else found._replace(mention=replace(mention, sure=False))


def _cost(found: Sequence[Link]) -> float:
    return sum(each.cost for each in found) + ANOTHER_FILM * (len(found) - 1)


def _both(first: Wish, second: Wish) -> Wish:
    if first == Wish():
        return second
    filters, unknown = first.filters + second.filters, first.unknown + second.unknown
    return replace(first, filters=filters, count=first.count or second.count, unknown=unknown)
