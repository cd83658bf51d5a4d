"""Getting the full library, and switching between libraries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from recsys_tui.catalog.catalog import BUNDLED, FULL
from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import dim, line, problem
from recsys_tui.chat.reply import Choice, Job, JobResult, Question
from recsys_tui.errors import UserError
from recsys_tui.ingest import registry
from recsys_tui.library import Library
from recsys_tui.nlu.intent import Intent
from recsys_tui.progress import Progress


@dataclass(frozen=True)
class Build(Job):
    work: Callable[[Progress], list[str]]

    def run(self, progress: Progress) -> JobResult:
        from recsys_tui.ingest import full

        try:
            return JobResult([line(text) for text in self.work(progress)], library=Library.open())
        except full.MovieLensUnavailableError as error:
            cause, *ways = str(error).splitlines()
            meanwhile = Build(partial(full.get, order=full.Order.to_get(omdb_only=True)))
            question = Question(line(f"{full.MEANWHILE}?"), [Choice(line("Add them"), meanwhile)])
            return JobResult([problem(cause), *map(line, ways)], [question], failed=True)


def library(context: Context, intent: Intent) -> Outcome:
    from recsys_tui.ingest import full

    person = context.person
    match intent.text.casefold().split():
        case [] | ["info"]:
            offer = [line(dim("“/library get” offers the full one."))]
            is_bundled = person.library.name == BUNDLED
            return said(*full.describe(person.library)).plus(Outcome(offer if is_bundled else []))
        case ["rebuild" | "build"] if registry.kept_sources():
            return Outcome([line("Rebuilding it, while you keep rating.")], job=Build(full.rebuild))
        case ["get" | "download" | "install", *_] | ["rebuild" | "build"]:
            order = full.Order.to_get()
            label = line("Download and build it, while you keep rating")
            download = Choice(label, Build(partial(full.get, order=order)))
            question = Question(line("Go ahead?"), [download])
            return said(*full.offer(order))._replace(questions=[question])
        case [*_, name] if name in (BUNDLED, FULL):
            registry.use(name)
            chosen = Library.open()
            now = f"Now using the {name} library, with {len(chosen):,} films."
            switched = person.switched(library=chosen)
            return said(now, *chosen.notices())._replace(person=switched)
    raise UserError("Use /library alone, or with get, rebuild, use full or use bundled.")
