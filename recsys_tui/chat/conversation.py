"""A message's way through: read it, clear up doubts, store what it says, answer what it asks."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

from recsys_tui.chat import clarifying, handlers
from recsys_tui.chat.commands import COMMANDS
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.language.clauses import Context
from recsys_tui.chat.language.grammar import Grammar
from recsys_tui.chat.language.parser import chosen_number, parse
from recsys_tui.chat.language.readings import Reading
from recsys_tui.chat.lines import Line, accent, dim, line
from recsys_tui.chat.recording import namesake_offer, record
from recsys_tui.chat.reply import Question, Reply, failure, said
from recsys_tui.chat.session import Session, Topic
from recsys_tui.errors import UserError
from recsys_tui.profile import Profile
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.text import clean

LONGEST_MESSAGE = 2000
EDITS = frozenset(name for name, command in COMMANDS.items() if command.edit)
ON_ENTRIES = ("match", "unmatch")
REQUESTS = ("picks", "rank", "together")


@cache
def grammar() -> Grammar:
    return Grammar({name: command.slashed for name, command in COMMANDS.items()})


class Conversation:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._questions: list[Question] = []
        """Only the first has been asked."""

    def say(self, text: str) -> Reply:
        return self.attempt(lambda: self._hear(text))

    def act(self, intent: Intent) -> Reply:
        """Carry out what a key or a menu asks for."""
        self._questions = []
        return self.attempt(lambda: self._carry_out([intent]))

    def request(self, words: str) -> Reply:
        """Take words as a request for picks, whatever else they could mean."""
        return self.attempt(lambda: self._carry_out(self.read(clean(words), REQUESTS)[0].intents))

    def attempt(self, action: Callable[[], Reply]) -> Reply:
        """Run an action on the latest profile. A failure becomes a reply, and a question is put."""

        def refreshed() -> Reply:
            self.session.profile.refresh()
            return action()

        reply = self._guarded(refreshed)
        if reply.questions:
            self._questions = reply.questions
            reply.lines += _asking(reply.questions[0])
        return reply

    def read(self, text: str, commands: Collection[str] = COMMANDS) -> list[Reading]:
        """What a message could mean, without acting on it."""
        if len(text) > LONGEST_MESSAGE:
            raise UserError(
                f"That is over {LONGEST_MESSAGE:,} characters. For a long list, /import a file."
            )
        session = self.session
        film, _, said_of_it, before = session.topic or (None, (), (), None)
        just_rated = bool(before and said_of_it[-1].stars)
        context = Context(session.library, session.numbered, film, just_rated, Profile.names())
        return parse(text, grammar(), context, commands, EDITS)

    def _hear(self, text: str) -> Reply:
        if not (text := clean(text)):
            return Reply()
        waiting, self._questions = self._questions, []
        if waiting and (answer := self._answer(text, waiting)):
            return answer
        if handlers.transfer.is_dropped_path(text) and not _called(text):
            return self._carry_out([Intent("import", text=text)])
        best, *rivals = self.read(text)
        if text.startswith("/") and best.intents[0].command not in _called(text):
            return handlers.helping.usage(text)
        if rivals or clarifying.needs_confirming(best.intents):
            return clarifying.which_reading([reading.intents for reading in (best, *rivals)])
        return self._carry_out(best.intents)

    def _answer(self, text: str, waiting: list[Question]) -> Reply | None:
        choices, later = waiting[0].choices, Reply(questions=waiting[1:])
        number = chosen_number(text, grammar(), len(choices))
        if number is None:
            return None
        if number == 0:
            return said("Left as it was.") + later
        dated = [choice for choice in choices if f"({number})" in str(choice.label)]
        if not (dated or number <= len(choices)):
            return Reply(questions=waiting)
        then = (dated[0] if dated else choices[number - 1]).then
        return self._guarded(then if callable(then) else lambda: self._carry_out(then)) + later

    def _carry_out(self, intents: Sequence[Intent]) -> Reply:
        session, reply, unclear = self.session, Reply(), Reply()
        edits: list[Intent] = []
        for intent in intents:
            if intent.command in EDITS or intent.command in ON_ENTRIES:
                intent = clarifying.settled(session, intent)
            if obstacle := clarifying.obstacle(session, intent):
                unclear += obstacle
            elif intent.command in EDITS:
                edits.append(intent)
            else:  # what came before it is saved first, so that "alien 5, why 2" sees the rating
                reply += self._save(edits) + self._guarded(partial(self._handle, intent))
                edits = []
        return reply + self._save(edits) + unclear

    def _save(self, edits: list[Intent]) -> Reply:
        return self._guarded(lambda: record(self.session, edits)) if edits else Reply()

    def _handle(self, intent: Intent) -> Reply:
        command, mentions = COMMANDS[intent.command], intent.mentions
        if intent.command not in ON_ENTRIES and not all(mention.films for mention in mentions):
            raise UserError(f"{mentions[0].text} is not in this library.")
        if len(mentions) != 1 or not mentions[0].films:
            return command.run(self.session, intent)
        self.session.topic = Topic(intent.film, mentions[0].films[1:], (intent,))
        return command.run(self.session, intent) + Reply(namesake_offer(self.session))

    def _guarded(self, action: Callable[[], Reply]) -> Reply:
        try:
            return action()
        except DamagedProfileError as error:
            return failure(str(error)) + handlers.preferences.rescue_offer(self.session.profile)
        except UserError as error:
            return failure(str(error))


def _called(text: str) -> list[str]:
    """The command that a message starts by naming, if it does."""
    typed = text.split()[0].casefold()
    return [n for n, c in COMMANDS.items() if typed in (f"/{name}" for name in (n, *c.aliases))]


def _asking(question: Question) -> list[Line]:
    choices = [
        line(accent(f"{n} "), c.label.spans, indent=1) for n, c in enumerate(question.choices, 1)
    ]
    return [question.prompt, *choices, line(dim("Answer with a number, or “no”."))]
