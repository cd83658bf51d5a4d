"""What a command is, what it is given and what it gives back."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from importlib import import_module
from typing import Any, NamedTuple

from recsys_tui.chat.lines import Line, line, problem
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Job, Question
from recsys_tui.chat.state import OpenPage, State
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry

_HINTS = {"wish": "words", "text": "words", "digits": "number", "company": "names"}


class Need(Enum):
    """What a command cannot do without, as the reply to give where that is missing."""

    SCREEN = "That needs the full screen: run `recsys-tui` in a terminal."
    COMPUTER = "This chat is in memory: it has no profiles, downloads or exports."


class Outcome(NamedTuple):
    """What came of a command. The conversation applies it, and makes the reply."""

    lines: Sequence[Line] = ()
    state: State | None = None
    """The next state, if it is another."""
    questions: Sequence[Question] = ()
    heading: Sequence[Line] = ()
    """Those of the lines that introduce the picks, if it shows them."""
    then: tuple[Intent, ...] = ()
    """More to carry out."""
    person: Person | None = None
    """Another profile or library, to start afresh with."""
    job: Job | None = None
    quits: bool = False
    failed: bool = False

    @property
    def shows_picks(self) -> bool:
        return bool(self.heading)

    def plus(self, later: "Outcome") -> "Outcome":
        outdated = self.heading if later.heading else ()
        return Outcome(
            [*(each for each in self.lines if each not in outdated), *later.lines],
            later.state or self.state,
            [*self.questions, *later.questions],
            later.heading or self.heading,
            self.then + later.then,
            later.person or self.person,
            later.job or self.job,
            self.quits or later.quits,
            self.failed or later.failed,
        )


class Context(NamedTuple):
    person: Person
    state: State
    commands: Sequence["Command"]
    """Those that are listed."""
    has: Collection[Need]

    def opening(self, source: PageSource, *, by_link: bool = False) -> Outcome:
        """A page is open only once, unless links lead back to it: Esc retraces those."""
        below = [page for page in self.state.pages if by_link or page.source != source]
        page = OpenPage(source, View.of(self.person))
        return Outcome(state=self.state._replace(pages=(*below, page), rating_card=None))


class Command(NamedTuple):
    name: str
    takes: str = ""
    """What follows `/name`, as nlu/exact.py reads it."""
    help: str = ""
    """With none, the command answers only phrases or the screen, and is listed nowhere."""
    run: str = ""
    """A `module.function` in commands/. It is imported on first use, as a launch needs few."""
    edit: str = ""
    """In place of `run`: one that changes what is stored about one film."""
    key: str = ""
    """For a command that takes a film, the key on a focused film; otherwise a key for anywhere."""
    footer: str = ""
    """Names the key in the footer, if it is shown there."""
    verb: str = ""
    """Names the command in a question, where its own name would not do."""
    aliases: tuple[str, ...] = ()
    needs: Need | None = None
    waits: bool = False
    """It cannot be taken back, so its key waits to see whether a word follows."""
    takes_unmatched: bool = False
    """It works on an entry that the library lacks, as every edit does."""
    amends_rating: bool = False
    """Its key acts on the film that was just rated, if there is one."""
    takes_offer: bool = False
    """It answers the last reply's offer of a namesake, which any other command withdraws."""

    def outcome(self, context: Context, intent: Intent) -> Outcome:
        run: Callable[[Context, Intent], Outcome] = self.function()
        return run(context, intent)

    def edited(self, entry: Entry, intent: Intent) -> Entry:
        edit: Callable[[Entry, Intent], Entry] = self.function()
        return edit(entry, intent)

    def function(self) -> Any:
        module, name = (self.run or self.edit).split(".")
        return getattr(import_module(f"recsys_tui.chat.commands.{module}"), name)

    @property
    def stores(self) -> bool:
        return bool(self.edit)

    @property
    def hint(self) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: _HINTS.get(slot[1], slot[1]).upper(), self.takes)

    @property
    def on_film(self) -> bool:
        return self.takes.startswith("{film")

    @property
    def needs_words(self) -> bool:
        return self.takes.startswith("{")


def matching(commands: Sequence[Command], typed: str) -> list[Command]:
    """Commands whose name has these letters in order; those that start with them come first."""
    typed = typed.casefold()
    letters = re.compile(".*?".join(map(re.escape, typed[:20])))
    found = [c for c in commands if any(map(letters.search, (c.name, *c.aliases)))]
    return sorted(found, key=lambda each: (each.name != typed, not each.name.startswith(typed)))


def said(*texts: str) -> Outcome:
    return Outcome([line(text) for text in texts])


def failure(message: str) -> Outcome:
    return Outcome([problem(message)], failed=True)
