"""Getting the full library, and switching between libraries."""

from collections.abc import Callable
from functools import partial

from recsys_tui.chat.commands import command
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import dim, line
from recsys_tui.chat.reply import Choice, Question, Reply, said
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.library import Library, shelf
from recsys_tui.profile import Diary
from recsys_tui.progress import Progress


@command("library", "[{text}]", "Describe the library, or: get, use full, use bundled")
def library(session: Session, intent: Intent) -> Reply:
    from recsys_tui.library import full

    match intent.text.casefold().split():
        case [] | ["info"]:
            offer = [line(dim("“/library get” offers the full one."))]
            bundled = session.library.name == shelf.BUNDLED
            return said(*full.describe(session.library)) + Reply(offer * bundled)
        case ["get" | "download" | "install", *_]:
            download = Choice(line("Download and build it"), partial(_get, session))
            return said(*full.offer()) + Reply(questions=[Question(line("Go ahead?"), [download])])
        case [*_, shelf.BUNDLED | shelf.FULL as name]:
            shelf.use(name)
            return _switch(session, [])
    raise UserError("Use /library, /library get, /library use full or /library use bundled.")


def _get(session: Session) -> Reply:
    from recsys_tui.library import full

    def job(progress: Progress) -> Callable[[], Reply]:
        return partial(_switch, session, full.get(progress))

    return Reply([line(dim("You can keep rating while it works."))], job=job)


def _switch(session: Session, summary: list[str]) -> Reply:
    session.open(Diary(session.profile, Library.open()))
    now = f"Now using the {session.library.name} library, with {len(session.library):,} films."
    return said(*summary or [now])
