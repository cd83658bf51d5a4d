"""The tables that scripts/language/fit.py writes, and its logistic regression."""

import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")


@cache
def table(name: str) -> dict[str, str]:
    """A file of `key|value` lines. Few values are needed in any one run, so none is parsed yet."""
    cells = (WEIGHTS / f"{name}.psv").read_text(encoding="utf-8").replace("\n", "|").split("|")
    return dict(zip(cells[::2], cells[1::2], strict=False))


def log_odds(features: Iterable[str]) -> float:
    return math.fsum(map(float, filter(None, map(table("title").get, features))))


def logistic(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2
