"""Ratings and marks: the commands that store something about a film."""

from dataclasses import replace

from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.help import unknown_words
from recsys_tui.chat.lines import dim, given, line, named
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Mention, Stars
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


def ask_for_stars(_: Context, intent: Intent) -> Outcome:
    words = ("hated it", "disliked it", "it was ok", "liked it", "loved it")
    choices = [
        Choice(
            line(given(stars), dim(f" {word}")),
            (Intent("rate", intent.mentions, Stars(float(stars))),),
        )
        for stars, word in enumerate(words, 1)
    ]
    question = Question(
        line("How many stars for ", named(intent.film), "?"), choices, intent.film.title
    )
    return unknown_words(intent.wish)._replace(questions=[question])


def other(context: Context, intent: Intent) -> Outcome:
    """Do for the film that was meant, or else for the next namesake, what was just done."""
    person, offer = context.person, context.state.offer
    if not offer or not (intent.films or offer.others):
        raise UserError("The last reply offered no other film.")
    lines = []
    if offer.stored:
        before, after = offer.stored
        with person.changing(f"switching from {offer.film}") as change:
            if person.matches.entry(offer.film) != after:
                raise UserError(f"{offer.film} has been changed since, so it was left alone.")
            person.matches.put(change, offer.film, before)
        lines.append(line(dim(f"{offer.film} is as it was before.")))
    films = (*(intent.films or offer.others), offer.film)
    meant = (Mention(str(films[0]), films, sure=True),)
    return Outcome(lines, then=tuple(replace(each, mentions=meant) for each in offer.intents))
