"""The bundled library builds itself, and mends itself."""

import json
import mmap
import os

import numpy as np
import pytest

from recsys_tui import Library
from recsys_tui.errors import UserError
from recsys_tui.ingest import array_store, bundled, fingerprints, movielens, registry


@pytest.fixture
def builds(tmp_path, monkeypatch, release):
    """An empty home, and a tiny seed in place of the real one. Lists each time it is read."""
    monkeypatch.setenv("RECSYS_TUI_HOME", str(tmp_path / "fresh"))
    monkeypatch.setattr(fingerprints, "SEED_DATA", tmp_path)
    (tmp_path / "notes.psv").write_text("one")
    reads, path = [], release()
    monkeypatch.setattr(bundled, "read", lambda: reads.append(path) or movielens.read(path))
    return reads


def array_file():
    (path,) = registry.folder("bundled").glob(f"arrays-*/{array_store.DATA}")
    return path


def test_the_first_launch_compiles_the_real_seed(library, built_home):
    assert (library.viewer_count, library.rating_count) == (671, 100_004)
    assert str(library.film(movielens=1214)) == "Alien (1979)"
    assert isinstance(library.years.base, mmap.mmap)


def test_it_is_built_once(builds):
    assert len(Library.open()) == len(Library.open()) == 4
    os.utime(array_file(), (0, 0))  # as after a restore from a backup
    os.utime(fingerprints.SEED_DATA / "notes.psv", (0, 0))  # as after a reinstall
    Library.open()
    assert len(builds) == 1


def test_it_is_rebuilt_when_the_seed_changes(builds, tmp_path):
    before = Library.open()
    (tmp_path / "notes.psv").write_text("one and two")
    Library.open()
    assert len(builds) == 2
    assert array_file().exists()
    assert before[0].year == 1979


@pytest.mark.parametrize(
    "damage",
    [
        lambda: array_file().unlink(),
        lambda: array_file().write_bytes(b""),
        lambda: array_file().write_bytes(array_file().read_bytes()[::-1]),
        lambda: (registry.folder("bundled") / array_store.MANIFEST).write_text("{"),
        lambda: (registry.folder("bundled") / array_store.MANIFEST).write_text("[1]"),
    ],
    ids=["deleted", "emptied", "altered", "broken manifest", "foreign manifest"],
)
def test_it_is_rebuilt_when_damaged(builds, damage):
    Library.open()
    os.utime(array_file())
    damage()
    assert Library.open()[0].year == Library.open()[0].year == 1979
    assert len(builds) == 2


def test_it_works_in_a_home_that_cannot_be_written(builds, tmp_path, monkeypatch):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    monkeypatch.setenv("RECSYS_TUI_HOME", str(tmp_path / "notes.psv" / "home"))
    assert str(Library.open()[0]) == "Alien (1979)"
    registry.use("bundled")
    assert registry.in_use() == "bundled"


def test_a_failed_save_keeps_the_arrays_in_use(tmp_path):
    array_store.save(tmp_path / "kept", {"a": np.arange(3)}, "1")
    with pytest.raises(ValueError, match="pickle"):
        array_store.save(tmp_path / "kept", {"a": np.arange(9), "b": np.array([None])}, "1")
    assert array_store.load(tmp_path / "kept", "1")["a"].tolist() == [0, 1, 2]
    assert len(list((tmp_path / "kept").glob("arrays-*"))) == 1


def test_a_full_library_that_is_absent_or_outdated_says_so(builds):
    with pytest.raises(UserError, match=r"has not been built.*library get"):
        registry.use("full")
    array_store.save(registry.folder("full"), registry.load("bundled"), registry.versions().layout)
    registry.use("full")
    assert Library.open().name == "full"

    path = registry.folder("full") / array_store.MANIFEST
    manifest = json.loads(path.read_text())
    del manifest["arrays"]["years"]
    path.write_text(json.dumps(manifest))
    with pytest.raises(UserError, match=r"another version.*use bundled"):
        Library.open()
    path.write_text(json.dumps(manifest | {"version": "0"}))
    with pytest.raises(UserError, match=r"another version.*not kept.*library get"):
        Library.open()
    path.write_text("{")
    with pytest.raises(UserError, match="is damaged"):
        Library.open()


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="counts open files")  # noqa: PTH112
def test_a_library_holds_one_open_file():
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    libraries = [Library.open() for _ in range(5)]
    assert len(os.listdir("/dev/fd")) <= before + len(libraries)  # noqa: PTH208
