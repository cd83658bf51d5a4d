"""The person's TinyDB file: ratings, marks, settings, undo and redo."""

from recsys_tui.profile.entry import Entry
from recsys_tui.profile.matched_profile import MatchedProfile
from recsys_tui.profile.profile import Change, Profile

__all__ = ["Change", "Entry", "MatchedProfile", "Profile"]
