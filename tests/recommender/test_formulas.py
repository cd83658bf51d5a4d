"""The textbook's worked examples, through the functions that the product calls."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx

from recsys_tui.catalog.arrays import CSR
from recsys_tui.model import linalg
from recsys_tui.model.jagged import Jagged
from recsys_tui.recommender import formulas, similarity_measures

RATINGS = np.array([[5, 3, 0, 1], [4, 0, 4, 1], [1, 1, 0, 5], [0, 0, 5, 4], [2, 0, 3, 0]], float)
tables = arrays(float, (6, 5), elements=st.sampled_from([0, 0, 0.5, 2, 3.5, 5]))


def sparse(table):
    rows, columns = np.nonzero(table)
    return CSR.from_coo(rows, columns, table[rows, columns], len(table))


def overlap(mine, others):
    others = np.array(others, float)
    mine = np.array(mine, float)
    viewers, films = np.nonzero(others * mine)
    counts, lengths = (others > 0).sum(1), np.linalg.norm(others, axis=1)
    theirs = others[viewers, films]
    return similarity_measures.Overlap(
        viewers, mine[films], theirs, mine[mine > 0], counts, lengths
    )


def test_content_example():
    films = [
        [0.8, 0.1, 0.1, 0.9, 0.6],
        [0.7, 0, 0.2, 0.8, 0.8],
        [0.6, 0, 0, 0.9, 0.8],
        [0.5, 0, 0.2, 1, 0.6],
        [0.4, 0, 0.3, 1, 0.5],
        [0.2, 1, 0.2, 0, 0.1],
        [0, 0.2, 0.9, 0, 0.1],
        [0.1, 0.9, 0.3, 0, 0],
    ]
    features = sparse(np.array(films))
    profile = formulas.profile(features, np.arange(3), np.array([1, 0.9, 0.7]), 5)
    assert profile == approx([0.71, 0.04, 0.11, 0.87, 0.72], abs=0.005)
    expected = [0.9752, 0.9419, 0.1965, 0.1426, 0.1082]
    assert formulas.cosines(features, profile)[3:] == approx(expected, abs=5e-5)


def test_signed_weights_push_away_and_divide_by_their_sizes():
    profile = formulas.profile(sparse(np.eye(2)), np.arange(2), np.array([3.0, -1.0]), 2)
    assert profile == approx([0.75, -0.25])


def test_neighbours_example():
    similarities = similarity_measures.cosine(overlap(RATINGS[0], RATINGS[1:]))
    assert similarities == approx([0.61791438, 0.42289003, 0.10559274, 0.46880723])
    ratings = sparse(RATINGS).gather(np.arange(1, 5))
    assert formulas.totals(ratings, similarities, 4)[2] == approx(4.40604289)
    raters = 0.61791438 + 0.10559274 + 0.46880723
    assert formulas.averages(ratings, similarities, 4)[2] == approx(4.40604289 / raters)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("pearson", 1), ("euclidean", 1 / (1 + 3**0.5)), ("manhattan", 1 / 4), ("jaccard", 3 / 5)],
)
def test_two_viewers_a_star_apart(name, expected):
    pair = overlap([5, 3, 2, 4, 0], [[4, 2, 1, 0, 5]])
    assert similarity_measures.MEASURES[name](pair) == approx([expected])


@pytest.mark.parametrize("name", similarity_measures.MEASURES)
def test_no_film_in_common_is_zero(name):
    assert similarity_measures.MEASURES[name](overlap([5, 3, 0, 0], [[0, 0, 4, 1]])) == [0]


@given(tables, st.sampled_from(list(similarity_measures.MEASURES)))
def test_similarities_are_symmetric_and_bounded(table, name):
    every_pair = np.array(
        [similarity_measures.MEASURES[name](overlap(row, table)) for row in table]
    )
    assert every_pair == approx(every_pair.T)
    assert (np.abs(every_pair) <= 1 + 1e-9).all()


@given(tables, tables)
def test_sparse_products_match_dense_ones(left, right):
    everything = np.arange(len(left))
    few, many = (sparse(table).gather(everything) for table in (left, right))
    assert linalg.gram(few, many, (6, 6)) == approx(left @ right.T)
    assert linalg.matmul(sparse(left), right.T) == approx(left @ right.T)
    assert linalg.row_sums(sparse(left), sparse(left).data) == approx(left.sum(1))


@given(tables)
def test_a_truncated_svd_with_room_to_spare_is_exact(table):
    vectors, _ = linalg.truncated_svd(sparse(table), 5, 8)
    assert vectors @ vectors.T == approx(table @ table.T, abs=0.02)


@given(arrays(float, 40, elements=st.integers(-5, 5)), st.integers(-1, 50))
def test_top_k_is_a_stable_sort_cut_short(values, count):
    expected = sorted(range(40), key=lambda place: -values[place])[: max(count, 0)]
    assert linalg.top_k(values, count).tolist() == expected


@given(st.lists(st.lists(st.integers(-3, 3), min_size=4, max_size=4), min_size=1, max_size=9))
def test_a_jagged_product_is_the_dense_one(table):
    dense, vector = np.array(table, np.float32), np.array([1, -2, 0.5, 4])
    sparse = CSR.from_coo(*dense.nonzero(), dense[dense != 0], len(dense))
    assert (Jagged(Jagged.pack("m", sparse), "m") @ vector).tolist() == (dense @ vector).tolist()
