"""Other services' files, in and out."""

from recsys_tui.exchange.exporting import WouldOverwrite, export_history
from recsys_tui.exchange.importing import import_history, import_text
from recsys_tui.exchange.questions import Ambiguous
from recsys_tui.exchange.rematching import rematch
from recsys_tui.exchange.report import NothingImportedError, Report

__all__ = [
    "Ambiguous",
    "NothingImportedError",
    "Report",
    "WouldOverwrite",
    "export_history",
    "import_history",
    "import_text",
    "rematch",
]
