"""What an open page is made from. It is made again after every change, so it stays true."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple, Self

from recsys_tui.catalog.arrays import Array
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page
from recsys_tui.profile import Entry
from recsys_tui.recommender import Query


class Opinions(NamedTuple):
    """What a person has said, and is predicted to say, at one moment. Both are by film row."""

    entries: Mapping[int, Entry]
    predicted: Array

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(person.matches.matched, person.taste.user.rating_model.stars)


class View(NamedTuple):
    """How the person has arranged a page."""

    sorted_by: Opinions
    """As they were at the last sort, so that an edit does not move a row from the cursor."""
    order: int = 0
    """How many times they have asked for the next order."""
    filter: str = ""

    @classmethod
    def of(cls, person: Person, order: int = 0, filter: str = "") -> Self:
        return cls(Opinions.of(person), order, filter)


class PageSource(ABC):
    @abstractmethod
    def page(self, person: Person, query: Query, view: View) -> Page: ...
