"""When a match is sure enough to act on. A film that the catalog lacks must not become another."""

import re

from recsys_tui.catalog import Catalog
from recsys_tui.catalog.normalize import title_key, title_words, words
from recsys_tui.catalog.title_index import Fit, Match, clear_winner, surest

FAMOUS = 0.02
"""A part of a title, or a misspelling, is only trusted for a film that this share has seen."""
BETTER_KNOWN = 3
"""The lead in fame that settles a namesake. An import needs more, but here one key swaps them."""
ECLIPSED = 5
SPIN_OFF = 0.05
"""A film with less than this share of its series' greatest fame is not counted as part of it."""


def namesake_meant(catalog: Catalog, title: str, matches: list[Match]) -> Match | None:
    """Of the films with a name, the one that is meant, unless another is nearly as likely."""
    typed = words(title)

    def weighed(match: Match) -> Match:
        # The article counts: "The Batman" is not "Batman", nor "Heat" "The Heat".
        has_article = words(catalog[match.row].title)[:1] == ["the"]
        weight = 1 if has_article == (typed[:1] == ["the"]) else 0.3 if has_article else 0.1
        borrowed = match.fit is Fit.ALIAS and any(each.fit is Fit.TITLE for each in matches)
        return match._replace(fame=match.fame * weight * (0.3 if borrowed else 1))

    # A longer title only borrows the name, unless it has quite eclipsed an unrelated owner.
    owners = surest(matches)
    eclipsed = owners[0].fame * ECLIPSED < matches[0].fame
    is_sequel = catalog.follows[matches[0].row] == owners[0].row
    rivals = matches if eclipsed and not is_sequel else owners
    if not (winner := clear_winner([weighed(match) for match in rivals], BETTER_KNOWN)):
        return None
    winner = next(match for match in matches if match.row == winner.row)
    if winner.fame >= FAMOUS:
        return winner
    # An obscure film must be named as it is written: a bare 4 is not The Four.
    literal = words(catalog[winner.row].title)[: len(typed)] == typed
    whole = winner.fit <= Fit.ALIAS
    is_named = (whole and not title.isdecimal()) or (literal and (whole or typed[1:]))
    return winner if is_named else None


def is_telling_part(title: str, match: Match, *, alone: bool) -> bool:
    """`eternal sunshine` and `shawshank` can only be one film; `wicked` may be another."""
    key = title_key(title)
    striking = alone and (match.key.startswith(key) or len(key) > 7)
    return key in match.key and len(key) > 5 and (len(title_words(title)) > 1 or striking)


def is_slip(catalog: Catalog, title: str, match: Match) -> bool:
    """Whether a title is a misspelling of a name, and not another title that is spelt like it."""
    key, name = title_key(title), match.key
    if re.findall(r"\d", key) != re.findall(r"\d", name) or key.removesuffix("s") == name:
        return False  # a sequel, by number or by plural
    if len(key) > 7 and _undoubled(key) == _undoubled(name):
        return True
    misspelt = any(len(word) > 3 and not catalog.has_word(word) for word in words(title))
    # In a short title a changed letter makes another title, but a swap or a gap is a slip.
    slight = sorted(key) == sorted(name) or len(key) < len(name) or set(key) == set(name)
    return misspelt and key[0] == name[0] and (len(key) >= 9 or slight)


def _undoubled(key: str) -> str:
    return re.sub(r"(.)\1", r"\1", key)
