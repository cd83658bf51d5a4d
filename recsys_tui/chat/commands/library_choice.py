"""Getting the full library, and switching between libraries."""

from recsys_tui.catalog.catalog import BUNDLED, FULL
from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import dim, line
from recsys_tui.chat.reply import Choice, Job, JobResult, Question
from recsys_tui.errors import UserError
from recsys_tui.ingest import registry
from recsys_tui.library import Library
from recsys_tui.nlu.intent import Intent
from recsys_tui.progress import Progress


class Download(Job):
    def run(self, progress: Progress) -> JobResult:
        from recsys_tui.ingest import full

        return JobResult([line(text) for text in full.get(progress)], library=Library.open())


def library(context: Context, intent: Intent) -> Outcome:
    from recsys_tui.ingest import full

    person = context.person
    match intent.text.casefold().split():
        case [] | ["info"]:
            offer = [line(dim("“/library get” offers the full one."))]
            is_bundled = person.library.name == BUNDLED
            return said(*full.describe(person.library)).plus(Outcome(offer if is_bundled else []))
        case ["get" | "download" | "install", *_]:
            download = Choice(line("Download and build it, while you keep rating"), Download())
            return said(*full.offer())._replace(questions=[Question(line("Go ahead?"), [download])])
        case [*_, name] if name in (BUNDLED, FULL):
            registry.use(name)
            chosen = Library.open()
            now = said(f"Now using the {name} library, with {len(chosen):,} films.")
            return now._replace(person=person.switched(library=chosen))
    raise UserError("Use /library, /library get, /library use full or /library use bundled.")
