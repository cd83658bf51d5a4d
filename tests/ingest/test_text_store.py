from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from recsys_tui.catalog import word_vectors
from recsys_tui.catalog.text_index import TextIndex
from recsys_tui.catalog.text_query import TextQuery
from recsys_tui.ingest import registry
from recsys_tui.ingest.build import build
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.library import Library


def arrays(plot, pickable=True):
    records = [Record(f"Film {n}", 2000, movielens=n, genres=["drama"]) for n in (1, 2, 3)]
    records[1].plot, records[1].pickable = plot, pickable
    viewers, films = np.divmod(np.arange(9), 3)
    return build(records, Ratings(viewers, films + 1, np.arange(1, 10, dtype=np.float32) / 2))


def finds(library, word):
    return np.flatnonzero(TextQuery(library.text_index(), word).keywords).tolist()


@pytest.fixture
def folder():
    (folder := registry.folder("small")).mkdir()
    return folder


@pytest.fixture
def builds(monkeypatch):
    built, pack = [], TextIndex.pack
    monkeypatch.setattr(TextIndex, "pack", lambda table: built.append(table) or pack(table))
    return built


def test_it_is_built_on_first_need_and_then_kept(folder, builds):
    library = Library(arrays("A lighthouse."), "small")
    assert not builds
    assert finds(library, "lighthouse") == [1]
    assert finds(Library(arrays("A lighthouse."), "small"), "lighthouse") == [1]
    assert len(builds) == 1


def test_it_follows_the_library(folder):
    assert finds(Library(arrays("A lighthouse."), "small"), "volcano") == []
    assert finds(Library(arrays("A volcano."), "small"), "volcano") == [1]


def test_a_film_that_is_never_picked_is_left_out(folder):
    library = Library(arrays("A volcano.", pickable=False), "small")
    assert finds(library, "volcano") == []
    assert finds(library, "drama") == [0, 2]


def test_it_follows_the_word_vectors(folder, builds, monkeypatch, tmp_path):
    Library(arrays("A volcano."), "small").text_index()
    (refitted := tmp_path / "refitted.bin").write_bytes(b"other weights")
    monkeypatch.setattr(word_vectors, "FILE", refitted)
    Library(arrays("A volcano."), "small").text_index()
    assert len(builds) == 2


def test_a_damaged_one_is_built_again(folder):
    Library(arrays("A volcano."), "small").text_index()
    next(folder.rglob("arrays.npy")).write_bytes(b"torn")
    assert finds(Library(arrays("A volcano."), "small"), "volcano") == [1]


def test_it_stays_in_memory_where_it_cannot_be_saved(folder):
    (folder / "text").write_text("in the way")
    assert finds(Library(arrays("A volcano."), "small"), "volcano") == [1]


def test_threads_share_one_build(folder, builds):
    library = Library(arrays("A volcano."), "small")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finds, [library] * 4, ["volcano"] * 4)) == [[1]] * 4
    assert len(builds) == 1


def test_copies_that_build_at_once_leave_one_whole_index(folder):
    copies = [Library(arrays("A volcano."), "small") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finds, copies, ["volcano"] * 4)) == [[1]] * 4
    assert len(list(folder.rglob("arrays.npy"))) == 1
