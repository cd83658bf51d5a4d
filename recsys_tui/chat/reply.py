"""What the conversation answers with: data, which every front end draws.

Long lists in it make their rows on demand, from values that do not change.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from recsys_tui.catalog import Feature, Film
from recsys_tui.chat.lines import BLANK, Line, Span, dim, expected, line, named, problem
from recsys_tui.errors import UserError
from recsys_tui.library import Library
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry
from recsys_tui.progress import Progress, quietly
from recsys_tui.recommender import Neighbour, Pick, Query

ROWS_PRINTED = 20

Subject = Film | Entry | Neighbour | Path | str
"""What a row of a list is about. An `Entry` is one that the library lacks."""


class Row(NamedTuple):
    subject: Subject
    line: Line
    intent: Intent
    """What choosing the row asks for."""


class Page(NamedTuple):
    """Something to explore: some lines, and a list to move through."""

    title: str
    lines: Sequence[Line] = ()
    """With none, a screen previews the highlighted row in their place."""
    film: Film | None = None
    heading: str = ""
    rows: Sequence[Row] = ()
    empty: str = "Nothing here."
    can_sort: bool = False
    can_filter: bool = False
    none_of_these: Intent | None = None
    """For a page that asks which film is meant. Its rows take no film keys."""
    first_row: int = 0
    leads_with_list: bool = False
    """Its list, and not its lines, is what the person came for."""
    depth: int = 1
    """How many pages are open, with this one on top."""
    filter: str = ""


class Card(NamedTuple):
    """A rating card: one film to answer about."""

    film: Film
    title: str
    lines: Sequence[Line]


class Summary(NamedTuple):
    """Enough about a pick to choose it by."""

    film: Film
    facts: str
    more: Sequence[Line]
    """For where there is room."""
    forecast: tuple[Span, ...]
    reason: str


class Dashboard(NamedTuple):
    """What a screen keeps in view beside the conversation."""

    status: Line
    query: Query
    rules: Sequence[str]
    title: str
    note: str
    picks: Sequence[Pick]
    summaries: Sequence[Summary]
    """One for each pick, made when it is asked for."""
    on_watchlist: frozenset[Film]
    affinities: Sequence[tuple[Feature, float]]
    neighbours: Sequence[Row]
    rating_card: Card | None


class Job(ABC):
    """Slow work. Give its result to `Conversation.finish`."""

    @abstractmethod
    def run(self, progress: Progress) -> "JobResult":
        """Raises `UserError` if it fails, or is stopped."""

    def result(self, progress: Progress = quietly) -> "JobResult":
        """Run it. This is safe in another thread."""
        try:
            return self.run(progress)
        except UserError as error:
            return JobResult([problem(str(error))], failed=True)


class Choice(NamedTuple):
    label: Line
    then: tuple[Intent, ...] | Job
    film: Film | None = None
    """If it is one, it can also be chosen by its year or its people."""


class Question(NamedTuple):
    prompt: Line
    choices: Sequence[Choice]
    unsaved_text: str = ""
    """The words that will go unstored, if it is never answered."""


class JobResult(NamedTuple):
    lines: Sequence[Line] = ()
    questions: Sequence[Question] = ()
    library: Library | None = None
    """One to switch to."""
    failed: bool = False


@dataclass(frozen=True)
class Reply:
    lines: Sequence[Line] = ()
    picks: Sequence[Pick] = ()
    question: Question | None = None
    page: Page | None = None
    dashboard: Dashboard | None = None
    """In a live conversation, whenever no page is open."""
    job: Job | None = None
    quits: bool = False
    failed: bool = False
    """Something that was asked for did not happen."""

    @property
    def asks(self) -> bool:
        return self.question is not None

    @property
    def text(self) -> str:
        return "\n".join(map(str, self.printed()))

    def printed(self) -> Iterator[Line]:
        """All of it, for where there is no screen."""
        yield from self.lines
        if self.page:
            yield from _printed_page(self.page)
        for number, pick in enumerate(self.picks, 1):
            yield line(dim(f"{number:2} "), named(pick.film), right=expected(pick.stars))
            yield line(dim(pick.reason), indent=3)


def _printed_page(page: Page) -> Iterator[Line]:
    if not page.film:
        yield line(page.title)
    yield from page.lines
    if page.heading:
        yield from (BLANK, line(page.heading))
        yield from (row.line._replace(indent=2) for row in page.rows[:ROWS_PRINTED])
        if (rest := len(page.rows) - ROWS_PRINTED) > 0:
            yield line(f"and {rest:,} more", indent=2)
        if not page.rows:
            yield line(page.empty, indent=2)
