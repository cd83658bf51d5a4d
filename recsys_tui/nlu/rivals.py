"""What else the words of a title could be: a filter, a name, a date, a rating or a list."""

from functools import cache
from itertools import pairwise

from recsys_tui.catalog.normalize import ARTICLES
from recsys_tui.catalog.title_index import Match
from recsys_tui.nlu import dates, numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.list_names import named_list
from recsys_tui.nlu.names import longest_name
from recsys_tui.nlu.terms import Lexeme
from recsys_tui.nlu.tokens import POST, SENTENCE_ENDS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.recommender.filters import WELL_KNOWN, Filter, Having, InSeries
from recsys_tui.text import word_set

_UNITS = word_set("times days weeks months years")
_BEFORE_TITLE = {"", ",", "and", "FELT", "SAW", "DO"}
_SETTING = word_set("set place filmed shot")
_AFTER_TITLE = word_set("and or was is")
_DATING = word_set("of from in since before after")
_SAYING = word_set("says said thinks thought told keeps wants recommended recommends suggested")
_MINDING = word_set("cant wont hates loves wants prefers")
_OF_A_SERIES = frozenset({"films", "movies", "series", "franchise"})


def starts_rating(chart: Chart, position: int) -> bool:
    counts = chart.word(position + 1) in _UNITS and any(numbers.number(chart, position))
    return counts or any(end > position + 1 for end, _ in numbers.marked_stars(chart, position))


class Rivals:
    def __init__(self, chart: Chart, discourse: Discourse) -> None:
        self._chart, self._discourse, self._size = chart, discourse, len(chart.words)
        places = range(self._size)
        self._lists = [(each.start, each.end) for i in places if (each := named_list(chart, i))]
        self._dates = [(i, end) for i in places for end, _ in dates.days(chart, i, discourse.today)]
        self._term = cache(self._read_term)

    def rule_out(self, start: int, end: int, match: Match, case: str) -> bool:
        """Whether the words are plainly something else, so that no model need weigh them."""
        return (
            self._takes_a_number(start, end, match)
            or self._cuts_a_phrase(start, end, match)
            or self._overreaches(start, end)
            or self._is_a_friend(start, end)
            or self._is_pronoun(start, end)
            or self._is_setting(start, end, match)
            or self._is_origin(start, end, match)
            or (case != "titled" and self._is_plain_speech(start, end, case))
            or (case != "titled" and self._is_filter(start, end, match))
            or (not any(numbers.year(self._chart, end)) and self._is_name(start, end, match))
        )

    def term(self, start: int, end: int) -> str:
        """The kind of filter or name that the same words are, or are the start of."""
        term = self._term(start + (self._chart.words[start] in ARTICLES and end - start > 1))
        is_filter = term.end >= end and isinstance(term.meaning, Filter)
        return f"{type(term.meaning).__name__} {term.end > end}" if is_filter else "no"

    def _takes_a_number(self, start: int, end: int, match: Match) -> bool:
        """`Rocky 4 stars` is not Rocky IV."""
        words = self._chart.words[start:end]
        is_numeral = match.key.isdecimal() and len(match.key) < 3 and words[0] not in ARTICLES
        takes = starts_rating(self._chart, end - 1) or (is_numeral and len(words) < 4)
        return len(words) > 1 and takes

    def _cuts_a_phrase(self, start: int, end: int, match: Match) -> bool:
        """It takes part of a list's name, of a date, or of the next sentence."""
        if any(start < last and first < end for first, last in self._lists):
            return True
        cut = [(first, last) for first, last in self._dates if start < last and first < end]
        if any(first < start or end < last for first, last in cut):
            return True
        title = self._discourse.catalog.title_texts[match.row].lower() if match.row >= 0 else ""
        pairs = pairwise(self._chart.words[start:end])
        return any(b in SENTENCE_ENDS and a + b not in title for a, b in pairs)

    def _is_setting(self, start: int, end: int, match: Match) -> bool:
        """`set in Chicago`, `for Friday`, `a Halloween party`."""
        chart, words = self._chart, self._chart.words[start:end]
        is_place = chart.word(start - 2) in _SETTING or match.fame < FAMOUS / 5
        is_place &= chart.word(start - 1) == "in" and not any(numbers.year(chart, end))
        before = lexicon().classes.get(chart.word(start - 1), chart.word(start - 1))
        is_day = words[-1] in dates.WEEKDAYS and not words[1:] and before not in _BEFORE_TITLE
        is_occasion = chart.words[end : end + 2] == ["movie", "night"] or chart.word(end) == "party"
        return is_place or is_day or is_occasion

    def _is_plain_speech(self, start: int, end: int, case: str) -> bool:
        """`an old movie called Heat`, `no aliens`, `not the others`, `w/ Bogart`."""
        chart, words = self._chart, self._chart.words[start:end]
        before, after = chart.word(start - 1), chart.word(end)
        stands_out = case == "lower among capitals"
        is_adjective = (
            len({*words} - ARTICLES) == 1 and after.isalpha() and after not in _AFTER_TITLE
        )
        if stands_out and is_adjective and self.term(start, end) != "no":
            return True
        if words == ["w"] or (before == "no" and self.term(start, end) == "Having False"):
            return True
        is_ordinary = len(words) > 1 and lexicon().ordinary.issuperset(words)
        return is_ordinary and (stands_out or before in ("than", "not"))

    def _overreaches(self, start: int, end: int) -> bool:
        """`cared for The Birds` has no For the Birds, nor `Shrek I loved` a Shrek I."""
        chart = self._chart
        is_subject = lexicon().classes.get(chart.word(end)) in ("FELT", "SAW", "NOT", "VERY", "DO")
        starts_later = chart.typed(start, start + 1).islower() and end - start > 2
        starts_later = starts_later and chart.typed(start + 1, start + 2) == "The"
        return starts_later or (end - start > 1 and chart.word(end - 1) == "i" and is_subject)

    def _is_a_friend(self, start: int, end: int) -> bool:
        """`My friend Carrie says`, or `Dave can't handle gore`."""
        before, after = (lexicon().classes.get(self._chart.word(i)) for i in (start - 1, end))
        does = after in ("FELT", "SAW") or self._chart.word(end) in _SAYING
        has_seen = self._chart.words[end : end + 2] in (["has", "seen"], ["has", "already"])
        minds = has_seen or self._chart.word(end) in _MINDING
        return end == start + 1 and ((before == "KIN" and does) or minds)

    def _is_pronoun(self, start: int, end: int) -> bool:
        """In `I saw Heat It was great`, a full stop is missing."""
        before = self._chart.typed(start - 1, start) if start > 1 else ""
        is_subject = self._chart.words[start : end + 1] in (["it", "was"], ["it", "is"])
        return is_subject and before.isalpha() and before.istitle()

    def _is_origin(self, start: int, end: int, match: Match) -> bool:
        """`from France`, `from the past 10 years` and `films of 2012` name no film."""
        chart = self._chart
        is_dating = (
            chart.word(start - 2) in ("films", "movies") and chart.word(start - 1) in _DATING
        )
        if is_dating and end == start + 1 and any(numbers.year(chart, start)):
            return True
        if match.fame >= FAMOUS or "from" not in chart.words[max(start - 3, 0) : start]:
            return False
        terms = (self._term(at) for at in range(max(start - 1, 0), end))
        return any(isinstance(each.meaning, Filter) and each.end >= end for each in terms)

    def _read_term(self, start: int) -> Lexeme:
        chart, size = self._chart, self._size
        term = lexicon().terms.longest(chart, start, size, self._discourse.today)
        name = size < POST and longest_name(chart, term, size, "", self._discourse.catalog)
        return name or term

    def _is_name(self, start: int, end: int, match: Match) -> bool:
        """`I love Hitchcock` is about the man, and `the Rocky films` about them all."""
        is_indefinite = self._chart.word(start) in ("a", "an") and end > start + 1
        term = self._term(start + is_indefinite)
        if is_indefinite and term.meaning and self._chart.word(term.end) in ("film", "movie"):
            return term.end == end  # "a Marvel film"
        if isinstance(term.meaning, InSeries):
            return term.end == end and self._chart.word(end) in _OF_A_SERIES
        is_person = isinstance(term.meaning, Having) and term.meaning.is_name
        is_part = term.end > end  # Akira Kurosawa
        return is_person and (is_part or (term.end == end and match.fame < WELL_KNOWN / 2))

    def _is_kind_of_film(self, term: Lexeme, start: int, end: int) -> bool:
        """`a scary movie`, or `road trip films`."""
        word = self._chart.word
        if term.start > start + (word(start) in ARTICLES):
            return False
        if term.end == end and word(end) in ("films", "movies"):
            return True
        is_indefinite = not {"a", "an"}.isdisjoint(map(word, (term.start - 2, term.start - 1)))
        return is_indefinite and term.end == end - 1 and word(term.end) in ("film", "movie")

    def _is_filter(self, start: int, end: int, match: Match) -> bool:
        """In `war films made after 2015`, there is no The War and no After."""
        chart, today = self._chart, self._discourse.today
        terms = (lexicon().terms.longest(chart, i, self._size, today) for i in range(start, end))
        filters = [term for term in terms if isinstance(term.meaning, Filter)]
        earlier = lexicon().terms.longest(chart, max(start - 1, 0), self._size, today)
        earliest = lexicon().terms.longest(chart, max(start - 2, 0), self._size, today)
        earlier = earliest if earliest.end >= end else earlier
        if earlier.start < start and earlier.end >= end and isinstance(earlier.meaning, Filter):
            return end - start == 1  # "stand up", "2015 and up"
        if any(term.end > end for term in filters):
            return end - start < 3
        if filters and self._is_kind_of_film(filters[0], start, end):
            return True
        is_obscure = match.fame < FAMOUS and not any(numbers.year(self._chart, end))
        return is_obscure and any(term.end - term.start == end - start for term in filters)
