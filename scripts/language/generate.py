"""Messages made from the templates, each with its titles, clauses and labels known."""

import datetime
import random
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Any

from recsys_tui.catalog import Catalog, vocabulary
from recsys_tui.catalog.normalize import title_words, words
from recsys_tui.nlu import lexicon
from recsys_tui.nlu.chart_parser import SYMBOL, Chart
from recsys_tui.nlu.clauses import OPINIONS, REQUESTS, SOCIAL
from recsys_tui.nlu.dates import WEEKDAYS
from recsys_tui.nlu.tokens import ALWAYS_CAPITAL, tokenise
from scripts.language import written
from scripts.language.sample import Clause, Sample

PROFILES = ("sam", "alex", "kids", "maya")
TODAY = datetime.date(2026, 1, 1)
FILLERS = "just|really|actually|also|definitely|still|kinda|probably|even|honestly|{topic}"
FOLLOWERS = {"opinion": 0.35, "request": 0.08}
"""How often a clause in each context is one that is only said there."""
SHORT_PLOTS = 0.4
IRREGULAR, FEWEST_USES = ("idioms", "speech"), 4
"""The tables of less regular wordings; and the uses in the second that make a word known."""
SIZES = {1: 45, 2: 32, 3: 15, 4: 8}
"""How often a message has so many clauses."""
Tree = list[list["str | Tree"]]
"""Alternatives, each a run of symbols and nested trees."""


class Title(str):
    """A piece of a message that names a film in the library."""


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def template_words() -> set[str]:
    sources = [
        *(source for name, source in table("phrases").items() if name != "city"),
        *table("idioms").values(),
        *(source for each in table("feelings").values() for source in each.values()),
        *(source for each in table("templates").values() for source in each["templates"]),
    ]
    uses = Counter(SYMBOL.findall(" ".join(table("speech").values())))
    sources += [table("speech")["feel"], *(word for word in uses if uses[word] >= FEWEST_USES)]
    return {symbol for source in sources for symbol in SYMBOL.findall(source) if symbol.isalpha()}


def wordings() -> Iterator[tuple[str, Tree]]:
    """Every alternative of every template, with its kind."""
    for kind, each in table("templates").items():
        others = (table(name).get(kind, "") for name in IRREGULAR)
        for source in dict.fromkeys([*each["templates"], *others]):
            yield from ((kind, [run]) for run in _tree(source) if run)


def _labels(kind: str) -> tuple[str, str]:
    intent, _, speaker = kind.partition(" ")
    return table("templates")[kind].get("intent", intent), speaker or "me"


def context_after(intent: str, before: str) -> str:
    """`Too long` comments on a film just rated, and anywhere else asks for shorter ones."""
    if intent in SOCIAL or intent in ("comment", "excuse"):
        return before
    if intent in OPINIONS or intent in ("film", "predict"):  # "Heat? Meh"
        return "opinion"
    return "request" if intent in REQUESTS else "other"


def _is_term(title: str) -> bool:
    """Whether a title is also a filter: `Alien`, `1917`."""
    chart = Chart(title, tokenise(title))
    term = lexicon.lexicon().terms.longest(chart, 0, len(chart.words), TODAY)
    return term.end == len(chart.words) and bool(term.meaning)


def fingerprint() -> str:
    """Of the training text. The weights carry it, so that a test can tell that they are stale."""
    tables = [table(path.stem) for path in sorted(Path(__file__).parent.glob("*.toml"))]
    return sha256(repr([*tables, *written.lines()]).encode()).hexdigest()[:16]


@cache
def _tree(source: str) -> Tree:
    stack: list[Tree] = [[[]]]
    for symbol in SYMBOL.findall(source):
        if symbol in "([":
            stack.append([[]])
        elif symbol in ")]":
            inner = stack.pop()
            stack[-1][-1].append([[inner], []] if symbol == "]" else inner)
        elif symbol == "|":
            stack[-1].append([])
        else:
            stack[-1][-1].append(symbol)
    return stack.pop()


class Generator:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._random = catalog, random.Random(0)
        self._fame = list(accumulate((catalog.fame + 1e-4) ** 0.8))
        self._premises = [film.premise for film in catalog if film.premise]
        # Titles that are also plain words, or end in a number, need the most practice.
        famous = [film for film in catalog if film.fame > 0.02]
        self._tricky = [
            film for film in famous if len(title_words(film.title)) == 1 or film.follows
        ]
        self._tricky += 5 * [
            f for f in famous if lexicon.lexicon().everyday.issuperset(words(f.title))
        ]
        self._tricky += 5 * [f for f in famous if _is_term(f.title.partition(":")[0])]
        # And those that are also what a film may be about: `aliens`, `eden`.
        named = {film.title.lower() for film in catalog if film.title.isalpha()}
        named -= {film.title.lower() for film in famous} | lexicon.lexicon().everyday
        self._also_titles = sorted(each for each in named if catalog.premise_words.count(each) > 1)
        self._stance: str | None = None
        self._capitals = False
        self._slots = self._slot_fillers()

    def sample(self, seed: str, only: str = "", wording: Tree | None = None) -> Sample:
        """Each has its own seed, so that an edit to one template changes few other messages."""
        draw, kinds = self._random, table("templates")
        draw.seed(seed)
        self._capitals = draw.random() < 0.5
        proper = self._capitals and draw.random() < 0.7
        text, titles, clauses, template = "", [], [], ""
        for kind in self._around(only) if only else self._kinds():
            repeats = template in kinds[kind]["templates"] and draw.random() < 0.7
            template = template if repeats else draw.choice(kinds[kind]["templates"])
            if not repeats and draw.random() < (0.5 if kinds[kind].get("alone") else 0.4):
                template = table(draw.choice(IRREGULAR)).get(kind, template)
            template = wording if wording and kind == only else template
            joint = self._expand("<joint>") if text and not text.endswith("?") else []
            while joint and not joint[0].isalpha():
                text += joint.pop(0)
            self._stance, start = None, len(text) + bool(text)
            for piece in [*joint, *self._clause(template, first=not text or text[-1] in ".!?")]:
                opens = not text or text[-1] in ".!?"
                if proper and (opens or piece in ALWAYS_CAPITAL or piece in WEEKDAYS):
                    piece = type(piece)(piece[0].upper() + piece[1:])
                text += piece if piece in ",.?!;:" or not text else f" {piece}"
                if isinstance(piece, Title):
                    titles.append((len(text) - len(piece), len(text)))
            clauses.append(Clause(start, *_labels(kind), self._stance))
        return Sample(
            text + draw.choice(["", "", "", ".", "!"]) * text[-1:].isalnum(), titles, clauses
        )

    def _kinds(self) -> Iterator[str]:
        draw, kinds = self._random, table("templates")
        size, kind, context = draw.choices(list(SIZES), list(SIZES.values()))[0], "", "start"
        rarity = 1.6 if size == 1 else 0.15
        shares = {
            name: each["share"] * (rarity if each.get("alone") else 1)
            for name, each in kinds.items()
        }
        for _ in range(size):
            only_in = context if draw.random() < FOLLOWERS.get(context, 0) else None
            if only_in or kind not in ("score", "feel") or draw.random() > 0.4:
                fitting = [name for name in kinds if kinds[name].get("context") == only_in]
                kind = draw.choices(fitting, [shares[name] for name in fitting])[0]
            context = context_after(_labels(kind)[0], context)
            yield kind

    def _around(self, kind: str) -> list[str]:
        """A kind of clause: alone, or with another before or after it."""
        draw, context = self._random, table("templates")[kind].get("context")
        leads = {
            "opinion": ["feel", "score", "seen", "seen", "film"],
            "request": ["picks", "avoid", "ban"],
        }
        if context:
            return [draw.choice(leads[context]), kind]
        other = draw.choice(
            [each for each in ("feel", "score", "seen", "picks", "hello") if each != kind]
        )
        return draw.choices([[kind], [other, kind], [kind, other]], [4, 1, 1])[0]

    def _clause(self, template: str | Tree, *, first: bool) -> list[str]:
        """With the small talk and stray words that people add."""
        draw, pieces = self._random, self._expand(template) or ["ok"]
        if len(pieces) > 3 and draw.random() < 0.12:
            pieces.insert(draw.randrange(1, len(pieces)), self._expand(FILLERS)[0])
        opening = self._expand("<opening>") if first and draw.random() < 0.2 else []
        closing = self._expand("<closing>") if pieces[-1] != "?" and draw.random() < 0.1 else []
        return [*opening, *pieces, *closing]

    def _expand(self, source: str | Tree) -> list[str]:
        pieces: list[str] = []
        for part in self._random.choice(_tree(source) if isinstance(source, str) else source):
            if isinstance(part, list):
                pieces += self._expand(part)
            elif part[0] == "<" and part[1:]:
                pieces += self._expand(table("phrases").get(part[1:-1], ""))
            elif part[0] == "{":
                pieces += self._slots[part[1:-1]]()
            else:
                pieces.append(part)
        return pieces

    def _slot_fillers(self) -> dict[str, Callable[[], Sequence[str]]]:
        draw, filters = self._random, lexicon.data("filters")

        def one_of(*sources: Any) -> Callable[[], list[str]]:
            options = [str(each).lower() for source in sources for each in source]
            return lambda: self._expand(draw.choice(options))

        def feeling(kind: dict[str, str]) -> Callable[[], list[str]]:
            def fill() -> list[str]:
                weights = [3 if stars in ("5", "4.5", "4") else 1.5 for stars in kind]
                self._stance = draw.choices(list(kind), weights)[0]
                return self._expand(kind[self._stance])

            return fill

        return {name: feeling(kind) for name, kind in table("feelings").items()} | {
            "title": self._title,
            "titles": one_of(
                ["{title}"] * 5,
                ["{title} <comma> {title}"] * 2,
                ["{title} (,|;) {title} [, {title}] <comma> {title}"] * 2,
            ),
            "film": one_of(["{title}"] * 7, ["<pronoun>", "<pick>"]),
            "films": one_of(
                ["{titles}"] * 12,
                ["<pronoun>", "<pick>", "<pronoun>", "{place} [, {place}] and {place}"],
            ),
            "unlisted": lambda: [self._cased(" ".join(self._topic()).title())],
            "stars": one_of(["1|2|3|4|5|4|5|7|8|9|10|three|four|five", "{marked}"]),
            "marked": one_of(
                ["(3|4|5|five|two|eight) stars|1 star|4.5|3.5|2.5|8/10|4/5|★★★★|half a star"]
            ),
            "place": one_of(range(1, 11)),
            "number": one_of(range(2, 15), ["two", "three", "five", "ten"]),
            "year": one_of(range(1930, 2026)),
            "year-range": one_of(["1990-1995"]),
            "decade": one_of(["50s|60s|70s|80s|90s|2000s|1980s|eighties|nineties"]),
            "minutes": one_of(["(90|100|120|80) (minutes|min)|(2|two) hours|an hour and a half"]),
            "genre": one_of(filters["genres"].values()),
            "flag": one_of(filters["flags"].values()),
            "measure": one_of(filters["measures"].values()),
            "comparison": one_of(
                filters["comparisons"].values(), [filters["follow-ups"]["comparatives"]]
            ),
            "certificate": one_of(filters["certificates"].values()),
            "mood": one_of(vocabulary.moods()),
            "language": one_of(["french|korean|japanese|spanish|german|italian|foreign"]),
            "country": one_of(["british|australian|irish|american|canadian"]),
            "profile": lambda: [self._cased(draw.choice(PROFILES).title())],
            "person": self._person,
            "name": lambda: [self._person()[0].split()[0]],
            "word": one_of(
                sorted(lexicon.lexicon().ordinary), ["the|a|and|to|of|i|it|that|,"] * 400
            ),
            "city": lambda: [self._cased(draw.choice(table("phrases")["city"].split("|")))],
            "topic": self._topic,
            "plot": self._plot,
        }

    def _film(self) -> Any:
        return self._catalog[
            self._random.choices(range(len(self._fame)), cum_weights=self._fame)[0]
        ]

    def any_title(self) -> str:
        self._capitals = True
        return re.sub(r"[][{}]", "", self._title()[0])

    def _title(self) -> list[str]:
        film, chance = self._film(), self._random.random()
        film = self._random.choice(self._tricky) if self._random.random() < 0.25 else film
        title = film.title
        if film.follows and chance < 0.6:
            title = re.sub(
                r"\bII\b", "2", re.sub(r"\bIII\b", "3", re.sub(r"(?<=[\dI]):.*", "", title))
            )
        elif chance < 0.5 and title.partition(":")[0].isdecimal():
            title = title.partition(":")[0]
        elif chance < 0.1:
            title = title.removeprefix("The ")
        elif chance < 0.14 and len(title) > 9 and title[4:6].isalpha():
            title = title[:4] + title[5] + title[4] + title[6:]
        elif chance < 0.6 and film.fame > 0.05 and len(title.split()) > 4:
            title = (
                title.split(": ")[-1] if ": " in title else " ".join(title_words(title)[:2]).title()
            )
        if not self._capitals:
            title = re.sub(r"[:,.!?']", "", title).strip() or title
        year = self._random.choices(
            ["", f"({film.year})", str(film.year), f"from {film.year}"], [87, 9, 3, 1]
        )[0]
        title = title.lower() if self._random.random() < 0.08 else title  # capitals come and go
        return [Title(self._cased(title)), *filter(None, [year])]

    def _person(self) -> list[str]:
        film = self._film()
        name = self._random.choice([*film.directors, *film.leads] or ["Pixar"])
        is_short = name in film.directors and film.fame > 0.1 and self._random.random() < 0.5
        return [self._cased(name.split()[-1] if is_short else name)]

    def _topic(self) -> list[str]:
        if self._random.random() < 0.1:
            return [self._random.choice(self._also_titles)]
        found = re.findall(r"\b[a-z]{3,}\b", self._random.choice(self._premises))
        content = [word for word in found if word not in lexicon.lexicon().everyday] or ["heist"]
        start = self._random.randrange(len(content))
        return content[start : start + self._random.choice([1, 1, 2])]

    def _plot(self) -> list[str]:
        premise = self._random.choice(self._premises).rstrip(".")
        if self._random.random() < SHORT_PLOTS:  # as people tell one
            premise = " ".join(premise.partition(",")[0].split()[: self._random.randint(6, 9)])
        return [self._cased(premise[0].lower() + premise[1:])]

    def _cased(self, name: str) -> str:
        return name if self._capitals else name.lower()
