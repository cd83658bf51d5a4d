"""The live picks, taste and closest viewers, and the words that head them."""

from functools import partial

from recsys_tui.catalog import Film
from recsys_tui.chat.lines import Line, accent, dim, line
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Card, Dashboard
from recsys_tui.chat.stored_rules import LIKING, ban_label, rule_label
from recsys_tui.chat.views.films import headline, summary
from recsys_tui.chat.views.listing import LazyRows
from recsys_tui.chat.views.rows import neighbour_row
from recsys_tui.recommender import Query, Taste
from recsys_tui.recommender.filters import SuitsAge
from recsys_tui.text import counted, listed

LIKINGS_NAMED = 2


def dashboard(person: Person, query: Query, card: Film | None, cards_answered: int) -> Dashboard:
    recommender, taste = person.recommender, person.taste
    picks = recommender.picks(query)
    return Dashboard(
        _status(person),
        query,
        rule_labels(person, query),
        picks_title(taste),
        until_personal(taste),
        picks,
        LazyRows(picks, partial(summary, person)),
        frozenset(pick.film for pick in picks if person.matches.entry(pick.film).watchlist),
        recommender.affinities,
        [neighbour_row(person, each) for each in recommender.closest],
        _card(card, cards_answered + 1) if card else None,
    )


def picks_title(taste: Taste) -> str:
    return "Picks" if taste.personal and taste.method != "popularity" else "Popular picks"


def rule_labels(person: Person, query: Query) -> list[str]:
    """The lasting rules that bear on these picks."""
    limits = person.recommender.limits(query)
    labels = [str(each) if isinstance(each, SuitsAge) else ban_label(~each) for each in limits]
    likings = [rule for rule in person.profile.rules if rule.kind == LIKING]
    if len(likings) > LIKINGS_NAMED:
        return [*dict.fromkeys(labels), counted(len(likings), "liking")]
    return [*dict.fromkeys(labels), *(rule_label(rule, person.library) for rule in likings)]


def until_personal(taste: Taste) -> str:
    more = counted(taste.ratings_needed, "more rating" if taste.rated else "rating")
    return "" if taste.personal else f"{more} will make the picks personal."


def _status(person: Person) -> Line:
    taste = person.taste
    unmatched = sum(bool(entry.stars) for entry in person.matches.unmatched.values())
    mode = f"{taste.method} method" if taste.method != "blend" else "personal picks"
    facts = [
        person.profile.name,
        counted(taste.rated + unmatched, "rating"),
        mode if taste.personal else "popular picks",
    ]
    library = dim(f"{person.library.name} library")
    return line(accent("recsys-tui"), dim("".join(f" · {fact}" for fact in facts)), right=library)


def _card(film: Film, number: int) -> Card:
    about = " · ".join(filter(None, [listed(film.leads[:2]), ", ".join(film.genres[:3])]))
    lines = [headline(film), line(dim(about)), line(film.premise)]
    return Card(film, f"Card {number} · Have you seen it?", lines)
