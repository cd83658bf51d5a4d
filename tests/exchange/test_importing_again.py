"""A change there arrives, and a change here stands."""

import pytest

from recsys_tui.exchange import import_history

FILMS = "Date,Name,Year,Letterboxd URI"
ALIEN, JAWS = "2024-01-01,Alien,1979,u1", "2024-01-01,Jaws,1975,u2"


@pytest.fixture
def export(tmp_path, matches):
    """Import a Letterboxd export whose files have these rows."""
    headers = {"ratings": f"{FILMS},Rating", "diary": f"{FILMS},Rating,Rewatch,Tags,Watched Date"}

    def export(**files):
        (folder := tmp_path / f"letterboxd-{len([*tmp_path.iterdir()])}").mkdir()
        for name, rows in files.items():
            (folder / f"{name}.csv").write_text("\n".join([headers.get(name, FILMS), *rows]))
        return import_history(folder, matches)

    return export


@pytest.fixture
def edit(matches, film):
    def edit(title, how):
        with matches.profile.changing("an edit") as change:
            matches.put(change, film(title), how(matches.entry(film(title))))

    return edit


def test_a_film_removed_here_stays_removed_until_it_changes_there(export, edit, said):
    export(ratings=[f"{ALIEN},4"], watched=[ALIEN], watchlist=[JAWS])
    edit("Alien", lambda entry: entry.blanked())
    edit("Jaws", lambda entry: entry.blanked())
    report = export(ratings=[f"{ALIEN},4"], watched=[ALIEN], watchlist=[JAWS])
    assert (said(), len(report.removed_here)) == ({}, 2)
    export(ratings=[f"{ALIEN},5"], watched=[ALIEN], watchlist=[JAWS])
    assert said() == {"Alien (1979)": 5}


def test_a_rating_corrected_there_arrives_and_one_corrected_here_stands(export, edit, said):
    export(ratings=[f"{ALIEN},4", f"{JAWS},4"])
    edit("Jaws", lambda entry: entry._replace(stars=1.0))
    export(ratings=[f"{ALIEN},2", f"{JAWS},4"])
    assert said() == {"Alien (1979)": 2, "Jaws (1975)": 1}


def test_a_film_leaves_the_watchlist_and_undo_brings_it_back(export, matches, said):
    export(watched=[], watchlist=[ALIEN, JAWS])
    export(watched=[ALIEN], watchlist=[])
    assert said() == {"Alien (1979)": "seen"}
    matches.profile.undo()
    assert said() == {"Alien (1979)": "watchlist", "Jaws (1975)": "watchlist"}
    export(watched=[ALIEN], watchlist=[])
    assert said() == {"Alien (1979)": "seen"}


def test_part_of_an_export_takes_nothing_from_the_rest(export, said):
    export(ratings=[f"{ALIEN},4"], watched=[ALIEN], watchlist=[JAWS])
    export(watched=[ALIEN])
    export(ratings=["2024-01-01,Fargo,1996,u3,3"])
    assert said() == {"Alien (1979)": 4, "Jaws (1975)": "watchlist", "Fargo (1996)": 3}


def test_a_corrected_diary_moves_its_viewing_and_spares_one_made_here(export, edit, matches, film):
    export(diary=[f"{ALIEN},4,,cinema,2023-05-05"])
    edit("Alien", lambda entry: entry.with_viewings("2025-01-01"))
    export(diary=[f"{ALIEN},4,,,2023-06-06"])
    entry = matches.entry(film("Alien"))
    assert (entry.viewings, entry.lists) == (("2023-06-06", "2025-01-01"), ())


def test_an_unreadable_row_is_not_a_removed_one(export, said):
    export(watchlist=[ALIEN, JAWS])
    export(watchlist=[ALIEN, JAWS.replace("1975", "soon")])
    assert len(said()) == 2


def test_another_file_of_the_same_name_removes_nothing(bring, said):
    bring("Alien\nJaws", "watchlist.txt")
    bring("Fargo (1996)", "watchlist.txt")
    assert len(said()) == 3
    bring("Alien\nFargo (1996)", "watchlist.txt")
    assert list(said()) == ["Alien (1979)", "Fargo (1996)"]
