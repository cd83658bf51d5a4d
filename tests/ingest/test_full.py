"""Getting, building and switching libraries, through the commands and the worker process."""

import shutil
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from recsys_tui import Library, Taste
from recsys_tui.catalog import Kind
from recsys_tui.cli import library_commands, program
from recsys_tui.errors import UserError
from recsys_tui.files import locked
from recsys_tui.ingest import array_store, full, registry
from recsys_tui.ingest.full import acquisition
from recsys_tui.profile import Entry, MatchedProfile, Profile
from recsys_tui.progress import quietly

SHARED = Path(__file__).parents[3] / "shared" / "data"


class CancelledError(Exception):
    pass


def run(*arguments, **options):
    return CliRunner().invoke(program, ["library", *map(str, arguments)], **options)


@pytest.fixture
def in_use(home):
    """A full library is in use, and the test must leave it exactly as it was."""
    array_store.save(registry.folder("full"), registry.load("bundled"), registry.versions().layout)
    registry.use("full")
    before = {path: path.stat().st_mtime_ns for path in registry.folder("full").rglob("*")}
    yield
    assert {path: path.stat().st_mtime_ns for path in registry.folder("full").rglob("*")} == before
    assert Library.open().name == "full"


def test_a_local_release_is_built_and_used(release, library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    built = run("build", release({"tags.csv": None}).name)
    assert built.exit_code == 0, built.output
    assert "24 ratings by 8 viewers" in built.stdout
    assert "ml-tiny, without ml-32m's published checksums" in built.stdout
    assert "Missing: tags" in built.stdout
    assert "without omdb.org" in run("info").stdout

    opened = Library.open()
    assert len(opened) == len(library) + 2
    assert opened.film(imdb="tt0078748").directors == ["Ridley Scott"]
    assert opened.candidates("Saltviken", None) == [opened.film(movielens=900001)]
    assert not opened.pickable[opened.film(movielens=900002).row]
    assert len(Taste(opened).picks(10)) == 10

    for name in ("bundled", "full"):
        assert run("use", name).exit_code == 0
        assert f"The {name} library" in run("info").stdout


def test_a_failed_build_changes_nothing(in_use, release, tmp_path):
    for arguments, cause in [
        ([release(tampered={"links.csv": b"movieId,imdbId,tmdbId\n"})], "checksum"),
        ([tmp_path / "absent.zip"], "No such file"),
        ([Path(__file__)], "not a zip file"),
        ([tmp_path / "ml-tiny.zip", "--omdb", tmp_path / "absent"], "Name the folder"),
    ]:
        failed = run("build", *arguments)
        assert (failed.exit_code, failed.stdout) == (1, "")
        assert cause in failed.stderr


def test_a_cancelled_build_changes_nothing(in_use, release):
    def cancel(stage, fraction):
        if stage != "Starting":
            raise CancelledError

    with pytest.raises(CancelledError):
        full.build_from(release(), None, cancel)


def test_a_worker_that_dies_changes_nothing(in_use, release, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(UserError, match="The build failed"):
        full.build_from(release(), None, quietly)


def test_a_stalled_download_can_be_cancelled_and_resumed(in_use, server, release):
    content = release(tampered={"movies.csv": b"movieId,title,genres\n"}).read_bytes()
    server.files["ml-32m.zip"], server.faults["ml-32m.zip"] = content, ["stall"]

    def cancel(stage, fraction):
        if fraction:
            raise CancelledError

    with pytest.raises(CancelledError):
        full.get(cancel)
    with pytest.raises(UserError, match=r"was damaged .*checksum.* discarded"):
        full.get(quietly)
    assert server.requests[1] == ("ml-32m.zip", f"bytes={len(content) // 10 - 1}-")
    assert not list(registry.folder("downloads").rglob("*.zip"))


def test_no_network_names_the_local_command(closed_port):
    with pytest.raises(UserError, match=r"(?s)no network.*recsys-tui library build"):
        acquisition.movielens(closed_port + "ml-32m.zip", quietly)


def test_disk_space_is_checked_first(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    assert "and 100 MB is free" in run("get").stderr
    assert not server.requests


def test_a_second_build_is_refused_at_once(release):
    with locked(registry.folder("full")), pytest.raises(UserError, match="already being built"):
        full.build_from(release(), None, quietly)


def test_an_unwritable_home_is_reported(release, monkeypatch):
    monkeypatch.setenv("RECSYS_TUI_HOME", str(release() / "home"))
    assert "Could not write to" in run("build", release()).stderr


@pytest.mark.parametrize(
    ("flags", "typed", "downloads"),
    [([], "\n", False), ([], "y\nn\n", True), (["--yes"], "", True)],
)
def test_a_terminal_is_asked_after_the_terms(server, monkeypatch, flags, typed, downloads):
    monkeypatch.setattr(
        library_commands, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    )
    result = run("get", *flags, input=typed)
    for shown in (server.url, "240 MB", "non-commercial", "CC BY"):
        assert shown in result.stdout
    assert ("404" if downloads else "Nothing was downloaded") in result.stderr
    assert bool(server.requests) == downloads


def test_without_omdb_the_rest_is_built(server, published):
    server.files["ml-32m.zip"] = published.read_bytes()
    server.faults["all_movies.csv.bz2"] = ["html"]
    _, ratings, gap = full.get(quietly)
    assert "checked against its published checksums" in ratings
    assert "omdb.org's recent films" in gap
    assert "a web page" in gap
    assert Library.open().film(movielens=900001)
    assert not registry.folder("downloads").exists()


@pytest.fixture(scope="module")
def real(serve, pin, tmp_path_factory):
    """`library get` from a server with the real files, which makes the download work for them."""
    if not SHARED.is_dir():
        pytest.skip("needs the MovieLens sample and omdb.org's tables in ../shared/data")
    with serve() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECSYS_TUI_HOME", str(tmp_path_factory.mktemp("real")))
        server.files = {path.name: path.read_bytes() for path in (SHARED / "omdb").iterdir()}
        server.files["ml-32m.zip"] = (SHARED / "movielens" / "ml-sample.zip").read_bytes()
        pin(SHARED / "movielens" / "ml-sample.zip", patch)
        server.faults["ml-32m.zip"] = ["truncate", "/mirror/ml-32m.zip"]
        server.faults["movie_details.csv.bz2"] = [500]
        result = run("get")
        assert result.exit_code == 0, result.output
        return SimpleNamespace(library=Library.open(), said=result.stdout)


def test_the_real_files_are_joined(real):
    assert "482,272 ratings by 4,564 viewers" in real.said
    (gap,) = [line for line in real.said.splitlines() if line.startswith("Missing")]
    assert "directors and cast" in gap

    def only(title, year=None):
        (film,) = real.library.candidates(title, year)
        return film

    parasite = only("기생충")
    assert (str(parasite), parasite.imdb, parasite.language) == (
        "Parasite (2019)",
        "tt6751668",
        "Korean",
    )
    assert parasite.credit == "MovieLens, omdb.org, model-labelled notes"
    assert only("Die Verurteilten").title == "The Shawshank Redemption"
    assert only("Moonlight", 2016).movielens  # MovieLens gives it no year
    assert only("Death on the Nile", 2022).movielens  # and this one 2020
    assert only("Planet Earth", 2006).kind is Kind.TV
    assert only("Roxanne", 1987).kind is Kind.FILM
    assert real.library.pickable[only("Anora").row]
    assert real.library.pickable[only("Blue Velvet").row]
    assert not real.library.pickable[only("365 Days", 2020).row]


def test_no_film_becomes_another_in_either_library(real, library):
    small, big = MatchedProfile(Profile(), library), MatchedProfile(Profile(), real.library)
    homes = {}
    for film in library:
        (home,) = big.candidates(Entry("").about(film))
        homes[home] = film
        assert not film.movielens or real.library.film(movielens=film.movielens) == home
    assert len(homes) == len(library)
    titles = Counter(film.title for film in real.library)
    for film in (film for film in real.library if titles[film.title] > 1 or film in homes):
        entry = Entry("").about(film)
        assert big.candidates(entry) == [film]
        assert small.candidates(entry) == ([homes[film]] if film in homes else [])


def test_a_profile_moves_both_ways_with_nothing_lost_or_doubled(real, library):
    profile = Profile()
    small, big = MatchedProfile(profile, library), MatchedProfile(profile, real.library)

    def rate(matches, title, year, stars):
        (film,) = matches.catalog.candidates(title, year)
        with profile.changing("a rating") as change:
            matches.put(change, film, matches.entry(film)._replace(stars=stars))

    def ratings(matches):
        return sorted((entry.title, entry.stars, film is not None) for entry, film in matches)

    films = [("Alien", 1979), ("Anora", 2024), ("Raw", 2016), ("Threads", 1984)]
    for film in films:
        rate(small, *film, 3.0)
    assert ratings(big) == [(title, 3.0, True) for title, _ in films]

    for film in [*films, ("Small Crimes", 2017)]:
        rate(big, *film, 4.5)
    expected = [(title, 4.5, True) for title, _ in films] + [("Small Crimes", 4.5, False)]
    assert ratings(small) == sorted(expected)
    assert len(profile.entries) == len(big.matched) == 5
