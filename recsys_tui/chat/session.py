"""One person at one sitting: their profile, their taste, and the picks in front of them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from recsys_tui.chat.filters import GEMS as HIDDEN_GEMS
from recsys_tui.chat.filters import REWATCH, Listed
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.request import Request
from recsys_tui.chat.settings import setting
from recsys_tui.errors import UserError
from recsys_tui.library import Feature, Film, Library
from recsys_tui.profile import Diary, Entry, Profile
from recsys_tui.taste import GEMS, VARIETY, Opinion, Pick, Taste, group_picks

ALIKE = 100
"""How many films count as like a film, when picking for several people."""


class Topic(NamedTuple):
    """The film under discussion, which "it" means."""

    film: Film | None = None
    just_rated: bool = False


class Offer(NamedTuple):
    """What was just done about a film, and the namesakes that may have been meant instead."""

    film: Film
    others: tuple[Film, ...]
    intents: tuple[Intent, ...]
    before: Entry | None = None
    """The film's entry as it was, if the intents stored something."""


class Session:
    """Taste and picks are derived from the profile whenever they are asked for."""

    def __init__(self, diary: Diary) -> None:
        self.room = 1000
        """How many picks can be seen at once, so that "more" skips none unseen."""
        self.open(diary)

    def open(self, diary: Diary) -> None:
        """Start afresh, with another profile or library."""
        self.diary = diary
        self.request = Request()
        self.numbered: list[Film] = []
        """The picks as the person last saw them, which is what "why 2" refers to."""
        self.topic = Topic()
        self.offer: Offer | None = None
        self.not_seen: set[int] = set()
        """Rows of the rating cards that were answered that way. Tomorrow it may be untrue."""
        self._leanings: tuple[object, list[tuple[Feature, float]]] = (None, [])
        self._taste = Taste(diary.library)
        self._told: Mapping[int, Entry] = {}
        self._picks: tuple[object, list[Pick]] = (None, [])
        self._company: dict[str, Session] = {}

    @property
    def library(self) -> Library:
        return self.diary.library

    @property
    def profile(self) -> Profile:
        return self.diary.profile

    @property
    def taste(self) -> Taste:
        if (entries := self.diary.matched) is not (told := self._told):
            changed = {r: _opinion(e) for r, e in entries.items() if told.get(r) is not e}
            self._taste.update(dict.fromkeys(told.keys() - entries.keys(), Opinion()) | changed)
            self._told = entries
        self._taste.method = setting(self.profile, "method")
        self._taste.similarity = setting(self.profile, "similarity")
        return self._taste

    @property
    def leanings(self) -> list[tuple[Feature, float]]:
        if self._leanings[0] != self.profile.revision:
            self._leanings = (self.profile.revision, self.taste.leanings())
        return self._leanings[1]

    @property
    def gems(self) -> float:
        wanted = HIDDEN_GEMS in self.request.terms
        return GEMS["gems" if wanted else setting(self.profile, "gems")]

    @property
    def picks(self) -> list[Pick]:
        """The numbered picks. It is the same object for as long as nothing has changed."""
        profiles = [self.profile, *(self.guest(name).profile for name in self.request.company)]
        basis = (self.request, [profile.revision for profile in profiles])
        if basis != self._picks[0]:
            self._picks = (basis, self.picks_for(self.request))
        return self._picks[1]

    def number_picks(self) -> None:
        """Note that the picks have just been drawn."""
        self.numbered = [pick.film for pick in self.picks]

    def picks_for(self, request: Request) -> list[Pick]:
        mask, wanted = request.mask(self.diary), request.skipped + request.count
        if request.company:
            picks = self._shared_picks(request, wanted)
        elif any(isinstance(term, Listed) for term in request.terms):
            picks = self.taste.rank(self.library[row] for row in mask.nonzero()[0].tolist())
        else:
            variety = VARIETY[setting(self.profile, "variety")]
            rewatch = REWATCH in request.terms
            picks = self.taste.picks(wanted, mask, variety, self.gems, request.like, rewatch)
        return picks[request.skipped : wanted]

    def guest(self, name: str) -> "Session":
        """Another profile, for picks that suit both."""
        if name not in self._company:
            profile = Profile(name)
            profile.refresh()
            self._company[name] = Session(Diary(profile, self.library))
        return self._company[name]

    def refresh(self) -> None:
        """Catch up with the files. A guest whose profile can no longer be read leaves."""
        self.profile.refresh()
        for name in list(self._company):
            try:
                self._company[name].profile.refresh()
            except UserError:
                del self._company[name]
                self.request = self.request.without(name)
                raise

    def _shared_picks(self, request: Request, count: int) -> list[Pick]:
        tastes = [self.taste, *(self.guest(name).taste for name in request.company)]
        mask = request.mask(self.diary)
        if request.like:
            alike = (each for film in request.like for each in self.taste.similar(film, ALIKE))
            mask &= self.taste.mask(alike)
        shared = group_picks(tastes, count, mask)
        mine = {pick.film: pick for pick in self.taste.rank(each.film for each in shared)}
        picks = []
        for each in shared:
            stars = zip(["you", *request.company], each.stars, strict=True)
            reason = " · ".join(f"{name} ★{value:.1f}" for name, value in stars)
            picks.append(replace(mine[each.film], reason=reason))
        return picks


def _opinion(entry: Entry) -> Opinion:
    return _cached_opinion(entry.stars, entry.seen, entry.liked, entry.watchlist, entry.declined)


_cached_opinion = cache(Opinion)  # there are few distinct ones, and thousands of films
