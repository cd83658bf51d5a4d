"""How likely a run of words is to be a title, by its film's fame, its spelling and its context."""

import math
from functools import cached_property

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import ARTICLES, words
from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu import classifier, numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clause_model import title_odds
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
BY_FEATURES, BY_ENCODER = 0.25, 0.95
"""The weights of the two models' log odds. Only the first reads a post."""
IN_DOUBT, TERSE = (-7, 4), 6
"""The encoder reads for titles between these log odds, and any message of so few tokens."""
ON_SCREEN = 50
"""How much the odds are raised for a film that is showing."""
_JOINTS = word_set(", and or")


class TitleScorer:
    def __init__(self, chart: Chart, discourse: Discourse) -> None:
        self._chart, self._catalog, self._in_view = chart, discourse.catalog, discourse.in_view
        self._rivals, self._spelling = Rivals(chart, discourse), Spelling(chart)
        self._contexts = [*(_context(chart, i) for i in range(len(chart.words))), "EDGE", "EDGE"]
        self.candidates = {
            span: match
            for span, match in spotted(self._spelling, self._catalog, self._in_view).items()
            if not self._rivals.rule_out(*span, match, self._spelling.case(*span))
        }
        famous = [span for span, match in self.candidates.items() if match.fame >= FAMOUS]
        self._famous_starts, self._famous_ends = ({span[i] for span in famous} for i in (0, 1))

    @cached_property
    def by_features(self) -> dict[Span, float]:
        features = {span: self.features(*span, match) for span, match in self.candidates.items()}
        return {span: classifier.log_odds(each) for span, each in features.items()}

    @cached_property
    def chances(self) -> dict[Span, float]:
        return {span: self._chance(span, match) for span, match in self.candidates.items()}

    @cached_property
    def _by_encoder(self) -> Array:
        """Unless it is a post, or the regression leaves nothing in doubt."""
        size, odds = len(self._chart.words), self.by_features
        sure = [span for span, each in odds.items() if each >= IN_DOUBT[1]]
        open_ones = (span for span in odds if not any(a <= span[0] < span[1] <= b for a, b in sure))
        is_needed = any(odds[span] > IN_DOUBT[0] for span in open_ones) or (
            size <= TERSE and not sure
        )
        return title_odds(self._chart, odds) if is_needed and size < POST else np.zeros(0)

    def runs(self) -> dict[Span, float]:
        """Of words that the encoder takes for a title, matched or not, with their least odds."""
        odds = self._by_encoder
        edges = np.flatnonzero(np.diff(odds > 0, prepend=False, append=False)).reshape(-1, 2)
        spans = [(a, b) for a, b in edges.tolist() if b > a + 1 and self._rivals.term(a, b) == "no"]
        return {span: float(odds[slice(*span)].min()) for span in spans}

    def likely(self) -> dict[Span, float]:
        """The candidates that are likely enough. They may overlap."""

        def needed(span: Span) -> float:
            return WORDY if self._is_wordy(*span, self.candidates[span]) else LINKED

        return {span: p for span, p in self.chances.items() if p >= LINKED and p >= needed(span)}

    def _chance(self, span: Span, match: Match) -> float:
        odds = self.by_features[span]
        if len(own := self._by_encoder[slice(*span)]):
            odds = BY_FEATURES * odds + BY_ENCODER * float(own.mean())
        chance = max(classifier.logistic(odds), PLAIN * self._is_plain(*span, match))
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

    def _is_plain(self, start: int, end: int, match: Match) -> bool:
        """A well-known film by a long part of its title, beside its year, or judged in a list."""
        chart = self._chart
        if match.fame < WELL_KNOWN:
            return False
        if match.fit is Fit.PART:
            return len({*chart.words[start:end]} - ARTICLES) > 2
        if match.year and str(match.year) in (chart.word(start - 1), chart.word(end)):
            return True
        is_object = lexicon().classes.get(chart.word(start - 1)) == "FELT" and match.key != "it"
        is_judged = is_object and (chart.word(end) or ",") in STOPS
        return is_judged and "," in chart.words[:start] and min(self._famous_starts) < start

    def _is_wordy(self, start: int, end: int, match: Match) -> bool:
        """It is everyday words, a number or the end of a name, with no great fame to its credit."""
        written = self._spelling.written(start, end)
        if len(written) == 1 and written[0].isdecimal() and len(written[0]) < 3:
            return True
        if match.fame >= WELL_KNOWN or self._spelling.case(start, end) in ("titled", "opening"):
            return match.fame < WELL_KNOWN and start - 1 in self._spelling.capitals  # "New Wave"
        is_term = self._rivals.term(start, end) != "no" or self._rivals.term(end - 1, end) != "no"
        return is_term or lexicon().everyday.issuperset(written)


def _context(chart: Chart, position: int) -> str:
    word = chart.words[position]
    if word[0].isdecimal() or word[0] in "★⭐*":
        return "YEAR" if any(numbers.year(chart, position)) else "NUMBER"
    return word if word in STOPS or word in lexicon().everyday else "WORD"
