"""The person's TinyDB file: ratings, marks, settings and undo."""

from recsys_tui.profile.diary import Diary
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.profile import Change, Profile

__all__ = ["Change", "Diary", "Entry", "Profile"]
