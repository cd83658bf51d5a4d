"""Which film a title in a file means. No one is there to ask, so a doubt is no match."""

from collections.abc import Callable

from recsys_tui.catalog.arrays import Strings
from recsys_tui.catalog.normalize import ARTICLES, title_key, title_words, with_article_first, words
from recsys_tui.catalog.title_index import Fit, Match, TitleIndex, clear_winner, of_year


def match_title(
    title: str,
    year: int | None,
    index: TitleIndex,
    titles: Strings,
    may_be: Callable[[Match], bool],
) -> list[Match]:
    title = with_article_first(title)
    named = list(filter(may_be, index.named(title)))
    whole = [match for match in named if match.fit <= Fit.ALIAS]
    if year:
        near = of_year(whole, year)
        whole = [m for m in near if m.year == year or _is_close(title, m, titles[m.row])]
    if len(whole) > 1:
        whole = _to_the_letter(title, year, whole, titles) or whole
        return [winner] if (winner := clear_winner(whole)) else whole
    if whole or not year:
        return whole

    # Part of a title counts only in the very year: a series often lends a later film its name.
    parts = [m for m in named if m.year == year and _is_telling(title, m, titles[m.row])]
    if parts or not title.endswith(")"):
        return parts
    unbracketed = with_article_first(title.partition(" (")[0])
    shorter = filter(may_be, index.named(unbracketed))
    return [match for match in shorter if match.year == year and match.fit <= Fit.ALIAS]


def _to_the_letter(
    title: str, year: int | None, matches: list[Match], titles: Strings
) -> list[Match]:
    """`The Batman` is not `Batman`. But with no year, `Thing` may well be short for `The Thing`."""
    written = words(title)
    if not year and ARTICLES.isdisjoint(written[:1]):
        return []
    return [match for match in matches if words(titles[match.row]) == written]


def _is_close(written: str, match: Match, title: str) -> bool:
    """With the year already one out, `The Frozen` is not `Frozen`, nor `Solo` a Star Wars story."""
    if match.fit is Fit.TITLE:
        return ARTICLES.intersection(words(written)[:1]) == ARTICLES.intersection(words(title)[:1])
    return match.key not in title_key(title) or len(title_words(written)) > 2


def _is_telling(part: str, match: Match, title: str) -> bool:
    """A title's opening names it, and so does a long subtitle. `Legacy` or `The Return` do not."""
    return title_key(title).startswith(match.key) or len(title_words(part)) > 1
