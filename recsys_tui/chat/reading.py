"""What a typed message asks for. The parser loads on first use, after the screen is up."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from recsys_tui.chat import disambiguation
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Question
from recsys_tui.chat.state import State
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Reading
from recsys_tui.profile.naming import DEFAULT
from recsys_tui.text import clean

if TYPE_CHECKING:
    from recsys_tui.nlu.discourse import Discourse

LONGEST_MESSAGE, LONGEST_LINE = 6000, 120
SHORT_LIST = 20
"""A pasted list with more lines is imported, so that its doubts wait for a review."""
_LINE_END = re.compile(r"\r\n?|\n|; ")
"""The prompt joins the lines of a paste with the second."""
_HEADING = re.compile(r"#+ \w.*|[^\W\d][\w'’ ]{1,24}:|\|.*\|")


def meaning(context: Context, typed: str) -> Reading | Outcome:
    """The intents to carry out, or else why none can be yet."""
    from recsys_tui.chat.commands.help import usage
    from recsys_tui.chat.commands.transfer import Import, named_path

    if path := named_path(context, typed):
        return (Intent("import", path=path),)
    text = _within_limit(clean(typed))
    lines = [each.strip() for each in _LINE_END.split(typed.strip())]
    if any(map(_HEADING.fullmatch, lines)):
        is_list = all(len(each) < LONGEST_LINE for each in lines)
        if is_list and (len(lines) > SHORT_LIST or any(each[:1] in ("#", "|") for each in lines)):
            return Outcome(job=Import("\n".join(lines), context.person.matches.for_thread()))
        text = "; ".join(filter(None, map(clean, lines)))
    if text.startswith("/"):
        return _slash_command(context, text) or usage(context, text)
    best, *rivals = readings(context.person, context.state, text)
    if rivals:
        return disambiguation.which_reading([best, *rivals], text)
    if doubtful := tuple(filter(disambiguation.needs_confirming, best)):
        sure = tuple(intent for intent in best if intent not in doubtful)
        return disambiguation.which_reading([doubtful], text * (not sure))._replace(then=sure)
    return best


def naming(context: Context, typed: str) -> Reading:
    """Titles alone, in answer to "Which film?", or `I meant Heat` in place of a choice."""
    if not (intent := context.state.unnamed) or len(typed) > LONGEST_LINE:
        return ()
    if not (intent.mentions[0].pronoun or re.match(r"(?i)no\b|.*mean", typed)):
        # A title alone asks for its card.
        return ()

    from recsys_tui.nlu.parser import only_titles

    films = only_titles(clean(typed), _discourse(context.person, context.state))
    return tuple(replace(intent, mentions=(film,)) for film in films)


def readings(person: Person, state: State, text: str) -> Sequence[Reading]:
    from recsys_tui.nlu.parser import parse

    return parse(text, _discourse(person, state))


def as_request(context: Context, text: str) -> Reading:
    if not text:  # plain `picks` need not load the parser
        return (Intent("picks"),)

    from recsys_tui.nlu.parser import parse_request

    return parse_request(_within_limit(text), _discourse(context.person, context.state))


def as_answer(text: str, question: Question) -> int | None:
    from recsys_tui.nlu.namesakes import singled_out
    from recsys_tui.nlu.parser import chosen_number

    number = chosen_number(text[:LONGEST_MESSAGE], len(question.choices))
    films = [choice.film for choice in question.choices if choice.film]
    if number is None and (film := singled_out(text[:LONGEST_LINE], films)):
        return films.index(film) + 1
    return disambiguation.worded(question, text) if number is None else number


def _slash_command(context: Context, text: str) -> Reading | None:
    from recsys_tui.nlu.exact import slash_command

    name, _, rest = text[1:].partition(" ")
    called = (each for each in context.commands if name.casefold() in (each.name, *each.aliases))
    if not (command := next(called, None)):
        return None
    if command.name == "picks":
        return as_request(context, rest)
    known = _discourse(context.person, context.state)
    reading = slash_command(command.name, command.takes, rest.strip(), known)
    if reading and command.stores:  # an edit is of one film
        return tuple(replace(each, mentions=(film,)) for each in reading for film in each.mentions)
    return reading


def _discourse(person: Person, state: State) -> "Discourse":
    from recsys_tui.nlu.discourse import Discourse

    others = {*person.profiles()} - {person.profile.name, DEFAULT}
    return Discourse(
        person.library, state.numbered, *state.topic, others, person.today, state.query.guests
    )


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_MESSAGE:
        raise UserError(
            f"That is over {LONGEST_MESSAGE:,} characters. For a long list, /import a file."
        )
    return text
