"""While the person is still reading, load what their first messages would wait for."""

from importlib import import_module
from threading import Thread

from recsys_tui import tuning
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.library import Library

REHEARSAL = ("loved a misspelt titel, heat 4", "a tense drama like Heat about a lighthouse")
"""Between them they load the parser's weights, the word vectors and the text index."""
FOR_SAVING = ("filelock", "recsys_tui.profile.database")


def warm_up(library: Library) -> None:
    # A daemon, so that quitting does not wait for a first build of the index.
    Thread(target=_rehearse, args=[library], daemon=True).start()


def _rehearse(library: Library) -> None:
    """In a chat of its own, which is in memory and shares only the library."""
    from recsys_tui.chat.api import in_memory

    for name in FOR_SAVING:
        import_module(name)
    for command in COMMANDS.values():
        command.function()
    for message in REHEARSAL:
        in_memory(library).say(message)
    library.text_index()
    tuning.for_typing()
