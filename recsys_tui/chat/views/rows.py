"""One row for each thing that can be in a list."""

from recsys_tui.catalog import Film, Kind
from recsys_tui.chat.lines import Line, Span, dim, expected, given, line, named, spans
from recsys_tui.chat.reply import Row
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.profile import Entry
from recsys_tui.recommender import Neighbour


def film_row(film: Film, entry: Entry, predicted: float) -> Row:
    forecast = () if entry.stars else (dim(" about "), expected(predicted))
    return Row(
        film, line(named(film), _kind(film), right=spans(marks(entry), forecast)), card(film)
    )


def unmatched_row(entry: Entry) -> Row:
    text = line(named(entry), dim(" · unmatched"), right=marks(entry))
    return Row(entry, text, Intent("match", (Mention.of(entry),)))


def neighbour_row(each: Neighbour) -> Row:
    right = Span(f"{each.similarity:4.0%} alike", "good"), dim(f" {each.shared:4} shared")
    return Row(
        each, line(f"viewer {each.viewer}", right=right), Intent("viewer", number=each.viewer)
    )


def card(film: Film) -> Intent:
    return Intent("card", (Mention.of(film),))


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


def _kind(film: Film) -> Span:
    return dim("" if film.kind is Kind.FILM else f" · {film.kind.label}")
