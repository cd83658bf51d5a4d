"""The person's TinyDB file: ratings, marks, viewings, lists, rules, settings, undo and redo."""

from recsys_tui.profile.entry import Entry
from recsys_tui.profile.matched_profile import MatchedProfile
from recsys_tui.profile.profile import Change, Profile
from recsys_tui.profile.rule import Rule

__all__ = ["Change", "Entry", "MatchedProfile", "Profile", "Rule"]
