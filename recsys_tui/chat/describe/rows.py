"""One line for each thing that can be in a list."""

from recsys_tui.chat.lines import Line, Span, accent, dim, expected, given, line, named, spans
from recsys_tui.chat.reply import Subject
from recsys_tui.chat.request import label
from recsys_tui.chat.session import Session
from recsys_tui.library import Film, Kind
from recsys_tui.profile import Entry
from recsys_tui.taste import Neighbour
from recsys_tui.text import counted


def row(session: Session, subject: Subject) -> Line:
    if isinstance(subject, Neighbour):
        alike = Span(f"{subject.similarity:4.0%} alike", "good")
        return line(f"viewer {subject.viewer}", right=(alike, dim(f" {subject.shared:4} shared")))
    if isinstance(subject, Entry):
        return line(named(subject), dim(" · unmatched"), right=standing(subject))
    entry = session.diary.entry(subject)
    forecast = () if entry.stars else (dim(" about "), expected(session.taste.stars(subject)))
    return line(named(subject), _kind(subject), right=spans(standing(entry), forecast))


def standing(entry: Entry) -> tuple[Span, ...]:
    """What the person has said about a film."""
    marks = [
        given(entry.stars) if entry.stars else Span("seen" * entry.seen, "good"),
        Span("♥" * entry.liked, "bad"),
        Span("watchlist" * entry.watchlist, "accent"),
        dim("not for you" * entry.declined),
    ]
    return spans(*(part for mark in spans(*marks) for part in (" ", mark)))[1:]


def known_for(film: Film) -> Line:
    """Enough to tell a film from its namesakes."""
    facts = [*film.directors[:1], *film.genres[:2]]
    return line(named(film), _kind(film), dim("".join(f" · {fact}" for fact in facts)))


def pick_lines(session: Session) -> list[Line]:
    lines = []
    for number, pick in enumerate(session.picks, 1):
        lines.append(line(dim(f"{number:2} "), named(pick.film), right=expected(pick.stars)))
        lines.append(line(dim(pick.reason), indent=3))
    return lines


def picks_title(session: Session) -> str:
    taste = session.taste
    popular = taste.method == "popularity" or not taste.personal
    return "Popular picks" if popular else "Picks"


def picks_heading(session: Session) -> str:
    return " · ".join([picks_title(session), *map(label, session.request.terms)])


def status(session: Session) -> Line:
    taste = session.taste
    mode = f"{taste.method} method" if taste.method != "blend" else "personal picks"
    facts = [
        session.profile.name,
        counted(taste.rated, "rating"),
        mode if taste.personal else "popular picks",
    ]
    library = dim(f"{session.library.name} library")
    return line(accent("recsys-tui"), dim("".join(f" · {fact}" for fact in facts)), right=library)


def until_personal(session: Session) -> str:
    needed = session.taste.ratings_needed
    more = counted(needed, "more rating" if session.taste.rated else "rating")
    return f"{more} will make the picks personal." if needed else ""


def _kind(film: Film) -> Span:
    return dim("" if film.kind is Kind.FILM else f" · {film.kind.label}")
