"""Every run of words that is a title, or that surely shortens or misspells a famous one."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product

from recsys_tui.catalog import Catalog
from recsys_tui.catalog.normalize import identifying, title_words, words
from recsys_tui.catalog.search import series
from recsys_tui.catalog.terms import stop_words
from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.spelling import Spelling
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import LIST_JOINTS, POST
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.text import word_set

LONGEST_TITLE, LONGEST_GUESS, LONGEST_SERIES = 22, 5, 4
RUN_TOGETHER = 3
"""Up to this many words may be spaced otherwise than in the title: `spiderman 2`."""
_LEADING = word_set("and or as to called movie movies film films example")
Span = tuple[int, int]


def spotted(spelling: Spelling, catalog: Catalog, shown: Collection[int]) -> dict[Span, Match]:
    exact = dict(_exact(spelling, catalog))
    shortened = dict(_shortened(spelling, catalog, shown))
    return (
        exact
        | dict(_guesses(spelling, catalog, exact))
        | {span: match for span, match in shortened.items() if span not in exact}
    )


def _shortened(
    spelling: Spelling, catalog: Catalog, rows: Collection[int]
) -> Iterator[tuple[Span, Match]]:
    """The first two words or more of a title that is on the screen."""
    for row in rows:
        title = title_words(catalog.title_texts[row])
        starts = [at for at, each in enumerate(spelling.words) if each == title[:1]]
        for start, size in product(starts, range(2, len(title))):
            end, part = start + size, title[:size]
            is_typed = end <= len(spelling.words) and spelling.written(start, end) == part
            if is_typed and part[-1] not in stop_words():
                yield (start, end), Match(row, Fit.PART, 0, float(catalog.fame[row]), "")


def _exact(spelling: Spelling, catalog: Catalog) -> Iterator[tuple[Span, Match]]:
    size = len(spelling.typed)
    for start in range(size):
        if size >= POST and not _may_start(spelling, start):
            continue
        written: list[str] = []
        for end in range(start + 1, min(start + LONGEST_TITLE, size) + 1):
            typed, new = spelling.typed[end - 1], spelling.words[end - 1]
            if typed[0] == ";" or not (written or new):
                break
            if not new:
                continue
            written += new
            is_possessive = typed[-2:] in ("'s", "’s")
            match, may_go_on = _look_up(catalog, (*written,), is_possessive, size < POST)
            is_marked = size < POST or spelling.typed[start][0].isupper()
            if match and (is_marked or match.fame >= FAMOUS):
                yield (start, end), match
            if not may_go_on:
                break


def _may_start(spelling: Spelling, start: int) -> bool:
    """In a post, a title has a capital or a figure, or else follows a word that leads up to one."""
    before = "".join(spelling.words[start - 1])
    is_led = before in _LEADING or lexicon().classes.get(before) in ("FELT", "SAW")
    return is_led or not (before and start and spelling.typed[start][0].islower())


@lru_cache(maxsize=4096)
def _look_up(
    catalog: Catalog, written: tuple[str, ...], is_possessive: bool, is_short: bool
) -> tuple[Match | None, bool]:
    """The likeliest film or series of a name, and whether a longer name could begin so."""
    titles, essential = catalog.titles, identifying([*written])
    key = "".join(essential)
    if matches := titles.with_key(key) or (is_possessive and titles.with_key(key[:-1])):
        same = (m for m in matches[:4] if (*words(catalog.title_texts[m.row]),) == written)
        best = next(same, matches[0])
        return best if best.fame * 10 > matches[0].fame else matches[0], True
    if 1 < len(written) <= LONGEST_SERIES and (name := series(catalog, key)) is not None:
        return Match(-1, Fit.PART, 0, float(catalog.fame[catalog.series == name].max()), ""), True
    if is_short:
        return None, len(written) < RUN_TOGETHER or all(word in titles.words for word in written)
    shared = frozenset.intersection(*(_names_with(catalog, word) for word in essential[-3:]))
    return None, len(written) == 1 or bool(shared)


@lru_cache(maxsize=4096)
def _names_with(catalog: Catalog, word: str) -> frozenset[int]:
    return frozenset(catalog.titles.words.with_word(word).tolist())


def _guesses(
    spelling: Spelling, catalog: Catalog, exact: Collection[Span]
) -> Iterator[tuple[Span, Match]]:
    """Around the words that nothing else accounts for. In a post, only among capitals."""
    size, resolver = len(spelling.typed), TitleResolver(catalog)
    covered = {i for start, end in exact if end - start > 1 for i in range(start, end)}
    places = {*(range(size) if size < POST else spelling.capitals)} - covered
    openers = {i: "".join(spelling.words[i][:1]) for i in places}
    odd = [i for i, word in openers.items() if word.isalpha() and word not in lexicon().spellings]
    spans = {
        (start, end)
        for i in odd
        for start in range(max(i - LONGEST_GUESS + 1, 0), i + 1)
        for end in range(i + 1, min(start + LONGEST_GUESS, size) + 1)
        if all(spelling.words[start:end])
        and spelling.words[end - 1][-1] not in LIST_JOINTS  # "Pride and" starts a list
        and (size < POST or spelling.capitals.issuperset((start, end - 1)))
    }
    for span in sorted(spans.difference(exact)):
        if match := resolver.guess(spelling.written(*span)):
            yield span, match._replace(fit=Fit.WORDS)
