"""What the conversation answers with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, line, problem
from recsys_tui.library import Film
from recsys_tui.profile import Entry
from recsys_tui.progress import Progress
from recsys_tui.taste import Neighbour

Subject = Film | Entry | Neighbour
"""What a row of a list is about. An `Entry` is one that the library lacks."""

Effect = Literal["cards", "choose file", "quit"]
"""Something that only a screen can do."""


class Choice(NamedTuple):
    label: Line
    then: "tuple[Intent, ...] | Callable[[], Reply]"
    year: int | None = None
    """Of its film: another way to choose it."""


class Question(NamedTuple):
    prompt: Line
    choices: Sequence[Choice]
    stake: str = ""
    """The words that will go unstored, if it is never answered."""


class View(NamedTuple):
    """How the person has arranged a page."""

    order: int = 0
    """How many times they have asked for the next order."""
    query: str = ""


@dataclass(frozen=True)
class Page:
    """Something to explore: some lines, and a list to move through."""

    title: str
    lines: Sequence[Line] = ()
    """With none, a screen previews the highlighted row in their place."""
    subject: Film | None = None
    heading: str = ""
    subjects: Sequence[Subject] = ()
    row: Callable[..., Line] | None = None
    """Draws a subject, where the usual row will not do."""
    empty: str = "Nothing here."
    has_orders: bool = False
    choose: "Callable[[Film | None], Reply] | None" = None
    """Makes the page a chooser: it closes on a film, or on none of them."""


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    shows_picks: bool = False
    page: Callable[[View], Page] | None = None
    """Called again after every change, so that an open page stays true."""
    job: "Callable[[Progress], Callable[[], Reply]] | None" = None
    """Slow work, safe in another thread. What it returns is called back in this one."""
    effect: Effect | None = None
    failed: bool = False
    """Something that was asked for did not happen."""

    def __add__(self, later: "Reply") -> "Reply":
        return Reply(
            self.lines + later.lines,
            self.questions + later.questions,
            self.shows_picks or later.shows_picks,
            later.page or self.page,
            later.job or self.job,
            later.effect or self.effect,
            self.failed or later.failed,
        )


def said(*texts: str) -> Reply:
    return Reply([line(text) for text in texts])


def failure(message: str) -> Reply:
    return Reply([problem(message)], failed=True)
