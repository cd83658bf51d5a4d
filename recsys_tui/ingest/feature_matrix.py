"""Records as sparse matrices of films by features."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Strings, factorize
from recsys_tui.catalog.features import TASTE_KINDS, FeatureKind
from recsys_tui.ingest.record import Record

SUPPORTING = 0.5
"""The weight of an actor who is no lead."""
HOLLYWOOD, CO_PRODUCER = "United States", 0.4


class Block(NamedTuple):
    """One kind of feature. The cells are in order of film, and each film's strongest first."""

    kind: FeatureKind
    rows: Array
    names: list[str]
    weights: Array
    shapes_taste: bool


def feature_arrays(records: Sequence[Record]) -> dict[str, Array]:
    blocks, size = sorted(_blocks(records), key=attrgetter("kind")), len(records)
    kinds: list[FeatureKind] = []
    names: list[str] = []
    numbered = []
    for kind, of_kind in groupby(blocks, attrgetter("kind")):
        codes, distinct = factorize(chain.from_iterable(block.names for block in of_kind))
        numbered.append(codes + len(names))
        kinds, names = kinds + [kind] * len(distinct), names + distinct

    rows, columns = np.concatenate([block.rows for block in blocks]), np.concatenate(numbered)
    weights = np.concatenate([block.weights for block in blocks], dtype=np.float32)
    taste = np.repeat([b.shapes_taste for b in blocks], [len(b.names) for b in blocks])
    # A name may be listed twice for a film, as a lead is in its cast. The first counts.
    first = np.sort(np.unique(columns * size + rows, return_index=True)[1])
    rows, columns, weights, taste = rows[first], columns[first], weights[first], taste[first]
    return {
        "feature_kinds": np.array(kinds, np.uint8),
        **Strings.pack("feature_names", names),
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
        FeatureKind.STUDIO: [r.studios for r in records],
        FeatureKind.COMPOSER: [r.composers for r in records],
        FeatureKind.AWARD: [r.awards for r in records],
        FeatureKind.CERTIFICATE: [[r.certificate] if r.certificate else [] for r in records],
        FeatureKind.WARNING: [r.warnings for r in records],
        FeatureKind.ATTRIBUTE: [r.attributes for r in records],
    }
    for kind, lists in plain.items():
        yield _block(kind, lists)
    yield _weighted(FeatureKind.COUNTRY, list(map(_countries, records)))
    yield _weighted(FeatureKind.MOOD, [r.moods for r in records])
    yield _weighted(FeatureKind.KEYWORD, [r.keywords for r in records])
    cast = _block(FeatureKind.ACTOR, [r.cast for r in records])
    yield cast._replace(weights=SUPPORTING * cast.weights, shapes_taste=False)


def _countries(record: Record) -> dict[str, float]:
    """A note names the main one first. British money does not make Barbie a British film."""
    if record.watched and record.countries[:1] == [HOLLYWOOD]:
        return dict.fromkeys(record.countries, CO_PRODUCER) | {HOLLYWOOD: 1}
    return dict.fromkeys(record.countries, 1)


def _block(kind: FeatureKind, lists: Sequence[Sequence[str]]) -> Block:
    rows = np.arange(len(lists)).repeat(list(map(len, lists)))
    names = list(chain.from_iterable(lists))
    return Block(kind, rows, names, np.ones(len(rows)), kind in TASTE_KINDS)


def _weighted(kind: FeatureKind, tables: Sequence[Mapping[str, float]]) -> Block:
    ordered = [sorted(each, key=each.__getitem__, reverse=True) for each in tables]
    weights = [each[name] for each, names in zip(tables, ordered, strict=True) for name in names]
    return _block(kind, ordered)._replace(weights=np.array(weights))
