"""Other services' files, in and out."""

from recsys_tui.exchange.exporting import WouldOverwrite, export_history
from recsys_tui.exchange.importing import import_history
from recsys_tui.exchange.merging import rematch
from recsys_tui.exchange.questions import Ambiguous
from recsys_tui.exchange.report import Report

__all__ = [
    "Ambiguous",
    "Report",
    "WouldOverwrite",
    "export_history",
    "import_history",
    "rematch",
]
