"""Choose a file or folder to import."""

from pathlib import Path
from typing import ClassVar

import platformdirs
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from recsys_tui.chat.lines import Span, accent, dim, line, strong
from recsys_tui.text import clean
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.fitting import FittingScreen
from recsys_tui.ui.hints import Hints
from recsys_tui.ui.lists import RowList

SUFFIXES = (".zip", ".csv", ".tsv", ".json", ".txt")


class FilePicker(FittingScreen[Path | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "up", "up a folder"),
        Binding("escape", "dismiss(None)", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        downloads = platformdirs.user_downloads_path()
        self._folder = downloads if downloads.is_dir() else Path.cwd()
        self._header, self._list = Bar(id="header"), RowList("list")

    def compose(self) -> ComposeResult:
        yield from (self._header, self._list, Hints())

    def on_mount(self) -> None:
        self._header.show(
            line(accent("recsys-tui"), dim(" › "), strong("Choose a history to import"))
        )
        self._open(self._folder)

    @on(RowList.Chosen)
    def _choose(self, message: RowList.Chosen) -> None:
        message.stop()
        if message.item != self._folder and message.item.is_dir():
            self._open(message.item.resolve())
        else:
            self.dismiss(message.item)

    def action_up(self) -> None:
        self._open(self._folder.parent)

    def _open(self, folder: Path) -> None:
        try:
            visible = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
            folders = dict.fromkeys(filter(Path.is_dir, visible))
        except OSError as error:
            self._list.border_subtitle = Content(
                f"Cannot open {clean(folder.name)}: {error.strerror}"
            )
            return
        files = [
            path for path in visible if path.suffix.lower() in SUFFIXES and path not in folders
        ]

        named = {folder: accent("this whole folder"), folder / "..": dim("../")}
        named |= {path: Span(clean(path.name)) for path in files}
        named |= {path: dim(f"{clean(path.name)}/") for path in folders}
        # An unpacked export is meant whole. Elsewhere, start on the first file.
        self._folder, self._list.cursor = folder, 0 if folder / "watched.csv" in files else 2
        self._list.border_title, self._list.border_subtitle = Content(clean(str(folder))), ""
        self._list.show(list(named), lambda path: [line(named[path])])
