"""The one way through the chat: words or intents in, a reply out. Only this changes its state."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from recsys_tui.chat import disambiguation, reading
from recsys_tui.chat.command import Context, Need, Outcome, failure, said
from recsys_tui.chat.commands.profiles import recovery_offer
from recsys_tui.chat.commands.table import COMMANDS, LISTED
from recsys_tui.chat.lines import Line
from recsys_tui.chat.person import Person
from recsys_tui.chat.recording import offer_lines, record
from recsys_tui.chat.reply import Job, JobResult, Reply, Subject
from recsys_tui.chat.state import Offer, State, Topic
from recsys_tui.chat.views.dashboard import dashboard
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.recommender import Recommender
from recsys_tui.text import clean, listed

MOST_LINES_ON_A_PAGE = 6
"""A longer reply closes any pages, to be read in the conversation."""


class Checkpoint(NamedTuple):
    state: State
    undo_step: int


class Conversation:
    """With a screen it is live: pages stay open, and every reply has a page or the dashboard."""

    def __init__(
        self, person: Person, has: Collection[Need] = (), state: State | None = None
    ) -> None:
        self._person, self._has = person, has
        self._state = state or State()
        self._shown: Recommender | None = None
        self._fault: Sequence[Line] = ()

    @property
    def person(self) -> Person:
        return self._person

    @property
    def state(self) -> State:
        return self._state

    def say(self, text: str) -> Reply:
        return self._turn(partial(self._handle_text, text), typed=True)

    def act(self, *intents: Intent) -> Reply:
        """Carry out what a key or a click asks for, as far as the first failure."""
        return self._turn(partial(self._handle_keys, intents))

    def request(self, words: str, count: int | None = None) -> Reply:
        """Take words as a request for picks, whatever else they could mean."""

        def handle() -> Outcome:
            intents = reading.as_request(self._context, clean(words))
            wishes = (replace(i.wish, count=count or i.wish.count) for i in intents)
            return self._carry_out([replace(i, wish=next(wishes)) for i in intents])

        return self._turn(handle)

    def greet(self, opening: Outcome) -> Reply:
        """The first words. The picks come with the first `refresh`."""
        self._state = self._state._replace(questions=tuple(opening.questions))
        asked = [
            each for question in opening.questions[:1] for each in disambiguation.asking(question)
        ]
        return Reply([*opening.lines, *asked])

    def finish(self, result: JobResult) -> Reply:
        def handle() -> Outcome:
            outcome = Outcome(result.lines, questions=result.questions, failed=result.failed)
            if result.library:
                switch = Outcome(person=self._person.switched(library=result.library))
                return self._abandon().plus(self._apply(switch)).plus(outcome)
            return self._abandon().plus(outcome) if result.questions else outcome

        return self._turn(handle)

    def refresh(self) -> Reply | None:
        """Catch up with changes that another copy has made. None if there is nothing new."""
        outcome = self._guarded(self._catch_up)
        # A lasting fault is reported once, not every second.
        is_new, self._fault = outcome.lines != self._fault, outcome.lines
        if (outcome.lines and is_new) or self._person.recommender is not self._shown:
            return self._reply(outcome if is_new else Outcome())
        return None

    def close(self) -> Reply:
        """Say what was left unstored, for want of an answer."""
        return Reply(self._abandon().lines)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self._state, max(self._person.profile.undo_steps, default=0))

    def take_back(self, checkpoint: Checkpoint) -> Reply:
        """Revert all that this conversation has done since, as if it had not happened."""

        def handle() -> Outcome:
            profile, labels = self._person.profile, []
            while (step := profile.own_step) and step > checkpoint.undo_step:
                labels.append(profile.undo(step, redoable=False) or "")
            self._person.sync()
            self._state = checkpoint.state
            note = f"Those keys began a message, so I took back {listed(dict.fromkeys(labels))}."
            return said(note) if labels else Outcome()

        return self._turn(handle)

    def preview(self, subject: Subject) -> list[Line]:
        from recsys_tui.chat.views.detail_pages import preview

        return preview(self._person, subject)

    @property
    def _context(self) -> Context:
        return Context(self._person, self._state, LISTED, self._has)

    def _turn(self, handle: Callable[[], Outcome], *, typed: bool = False) -> Reply:
        """Handle something on the latest profile, as one undo step. A failure becomes a reply."""

        def refreshed() -> Outcome:
            self._catch_up()
            with self._person.profile.one_step():
                return handle()

        before = self._state
        outcome = self._guarded(refreshed)
        self._state = self._placed(before, outcome, typed)
        return self._reply(outcome)

    def _placed(self, before: State, outcome: Outcome, typed: bool) -> State:
        """The state once the reply has its place: on a page, or in the conversation."""
        state = self._state
        opened = bool(state.pages) and not any(state.pages[-1] is page for page in before.pages)
        if outcome.questions:
            return state._replace(questions=tuple(outcome.questions), pages=(), rating_card=None)
        if opened:
            return state._replace(pages=state.pages[-1:]) if typed else state
        too_long = len(outcome.lines) > MOST_LINES_ON_A_PAGE
        return state._replace(pages=()) if outcome.shows_picks or too_long else state

    def _reply(self, outcome: Outcome) -> Reply:
        person, state, live = self._person, self._state, Need.SCREEN in self._has
        question = outcome.questions[0] if outcome.questions else None
        picks = person.recommender.picks(state.query) if outcome.shows_picks else ()
        page = board = None
        if state.pages:
            source, view = state.pages[-1]
            page = source.page(person, state.query, view)
            page = page._replace(depth=len(state.pages), filter=view.filter)
        elif live:
            board = dashboard(person, state.query, state.rating_card, len(state.answered_cards))
        if board or outcome.shows_picks:
            state = state._replace(
                numbered=tuple(p.film for p in (board.picks if board else picks))
            )
        self._shown = person.recommender
        self._state = state if live else state._replace(pages=())
        lines = [*outcome.lines, *(disambiguation.asking(question) if question else ())]
        return Reply(
            lines, picks, question, page, board, outcome.job, outcome.quits, outcome.failed
        )

    def _handle_text(self, typed: str) -> Outcome:
        if not (text := clean(typed)):
            return Outcome()
        questions = self._state.questions
        if questions and (number := reading.as_answer(text, questions[0])) is not None:
            return self._answer(number)
        self._state = disambiguation.past_question(self._state)
        outcome = self._guarded(partial(self._understand, typed, was_asked=bool(questions)))
        # "It was great" is no choice, but settles "How many stars?" all the same.
        return disambiguation.unanswered(questions, self._state.topic.films).plus(outcome)

    def _understand(self, typed: str, *, was_asked: bool) -> Outcome:
        context, self._state = self._context, self._state._replace(unnamed=None)
        meaning = reading.naming(context, typed) or reading.meaning(context, typed)
        if isinstance(meaning, Outcome):
            return self._apply(meaning)
        if was_asked and not typed.startswith("/"):  # "I wasn't rating it" undoes nothing earlier
            meaning = tuple(intent for intent in meaning if intent.command != "undo")
        return self._carry_out(meaning) if meaning else said("Left as it was.")

    def _answer(self, number: int) -> Outcome:
        asked, *later = self._state.questions
        choice = disambiguation.chosen(asked, number)
        if number and not choice:
            return Outcome(questions=self._state.questions)
        self._state = self._state._replace(questions=())
        if not choice:
            outcome = said("Left as it was.")
        elif isinstance(choice.then, Job):
            outcome = Outcome(job=choice.then)
        else:
            outcome = self._carry_out(choice.then)
        return outcome.plus(Outcome(questions=later))

    def _handle_keys(self, intents: Sequence[Intent]) -> Outcome:
        before, outcome = self._state, Outcome()
        for intent in intents:
            if (outcome := outcome.plus(self._carry_out([intent]))).failed:
                self._state = before
                break
        # Opening a page leaves a question standing; anything said after it does not.
        return self._abandon().plus(outcome) if outcome.lines or outcome.questions else outcome

    def _abandon(self) -> Outcome:
        """Drop any questions, saying what was therefore not stored."""
        questions, self._state = self._state.questions, self._state._replace(questions=())
        return disambiguation.unanswered(questions)

    def _carry_out(self, intents: Sequence[Intent]) -> Outcome:
        outcome, unclear = Outcome(), Outcome()
        edits: list[Intent] = []
        if not COMMANDS[intents[0].command].takes_offer:
            self._state = self._state._replace(offer=None)
        for intent in intents:
            intent = disambiguation.settled(self._person, intent)
            if obstacle := disambiguation.obstacle(self._context, intent):
                self._state = obstacle.state or self._state
                unclear = unclear.plus(obstacle)
            elif COMMANDS[intent.command].stores:
                edits.append(intent)
            else:  # what came before it is saved first, so that "alien 5, why 2" sees the rating
                outcome = outcome.plus(self._record(edits))
                outcome, edits = outcome.plus(self._guarded(partial(self._run, intent))), []
        return outcome.plus(self._record(edits)).plus(unclear)

    def _record(self, edits: list[Intent]) -> Outcome:
        if not edits:
            return Outcome()
        return self._guarded(lambda: self._apply(record(self._context, edits)))

    def _run(self, intent: Intent) -> Outcome:
        command, mentions = COMMANDS[intent.command], intent.mentions
        if command.needs and command.needs not in self._has:
            raise UserError(command.needs.value)
        if not command.takes_unmatched and not all(mention.films for mention in mentions):
            raise UserError(f"{mentions[0].text} is not in this library.")
        offer = None
        if len(mentions) == 1 and mentions[0].films and not command.takes_offer:
            offer = Offer(intent.film, mentions[0].films[1:], (intent,))
            self._state = self._state._replace(topic=Topic(intent.film), offer=offer)
        outcome = self._apply(command.outcome(self._context, intent))
        return outcome.plus(Outcome(offer_lines(offer)))

    def _apply(self, outcome: Outcome) -> Outcome:
        if outcome.person:
            self._person, self._state = outcome.person, State()
        self._state = outcome.state or self._state
        self._person.set_not_seen(self._state.not_seen)
        self._person.sync()
        done = outcome._replace(then=())
        return done.plus(self._carry_out(outcome.then)) if outcome.then else done

    def _catch_up(self) -> Outcome:
        """Read the profiles again. If a guest's can no longer be read, the guests leave."""
        self._person.refresh()
        query = self._state.query
        try:
            self._person.load_guests(query.guests)
        except UserError:
            self._state = self._state._replace(query=query.alone())
            raise
        return Outcome()

    def _guarded(self, handle: Callable[[], Outcome]) -> Outcome:
        try:
            return handle()
        except UserError as error:
            self._person.sync()
            damaged = isinstance(error, DamagedProfileError)
            return failure(str(error)).plus(recovery_offer(self._person) if damaged else Outcome())
