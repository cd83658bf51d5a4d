from pathlib import Path

import pytest

from recsys_tui.exchange import import_history
from recsys_tui.profile import MatchedProfile, Profile


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def matches(library):
    return MatchedProfile(Profile(), library)


@pytest.fixture
def bring(matches, tmp_path):
    """Import a file with this content."""

    def bring(content, name="films.csv", **answers):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_history(path, matches, **answers)

    return bring


@pytest.fixture
def said(matches):
    """The profile at a glance: stars or else marks, by title. `?` ends an unmatched title."""

    def said(of=matches):
        marks = ("seen", "liked", "watchlist", "declined")
        return {
            f"{entry}{'' if film else '?'}": entry.stars
            or " ".join(mark for mark in marks if getattr(entry, mark))
            for entry, film in of
        }

    return said
