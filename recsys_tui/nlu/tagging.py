"""A message's tokens as items for the models: a title is FILM, a genre is KIND, and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from recsys_tui.catalog import Film
from recsys_tui.nlu import dates, numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Link, Mention, Stars
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.list_names import named_list
from recsys_tui.nlu.names import ROLES, longest_name
from recsys_tui.nlu.terms import Lexeme
from recsys_tui.nlu.tokens import LIST_JOINTS, POST, SENTENCE_ENDS, STOPS
from recsys_tui.profile.naming import canonical
from recsys_tui.recommender.filters import Filter, Having, InSeries
from recsys_tui.text import word_set

FILM, STARS, NUMBER, DAY, PROFILE = "FILM", "STARS", "NUMBER", "DAY", "PROFILE"
KIND, PERSON, NAME, WORDS = "KIND", "PERSON", "NAME", "WORDS"
"""A filter; a person, studio or series; and unknown words with a capital, or without."""
LONGEST_COMMAND, LONGEST_LIST = 20, 12
_NOUNS = word_set("thing time half part filter rating few year week decade couple")
_NOUNS |= word_set("man girl guy person child day night world place date life scene")
PERIODS = word_set("years decades months weeks days minutes")
_DETERMINERS = word_set("the my our a your for")


class Item(NamedTuple):
    tag: str
    """One of the above, or else the word itself."""
    start: int
    end: int
    mention: Mention | None = None
    stars: Stars | None = None
    number: float = 0
    day: date | None = None
    chance: float = 1
    """That a FILM is a title at all."""


@dataclass(frozen=True)
class Message:
    chart: Chart
    discourse: Discourse
    items: list[Item]
    lexemes: list[Lexeme]
    """All that is no title, as the terms of a request."""

    @cached_property
    def is_out_of_ten(self) -> bool:
        """It says so once, for all of its ratings, or has rated twice that way."""
        before_ten = (a.tag for a, b in pairwise(self.items) if b.tag == NUMBER and b.number == 10)
        return (
            "of" in before_ten or "1 to 10" in self.chart.text or self.chart.text.count("/10") > 1
        )

    @cached_property
    def is_chatty(self) -> bool:
        """It is conversation, in which only opinions and requests count."""
        terse = {FILM, NUMBER, STARS, *STOPS}
        return sum(item.tag not in terse for item in self.items) > LONGEST_COMMAND

    def text(self, span: range) -> str:
        return self.chart.typed(span.start, span.stop)

    def name(self, item: Item) -> str:
        return _profile_name(self.chart, item.start, item.end)

    def words(self, item: Item) -> list[str]:
        """A named list reads as any list does."""
        words = self.chart.words[item.start : item.end]
        return ["my", "list"] if words[-1] == "list" else words


def tagged(chart: Chart, discourse: Discourse, links: Sequence[Link]) -> Message:
    items: list[Item] = []
    lexemes: list[Lexeme] = []
    position, in_view = 0, discourse
    is_of_directing = chart.words[-2:] in (["direct", "?"], ["directed", "?"])
    for link in (*links, None):
        end = link.start if link else len(chart.words)
        while position < end:
            cue = next((each.meaning for each in lexemes[:-3:-1] if each.meaning in ROLES), "")
            cue = cue or "director" * is_of_directing
            lexeme = _lexeme(chart, position, end, str(cue), discourse)
            special = list(_references(chart, position, end, in_view))
            if special and special[0].end >= lexeme.end + isinstance(lexeme.meaning, Filter):
                items += special
            else:
                lexemes.append(lexeme)
                items += _plain(chart, lexeme, discourse)
            position = items[-1].end
        if link:
            items.append(Item(FILM, link.start, link.end, link.mention, chance=link.chance))
            position = link.end
            if len(listed := _last_list(items)) > 1:  # "saw Heat and Ran, loved the first"
                in_view = replace(discourse, picks=listed, topic=None)
            elif listed:  # "loved Paddington, is the second one sad?"
                in_view = replace(in_view, topic=listed[0], topic_rated=True)
    return Message(chart, discourse, _merged(items), lexemes)


def _profile_name(chart: Chart, start: int, end: int) -> str:
    return canonical(chart.typed(start, end)).removesuffix("'s")


def _last_list(items: Sequence[Item]) -> list[Film]:
    run = takewhile(lambda item: item.mention or item.tag in LIST_JOINTS, items[:-LONGEST_LIST:-1])
    return [item.mention.film for item in run if item.mention and item.mention.films][::-1]


def _lexeme(chart: Chart, start: int, end: int, cue: str, discourse: Discourse) -> Lexeme:
    if own := named_list(chart, start):
        return own
    term = lexicon().terms.longest(chart, start, end, discourse.today)
    name = longest_name(chart, term, end, cue, discourse.catalog) if start < POST else None
    return name or term


def _references(chart: Chart, start: int, end: int, discourse: Discourse) -> Iterator[Item]:
    """A date, a rating that is plainly one, or some of the numbered picks."""
    if chart.words[start].isalpha() and chart.words[start] not in lexicon().referring:
        return
    if dated := [step for step in dates.days(chart, start, discourse.today) if step[0] <= end]:
        stop, day = max(dated)
        yield Item(DAY, start, stop, day=day)
        return
    if rated := [step for step in numbers.marked_stars(chart, start) if step[0] <= end]:
        stop, stars = max(rated, key=lambda step: step[0])
        yield Item(STARS, start, stop, stars=stars)
        return
    is_best = chart.word(start) == "top" and chart.word(start + 1) not in ("one", "pick")
    is_wordy = not discourse.picks and chart.word(start) in ("the", "first", "last")
    is_wordy &= not (discourse.topic_rated and chart.word(start + 2) == "one")
    is_wordy |= chart.words[start : start + 2] == ["pick", "one"]
    if chart.word(start - 1) == "my" or is_best or is_wordy:
        return
    for pattern, is_run in (lexicon().picks, True), (lexicon().pick, False):
        if steps := [step for step in chart.match(pattern, start) if step[0] <= end]:
            stop, slots = max(steps, key=lambda step: step[0])
            words, places = chart.words[start:stop], range(1, len(discourse.picks) + 1)
            is_open = words[-1] in numbers.PLACES or (is_run and "last" in words)
            if (is_open and _is_noun(chart, stop, end)) or chart.word(stop) in PERIODS:
                return  # "the last Jedi", "the last ten years"
            if (number := int(slots[0][1])) >= numbers.FIRST_YEAR:  # "war film 1957"
                return
            run = places[-number:] if "last" in words else places[:number]
            is_ordinal = words[-1] == "one" and {*words[-2:-1]} <= {*numbers.ORDINALS} and words[1:]
            for each in run if is_run else [number]:
                yield Item(
                    FILM, start, stop, (discourse.nth if is_ordinal else discourse.pick)(each)
                )
            return


def _is_noun(chart: Chart, position: int, end: int) -> bool:
    word = chart.word(position)
    if any(numbers.number(chart, position)) and chart.word(position + 1) in PERIODS:
        return True
    is_plain = word in lexicon().everyday and chart.words[position + 1 : position + 3] != [
        "of",
        "the",
    ]
    return word.isalpha() and (position == end or not is_plain or word in _NOUNS)


def _plain(chart: Chart, lexeme: Lexeme, discourse: Discourse) -> Iterator[Item]:
    start, end, meaning, _ = lexeme
    is_profile = discourse.profiles and _profile_name(chart, start, end) in discourse.profiles
    if is_profile and not (meaning and chart.word(start - 1) in _DETERMINERS):
        yield Item(PROFILE, start, end)
    elif isinstance(meaning, Filter):
        is_name = isinstance(meaning, InSeries) or (isinstance(meaning, Having) and meaning.is_name)
        yield Item(PERSON if is_name else KIND, start, end)
    else:
        yield from (_word(chart, position) for position in range(start, end))


def _word(chart: Chart, position: int) -> Item:
    word, span = chart.words[position], (position, position + 1)
    if word not in ("one", "zero") and (found := next(numbers.number(chart, position), None)):
        return Item(NUMBER, *span, stars=numbers.unscaled(found[1]), number=found[1])
    if word in STOPS or word in lexicon().everyday or not word[0].isalnum():
        return Item(word, *span)
    opens = position == 0 or chart.words[position - 1] in SENTENCE_ENDS
    is_name = chart.text[chart.tokens[position].start].isupper() and not opens
    return Item(NAME if is_name else WORDS, *span)


def _merged(items: list[Item]) -> list[Item]:
    """A run of unknown words is one item."""
    merged: list[Item] = []
    for item in items:
        if merged and {merged[-1].tag, item.tag} <= {NAME, WORDS}:
            last = merged.pop()
            item = Item(NAME if NAME in (last.tag, item.tag) else WORDS, last.start, item.end)
        merged.append(item)
    return merged
