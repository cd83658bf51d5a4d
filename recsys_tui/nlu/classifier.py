"""Multinomial logistic regression over named features, as scripts/language/fit.py fits it."""

import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

WEIGHTS = Path(__file__).with_name("weights")
Task = Literal["title", "boundary", "intent", "speaker", "stance"]


class Classifier:
    """Its file has a line of labels, then a line for each feature: `name|label:weight …`."""

    def __init__(self, task: Task) -> None:
        header, *lines = (WEIGHTS / f"{task}.psv").read_text(encoding="utf-8").splitlines()
        self._labels = header.split()
        self._cells = dict(line.split("|") for line in lines)
        self._parsed = cache(self._parse)  # few of them are needed in any one run

    def chances(self, features: Iterable[str]) -> dict[str, float]:
        scores = dict.fromkeys(self._labels, 0.0)
        for feature in self._cells.keys() & set(features):
            for label, weight in self._parsed(feature):
                scores[label] += weight
        top = max(scores.values())
        odds = {label: math.exp(round(score - top, 6)) for label, score in scores.items()}
        total = sum(odds.values())
        return {label: each / total for label, each in odds.items()}

    def best(self, features: Iterable[str]) -> tuple[str, float]:
        return max(self.chances(features).items(), key=lambda item: item[1])

    def _parse(self, feature: str) -> list[tuple[str, float]]:
        pairs = (cell.split(":") for cell in self._cells[feature].split())
        return [(label, float(weight)) for label, weight in pairs]


@cache
def classifier(task: Task) -> Classifier:
    return Classifier(task)
