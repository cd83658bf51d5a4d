"""Messages made from the templates, each with its titles, clauses and labels known."""

import random
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from recsys_tui.catalog import Catalog, vocabulary
from recsys_tui.catalog.normalize import title_words, words
from recsys_tui.nlu import lexicon
from recsys_tui.nlu.chart_parser import SYMBOL

PROFILES = ("sam", "alex", "kids", "maya")
FILLERS = "just|really|actually|also|definitely|still|kinda|probably|even|honestly|{topic}"
SIZES = {1: 45, 2: 32, 3: 15, 4: 8}
"""How often a message has so many clauses."""
Tree = list[list["str | Tree"]]
"""Alternatives, each a run of symbols and nested trees."""


class Title(str):
    """A piece of a message that names a film in the library."""


class Clause(NamedTuple):
    start: int
    intent: str
    speaker: str
    stance: str | None


class Sample(NamedTuple):
    text: str
    titles: list[tuple[int, int]]
    clauses: list[Clause]
    """Both by their places in the text."""


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def template_words() -> set[str]:
    sources = [
        *table("phrases").values(),
        *table("idioms").values(),
        *(source for each in table("feelings").values() for source in each.values()),
        *(source for each in table("templates").values() for source in each["templates"]),
    ]
    return {symbol for source in sources for symbol in SYMBOL.findall(source) if symbol.isalpha()}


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
    def __init__(self, catalog: Catalog, seed: int) -> None:
        self._catalog, self._random = catalog, random.Random(seed)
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
        self._stance: str | None = None
        self._capitals = False
        self._slots = self._slot_fillers()

    def sample(self, *only: str) -> Sample:
        draw, kinds = self._random, table("templates")
        self._capitals = draw.random() < 0.5
        proper = self._capitals and draw.random() < 0.7
        text, titles, clauses, template = "", [], [], ""
        for kind in only or self._kinds():
            repeats = template in kinds[kind]["templates"] and draw.random() < 0.7
            template = template if repeats else draw.choice(kinds[kind]["templates"])
            if not repeats and draw.random() < (0.5 if kinds[kind].get("alone") else 0.25):
                template = table("idioms").get(kind, template)
            joint = self._expand("<joint>") if text and not text.endswith("?") else []
            while joint and not joint[0].isalpha():
                text += joint.pop(0)
            self._stance, start = None, len(text) + bool(text)
            for piece in [*joint, *self._clause(template, first=not text or text[-1] in ".!?")]:
                opens = not text or text[-1] in ".!?"
                if proper and (opens or piece in ("i", "im", "ive", "id", "ill")):
                    piece = type(piece)(piece[0].upper() + piece[1:])
                text += piece if piece in ",.?!;:" or not text else f" {piece}"
                if isinstance(piece, Title):
                    titles.append((len(text) - len(piece), len(text)))
            intent, _, speaker = kind.partition(" ")
            clauses.append(Clause(start, intent, speaker or "me", self._stance))
        return Sample(
            text + draw.choice(["", "", "", ".", "!"]) * text[-1:].isalnum(), titles, clauses
        )

    def _kinds(self) -> Iterator[str]:
        draw, kinds = self._random, table("templates")
        size, kind = draw.choices(list(SIZES), list(SIZES.values()))[0], ""
        rarity = 1.6 if size == 1 else 0.15
        shares = [each["share"] * (rarity if each.get("alone") else 1) for each in kinds.values()]
        for _ in range(size):
            goes_on = kind in ("score", "feel") and draw.random() < 0.4
            yield (kind := kind if goes_on else draw.choices(list(kinds), shares)[0])

    def _clause(self, template: str, *, first: bool) -> list[str]:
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
            "topic": self._topic,
            "plot": self._plot,
        }

    def _film(self) -> Any:
        return self._catalog[
            self._random.choices(range(len(self._fame)), cum_weights=self._fame)[0]
        ]

    def _title(self) -> list[str]:
        film, chance = self._film(), self._random.random()
        film = self._random.choice(self._tricky) if self._random.random() < 0.25 else film
        title = film.title
        if film.follows and chance < 0.6:
            title = re.sub(
                r"\bII\b", "2", re.sub(r"\bIII\b", "3", re.sub(r"(?<=[\dI]):.*", "", title))
            )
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
        year = self._random.choices(["", f"({film.year})", str(film.year)], [88, 9, 3])[0]
        return [Title(self._cased(title)), *filter(None, [year])]

    def _person(self) -> list[str]:
        film = self._film()
        name = self._random.choice([*film.directors, *film.leads] or ["Pixar"])
        is_short = name in film.directors and film.fame > 0.1 and self._random.random() < 0.5
        return [self._cased(name.split()[-1] if is_short else name)]

    def _topic(self) -> list[str]:
        found = re.findall(r"\b[a-z]{3,}\b", self._random.choice(self._premises))
        content = [word for word in found if word not in lexicon.lexicon().everyday] or ["heist"]
        start = self._random.randrange(len(content))
        return content[start : start + self._random.choice([1, 1, 2])]

    def _plot(self) -> list[str]:
        premise = self._random.choice(self._premises).rstrip(".")
        return [self._cased(premise[0].lower() + premise[1:])]

    def _cased(self, name: str) -> str:
        return name if self._capitals else name.lower()
