"""Say what was stored and how it moved the person's taste, or that a list is not there."""

from collections.abc import Mapping

from recsys_tui.catalog import Feature, Film
from recsys_tui.chat.lines import Line, dim, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.views.rows import marks
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry
from recsys_tui.profile.entry import OWNED
from recsys_tui.text import listed

MIDDLE_STARS = 3
NOTICEABLE = 0.03
"""The least change in a feature's weight that a reply mentions."""


def receipt(subject: Film | Entry, before: Entry, after: Entry, intent: Intent) -> Line:
    notes = [intent.stars.note] if intent.stars else []
    if before.stars and before.stars != after.stars:
        notes.append(f"was ★{before.stars:g}")
    if before.watchlist and not after.watchlist:
        notes.append("off your watchlist")
    notes += [f"watched {day}" for day in after.viewings if day not in before.viewings]
    notes += [f"on your {name} list" for name in after.lists if not before.is_on(name)]
    notes += [f"off your {name} list" for name in before.lists if not after.is_on(name)]
    if before.note != after.note:
        notes.append(f"note: {after.note}" if after.note else "note removed")
    if before == after:
        notes.append("no change")
    elif isinstance(subject, Entry) and not after.is_blank:
        notes.append("kept for a later library")
    state = spans(" ", marks(after)) if marks(after) else ()
    if after.is_blank and not (before.lists or before.note):
        state = spans(dim(" cleared" if before != after else " nothing stored"))
    return line(named(after), state, dim("".join(f" · {note}" for note in notes if note)))


def taste_shift(
    person: Person,
    before: Mapping[Feature, float],
    stars: Mapping[Film, float | None],
) -> str:
    """How the films' own features moved, where that is the way that their ratings pointed."""
    library, after, moves = person.library, dict(person.recommender.affinities), {}
    for film, given in stars.items():
        for feature in map(library.feature, library.features[film.row][0]):
            move = after.get(feature, 0) - before.get(feature, 0)
            if feature in after and given and move * (given - MIDDLE_STARS) > 0:
                moves[feature] = move
    ordered = sorted(moves, key=lambda feature: -abs(moves[feature]))
    more = [f.name for f in ordered if moves[f] > NOTICEABLE and after[f] > 0][:2]
    less = [f.name for f in ordered if moves[f] < -NOTICEABLE and after[f] < 0][:2]
    phrases = [
        f"{word} {listed(names)}" for word, names in (("more", more), ("less", less)) if names
    ]
    text = ", ".join(phrases)
    return text and f"{text[0].upper()}{text[1:].rstrip('.')}."


def no_such_list(person: Person, name: str) -> str:
    if name == OWNED:
        return "Tell me what you own first: /import a folder of videos."
    names = person.profile.list_names
    return f"You have no {name} list. " + (
        f"There is {listed(names)}." if names else f"“add Alien to my {name} list” starts it."
    )
