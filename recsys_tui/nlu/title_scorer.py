"""How likely a run of words is to be a title, by its film's fame, its spelling and its context."""

import math
from functools import cached_property

from recsys_tui.catalog.normalize import ARTICLES, words
from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu import classifier, numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.rivals import Rivals
from recsys_tui.nlu.spelling import Spelling
from recsys_tui.nlu.title_spotter import Span, spotted
from recsys_tui.nlu.tokens import POST, STOPS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.recommender.filters import WELL_KNOWN
from recsys_tui.text import word_set

LINKED, PLAIN, WORDY = 0.4, 0.6, 0.85
"""The chance that a title needs; that a plain one is given at least; that a wordy one needs."""
ON_SCREEN = 50
"""How much the odds are raised for a film that is showing."""
_OF_A_FILM = word_set("loved hated liked saw watched rewatched seen rate add")
_JOINTS = word_set(", and or")


class TitleScorer:
    def __init__(self, chart: Chart, discourse: Discourse) -> None:
        self._chart, self._catalog, self._in_view = chart, discourse.catalog, discourse.in_view
        self._rivals, self._spelling = Rivals(chart, discourse), Spelling(chart)
        self._contexts = [*(_context(chart, i) for i in range(len(chart.words))), "EDGE", "EDGE"]
        self.candidates = {
            span: match
            for span, match in spotted(self._spelling, self._catalog).items()
            if not self._rivals.rule_out(*span, match, self._spelling.case(*span))
        }
        famous = [span for span, match in self.candidates.items() if match.fame >= FAMOUS]
        self._famous_starts, self._famous_ends = ({span[i] for span in famous} for i in (0, 1))

    @cached_property
    def chances(self) -> dict[Span, float]:
        return {span: self._chance(span, match) for span, match in self.candidates.items()}

    def likely(self) -> dict[Span, float]:
        """The candidates that are likely enough. They may overlap."""

        def needed(span: Span) -> float:
            return WORDY if self._is_wordy(*span, self.candidates[span]) else LINKED

        return {span: p for span, p in self.chances.items() if p >= LINKED and p >= needed(span)}

    def _chance(self, span: Span, match: Match) -> float:
        chance = classifier.title_chance(self.features(*span, match))
        chance = PLAIN if chance < PLAIN and self._is_plain(*span, match) else chance
        boost = ON_SCREEN if match.row in self._in_view else 1
        return chance * boost / (chance * boost + 1 - chance)

    def features(self, start: int, end: int, match: Match) -> list[str]:
        chart, context, everyday = self._chart, self._contexts, lexicon().everyday
        written = self._spelling.written(start, end)
        title = words(self._catalog.title_texts[match.row]) if match.row >= 0 else []
        title = title or written  # a title such as “$” has no words, and is found by another name
        content = [word for word in written if word not in ARTICLES] or written
        rarest = min(map(self._catalog.premise_words.count, content))
        sort = "everyday" if everyday.issuperset(content) else "other"
        sort = "number" if content[0].isdecimal() and len(content) == 1 else sort
        size = f"{min(len(content), 4)} {sort}"
        fame = f"fame {max(round(math.log2(match.fame + 1e-9)), -11)}"
        case = self._spelling.case(start, end)
        before, after = context[start - 1], context[end]
        articles = f"articles {title[0] in ARTICLES} {written[0] in ARTICLES}"
        spelling = "same" if title == written else articles
        is_listed = start - 1 in self._famous_ends or end + 1 in self._famous_starts
        around = [f"before {before}", f"before {context[start - 2]} {before}", f"after {after}"]
        around += [f"after {after} {context[end + 1]}", f"between {before} {after}"]
        fit, capitals = match.fit.name, self._spelling.capitals
        is_one_word = sort == "everyday" and len(written) == 1
        return [
            *("bias", size, fame, case, f"{size} {case}", f"{sort} {fame}", f"{case} {fame}"),
            f"{size} {match.fame >= FAMOUS} {spelling}",
            *(f"fit {fit} {spelling}", f"{spelling} {size}", f"fit {fit} {case}"),
            f"rarest {min(rarest, 255).bit_length()} {min(len(content), 3)}",
            f"length {len(chart.words).bit_length()} {case}",
            f"term {self._rivals.term(start, end)} {case}",
            f"capital before {start - 1 in capitals} {case}",
            f"capital after {end in capitals} {case}",
            f"listed {is_listed} {before in _JOINTS} {after in _JOINTS}",
            *around,
            *(f"{each} {sort}" for each in around[::2]),
            *[f"word {written[0]}", f"word {written[0]} {case}"] * is_one_word,
        ]

    def _is_wordy(self, start: int, end: int, match: Match) -> bool:
        """It is everyday words, a number or the end of a name, with no great fame to its credit."""
        written = self._spelling.written(start, end)
        if len(written) == 1 and written[0].isdecimal() and len(written[0]) < 3:
            return True
        if match.fame >= WELL_KNOWN or self._spelling.case(start, end) in ("titled", "opening"):
            return match.fame < WELL_KNOWN and start - 1 in self._spelling.capitals  # "New Wave"
        is_term = self._rivals.term(start, end) != "no" or self._rivals.term(end - 1, end) != "no"
        return is_term or lexicon().everyday.issuperset(written)

    def _is_plain(self, start: int, end: int, match: Match) -> bool:
        """It is a famous film's very title, and hardly anything else."""
        content = [word for word in self._spelling.written(start, end) if word not in ARTICLES]
        if match.fit is Fit.WORDS and match.fame >= WELL_KNOWN and len(self._chart.words) < POST:
            return not all(map(self._catalog.has_word, content))  # a slip, as it has no other sense
        if match.fit is Fit.PART and match.fame >= WELL_KNOWN and content[2:]:
            return True  # a long part of a title, or a series
        if len(self._chart.words) >= POST or match.fit > Fit.ALIAS or match.fame < FAMOUS:
            return False
        is_object = self._chart.word(start - 1) in _OF_A_FILM and match.fame >= WELL_KNOWN
        if is_object and not lexicon().ordinary.issuperset(content):
            return True
        if lexicon().ordinary.issuperset(content) or self._rivals.term(start, end) != "no":
            return False
        is_known = content[0] in lexicon().everyday or content[0] in self._catalog.premise_words
        return len(content) > 1 or (content[0].isalpha() and not is_known)


def _context(chart: Chart, position: int) -> str:
    word = chart.words[position]
    if word[0].isdecimal() or word[0] in "★⭐*":
        return "YEAR" if any(numbers.year(chart, position)) else "NUMBER"
    return word if word in STOPS or word in lexicon().everyday else "WORD"
