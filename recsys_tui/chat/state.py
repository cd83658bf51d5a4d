"""Where a conversation has got to. It is a value: commands return the next one."""

from typing import NamedTuple, Self

from recsys_tui.catalog import Film
from recsys_tui.chat.reply import Question
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry
from recsys_tui.recommender import Query


class Topic(NamedTuple):
    """The film under discussion, which "it" means."""

    film: Film | None = None
    just_rated: bool = False
    films: tuple[Film, ...] = ()
    """All that the same message stored or weighed up, which "them" means."""


class Offer(NamedTuple):
    """What was just done about a film, and the namesakes that may have been meant instead."""

    film: Film
    others: tuple[Film, ...]
    intents: tuple[Intent, ...]
    stored: tuple[Entry, Entry] | None = None
    """The film's entry before and after, if the intents stored something."""


class OpenPage(NamedTuple):
    source: PageSource
    view: View


class State(NamedTuple):
    query: Query = Query()
    earlier_query: Query = Query()
    numbered: tuple[Film, ...] = ()
    """The picks that were last shown, which is what "why 2" refers to."""
    topic: Topic = Topic()
    unnamed: Intent | None = None
    """What the last reply could not do, for want of a film."""
    offer: Offer | None = None
    questions: tuple[Question, ...] = ()
    """Only the first has been asked."""
    pages: tuple[OpenPage, ...] = ()
    rating_card: Film | None = None
    answered_cards: tuple[tuple[Film, Entry], ...] = ()
    """Each earlier card of this run, with its entry as it was before the answer."""
    not_seen: frozenset[int] = frozenset()
    """Rows of the cards that were answered that way. Tomorrow it may be untrue."""

    def with_top_page(self, page: OpenPage) -> Self:
        return self._replace(pages=(*self.pages[:-1], page))
