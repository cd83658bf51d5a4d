"""The fitted weights, and their interpolation between the sizes that they were fitted at."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from recsys_tui.catalog.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""The pure ranking's, from benchmarks/fit.py."""
TONIGHT_FILE = Path(__file__).with_name("tonight.json")
"""The default list's, from benchmarks/fit_tonight.py."""
SIZES = (3, 10, 30, 100, 300)
COMMUNITIES = (671, 4564)
LOVES = (5, 40)
"""Lengths of history, sizes of community, and numbers of films loved."""


def blend_weights(viewers: int, size: float) -> dict[str, float]:
    names, table = _blend_table()
    values = knot_weights(viewers, COMMUNITIES) @ table @ knot_weights(size, SIZES)
    return dict(zip(names, values.tolist(), strict=True))


def list_weights(loves: float) -> dict[str, float]:
    table = tonight_weights()["list"]
    values = np.array(list(table.values())) @ knot_weights(loves, LOVES)
    return dict(zip(table, values.tolist(), strict=True))


def knot_weights(size: float, knots: tuple[int, ...]) -> Array:
    """How much each knot counts at this size, on a logarithmic scale. The ends hold beyond."""
    place = np.interp(np.log(max(size, 1)), np.log(knots), np.arange(len(knots)))
    weights: Array = np.maximum(1 - np.abs(place - np.arange(len(knots))), 0)
    return weights


@cache
def tonight_weights() -> dict[str, dict[str, Any]]:
    return dict(json.loads(TONIGHT_FILE.read_text(encoding="utf-8")))


@cache
def _blend_table() -> tuple[list[str], Array]:
    """The weights' names, and a table of them by name, community and history."""
    table = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return list(table), np.array(list(table.values()))
