"""The fitted weights, and their interpolation between the sizes that they were fitted at."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from recsys_tui.catalog.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""The pure ranking's, from benchmarks/fit.py."""
DEFAULT_LIST_FILE = Path(__file__).with_name("default_list_weights.json")
SEEN_FILE = Path(__file__).with_name("seen_weights.json")
"""The default list's, from benchmarks/fit_default_list.py."""
SIZES = (3, 10, 30, 100, 300)
COMMUNITIES = (671, 4564)
LOVES = (5, 40)
"""Lengths of history, sizes of community, and numbers of films loved."""


@lru_cache(maxsize=1)
def blend_weights(viewers: int, size: float) -> dict[str, float]:
    return _interpolated(WEIGHTS_FILE, viewers, knot_weights(size, SIZES))


def list_weights(viewers: int, loves: float) -> dict[str, float]:
    return _interpolated(DEFAULT_LIST_FILE, viewers, knot_weights(loves, LOVES))


@cache
def seen_coefficients(viewers: int) -> dict[str, float]:
    return _interpolated(SEEN_FILE, viewers, np.ones(1))


def knot_weights(size: float, knots: tuple[int, ...]) -> Array:
    """How much each knot counts at this size, on a logarithmic scale. The ends hold beyond."""
    place = np.interp(np.log(max(size, 1)), np.log(knots), np.arange(len(knots)))
    weights: Array = np.maximum(1 - np.abs(place - np.arange(len(knots))), 0)
    return weights


def write(path: Path, names: Sequence[str], tables: Sequence[Array]) -> None:
    """There is a table for each of `COMMUNITIES`, with a row for each name."""
    by_name = np.stack(tables, axis=1).round(2).tolist()
    lines = [f'  "{name}": {json.dumps(rows)}' for name, rows in zip(names, by_name, strict=True)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    for cached in (_read, blend_weights, seen_coefficients):
        cached.cache_clear()


def _interpolated(path: Path, viewers: int, knots: Array) -> dict[str, float]:
    names, table = _read(path)
    values = knot_weights(viewers, COMMUNITIES) @ table @ knots
    return dict(zip(names, values.tolist(), strict=True))


@cache
def _read(path: Path) -> tuple[list[str], Array]:
    """The weights' names, and a table of them by name, community and history."""
    table = json.loads(path.read_text(encoding="utf-8"))
    return list(table), np.array(list(table.values()))
