"""Films and viewers as short vectors, learnt from who rated what. docs/ranking.md has the maths.

Vectors are kept by slot, not by row, so that a library's long tail costs nothing: first come the
films with ratings, then those known by their notes, then one blank slot for all the rest.
"""

from dataclasses import replace

import numpy as np

from recsys_tui.library import algebra
from recsys_tui.library.algebra import best, cells, lengths, sums, times, truncated_svd, unit
from recsys_tui.library.arrays import Array, Arrays, Sparse
from recsys_tui.library.film import FeatureKind
from recsys_tui.library.standing import Standing, described, eras

MOST_MODELLED = 14_000
PATTERNS = 128
MOST_PATTERNS = 256
BEARINGS = 32
TRAITS = 96
STAND_INS = 8

VIEWER_DAMPING = 0.25
FILM_DAMPING = 0.25
RIDGE = 0.7
"""In units of the 21st pattern's energy, at the bundled size. More viewers need less."""
TRAIT_WEIGHTS = {
    "level": 0.45,
    "mean": 0.4,
    "company": 0.45,
    "opinion": 0.5,
    "genre": 0.24,
    "mood": 0.24,
    "era": 0.18,
}
QUIRK_WEIGHTS = {
    FeatureKind.MOOD: 0.18,
    FeatureKind.DIRECTOR: 0.38,
    FeatureKind.ACTOR: 0.22,
    FeatureKind.KEYWORD: 0.08,
}
SERIES_QUIRK = 1.0


def interest(stars: Array) -> Array:
    """How much a rating says "more of this". Choosing to watch a film already says something."""
    strength: Array = np.interp(
        stars, [0.5, 1.5, 2.5, 3.5, 4.5, 5], [-0.25, 0.05, 0.55, 0.8, 1, 1.05]
    )
    return strength.astype(np.float32)


def growth(viewers: int) -> float:
    """A community's size over the bundled one's. Settings that follow size are powers of this."""
    return viewers / 671


def learn(films: Arrays, standing: Standing, by_film: Sparse, panel: Array) -> dict[str, Array]:
    """`by_film` holds half stars, from the viewers whose ids are in `panel`."""
    counts = np.diff(by_film.starts) * ~standing.noted
    modelled = best(counts, min(MOST_MODELLED, int(np.count_nonzero(counts))))
    noted = np.flatnonzero(standing.noted)
    slotted = np.concatenate([modelled, noted])
    slots = np.full(len(counts), len(slotted), np.int32)
    slots[slotted] = np.arange(len(slotted))

    ratings = Sparse.from_cells(*cells(by_film, modelled), len(modelled))
    ratings = replace(ratings, values=ratings.values / np.float32(2))
    directions, pulls, pushes, viewer_bearings = _company(ratings, len(panel))
    pushes /= pushes[:500].mean() + algebra.TINY
    opinions = _opinions(ratings, standing.means[modelled], standing.generosity[panel])

    stand_ins = _stand_ins(films, noted, modelled)
    borrowed = replace(stand_ins, columns=slots[stand_ins.columns])
    directions = np.vstack([directions, unit(times(borrowed, directions))])
    opinions = np.vstack([opinions, times(borrowed, opinions)])
    pulls, pushes = (_extended(sizes, standing.reach[slotted]) for sizes in (pulls, pushes))
    traits = _traits(films, standing, slotted, directions, opinions)

    blank = np.zeros((1, traits.shape[1]), np.float32)
    blank[0, 0] = TRAIT_WEIGHTS["level"]
    return {
        "slots": slots,
        "directions": np.pad(directions, ((0, 1), (0, 0))),
        "pulls": np.pad(pulls, (0, 1)),
        "pushes": np.pad(pushes, (0, 1)),
        "traits": np.vstack([traits, blank]),
        **_quirks(films, slotted).pack("quirks"),
        "viewer_bearings": viewer_bearings,
        "noted": noted,
        **stand_ins.pack("stand_ins"),
    }


def _company(ratings: Sparse, viewers: int) -> tuple[Array, Array, Array, Array]:
    """Which films keep company: a low-rank ridge regression of each film on the others (EASE).

    Film i adds `pulls[i] * pushes[j] * directions[i] @ directions[j]` to film j.
    """
    films = algebra.owners(ratings)
    rarity = ((np.diff(ratings.starts) + 2.0) ** -FILM_DAMPING).astype(np.float32)
    restraint = np.bincount(ratings.columns)[ratings.columns] ** -VIEWER_DAMPING
    values = (np.maximum(interest(ratings.values), 0.3) * rarity[films] * restraint).astype("f4")
    damped = replace(ratings, values=values)
    rank = int(np.clip(PATTERNS * growth(viewers) ** 0.35, PATTERNS, MOST_PATTERNS))
    vectors, energies = truncated_svd(damped, viewers, rank)
    ridge = RIDGE * growth(viewers) ** -0.4 * (energies[20] + 1e-3 * energies[0])
    vectors /= np.sqrt(energies + ridge)

    sizes = lengths(vectors)
    bearings = unit(times(algebra.transposed(damped, viewers), vectors[:, :BEARINGS].copy()))
    return unit(vectors), sizes * rarity, sizes / rarity / (1 - sizes**2), bearings


def _opinions(ratings: Sparse, means: Array, generosity: Array) -> Array:
    """Films that the same people rated above, or below, expectation lie close together."""
    films = algebra.owners(ratings)
    surprises = ratings.values - means[films] - generosity[ratings.columns]
    surprises *= np.bincount(ratings.columns)[ratings.columns] ** -0.15
    surprises /= np.sqrt(sums(films, surprises**2, len(ratings)) + 3)[films]
    return truncated_svd(replace(ratings, values=surprises), len(generosity), 80)[0]


def _stand_ins(films: Arrays, noted: Array, modelled: Array) -> Sparse:
    """For each noted film, the well-rated films most like it, with shares that sum to 1."""
    features, featured = Sparse.load(films, "features"), Sparse.load(films, "featured")
    known = modelled[:3000]
    rarity = np.log(len(features) / np.diff(featured.starts)).clip(max=5)
    owners, columns, values = cells(features, known)
    values = values * rarity[columns]
    values /= np.sqrt(sums(owners, values**2, len(known)) + 30)[owners]
    holders = Sparse.from_cells(columns, owners, values, len(featured))
    is_modelled = np.isin(films["admirers"][noted], modelled)

    found: list[tuple[int, int, float]] = []
    for place, row in enumerate(noted):
        columns, values = features[row]
        shared = cells(holders, columns)
        weights = unit(values * rarity[columns])[shared.owners]
        alike = sums(shared.columns, shared.values * weights, len(known))
        if films["series"][row] >= 0:
            alike += 0.3 * (films["series"][known] == films["series"][row])
        nearest = best(alike, STAND_INS)
        admired = films["admirers"][row][is_modelled[place]]
        shares = np.concatenate([np.full(len(admired), 0.3), alike[nearest] ** 2])
        shares /= shares.sum() + algebra.TINY
        rows = np.concatenate([admired, known[nearest]])
        found += [(place, *pair) for pair in zip(rows, shares, strict=True)]
    places, rows, shares = np.reshape(found, (-1, 3)).T
    return Sparse.from_cells(places, rows, shares.astype(np.float32), len(noted))


def _extended(sizes: Array, reach: Array) -> Array:
    """Add sizes for the noted films: the typical size of a rated film of the same reach."""
    order = np.argsort(reach[: len(sizes)])
    bands = np.array_split(order, max(len(order) // 25, 1))
    typical = np.array([(reach[band].mean(), sizes[band].mean()) for band in bands])
    return np.concatenate([sizes, np.interp(reach[len(sizes) :], *typical.T)], dtype=np.float32)


def _traits(
    films: Arrays, standing: Standing, rows: Array, directions: Array, opinions: Array
) -> Array:
    """Vectors whose dot products say how alike one person's ratings of two films will be."""
    blocks = {
        "company": directions[:, :96],
        "opinion": opinions,
        "genre": unit(described(films, rows, FeatureKind.GENRE)),
        "mood": unit(described(films, rows, FeatureKind.MOOD)),
        "era": unit(eras(films["years"][rows])),
    }
    wide = np.hstack([TRAIT_WEIGHTS[name] * block for name, block in blocks.items()])
    axes, _ = algebra.principal_axes(wide * standing.reach[rows, None] ** 0.5, TRAITS - 2)
    level = np.full(len(rows), TRAIT_WEIGHTS["level"], np.float32)
    quality = TRAIT_WEIGHTS["mean"] * (standing.means[rows] - 3.5)
    return np.column_stack([level, quality, wide @ axes])


def _quirks(films: Arrays, rows: Array) -> Sparse:
    """Slots by what is too particular for the traits: a series, a director, a lead, a theme."""
    kinds, series = films["feature_kinds"], films["series"][rows]
    slots, columns, strengths = cells(Sparse.load(films, "features"), rows)
    weights = (
        strengths * np.array([QUIRK_WEIGHTS.get(kind, 0) for kind in FeatureKind])[kinds[columns]]
    )
    slots = np.concatenate([slots, np.arange(len(rows))])
    columns = np.concatenate([columns, len(kinds) + series])
    weights = np.concatenate([weights, SERIES_QUIRK * (series >= 0)], dtype=np.float32)
    kept = weights > 0
    columns = np.unique(columns[kept], return_inverse=True)[1]
    return Sparse.from_cells(slots[kept], columns, weights[kept], len(rows) + 1)
