"""The little linear algebra that the ranking needs, on numpy alone."""

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array

EPSILON = 1e-9
OVERSAMPLING, POWER_ITERATIONS = 32, 3
BATCH_CELLS, BATCH_ROWS = 512, 1024
"""Small enough for the temporaries to stay in the processor's cache."""


def group_sums(groups: Array, values: Array, size: int) -> Array:
    """The total of the values in each of `size` groups."""
    return np.bincount(groups, values, size).astype(float, copy=False)  # integers when empty


def row_sums(matrix: CSR, values: Array) -> Array:
    """Each row's total, given one value for each cell."""
    filled = np.flatnonzero(matrix.indptr[:-1] < matrix.indptr[1:])
    totals = np.zeros(len(matrix), np.float32)
    totals[filled] = np.add.reduceat(values, matrix.indptr[filled])
    return totals


def matmul(matrix: CSR, dense: Array) -> Array:
    """`matrix @ dense`. Rows with as many cells as each other are multiplied in batches."""
    product = np.zeros((len(matrix), dense.shape[1]), np.float32)
    sizes = np.diff(matrix.indptr)
    order = np.argsort(sizes)
    for alike in np.split(order, np.flatnonzero(np.diff(sizes[order], prepend=0)))[1:]:
        size = sizes.item(alike[0])
        step = BATCH_CELLS // size + 1
        for start in range(0, len(alike), step):
            rows = alike[start : start + step]
            cells = matrix.indptr[rows, None] + np.arange(size)
            gathered = dense.take(matrix.indices.take(cells), axis=0)
            product[rows] = (matrix.data.take(cells)[:, None] @ gathered)[:, 0]
    return product


def gram(few: COO, many: COO, shape: tuple[int, int]) -> Array:
    """`few @ many.T`, as a dense table."""
    columns, places = np.unique(few.col, return_inverse=True)
    left = np.zeros((shape[0], len(columns)), np.float32)
    left[few.row, places] = few.data
    place_of = np.full(max(columns.max(initial=0), many.col.max(initial=0)) + 1, -1, np.int32)
    place_of[columns] = np.arange(len(columns))
    places = place_of.take(many.col)
    wanted = np.flatnonzero(places >= 0)
    right = np.zeros((shape[1], len(columns)), np.float32)
    right.put(many.row.take(wanted) * len(columns) + places.take(wanted), many.data.take(wanted))
    return left @ right.T


def asinh(values: Array) -> Array:
    """`np.arcsinh` is not vectorised on most processors, and takes eight times as long."""
    sizes = np.abs(values)
    result: Array = np.copysign(np.log(sizes + np.sqrt(sizes * sizes + 1)), values)
    return result


def norms(vectors: Array) -> Array:
    length: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return length


def normalized(vectors: Array) -> Array:
    """Each vector at length 1, or at 0 if it has none."""
    scaled: Array = vectors / (norms(vectors)[..., None] + EPSILON)
    return scaled


def principal_axes(vectors: Array, most: int) -> tuple[Array, Array]:
    """The leading eigenvectors of `vectors.T @ vectors`, as columns, and their eigenvalues."""
    batches = (
        part.astype(float) for part in np.array_split(vectors, len(vectors) // BATCH_ROWS + 1)
    )
    eigenvalues, axes = np.linalg.eigh(np.sum([exact.T @ exact for exact in batches], axis=0))
    kept = np.flatnonzero(eigenvalues > eigenvalues.max(initial=0) * 1e-9)[::-1][:most]
    return axes[:, kept].astype(np.float32), eigenvalues[kept].astype(np.float32)


def truncated_svd(matrix: CSR, width: int, rank: int) -> tuple[Array, Array]:
    """`U Σ` and `Σ²` for the leading singular values, by randomised SVD (Halko and others, 2011).

    A matrix of lower rank is padded with zeros.
    """
    flipped = matrix.transposed(width)
    sketch: Array = np.random.default_rng(0).standard_normal(
        (width, rank + OVERSAMPLING), np.float32
    )
    for _ in range(POWER_ITERATIONS):
        sketch = matmul(flipped, matmul(matrix, sketch))
        axes, eigenvalues = principal_axes(sketch, rank + OVERSAMPLING)
        sketch = sketch @ (axes / np.sqrt(eigenvalues))
    projected = matmul(matrix, sketch)
    axes, eigenvalues = principal_axes(projected, rank)
    padding = (0, rank - len(eigenvalues))
    return projected @ np.pad(axes, ((0, 0), padding)), np.pad(eigenvalues, padding)


def top_k(values: Array, count: int) -> Array:
    """The places of the `count` greatest values, greatest first."""
    if 0 < count < len(values) // 4:
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
        return places[np.argsort(-values[places], kind="stable")[:count]]
    return np.argsort(-values, kind="stable")[: max(count, 0)]
