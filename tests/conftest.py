import socket

import pytest
from hypothesis import HealthCheck, settings

from recsys_tui import Library
from recsys_tui.ingest.full import download
from recsys_tui.profile import MatchedProfile, Profile

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots", action="store_true", help="rewrite the screens' pictures"
    )


@pytest.fixture(scope="session")
def built_home(tmp_path_factory):
    return tmp_path_factory.mktemp("built")


@pytest.fixture(scope="session")
def library(built_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECSYS_TUI_HOME", str(built_home))
        Library.open()
        return Library.open()  # the second time, it is the memory-mapped one


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, library, built_home):
    """A scratch home that borrows the bundled library, which is slow to build."""
    home = tmp_path / "home"
    (home / "libraries").mkdir(parents=True)
    (home / "libraries" / "bundled").symlink_to(built_home / "libraries" / "bundled")
    monkeypatch.setenv("RECSYS_TUI_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def film(library):
    def find(title, year=None):
        (found,) = library.candidates(title, year)
        return found

    return find


@pytest.fixture
def stored(library):
    """What is on disk now, as `{"Alien (1979)": entry}`."""

    def read(name="default"):
        profile = Profile(name)
        profile.refresh()
        return {str(entry): entry for entry, _ in MatchedProfile(profile, library)}

    return read


@pytest.fixture
def stars(stored):
    return lambda name="default": {film: e.stars for film, e in stored(name).items() if e.stars}


@pytest.fixture(autouse=True)
def closed_port(monkeypatch):
    """Where every download goes unless a test starts a server: a port of ours that refuses."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/"
        monkeypatch.setenv("RECSYS_TUI_MOVIELENS_URL", url)
        monkeypatch.setenv("RECSYS_TUI_OMDB_URL", url)
        monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
        yield url
