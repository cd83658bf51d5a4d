"""Logistic regression over named features, as scripts/language/fit.py fits it."""

import math
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.text import word_set

WEIGHTS = Path(__file__).with_name("weights")


@cache
def table(name: str) -> dict[str, str]:
    """A file of `key|value` lines. Few values are needed in any one run, so none is parsed yet."""
    cells = (WEIGHTS / f"{name}.psv").read_text(encoding="utf-8").replace("\n", "|").split("|")
    return dict(zip(cells[::2], cells[1::2], strict=False))


@cache
def familiar(intent: str) -> frozenset[str]:
    """The words that an intent's templates use."""
    return word_set(table("familiar")[intent])


def chance(task: Literal["title", "boundary"], features: Iterable[str]) -> float:
    """Of yes. Each feature has one weight."""
    score = math.fsum(map(float, filter(None, map(table(task).get, features))))
    return (1 + math.tanh(score / 2)) / 2


def chances(
    task: Literal["intent", "speaker", "stance"], features: Collection[str]
) -> dict[str, float]:
    """Of each label. A feature has some `label:weight` pairs, in tenths so as to sum exactly."""
    cells = filter(None, map(table(task).get, features))
    scores = np.add.reduce([_parsed(task, cell) for cell in cells])
    odds = np.exp((scores - scores.max()) / 10)
    return dict(zip(_labels(task), (odds / odds.sum()).tolist(), strict=True))


@cache
def _labels(task: str) -> dict[str, int]:
    return {label: place for place, label in enumerate(table(task)["LABELS"].split())}


@cache
def _parsed(task: str, cell: str) -> Array:
    labels = _labels(task)
    weights, pairs = np.zeros(len(labels), np.int16), cell.replace(":", " ").split()
    for label, weight in zip(pairs[::2], pairs[1::2], strict=True):
        weights[labels[label]] = int(weight)
    return weights
