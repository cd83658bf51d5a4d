"""The little linear algebra that the ranking needs, on numpy alone."""

from typing import NamedTuple

import numpy as np

from recsys_tui.library.arrays import Array, Sparse

TINY = 1e-9


class Cells(NamedTuple):
    """Some rows of a sparse matrix, one element for each cell."""

    owners: Array
    """Which of the rows asked for holds the cell, counting from 0."""
    columns: Array
    values: Array


def cells(matrix: Sparse, rows: Array) -> Cells:
    starts = matrix.starts[rows]
    sizes = matrix.starts[rows + 1] - starts
    owners = np.arange(len(rows)).repeat(sizes)
    places = (starts - sizes.cumsum() + sizes).take(owners)
    places += np.arange(len(places))
    return Cells(owners, matrix.columns.take(places).astype(np.intp), matrix.values.take(places))


def owners(matrix: Sparse) -> Array:
    """The row of every cell."""
    return np.repeat(np.arange(len(matrix), dtype=np.int32), np.diff(matrix.starts))


def sums(groups: Array, values: Array, size: int) -> Array:
    """The total of the values in each of `size` groups."""
    return np.bincount(groups, values, size).astype(float, copy=False)  # integers when empty


def row_sums(matrix: Sparse, values: Array) -> Array:
    """Each row's total, given one value for each cell."""
    filled = np.flatnonzero(matrix.starts[:-1] < matrix.starts[1:])
    totals = np.zeros(len(matrix), np.float32)
    totals[filled] = np.add.reduceat(values, matrix.starts[filled])
    return totals


def times(matrix: Sparse, dense: Array) -> Array:
    """`matrix @ dense`. A product for each row is as quick as scipy once `dense` is wide."""
    product = np.empty((len(matrix), dense.shape[1]), np.float32)
    bounds = matrix.starts.tolist()
    for row, span in enumerate(map(slice, bounds, bounds[1:])):
        product[row] = matrix.values[span] @ dense.take(matrix.columns[span], axis=0)
    return product


def crossed(few: Cells, many: Cells, shape: tuple[int, int]) -> Array:
    """`few @ many.T`, as a dense table."""
    columns, places = np.unique(few.columns, return_inverse=True)
    left = np.zeros((shape[0], len(columns)), np.float32)
    left[few.owners, places] = few.values
    place_of = np.full(max(columns.max(initial=0), many.columns.max(initial=0)) + 1, -1)
    place_of[columns] = np.arange(len(columns))
    right = np.zeros((len(columns) + 1, shape[1]), np.float32)  # the last row takes the unwanted
    right[place_of[many.columns], many.owners] = many.values
    return left @ right[:-1]


def transposed(matrix: Sparse, width: int) -> Sparse:
    return Sparse.from_cells(matrix.columns, owners(matrix), matrix.values, width)


def asinh(values: Array) -> Array:
    """`np.arcsinh` is not vectorised on most processors, and takes eight times as long."""
    sizes = np.abs(values)
    result: Array = np.copysign(np.log(sizes + np.sqrt(sizes * sizes + 1)), values)
    return result


def lengths(vectors: Array) -> Array:
    length: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return length


def unit(vectors: Array) -> Array:
    """Each vector at length 1, or at 0 if it has none."""
    scaled: Array = vectors / (lengths(vectors)[..., None] + TINY)
    return scaled


def principal_axes(vectors: Array, most: int) -> tuple[Array, Array]:
    """The directions in which the rows reach furthest, as columns, and the energy along each."""
    exact = vectors.astype(float)
    energies, axes = np.linalg.eigh(exact.T @ exact)
    kept = np.flatnonzero(energies > energies.max(initial=0) * 1e-9)[::-1][:most]
    return axes[:, kept].astype(np.float32), energies[kept].astype(np.float32)


def truncated_svd(matrix: Sparse, width: int, rank: int) -> tuple[Array, Array]:
    """`U Σ` and `Σ²` for the leading singular values, by randomised subspace iteration.

    A matrix of lower rank is padded with zeros.
    """
    flipped = transposed(matrix, width)
    sketch: Array = np.random.default_rng(0).standard_normal((width, rank + 32), np.float32)
    for _ in range(3):
        sketch = times(flipped, times(matrix, sketch))
        axes, energies = principal_axes(sketch, rank + 32)
        sketch = sketch @ (axes / np.sqrt(energies))
    projected = times(matrix, sketch)
    axes, energies = principal_axes(projected, rank)
    padding = (0, rank - len(energies))
    return projected @ np.pad(axes, ((0, 0), padding)), np.pad(energies, padding)


def best(values: Array, count: int) -> Array:
    """The places of the `count` greatest values, greatest first."""
    if 0 < count < len(values) // 4:
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
        return places[np.argsort(-values[places], kind="stable")[:count]]
    return np.argsort(-values, kind="stable")[: max(count, 0)]
