"""Ask, where a message could mean more than one thing. Nothing is stored until it is answered."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.chat.commands import COMMANDS, edited
from recsys_tui.chat.describe.rows import known_for
from recsys_tui.chat.intent import Intent, Mention, Wish
from recsys_tui.chat.language.readings import UNKNOWN
from recsys_tui.chat.lines import Line, Span, dim, given, line, named, problem, spans
from recsys_tui.chat.recording import unmatched_key
from recsys_tui.chat.reply import Choice, Question, Reply, failure
from recsys_tui.chat.session import Session
from recsys_tui.library.spelling import words
from recsys_tui.profile import Entry, Profile
from recsys_tui.profile.profile import DEFAULT
from recsys_tui.text import listed


def not_understood(words: Sequence[str]) -> str:
    return f"I did not understand {listed(f'“{word}”' for word in words)}."


def unknown_words(wish: Wish) -> Reply:
    return Reply([problem(not_understood(wish.unknown))] if wish.unknown else [])


def someone_else(session: Session, text: str, intents: Sequence[Intent]) -> str | None:
    """Another profile's name, in a message that would store something: "Sam loved Heat"."""
    mentions = [m for intent in intents if COMMANDS[intent.command].edit for m in intent.mentions]
    films = [mention.film for mention in mentions if mention.films]
    typed = set(words(text)) - {word for film in films for word in words(film.title)}
    others = (name for name in Profile.names() if name not in (session.profile.name, DEFAULT))
    asks_together = any(intent.command == "together" for intent in intents)
    return (
        next((name for name in others if name in typed), None)
        if mentions and not asks_together
        else None
    )


def needs_confirming(intents: Sequence[Intent]) -> bool:
    """Not where the one film is unsure too: choosing it is confirmation enough."""
    doubtful = [intent for intent in intents if intent.doubtful]
    return bool(doubtful) and (len(intents) > 1 or doubtful[0].mentions[0].sure)


def which_reading(readings: Sequence[tuple[Intent, ...]], text: str) -> Reply:
    choices = [
        Choice(_summary(intents), tuple(replace(intent, doubtful=False) for intent in intents))
        for intents in readings
    ]
    prompt = "Which did you mean?" if len(choices) > 1 else "Did you mean this?"
    puzzling = [word for intent in readings[0] for word in intent.wish.unknown]
    puzzling += [intent.text for intent in readings[0] if intent.command == UNKNOWN]
    if puzzling:
        prompt = f"{not_understood(puzzling)} {prompt}"
    return Reply(questions=[Question(line(prompt), choices, text)])


def settled(session: Session, intent: Intent) -> Intent:
    """A film that was kept unmatched before needs no second question."""
    mention = intent.mentions[0]
    typed = mention.unlisted or (Entry(mention.text) if not COMMANDS[intent.command].edit else None)
    if not mention.sure and typed and unmatched_key(session, typed):
        return replace(intent, mentions=(Mention.of(typed), *intent.mentions[1:]))
    return intent


def obstacle(session: Session, intent: Intent) -> Reply | None:
    """What must be cleared up before an intent can be carried out."""
    if intent.stars and intent.stars.value is None:
        return failure(intent.stars.note)
    for index, mention in enumerate(intent.mentions):
        if not mention.sure:
            return _which_film(session, intent, index)
    return None


def _which_film(session: Session, intent: Intent, index: int) -> Reply:
    mention, before, after = (
        intent.mentions[index],
        intent.mentions[:index],
        intent.mentions[index + 1 :],
    )

    def meaning(*chosen: Mention) -> tuple[Intent]:
        return (replace(intent, mentions=(*before, *chosen, *after)),)

    choices = [
        Choice(known_for(film), meaning(Mention.of(film)), film.year) for film in mention.films
    ]
    unlisted, stake = mention.unlisted, mention.text if COMMANDS[intent.command].edit else ""
    if not unlisted:
        if not choices:
            return failure(_no_such_reference(session, mention))
        return Reply(
            questions=[Question(line(f"Which “{mention.text}”? ", _aim(intent)), choices, stake)]
        )

    if stake and not edited(unlisted, [intent]).is_blank:
        keep = line("Keep ", named(unlisted), " ", _aim(intent), " for a later library")
        choices.append(Choice(keep, meaning(Mention.of(unlisted))))
    elif before or after:
        choices.append(Choice(line("Go on without it"), meaning()))
    lacking = f"No film called “{mention.text}” is in this library."
    if not choices:
        return failure(
            lacking if intent.command != "card" else f"{lacking} Say “help” for examples."
        )
    prompt = line(lacking, " Did you mean:" if mention.films else "")
    return Reply(questions=[Question(prompt, choices, stake)])


def _no_such_reference(session: Session, mention: Mention) -> str:
    if not mention.numbered:
        return "Which film? Name it, as in “alien 5”."
    showing = len(session.numbered)
    state = f"only {showing} are showing" if showing else "no numbered picks are showing"
    return f"There is no {mention.text}: {state}."


def _aim(intent: Intent) -> Span:
    if intent.stars and intent.stars.value:
        return given(intent.stars.value)
    command = COMMANDS[intent.command]
    return dim(f"({command.label})" if command.edit else "")


def _summary(intents: tuple[Intent, ...]) -> Line:
    parts: list[Span] = []
    for intent in intents:
        if not (intent.mentions or intent.wish.filters):
            continue
        subjects = [str(m.film) if m.sure and m.films else f"“{m.text}”" for m in intent.mentions]
        subjects += map(str, intent.wish.filters)
        verb = {"card": "look up", "picks": "picks for", "save": "watchlist"}.get(intent.command)
        stars = spans(" ", _aim(intent)) if intent.stars else ()
        parts += spans("; " * bool(parts), f"{verb or intent.command} {listed(subjects)}", stars)
    return line(*parts) if parts else line("show picks")
