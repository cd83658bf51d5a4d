"""Ratings and marks: the commands that store something about a film."""

import datetime
from dataclasses import replace

from recsys_tui.chat.command import Context, Outcome, failure, said
from recsys_tui.chat.lines import dim, given, line, named
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Mention, Stars
from recsys_tui.nlu.namesakes import singled_out
from recsys_tui.profile import Entry
from recsys_tui.stars import HIGHEST, LOWEST


def rate(entry: Entry, intent: Intent) -> Entry:
    assert intent.stars
    seen = entry._replace(seen=True, watchlist=entry.watchlist and entry.seen, declined=False)
    return seen._replace(stars=intent.stars.value)


def half(entry: Entry, _: Intent) -> Entry:
    if not entry.stars:
        raise UserError(f"Rate {entry} first, then add the half.")
    step = -0.5 if entry.stars == HIGHEST or (entry.stars % 1 and entry.stars > LOWEST) else 0.5
    return entry._replace(stars=entry.stars + step)


def raise_rating(entry: Entry, intent: Intent) -> Entry:
    return _moved(entry, intent, 1)


def lower_rating(entry: Entry, intent: Intent) -> Entry:
    return _moved(entry, intent, -1)


def _moved(entry: Entry, intent: Intent, direction: int) -> Entry:
    assert intent.stars and intent.stars.value
    if not entry.stars:
        raise UserError(f"You have not rated {entry} yet. Give it stars, as in “{entry.title} 4”.")
    stars = entry.stars + direction * intent.stars.value
    return entry._replace(stars=min(max(stars, LOWEST), HIGHEST))


def seen(entry: Entry, _: Intent) -> Entry:
    return entry._replace(seen=True, watchlist=False)


def like(entry: Entry, _: Intent) -> Entry:
    return entry._replace(seen=True, liked=True, watchlist=False, declined=False)


def save(entry: Entry, intent: Intent) -> Entry:
    return entry._replace(watchlist=not (intent.by_key and entry.watchlist), declined=False)


def unsave(entry: Entry, _: Intent) -> Entry:
    return entry._replace(watchlist=False)


def decline(entry: Entry, _: Intent) -> Entry:
    return entry._replace(declined=True, watchlist=False)


def unrate(entry: Entry, _: Intent) -> Entry:
    return entry._replace(stars=None)


def forget(entry: Entry, _: Intent) -> Entry:
    return entry.blanked()


def swap(context: Context, intent: Intent) -> Outcome:
    """Exchange two ratings: of the films named, or else of the last two that were changed."""
    matches, steps = context.person.matches, context.person.profile.undo_steps
    by_key = {matches.key(film): film for entry, film in matches if film and entry.stars}
    changed = (key for step in sorted(steps, reverse=True) for key in reversed(steps[step].entries))
    films = intent.films or [by_key[key] for key in dict.fromkeys(changed) if key in by_key][:2]
    stars = [matches.entry(film).stars for film in films]
    if len(films) != 2 or not all(stars):
        raise UserError("Name two films that you have rated, as in “swap Heat and Casino”.")
    pairs = zip(films, reversed(stars), strict=True)
    return Outcome(then=tuple(Intent("rate", (Mention.of(f),), Stars(each)) for f, each in pairs))


def ask_for_stars(_: Context, intent: Intent) -> Outcome:
    prompt = line("How many stars for ", named(intent.film), "?")
    return Outcome(
        questions=[Question(prompt, star_choices(intent.mentions, intent.day), intent.film.title)]
    )


def star_choices(mentions: tuple[Mention, ...], day: datetime.date | None) -> list[Choice]:
    words = ("hated it", "disliked it", "it was ok", "liked it", "loved it")
    return [
        Choice(
            line(given(stars), dim(f" {word}")),
            (Intent("rate", mentions, Stars(float(stars)), day=day),),
        )
        for stars, word in enumerate(words, 1)
    ]


def someone_elses(_: Context, intent: Intent) -> Outcome:
    return failure(f"That would be stored as yours. Say “/profile {intent.names[0]}” first.")


def other(context: Context, intent: Intent) -> Outcome:
    """Do for the film that was meant, or else for the next namesake, what was just done."""
    person, offer = context.person, context.state.offer
    if not offer or not (intent.films or offer.others):
        raise UserError("The last reply offered no other film.")
    worded = singled_out(intent.text, (offer.film, *offer.others))
    named = (worded,) if worded else intent.films[:1]
    if named == (offer.film,):
        return said(f"That is the one that I took: {offer.film}.")
    if intent.films and intent.film not in offer.others and person.matches.entry(intent.film).stars:
        raise UserError(f"You have rated {intent.film} already, so nothing was changed.")
    lines = []
    if offer.stored:
        before, after = offer.stored
        with person.changing(f"switching from {offer.film}") as change:
            if person.matches.entry(offer.film) != after:
                raise UserError(f"{offer.film} has been changed since, so it was left alone.")
            person.matches.put(change, offer.film, before)
        lines.append(line(dim(f"{offer.film} is as it was before.")))
    films = (*(named or offer.others), offer.film)
    meant = (Mention(str(films[0]), films, sure=True),)
    return Outcome(lines, then=tuple(replace(each, mentions=meant) for each in offer.intents))
