"""The settings that a profile keeps."""

from collections.abc import Collection
from typing import NamedTuple

from recsys_tui.profile import Profile
from recsys_tui.taste import GEMS, METHODS, SIMILARITIES, VARIETY


class Setting(NamedTuple):
    options: Collection[str]
    default: str


SETTINGS = {
    "method": Setting(METHODS, "blend"),
    "similarity": Setting(SIMILARITIES, "cosine"),
    "variety": Setting(VARIETY, "balanced"),
    "gems": Setting(GEMS, "balanced"),
    "theme": Setting(("dark", "light"), "dark"),
}


def setting(profile: Profile, name: str) -> str:
    value = profile.settings.get(name, "")
    return value if value in SETTINGS[name].options else SETTINGS[name].default
