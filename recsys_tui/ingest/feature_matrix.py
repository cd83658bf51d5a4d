"""Records as sparse matrices of films by features."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Strings
from recsys_tui.catalog.features import TASTE_KINDS, FeatureKind
from recsys_tui.catalog.inverted_index import InvertedIndex
from recsys_tui.catalog.normalize import words
from recsys_tui.ingest.record import Record

SUPPORTING = 0.5
"""The weight of an actor who is no lead."""


class Block(NamedTuple):
    """One kind of feature. The cells are in order of film, and each film's strongest first."""

    kind: FeatureKind
    rows: Array
    names: list[str]
    weights: Array
    shapes_taste: bool


def feature_arrays(records: Sequence[Record]) -> dict[str, Array]:
    blocks, size = list(_blocks(records)), len(records)
    kinds: list[FeatureKind] = []
    names: list[str] = []
    column_of = {}
    for kind in FeatureKind:
        own = sorted({name for block in blocks if block.kind is kind for name in block.names})
        column_of[kind] = {name: column for column, name in enumerate(own, len(names))}
        kinds, names = kinds + [kind] * len(own), names + own

    rows = np.concatenate([block.rows for block in blocks])
    weights = np.concatenate([block.weights for block in blocks], dtype=np.float32)
    numbered = (map(column_of[block.kind].__getitem__, block.names) for block in blocks)
    columns = np.fromiter(chain.from_iterable(numbered), np.int32)
    taste = np.repeat([b.shapes_taste for b in blocks], [len(b.names) for b in blocks])
    return {
        "feature_kinds": np.array(kinds, np.uint8),
        **Strings.pack("feature_names", names),
        **InvertedIndex.pack("feature_words", map(words, names)),
        **CSR.from_coo(rows[taste], columns[taste], weights[taste], size).pack("features"),
        **CSR.from_coo(rows[~taste], columns[~taste], weights[~taste], size).pack("facts"),
        **CSR.from_coo(columns, rows, weights, len(names)).pack("films_by_feature"),
    }


def _blocks(records: Sequence[Record]) -> Iterator[Block]:
    plain = {
        FeatureKind.GENRE: [r.genres for r in records],
        FeatureKind.DECADE: [[f"{r.year // 10}0s"] if r.year else [] for r in records],
        FeatureKind.DIRECTOR: [r.directors for r in records],
        FeatureKind.ACTOR: [r.leads for r in records],
        FeatureKind.LANGUAGE: [[r.language] if r.language else [] for r in records],
        FeatureKind.COUNTRY: [r.countries for r in records],
        FeatureKind.STUDIO: [r.studios for r in records],
        FeatureKind.COMPOSER: [r.composers for r in records],
        FeatureKind.AWARD: [r.awards for r in records],
        FeatureKind.CERTIFICATE: [[r.certificate] if r.certificate else [] for r in records],
        FeatureKind.WARNING: [r.warnings for r in records],
        FeatureKind.ATTRIBUTE: [r.attributes for r in records],
    }
    for kind, lists in plain.items():
        yield _block(kind, lists)
    yield _weighted(FeatureKind.MOOD, [r.moods for r in records])
    yield _weighted(FeatureKind.KEYWORD, [r.keywords for r in records])
    cast = _block(FeatureKind.ACTOR, [[n for n in r.cast if n not in r.leads] for r in records])
    yield cast._replace(weights=SUPPORTING * cast.weights, shapes_taste=False)


def _block(kind: FeatureKind, lists: Sequence[Sequence[str]]) -> Block:
    distinct = [dict.fromkeys(each) if len(each) > 1 else each for each in lists]
    rows = np.arange(len(lists)).repeat(list(map(len, distinct)))
    names = list(chain.from_iterable(distinct))
    return Block(kind, rows, names, np.ones(len(rows)), kind in TASTE_KINDS)


def _weighted(kind: FeatureKind, tables: Sequence[Mapping[str, float]]) -> Block:
    ordered = [sorted(each, key=each.__getitem__, reverse=True) for each in tables]
    weights = [each[name] for each, names in zip(tables, ordered, strict=True) for name in names]
    return _block(kind, ordered)._replace(weights=np.array(weights))
