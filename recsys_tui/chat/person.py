"""A person's profile, with the recommender that follows from it."""

import datetime
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from recsys_tui.chat.stored_rules import in_force
from recsys_tui.library import Library
from recsys_tui.profile import Change, Entry, MatchedProfile, Profile
from recsys_tui.profile.naming import profile_names
from recsys_tui.recommender import Opinion, Recommender, Taste
from recsys_tui.recommender.methods import METHODS
from recsys_tui.recommender.rerank import VARIETY
from recsys_tui.recommender.signals.gems import GEMS
from recsys_tui.recommender.user_similarity import SIMILARITIES


class Setting(NamedTuple):
    options: Mapping[str, str]
    """Each with a note on what it means."""
    default: str


SETTINGS = {
    "method": Setting(METHODS, "blend"),
    "similarity": Setting(SIMILARITIES, "cosine"),
    "variety": Setting(dict.fromkeys(VARIETY, ""), "balanced"),
    "gems": Setting(dict.fromkeys(GEMS, ""), "balanced"),
    "theme": Setting({"dark": "", "light": ""}, "dark"),
}


class Person:
    """`taste` and `recommender` are as of the last `refresh` or `changing`."""

    def __init__(
        self, profile: Profile, library: Library, today: datetime.date | None = None
    ) -> None:
        self.profile, self.library = profile, library
        self.matches = MatchedProfile(profile, library)
        self.taste = Taste(library, today=today)
        self.recommender = Recommender(self.taste, VARIETY["balanced"], GEMS["balanced"], {})
        self._today = today
        self._guests: dict[str, Person] = {}
        self._told: Mapping[int, Entry] = {}
        self._revisions: dict[str, int] = {}

    @property
    def today(self) -> datetime.date:
        return self._today or datetime.date.today()

    def setting(self, name: str) -> str:
        value = self.profile.settings.get(name, "")
        return value if value in SETTINGS[name].options else SETTINGS[name].default

    def profiles(self) -> list[str]:
        """The names of all that there are, which is none for a profile in memory."""
        return profile_names() if self.profile.path else []

    def switched(self, profile: Profile | None = None, library: Library | None = None) -> "Person":
        return Person(profile or self.profile, library or self.library, self._today)

    @contextmanager
    def changing(self, label: str) -> Iterator[Change]:
        with self.profile.changing(label) as change:
            yield change
        self.sync()

    def refresh(self) -> None:
        """Catch up with the file."""
        try:
            self.profile.refresh()
        finally:
            self.sync()

    def load_guests(self, names: Collection[str]) -> None:
        """Catch up with the profiles of just these others, who are watching too."""
        known = self._guests
        guests = {name: known.get(name) or self.switched(Profile(name)) for name in names}
        for guest in guests.values():
            guest.refresh()
        self._guests = guests
        self.sync()

    def set_not_seen(self, rows: frozenset[int]) -> None:
        """Cards answered "not seen" are not stored, but they make good picks meanwhile."""
        if rows != frozenset(self.taste.side.not_seen):
            self.taste.side = self.taste.side._replace(not_seen=rows)
            self.recommender = replace(self.recommender)

    def sync(self) -> None:
        """Tell the taste what has changed in the profile."""
        people = {"": self, **self._guests}
        revisions = {name: person.profile.revision for name, person in people.items()}
        if revisions == self._revisions:
            return
        entries, told, taste = self.matches.matched, self._told, self.taste
        changed = {row: _opinion(e) for row, e in entries.items() if told.get(row) is not e}
        taste.update(dict.fromkeys(told.keys() - entries.keys(), Opinion()) | changed)
        taste.side = taste.side._replace(withheld=self.matches.disputed, lists=_lists(entries))
        taste.method, taste.similarity = self.setting("method"), self.setting("similarity")
        variety, gems = VARIETY[self.setting("variety")], GEMS[self.setting("gems")]
        guests = {name: guest.taste for name, guest in self._guests.items()}
        rules = {name: in_force(each.profile.rules, self.library) for name, each in people.items()}
        taste.likings = rules[""].likings
        self.recommender = Recommender(taste, variety, gems, guests, rules)
        self._told, self._revisions = entries, revisions


def _lists(entries: Mapping[int, Entry]) -> dict[str, list[int]]:
    lists: dict[str, list[int]] = {}
    for row, entry in entries.items():
        for name in entry.lists:
            lists.setdefault(name.casefold(), []).append(row)
    return lists


def _opinion(entry: Entry) -> Opinion:
    latest = entry.viewings[-1] if entry.viewings else entry.date
    day = _day(latest) if latest else None
    return Opinion(entry.stars, entry.seen, entry.liked, entry.watchlist, entry.declined, day)


_day = cache(datetime.date.fromisoformat)
