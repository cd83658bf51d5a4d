"""Slots that read numbers: plain ones, ratings, years, decades and running times."""

import re
from collections.abc import Iterator

from recsys_tui.catalog.normalize import NUMBER_WORDS
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.intent import Stars
from recsys_tui.stars import nearest_half_star

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = NUMBER_WORDS | {"hundred": "100"} | {w: str(n * 10) for n, w in enumerate(_TENS, 2)}
_DECADES = {f"{word[:-1]}ies": f"{n * 10}s" for n, word in enumerate(_TENS, 2)}
_DECADES |= {"noughties": "2000s", "aughts": "2000s"}
_WORDS |= {"fourteen": "14", "fifteen": "15", "sixteen": "16", "seventeen": "17"}
_HALVES = (["and", "a", "half"], ["and", "half"], ["point", "five"], ["1", "/", "2"], ["½"])
_STAR = ("star", "stars", "*", "★", "⭐")
_FEW_STARS = [(["a"], 1), *((each.split(), 0.5) for each in ("half a", "half", "½", "no", "zero"))]
SHORTEST_BARE = 30
"""A smaller number, with no unit, is no running time: `tell me about 10`."""
_HOURS = ("h", "hr", "hrs", "hour", "hours")
_MINUTES = ("m", "min", "mins", "minute", "minutes")
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
PLACES = {word: place for place, word in enumerate(ORDINALS, 1)}
PLACES |= {"top": 1, "former": 1, "last": -1, "latter": -1, "bottom": -1}
OPENINGS = {*_WORDS, *_DECADES, "a", "an", "half"}
"""The words, as against figures, that a number of any kind can open with."""
WORDS = {*OPENINGS, *_STAR, *_HOURS, *_MINUTES, "point", "percent", "outta"}
FIRST_YEAR, LAST_YEAR = 1874, 2039


def number(chart: Chart, start: int) -> Iterator[tuple[int, float]]:
    word = _WORDS.get(chart.word(start), chart.word(start))
    if word[-1:].isdecimal() and re.fullmatch(r"-?[0-9]{0,6}[.,]?[0-9]{1,6}", word):
        value = float(word.replace(",", "."))
        yield start + 1, value
        if end := _after_half(chart, start + 1):
            yield end, value + 0.5


def count(chart: Chart, start: int) -> Iterator[tuple[int, float]]:
    return (each for each in number(chart, start) if each[1] < FIRST_YEAR)


def stars(chart: Chart, start: int) -> Iterator[tuple[int, Stars]]:
    for end, value in number(chart, start):
        if value < FIRST_YEAR:
            yield end, unscaled(value)
    yield from marked_stars(chart, start)


def marked_stars(chart: Chart, start: int) -> Iterator[tuple[int, Stars]]:
    """A rating that cannot be a sequel's number: it has a fraction, a unit or a scale."""
    word = chart.word(start)
    if drawn := sum(word.count(glyph) for glyph in "★⭐*"):
        yield start + 1, scaled(drawn, 5)
        if end := _after_half(chart, start + 1):
            yield end, scaled(drawn + 0.5, 5)
        if drawn == 1:
            yield from ((end, unscaled(value)) for end, value in number(chart, start + 1))
    for spoken, value in _FEW_STARS:
        end = start + len(spoken)
        if chart.words[start:end] == spoken and chart.word(end) in _STAR:
            yield end + 1, Stars(value)
    for end, value in number(chart, start):
        if value % 1 or chart.word(start)[-2:] == ".0":
            yield end, unscaled(value)
        if chart.word(end) in ("%", "percent"):
            yield end + 1, scaled(value, 100)
        if chart.word(end) in _STAR:
            end += 1
            yield end, unscaled(value)
            if half := _after_half(chart, end):
                yield half, unscaled(value + 0.5)
        for divider in (["/"], ["out", "of"], ["outta"], ["of"], ["out", "of", "a"]):
            if chart.words[end : end + len(divider)] == divider:
                for stop, scale in number(chart, end + len(divider)):
                    if scale in (4, 5, 10, 20, 100):
                        yield stop + (chart.word(stop) in _STAR), scaled(value, scale)


def year(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    word = chart.word(start)
    if re.fullmatch("[0-9]{4}", word) and FIRST_YEAR <= int(word) <= LAST_YEAR:
        yield start + 1, int(word)


def year_range(chart: Chart, start: int) -> Iterator[tuple[int, tuple[int, int]]]:
    if found := re.fullmatch("([12][0-9]{3})[-–]([12][0-9]{3})", chart.word(start)):
        yield start + 1, (int(found[1]), int(found[2]))


def decade(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    """Its first year. `10s` and `00s` are this century's, and `20s` is the last one's."""
    if found := re.fullmatch("(19|20)?([0-9]0)s", _DECADES.get(word := chart.word(start), word)):
        century = found[1] or ("20" if found[2] < "20" else "19")
        yield start + 1, int(century + found[2])


def minutes(chart: Chart, start: int, *, hours: bool = True) -> Iterator[tuple[int, int]]:
    amounts = [(start + 1, 1.0)] if chart.word(start) in ("a", "an") else number(chart, start)
    for end, amount in amounts:
        if chart.word(end) in _HOURS and hours:
            yield end + 1, round(60 * amount)
            if half := _after_half(chart, end + 1):
                yield half, round(60 * amount + 30)
            rest = end + 1 + (chart.word(end + 1) == "and")
            for stop, extra in minutes(chart, rest, hours=False):
                yield stop, round(60 * amount + extra)
        elif chart.word(end) in _MINUTES:
            yield end + 1, round(amount)
        elif (SHORTEST_BARE if hours else 10) <= amount <= 300:
            yield end, round(amount)


def _after_half(chart: Chart, start: int) -> int | None:
    return next((start + len(h) for h in _HALVES if chart.words[start : start + len(h)] == h), None)


def unscaled(value: float) -> Stars:
    return scaled(value, 10 if 5 < value <= 10 else 5)


def scaled(value: float, scale: float) -> Stars:
    if not 0 < value <= scale:
        advice = "Give 0.5 to 5 stars, or say 7/10 or 70/100."
        return Stars(None, f"{value:g} is not a rating. {advice}")
    rounded = nearest_half_star(value, scale)
    if scale != 5:
        return Stars(rounded, f"{value:g} out of {scale:g}")
    return Stars(rounded, "" if rounded == value else f"{value:g}, to the nearest half")


def digits(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    if (word := chart.word(start)).isascii() and word.isdecimal() and len(word) < 8:
        yield start + 1, int(word)


def ordinal(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    """The last is -1."""
    word = chart.word(start)
    if word in PLACES:
        yield start + 1, PLACES[word]
    elif word[-2:] in ("st", "nd", "rd", "th") and word[:-2].isdecimal() and len(word) < 5:
        yield start + 1, int(word[:-2])
