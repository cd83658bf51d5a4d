"""The ways to MovieLens when its site fails, and a full library through an upgrade."""

import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from recsys_tui import Library
from recsys_tui.cli import library_commands, program
from recsys_tui.ingest import fingerprints, kept_sources, registry

HARBOUR_LIGHTS = {"all_movies": [(7, "Harbour Lights of Tomorrow", None, "2026-03-01")]}


def run(*arguments, **options):
    return CliRunner().invoke(program, list(map(str, arguments)), **options)


@pytest.fixture
def omdb_site(server, omdb_folder):
    server.files |= {p.name: p.read_bytes() for p in omdb_folder(**HARBOUR_LIGHTS).iterdir()}
    return server


def has_omdb_films():
    return bool(Library.open().candidates("Harbour Lights of Tomorrow", 2026))


@pytest.mark.parametrize(
    "tables", [{"tags.csv": b"userId,movieId,tag,timestamp\n1,1,a,1\n"}, {"tags.csv": None}]
)
def test_a_copy_that_vouches_for_itself_is_refused(server, published, release, tables):
    forged = release(tables)
    server.files["ml-32m.zip"] = forged.read_bytes()
    for flags in ([], ["--zip", forged]):
        refused = run("library", "get", *flags)
        assert refused.exit_code == 1
        assert "published checksums do not fit its tags.csv" in refused.stderr
    assert forged.exists()
    assert (Library.open().name, registry.kept_sources()) == ("bundled", None)


def test_a_terminal_is_offered_omdb_with_the_bundled_ratings(omdb_site, library, monkeypatch):
    terminal = SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(library_commands, "sys", terminal)
    result = run("library", "get", input="y\ny\n")
    for way in ("404", "--zip FILE", "--movielens-url URL", "--omdb-only"):
        assert way in result.stderr
    assert "Missing: MovieLens 32M" in result.stdout
    assert has_omdb_films()
    assert Library.open().rating_count == library.rating_count
    assert registry.kept_sources().movielens is None


def test_the_chat_makes_the_same_offer(server):
    result = run(input="/library get\n1\n1\n")
    assert "Meanwhile, add omdb.org's films" in result.output
    assert [name for name, _ in server.requests] == ["ml-32m.zip", "all_movies.csv.bz2"]
    assert "The library in use is unchanged" in result.output


def test_a_browser_s_zip_is_kept_and_outlives_an_upgrade(omdb_site, published, monkeypatch):
    assert "checked against" in run("library", "get", "--zip", published).stdout
    published.write_bytes(b"")
    assert "ml-32m.zip" not in dict(omdb_site.requests)
    assert not run("picks").stderr
    now = registry.versions()

    with monkeypatch.context() as upgrade:
        upgrade.setattr(registry, "versions", lambda: now._replace(full="retrained"))
        assert "lacks this version's changes. `recsys-tui library rebuild`" in run("picks").stderr
        assert has_omdb_films()
        upgrade.setattr(registry, "versions", lambda: now._replace(layout="rearranged"))
        picks = run("picks")
        assert picks.exit_code == 0
        assert "must be built again. `recsys-tui library rebuild`" in picks.stderr
        assert "library rebuild" in run("library", "info").stdout

    shutil.rmtree(registry.folder("full"))
    omdb_site.requests.clear()
    assert "Now using the full library" in run("say", "/library rebuild").stdout
    assert has_omdb_films()
    assert not omdb_site.requests

    omdb_site.files.clear()
    assert "Missing: the latest changes to omdb.org's" in run("library", "get").stdout
    assert has_omdb_films()
    assert "ml-32m.zip" not in dict(omdb_site.requests)

    registry.kept_sources().movielens.write_bytes(b"PK")
    assert "kept copy of MovieLens is damaged" in run("library", "rebuild").stderr
    assert "404" in run("library", "get").stderr
    registry.kept_sources().movielens.unlink()
    assert "no kept sources" in run("library", "rebuild").stderr
    assert has_omdb_films()


def test_only_the_tables_of_a_folder_are_kept_and_a_failure_keeps_the_last(release, tmp_path):
    shutil.unpack_archive(release(), downloads := tmp_path / "Downloads")
    (downloads / "holiday.mp4").touch()
    root = registry.folder("sources")
    kept_sources.keep(root, downloads, [], verified=False)
    with pytest.raises(FileNotFoundError):
        kept_sources.keep(root, None, [tmp_path / "absent.csv"], verified=False)
    kept = registry.kept_sources().movielens
    assert {path.parent for path in root.rglob("*.*")} == {kept / "ml-tiny"}
    assert len(list(root.rglob("*.csv"))) == 4


@pytest.mark.parametrize(
    ("file", "changed"),
    [
        ("catalog/features.py", {"layout", "bundled", "full"}),
        ("model/factorization.py", {"bundled", "full"}),
        ("ingest/full/join.py", {"full"}),
        ("ui/app.py", set()),
    ],
)
def test_a_change_of_code_is_noticed_with_no_number_raised(tmp_path, monkeypatch, file, changed):
    before = fingerprints.current(cache := tmp_path / "cache")
    copy = shutil.copytree(
        fingerprints.PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(fingerprints, "PACKAGE", copy)
    (copy / file).write_bytes((copy / file).read_bytes() + b"RANK = 1\n")
    after = fingerprints.current(cache)
    assert {n for n in after._fields if getattr(after, n) != getattr(before, n)} == changed
