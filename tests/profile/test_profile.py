import json
import resource
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from recsys_tui.errors import UserError
from recsys_tui.profile import Entry, MatchedProfile, Profile, recovery
from recsys_tui.profile.naming import profile_names
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.profile.steps import UNDO_STEPS


def opened(name="default"):
    profile = Profile(name)
    profile.refresh()
    return profile


def add(profile, title, **fields):
    with profile.changing(f"adding {title}") as change:
        change.put(Entry(title, **({"stars": 4.0} | fields)))


def titles(profile):
    return sorted(entry.title for entry in profile.entries.values())


def test_entries_and_settings_survive_a_restart_in_a_private_file():
    profile = opened()
    entry = Entry("Amélie", 2001, 4973, "tt0211915", stars=4.5, date="2026-03-01", seen=True)
    with profile.changing("a first rating") as change:
        change.put(entry)
        change.settings["method"] = "content"

    again = opened()
    assert list(again.entries.values()) == [entry]
    assert again.settings == {"method": "content"}
    assert stat.S_IMODE(profile.path.stat().st_mode) == 0o600
    assert stat.S_IMODE(profile.path.parent.stat().st_mode) == 0o700


def test_undo_reverts_one_whole_change_at_a_time_even_after_a_restart():
    profile = opened()
    add(profile, "Alien")
    with profile.changing("three things") as change:
        change.put(Entry("Alien", stars=1.0), 1)
        change.put(Entry("Heat", seen=True))
        change.settings["theme"] = "light"

    profile = opened()
    assert profile.undo() == "three things"
    assert (list(profile.entries.values()), profile.settings) == ([Entry("Alien", stars=4.0)], {})
    assert profile.undo() == "adding Alien"
    assert profile.undo() is None
    assert not opened().entries


def test_undo_forgets_only_the_oldest_steps():
    profile = opened()
    for number in range(UNDO_STEPS + 2):
        add(profile, f"Film {number}")
    while profile.undo():
        pass
    assert titles(profile) == ["Film 0", "Film 1"]


def test_a_change_that_changes_nothing_is_no_undo_step():
    profile = opened()
    add(profile, "Alien")
    with profile.changing("nothing") as change:
        change.put(profile.entries[1], 1)
    assert profile.undo() == "adding Alien"


def test_writers_in_several_processes_lose_nothing():
    script = (
        "import sys; from recsys_tui.profile import *\n"
        "profile = Profile()\n"
        "for n in range(10):\n"
        "    with profile.changing('x') as change:\n"
        "        change.put(Entry(f'{sys.argv[1]}{n}', seen=True))\n"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert titles(opened()) == [f"{name}{n}" for name in "abcd" for n in range(10)]


def test_a_write_that_runs_out_of_room_fails_and_leaves_the_last_good_state():
    profile = opened()
    add(profile, "Alien")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (profile.path.stat().st_size, before[1]))
    try:
        with pytest.raises(UserError, match="Not saved"):
            add(profile, "Heat")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert titles(profile) == titles(opened()) == ["Alien"]
    add(profile, "Ran")
    assert titles(opened()) == ["Alien", "Ran"]
    assert not list(profile.path.parent.glob("*.tmp"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "{}",
        lambda text: "[1]",
        lambda text: "[" * 100_000,
        lambda text: text[:-9],
        lambda text: text.replace("4.0", "40"),
        lambda text: text.replace("4.0", '"four"'),
        lambda text: text.replace('"stars"', '"starz"'),
        lambda text: text.replace("2026-01-31", "31/01/2026"),
        lambda text: text.replace('"added"', '"addled"'),
        lambda text: text.replace('"undo":{', '"undo":{"0":7,'),
    ],
)
def test_a_damaged_file_is_set_aside_and_its_last_good_copy_can_be_restored(damage):
    profile = opened()
    add(profile, "Alien", date="2026-01-31")
    damaged = damage(profile.path.read_text())
    profile.path.write_text(damaged)

    profile = Profile()
    with pytest.raises(DamagedProfileError, match="set aside"):
        profile.refresh()
    add(profile, "Heat")
    (aside,) = profile.path.parent.glob("*.damaged-*")
    assert aside.read_text() == damaged

    assert recovery.restore(profile) == 1
    assert titles(opened()) == ["Alien", "Heat"]
    assert recovery.waiting_copy(profile) is None


def test_a_newer_format_is_refused_untouched():
    profile = Profile()
    profile.path.parent.mkdir()
    newer = json.dumps({"format": {"1": {"version": 3}}, "films": "in some new layout"})
    profile.path.write_text(newer)
    for attempt in (profile.refresh, profile.undo, lambda: add(profile, "Alien")):
        with pytest.raises(UserError, match="newer recsys-tui"):
            attempt()
    assert profile.path.read_text() == newer


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "", ".", "x" * 41, "NUL", "[b]*"])
def test_a_name_that_is_not_plain_is_refused(name):
    with pytest.raises(UserError, match="cannot name a profile"):
        Profile(name)


def test_names_ignore_letter_case():
    add(opened("Zoë"), "Alien")
    assert profile_names() == ["zoë"]
    assert titles(opened("ZOË")) == ["Alien"]


def test_entries_find_their_films_by_id_or_title_and_the_rest_are_kept(library, film):
    profile = opened()
    add(profile, "Another name entirely", movielens=1214)
    add(profile, "heat", year=1995, movielens=99_999_999)
    add(profile, "Casino", year=1995, matchable=False)
    add(profile, "A Film From Next Year", year=2028)

    matches = MatchedProfile(profile, library)
    assert set(matches.matched) == {film("Alien").row, film("Heat", 1995).row}
    assert [entry.title for entry in matches.unmatched.values()] == [
        "Casino",
        "A Film From Next Year",
    ]


def test_two_entries_that_claim_one_film_stay_apart_and_an_edit_loses_neither(library, film):
    profile = opened()
    add(profile, "Se7en", year=1995, stars=5.0, date="2026-01-01")
    add(profile, "Seven", movielens=47, stars=3.0, date="2020-01-01")
    matches, seven = MatchedProfile(profile, library), film("Seven", 1995)
    assert matches.entry(seven).stars == 3
    with profile.changing("saving") as change:
        matches.put(change, seven, matches.entry(seven)._replace(watchlist=True))
    assert [(e.stars, bool(film)) for e, film in matches] == [(3, True), (5, False)]


def test_a_version_1_profile_opens_whole():
    profile = Profile()
    profile.path.parent.mkdir()
    shutil.copy(Path(__file__).with_name("version-1.json"), profile.path)
    profile.refresh()

    assert list(profile.entries.values()) == [
        Entry("Alien", 1979, 1214, "tt0078748", 348, 4.5, "2026-10-31", seen=True, liked=True),
        Entry("Parasite", 2019, date="2026-11-01", watchlist=True, film_key=123456789012),
        Entry("Saw", 2004, 8957, date="2026-11-02", declined=True),
        Entry(
            "Heat", 1995, seen=True, viewings=("2026-01-05",), external_keys=("https://boxd.it/x",)
        ),
        Entry("Fargo", 2014, stars=5.0, seen=True, origin="Fargo (2014)", matchable=False),
    ]
    assert profile.settings == {"method": "content", "theme": "light"}
    assert profile.undo() == "the settings"
    assert profile.undo() == "five films"
    assert not profile.entries
