"""One row for each thing that can be in a list."""

from recsys_tui.catalog import Feature, Film, Kind
from recsys_tui.chat.lines import Line, Link, Span, dim, expected, given, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Row
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.profile import Entry
from recsys_tui.recommender import Neighbour
from recsys_tui.recommender.filters import Having
from recsys_tui.recommender.user_similarity import SHARED_LOVES, both_loved


def film_row(film: Film, entry: Entry, predicted: float) -> Row:
    forecast = () if entry.stars else (dim(" about "), expected(predicted))
    return Row(
        film, line(named(film), _kind(film), right=spans(marks(entry), forecast)), opening(film)
    )


def unmatched_row(entry: Entry) -> Row:
    text = line(named(entry), dim(" · unmatched"), right=marks(entry))
    return Row(entry, text, Intent("match", (Mention.of(entry),)))


def neighbour_row(person: Person, each: Neighbour, *, numbered: bool = False) -> Row:
    """A viewer, known by the loves that they share with the person."""
    index = int((person.library.model.user_ids == each.viewer).argmax())
    shared = both_loved(person.taste.user.history, index)
    loves = ", ".join(film.title for film in shared or _favourites(person.library, index))
    lead = (f"viewer {each.viewer} " if numbered else "") + ("also loves " if shared else "loves ")
    text = line(dim(lead), loves, right=Span(f"{each.similarity:4.0%} alike", "good"))
    return Row(each, text, Intent("viewer", number=each.viewer))


def opening(film: Film) -> Intent:
    return Intent("card", (Mention.of(film),))


def following(link: Link) -> Intent:
    return Intent("having", term=Having((link,))) if isinstance(link, Feature) else opening(link)


def marks(entry: Entry) -> tuple[Span, ...]:
    """What the person has said about a film."""
    every = [
        given(entry.stars) if entry.stars else Span("seen" if entry.seen else "", "good"),
        Span("♥" if entry.liked else "", "bad"),
        Span("watchlist" if entry.watchlist else "", "accent"),
        dim("not for you" if entry.declined else ""),
    ]
    return spans(*(part for mark in spans(*every) for part in (" ", mark)))[1:]


def known_for(film: Film) -> Line:
    """Enough to tell a film from its namesakes."""
    facts = [*film.directors[:1], *film.genres[:2]]
    return line(named(film), _kind(film), dim("".join(f" · {fact}" for fact in facts)))


def _favourites(library: Library, viewer: int) -> list[Film]:
    """Their highest ratings, the best known first."""
    rows, halves = library.model.by_user[viewer]
    return [library[row] for row in rows[top_k(halves + library.fame[rows], SHARED_LOVES)]]


def _kind(film: Film) -> Span:
    return dim("" if film.kind is Kind.FILM else f" · {film.kind.label}")
