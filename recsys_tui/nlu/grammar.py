"""Compile the phrase files, with the slots that they use."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Notation, Pattern
from recsys_tui.nlu.filter_parser import Terms
from recsys_tui.nlu.intent import Stars
from recsys_tui.nlu.slots import SLOTS

Sign = list[Pattern]
"""Patterns that must all occur somewhere in a message."""


class Grammar:
    def __init__(self, takes: Mapping[str, tuple[str, ...]]) -> None:
        """`takes` gives each command's slash phrases, such as `/rate {film} {stars}`."""
        data = _load("phrases.toml")
        notation = Notation(data["named"], SLOTS)
        for slot, levels in data["feelings"].items():
            notation.choice(slot, ((words, Stars(float(stars))) for stars, words in levels.items()))

        self.commands = {
            command: notation.compile("|".join([*slashed, *data["phrases"].get(command, [])]))
            for command, slashed in takes.items()
            if slashed or command in data["phrases"]
        }
        self.opening = notation.compile("[<opening>]")
        self.closing = notation.compile("[<closing>]")
        self.joint = notation.compile("<joint>")
        self.verb = notation.compile("[<i>] {verb}")
        self.pick = notation.compile("<pick>")
        self.pronoun = notation.compile("<pronoun>")
        self.yes, self.no = notation.compile("<yes>"), notation.compile("<no>")
        self.wavering = notation.compile("<wavering>")
        self.before_title = notation.compile("<before-title>")
        self.after_title = notation.compile("<after-title>")

        cues = _load("cues.toml")
        self.cues = [
            {command: _signs(notation, source) for command, source in cues[table].items()}
            for table in ("alone", "with-a-film", "with-films")
        ]
        """Each command's signs, for a message with no film, with one, and with several."""
        self.hedges = frozenset(cues["words"]["hedges"].split())
        self.negation = notation.compile("<negation>")
        self.ordinary = frozenset(cues["words"]["ordinary"].split())
        self.terms = Terms(_load("filters.toml"), notation, self.ordinary)
        self.vocabulary = dict.fromkeys(sorted(notation.words | numbers.WORDS)).keys()
        self.everyday = self.ordinary.union(self.vocabulary, self.hedges)


def _signs(notation: Notation, source: str) -> list[Sign]:
    return [[notation.compile(part) for part in sign.split("&")] for sign in source.split(";;")]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
