"""What each command does. Importing a module adds its commands to the table, in help's order."""

# isort: off
from recsys_tui.chat.handlers import opinions, choosing, explaining, exploring, histories
from recsys_tui.chat.handlers import discovering, transfer, libraries, preferences, helping

__all__ = [
    "choosing",
    "discovering",
    "explaining",
    "exploring",
    "helping",
    "histories",
    "libraries",
    "opinions",
    "preferences",
    "transfer",
]
