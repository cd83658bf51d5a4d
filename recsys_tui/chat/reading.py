"""What a typed message asks for. The grammar loads on first use, after the screen is up."""

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from recsys_tui.chat import disambiguation
from recsys_tui.chat.command import Context, Outcome, failure
from recsys_tui.chat.commands import COMMANDS
from recsys_tui.chat.commands.help import usage
from recsys_tui.chat.commands.transfer import named_path
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Question
from recsys_tui.chat.state import State
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.nlu.readings import Discourse, Reading
from recsys_tui.text import clean

if TYPE_CHECKING:
    from recsys_tui.nlu.grammar import Grammar

LONGEST_MESSAGE = 2000
EDITS = frozenset(name for name, command in COMMANDS.items() if command.stores)
REQUESTS = frozenset(name for name, command in COMMANDS.items() if command.is_request)


@cache
def grammar() -> "Grammar":
    from recsys_tui.nlu.grammar import Grammar

    return Grammar({name: command.slashed for name, command in COMMANDS.items()})


def meaning(context: Context, typed: str) -> tuple[Intent, ...] | Outcome:
    """The intents to carry out, or else why none can be yet."""
    if path := named_path(context, typed):
        return (Intent("import", path=path),)
    text = clean(typed)
    best, *rivals = readings(context.person, context.state, text)
    if text.startswith("/") and not COMMANDS[best.intents[0].command].is_called(text):
        return usage(context, text)
    if someone := disambiguation.someone_else(context.person, text, best.intents):
        return failure(f"That would be stored as yours. Say “/profile {someone}” first.")
    if rivals or disambiguation.needs_confirming(best.intents):
        return disambiguation.which_reading([each.intents for each in (best, *rivals)], text)
    return best.intents


def as_request(context: Context, text: str) -> tuple[Intent, ...]:
    if not text:
        return (Intent("picks"),)
    return readings(context.person, context.state, text, REQUESTS)[0].intents


def as_answer(text: str, question: Question) -> int | None:
    from recsys_tui.nlu.parser import chosen_number

    return chosen_number(text[:LONGEST_MESSAGE], grammar(), len(question.choices))


def readings(
    person: Person, state: State, text: str, commands: Collection[str] = COMMANDS
) -> list[Reading]:
    from recsys_tui.nlu.parser import parse

    if len(text) > LONGEST_MESSAGE:
        raise UserError(
            f"That is over {LONGEST_MESSAGE:,} characters. For a long list, /import a file."
        )
    known = Discourse(person.library, state.numbered, *state.topic, person.profiles(), person.today)
    return parse(text, grammar(), known, commands, EDITS)
