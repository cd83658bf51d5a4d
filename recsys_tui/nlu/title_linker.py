"""Entity linking: which runs of words are titles, judged by fame, spelling and context."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from recsys_tui.catalog.normalize import ARTICLES, identifying, words
from recsys_tui.catalog.search import series
from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.classifier import classifier
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.rivals import POST, Rivals
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.recommender.filters import WELL_KNOWN

LONGEST_TITLE, LONGEST_IN_A_POST, LONGEST_GUESS = 22, 9, 5
RUN_TOGETHER = 3
"""Up to this many words may be spaced otherwise than in the title: `spiderman 2`."""
LINKED, PLAIN, WORDY = 0.4, 0.6, 0.85
WORD_BONUS = 1.5
"""In log odds, for each word after the first, so that a title wins over the titles inside it."""
BEFORE, AFTER = 3, 6
"""How many tokens either side can say which film of a name is meant."""
_OF_A_FILM = frozenset({"loved", "hated", "liked", "saw", "watched", "rewatched", "seen"})
_JOINTS = frozenset({",", "and", "or"})
_SINGLING_OUT = frozenset({"the", "by", "with", "remake", "from", "original", "old", "new", "1"})


class Candidate(NamedTuple):
    start: int
    end: int
    features: list[str]
    is_plain: bool
    """It is a famous film's very title, and hardly anything else."""
    is_wordy: bool
    """It is everyday words or a number, with no capital or great fame to make it a title."""


class Link(NamedTuple):
    start: int
    end: int
    mention: Mention
    chance: float = 1


class TitleLinker:
    def __init__(self, chart: Chart, discourse: Discourse) -> None:
        self._chart, self._discourse, self._catalog = chart, discourse, discourse.catalog
        self._rivals = Rivals(chart, discourse)
        self._resolver = TitleResolver(discourse.catalog)
        self._typed = [chart.text[token.start : token.end] for token in chart.tokens]
        self._words = [
            [] if word in STOPS else words(typed)
            for word, typed in zip(chart.words, self._typed, strict=True)
        ]
        self._uses_capitals = any(map(self._is_capital, range(len(self._typed))))

    def links(self) -> list[Link]:
        """The best set of titles that do not overlap, by weighted interval scheduling."""
        best: list[tuple[float, tuple[tuple[int, int, float], ...]]] = [(0, ())]
        ending: dict[int, list[tuple[int, float]]] = {}
        for start, end, features, is_plain, is_wordy in self.candidates():
            chance = max(classifier("title").chances(features)["title"], PLAIN * is_plain)
            if chance >= (WORDY if is_wordy else LINKED):
                ending.setdefault(end, []).append((start, chance))
        for end in range(1, len(self._typed) + 1):
            options = [best[-1]]
            for start, chance in ending.get(end, ()):
                worth = math.log(chance) + 1 + WORD_BONUS * (end - start - 1)
                options.append((best[start][0] + worth, (*best[start][1], (start, end, chance))))
            best.append(max(options, key=lambda option: option[0]))
        starts = {start for start, _, _ in best[-1][1]}
        # In "the 2010 True Grit", the year is no film.
        spans = [
            s
            for s in best[-1][1]
            if not (s[1] in starts and s[1] - s[0] < 3 and self._is_year(*s[:2]))
        ]
        links: list[Link] = []
        for place, span in enumerate(spans):
            limit = spans[place + 1][0] if spans[place + 1 :] else len(self._typed)
            links.append(self._widened(*span, links[-1].end if links else 0, limit))
        return links

    def candidates(self) -> list[Candidate]:
        exact = dict(self._exact())
        covered = {
            i for (start, end), m in exact.items() if end - start > 1 for i in range(start, end)
        }
        found = exact | dict(self._guesses(covered, exact))
        found = {
            span: match
            for span, match in found.items()
            if not self._rivals.rule_out(*span, match, self._case(*span))
        }
        self._famous = {span for span, match in found.items() if match.fame >= FAMOUS}
        return [
            Candidate(
                *span,
                self._features(*span, match),
                self._is_plain(*span, match),
                self._is_wordy(*span, match),
            )
            for span, match in found.items()
        ]

    def _exact(self) -> Iterator[tuple[tuple[int, int], Match]]:
        size, titles = len(self._typed), self._catalog.titles
        longest = LONGEST_TITLE if size < POST else LONGEST_IN_A_POST
        in_titles = [all(word in titles.words for word in each) for each in self._words]
        for start in range(size):
            written: list[str] = []
            for end in range(start + 1, min(start + longest, size) + 1):
                if not self._words[start] or self._chart.words[end - 1] == ";":
                    break
                if not (new := self._words[end - 1]):
                    continue
                written += new
                if len(written) > RUN_TOGETHER and not all(in_titles[start:end]):
                    break
                key, is_possessive = (
                    "".join(identifying(written)),
                    self._typed[end - 1][-2:] in ("'s", "’s"),
                )
                if matches := titles.with_key(key) or (is_possessive and titles.with_key(key[:-1])):
                    yield (start, end), self._likeliest(written, matches)
                elif (
                    1 < len(written) < 5
                    and (name := series(self._catalog, " ".join(written))) is not None
                ):
                    fame = self._catalog.fame[self._catalog.series == name]
                    yield (start, end), Match(-1, Fit.PART, 0, float(fame.max()), "")

    def _likeliest(self, written: list[str], matches: list[Match]) -> Match:
        as_written = (m for m in matches[:4] if words(self._catalog.title_texts[m.row]) == written)
        best = next(as_written, matches[0])
        return best if best.fame * 10 > matches[0].fame else matches[0]

    def _guesses(
        self, covered: set[int], exact: dict[tuple[int, int], Match]
    ) -> Iterator[tuple[tuple[int, int], Match]]:
        """Misspelt and shortened titles, around the words that nothing else accounts for."""
        size, everyday = len(self._typed), lexicon().everyday
        odd = [
            i
            for i, each in enumerate(self._words)
            if i not in covered
            and each
            and each[0].isalpha()
            and each[0] not in everyday
            and (size < POST or self._is_capital(i))
        ]
        spans = {
            (start, end)
            for i in odd
            for start in range(max(i - LONGEST_GUESS + 1, 0), i + 1)
            for end in range(i + 1, min(start + LONGEST_GUESS, size) + 1)
            if all(self._words[start:end])
        }
        for span in sorted(spans - exact.keys()):
            if match := self._resolver.guess(
                [w for each in self._words[slice(*span)] for w in each]
            ):
                yield span, match._replace(fit=Fit.WORDS)

    def _is_year(self, start: int, end: int) -> bool:
        is_bare = end - start == 1 or self._chart.words[start] == "the"
        return is_bare and any(numbers.year(self._chart, end - 1))

    def _is_wordy(self, start: int, end: int, match: Match) -> bool:
        written = [word for each in self._words[start:end] for word in each]
        if len(written) == 1 and written[0].isdecimal() and len(written[0]) < 3:
            return True
        if match.fame >= WELL_KNOWN or self._case(start, end) in ("titled", "opening"):
            return False
        is_term = self._rivals.term(start, end) != "no" or self._rivals.term(end - 1, end) != "no"
        return is_term or lexicon().everyday.issuperset(written)

    def _is_plain(self, start: int, end: int, match: Match) -> bool:
        content = [word for each in self._words[start:end] for word in each if word not in ARTICLES]
        if match.fit is Fit.WORDS and match.fame >= WELL_KNOWN and len(self._typed) < POST:
            return not all(map(self._catalog.has_word, content))  # a slip, as it has no other sense
        if len(self._typed) >= POST or match.fit > Fit.ALIAS or match.fame < FAMOUS:
            return False
        is_object = self._chart.word(start - 1) in _OF_A_FILM and match.fame >= WELL_KNOWN
        if is_object and not lexicon().ordinary.issuperset(content):
            return True
        if lexicon().ordinary.issuperset(content) or self._rivals.term(start, end) != "no":
            return False
        is_rare = (
            content[0].isalpha()
            and content[0] not in lexicon().everyday
            and not self._catalog.premise_words.count(content[0])
        )
        return len(content) > 1 or is_rare

    def _features(self, start: int, end: int, match: Match) -> list[str]:
        chart, everyday = self._chart, lexicon().everyday
        written = [word for each in self._words[start:end] for word in each]
        title = words(self._catalog.title_texts[match.row]) if match.row >= 0 else []
        title = title or written  # a title such as “$” has no words, and is found by another name
        content = [word for word in written if word not in ARTICLES] or written
        rarest = min(map(self._catalog.premise_words.count, content))
        sort = (
            "number"
            if content[0].isdecimal() and len(content) == 1
            else "everyday"
            if everyday.issuperset(content)
            else "other"
        )
        size = f"{min(len(content), 4)} {sort}"
        fame = f"fame {max(round(math.log2(match.fame + 1e-9)), -11)}"
        case = self._case(start, end)
        before, after = self._context(start - 1), self._context(end)
        spelling = (
            "same"
            if title == written
            else f"articles {title[0] in ARTICLES} {written[0] in ARTICLES}"
        )
        is_listed = any(last == start - 1 or first == end + 1 for first, last in self._famous)
        around = [
            f"before {before}",
            f"before {self._context(start - 2)} {before}",
            f"after {after}",
            f"after {after} {self._context(end + 1)}",
            f"between {before} {after}",
        ]
        return [
            *("bias", size, fame, case, f"{size} {case}", f"{sort} {fame}", f"{case} {fame}"),
            f"{size} {match.fame >= FAMOUS} {spelling}",
            *(
                f"fit {match.fit.name} {spelling}",
                f"{spelling} {size}",
                f"fit {match.fit.name} {case}",
            ),
            f"rarest {min(rarest, 255).bit_length()} {min(len(content), 3)}",
            f"length {len(chart.words).bit_length()} {case}",
            f"term {self._rivals.term(start, end)} {case}",
            f"capital before {self._is_capital(start - 1)} {case}",
            f"capital after {self._is_capital(end)} {case}",
            f"listed {is_listed} {before in _JOINTS} {after in _JOINTS}",
            *around,
            *(f"{each} {sort}" for each in around[::2]),
            *(
                [f"word {written[0]}", f"word {written[0]} {case}"]
                if sort == "everyday" and len(written) == 1
                else []
            ),
        ]

    def _context(self, position: int) -> str:
        if not 0 <= position < len(self._typed):
            return "EDGE"
        if any(numbers.year(self._chart, position)):
            return "YEAR"
        word = self._chart.words[position]
        if word[0].isdecimal() or word[0] in "★⭐*":
            return "NUMBER"
        return word if word in STOPS or word in lexicon().everyday else "WORD"

    def _case(self, start: int, end: int) -> str:
        long = [i for i in range(start, end) if len(self._typed[i]) > 3] or [end - 1]
        if all(self._typed[i][0].isupper() for i in long) and self._typed[start] != "I":
            return "titled" if any(map(self._is_capital, range(start, end))) else "opening"
        return "lower among capitals" if self._uses_capitals else "lower"

    def _is_capital(self, position: int) -> bool:
        """Whether a word has a capital that a sentence would not give it anyway."""
        if not 0 < position < len(self._typed) or self._chart.words[position - 1] in SENTENCE_ENDS:
            return False
        return self._typed[position][0].isupper() and self._chart.words[position] not in (
            "i",
            "im",
            "ive",
            "id",
            "ill",
        )

    def _widened(self, start: int, end: int, chance: float, low: int, high: int) -> Link:
        """Take in what singles a film out: a year, `the original`, `by Lynch`."""
        chart = self._chart
        firsts, lasts = (
            range(max(start - BEFORE, low), start + 1),
            range(min(end + AFTER, high), end - 1, -1),
        )
        for first, last in sorted(
            ((f, e) for f in firsts for e in lasts), key=lambda span: span[0] - span[1]
        ):
            extra = chart.words[first:start] + chart.words[end:last]
            is_telling = any(
                w in _SINGLING_OUT or w[-1] == "s" or len(w) == 4 for w in extra
            ) or "(" in chart.typed(first, last)
            whole = chart.words[first] not in STOPS and chart.words[last - 1] not in STOPS
            # A "1" is the first of a series only where a number follows, or another is listed.
            if chart.words[last - 1] in ("1", "one") and last == end + 1:
                whole &= not self._rivals.starts_rating(last - 1) and self._context(last) in (
                    "and",
                    "NUMBER",
                    "was",
                    "is",
                    "or",
                )
            if (
                extra
                and is_telling
                and whole
                and (found := self._resolver.singled_out(chart.typed(first, last)))
            ):
                return Link(first, last, found, 1)
        if end < high and any(
            numbers.year(chart, end)
        ):  # of a remake that the library lacks, perhaps
            return Link(start, end + 1, self._resolver.mention(chart.typed(start, end + 1)), chance)
        return Link(start, end, self._resolver.mention(chart.typed(start, end)), chance)
