"""A message's way through: read it, clear up doubts, store what it says, answer what it asks."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from recsys_tui.chat import clarifying, handlers
from recsys_tui.chat.commands import COMMANDS
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.language.readings import Context, Reading
from recsys_tui.chat.lines import Line, accent, dim, line
from recsys_tui.chat.namesakes import offer_lines
from recsys_tui.chat.recording import record
from recsys_tui.chat.reply import Question, Reply, failure, said
from recsys_tui.chat.session import Offer, Session, Topic
from recsys_tui.errors import UserError
from recsys_tui.profile import Profile
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.text import clean, listed

if TYPE_CHECKING:  # the screen is up before the grammar is even loaded
    from recsys_tui.chat.language.grammar import Grammar

LONGEST_MESSAGE = 2000
EDITS = frozenset(name for name, command in COMMANDS.items() if command.edit)
ON_ENTRIES = ("match", "unmatch")
REQUESTS = ("picks", "rank", "together")


@cache
def grammar() -> "Grammar":
    from recsys_tui.chat.language.grammar import Grammar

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
        reply = self.attempt(lambda: self._carry_out([intent]))
        # Opening a page leaves a question standing; anything said after it does not.
        return self.abandon() + reply if reply.lines and not reply.questions else reply

    def request(self, words: str) -> Reply:
        """Take words as a request for picks, whatever else they could mean."""
        return self.attempt(lambda: self._carry_out(self.read(clean(words), REQUESTS)[0].intents))

    def attempt(self, action: Callable[[], Reply]) -> Reply:
        """Run an action on the latest profile. A failure becomes a reply, and a question is put."""

        def refreshed() -> Reply:
            self.session.refresh()
            return action()

        reply = self._guarded(refreshed)
        if reply.questions:
            self._questions = reply.questions
            reply.lines += _asking(reply.questions[0])
        return reply

    def read(self, text: str, commands: Collection[str] = COMMANDS) -> list[Reading]:
        """What a message could mean, without acting on it."""
        from recsys_tui.chat.language.parser import parse

        if len(text) > LONGEST_MESSAGE:
            raise UserError(
                f"That is over {LONGEST_MESSAGE:,} characters. For a long list, /import a file."
            )
        session = self.session
        context = Context(session.library, session.numbered, *session.topic, Profile.names())
        return parse(text, grammar(), context, commands, EDITS)

    def _hear(self, typed: str) -> Reply:
        if not (text := clean(typed)):
            return Reply()
        if self._questions and (answer := self._answer(text)):
            return answer
        return self.abandon() + self._guarded(lambda: self._understand(text, typed))

    def _understand(self, text: str, typed: str) -> Reply:
        if path := handlers.transfer.named_path(typed):
            return self._carry_out([Intent("import", text=path)])
        best, *rivals = self.read(text)
        if text.startswith("/") and not COMMANDS[best.intents[0].command].is_called(text):
            return handlers.helping.usage(text)
        if someone := clarifying.someone_else(self.session, text, best.intents):
            return failure(f"That would be stored as yours. Say “/profile {someone}” first.")
        if rivals or clarifying.needs_confirming(best.intents):
            return clarifying.which_reading([reading.intents for reading in (best, *rivals)], text)
        return self._carry_out(best.intents)

    def _answer(self, text: str) -> Reply | None:
        from recsys_tui.chat.language.parser import chosen_number

        asked, *later = self._questions
        number = chosen_number(text, grammar(), len(asked.choices))
        if number is None:
            return None
        by_number = dict(enumerate(asked.choices, 1)) | {c.year: c for c in asked.choices if c.year}
        if number and number not in by_number:
            return Reply(questions=self._questions)
        self._questions, rest = [], Reply(questions=later)
        if not number:
            return said("Left as it was.") + rest
        then = by_number[number].then
        return self._guarded(then if callable(then) else lambda: self._carry_out(then)) + rest

    def abandon(self) -> Reply:
        """Drop any questions, saying what was therefore not stored."""
        unstored = [f"“{question.stake}”" for question in self._questions if question.stake]
        self._questions = []
        return Reply([line(dim(f"Nothing was stored for {listed(unstored)}."))] if unstored else [])

    def _carry_out(self, intents: Sequence[Intent]) -> Reply:
        session, reply, unclear = self.session, Reply(), Reply()
        edits: list[Intent] = []
        if intents[0].command != "other":
            session.offer = None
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
        if len(mentions) != 1 or not mentions[0].films or intent.command == "other":
            return command.run(self.session, intent)
        film, *others = mentions[0].films
        self.session.topic = Topic(film)
        self.session.offer = Offer(film, tuple(others), (intent,))
        return command.run(self.session, intent) + Reply(offer_lines(self.session))

    def _guarded(self, action: Callable[[], Reply]) -> Reply:
        try:
            return action()
        except DamagedProfileError as error:
            return failure(str(error)) + handlers.preferences.rescue_offer(self.session.profile)
        except UserError as error:
            return failure(str(error))


def _asking(question: Question) -> list[Line]:
    choices = [
        line(accent(f"{n} "), c.label.spans, indent=1) for n, c in enumerate(question.choices, 1)
    ]
    return [question.prompt, *choices, line(dim("Answer with a number, or “no”."))]
