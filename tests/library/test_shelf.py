"""The bundled library builds itself, and mends itself."""

import json
import mmap
import os

import numpy as np
import pytest

from recsys_tui import Library
from recsys_tui.errors import UserError
from recsys_tui.library import bundled, movielens, shelf, store


@pytest.fixture
def builds(tmp_path, monkeypatch, release):
    """An empty home, and a tiny seed in place of the real one. Lists each time it is read."""
    monkeypatch.setenv("RECSYS_TUI_HOME", str(tmp_path / "fresh"))
    monkeypatch.setattr(shelf, "SEED_DATA", tmp_path)
    (tmp_path / "notes.psv").write_text("one")
    reads, path = [], release()
    monkeypatch.setattr(bundled, "read", lambda: reads.append(path) or movielens.read(path))
    return reads


def array_file(name):
    (path,) = shelf.folder("bundled").glob(f"arrays-*/{name}.npy")
    return path


def test_the_first_launch_compiles_the_real_seed(library, built_home):
    assert (library.viewer_count, library.rating_count) == (671, 100_004)
    assert str(library.film(movielens=1214)) == "Alien (1979)"
    assert isinstance(library.years.base, mmap.mmap)


def test_it_is_built_once(builds):
    assert len(Library.open()) == len(Library.open()) == 4
    os.utime(array_file("years"), (0, 0))  # as after a restore from a backup
    Library.open()
    assert len(builds) == 1


def test_it_is_rebuilt_when_the_seed_changes(builds, tmp_path):
    before = Library.open()
    (tmp_path / "notes.psv").write_text("one and two")
    Library.open()
    assert len(builds) == 2
    assert array_file("years").exists()
    assert before[0].year == 1979


@pytest.mark.parametrize(
    "damage",
    [
        lambda: array_file("years").unlink(),
        lambda: array_file("years").write_bytes(b""),
        lambda: array_file("years").write_bytes(array_file("years").read_bytes()[:-8] + bytes(8)),
        lambda: (shelf.folder("bundled") / store.MANIFEST).write_text("{"),
        lambda: (shelf.folder("bundled") / store.MANIFEST).write_text("[1]"),
    ],
    ids=["deleted", "emptied", "altered", "broken manifest", "foreign manifest"],
)
def test_it_is_rebuilt_when_damaged(builds, damage):
    Library.open()
    os.utime(array_file("years"))
    damage()
    assert Library.open()[0].year == Library.open()[0].year == 1979
    assert len(builds) == 2


def test_it_works_in_a_home_that_cannot_be_written(builds, tmp_path, monkeypatch):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    monkeypatch.setenv("RECSYS_TUI_HOME", str(tmp_path / "notes.psv" / "home"))
    assert str(Library.open()[0]) == "Alien (1979)"
    shelf.use("bundled")
    assert shelf.in_use() == "bundled"


def test_a_failed_save_keeps_the_arrays_in_use(tmp_path):
    store.save(tmp_path / "kept", {"a": np.arange(3)}, "1")
    with pytest.raises(ValueError, match="pickle"):
        store.save(tmp_path / "kept", {"a": np.arange(9), "b": np.array([None])}, "1")
    assert store.load(tmp_path / "kept", "1")["a"].tolist() == [0, 1, 2]
    assert len(list((tmp_path / "kept").glob("arrays-*"))) == 1


def test_a_full_library_that_is_absent_or_outdated_says_so(builds):
    with pytest.raises(UserError, match=r"has not been built.*library get"):
        shelf.use("full")
    store.save(shelf.folder("full"), shelf.load("bundled"), shelf.FULL_VERSION)
    shelf.use("full")
    assert Library.open().name == "full"

    path = shelf.folder("full") / store.MANIFEST
    manifest = json.loads(path.read_text())
    del manifest["files"]["years"]
    path.write_text(json.dumps(manifest))
    with pytest.raises(UserError, match=r"is out of date.*use bundled"):
        Library.open()
    path.write_text(json.dumps(manifest | {"version": "0"}))
    with pytest.raises(UserError, match="damaged or out of date"):
        Library.open()
