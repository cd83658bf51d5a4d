import json
import shutil
from pathlib import Path

import pytest

from recsys_tui.exchange import export_history, import_history, rematch
from recsys_tui.profile import Entry, MatchedProfile, Profile, Rule, deletion
from recsys_tui.profile.profile import DamagedProfileError

HERE = Path(__file__).parent
MIYAZAKI = Rule("liking", {"features": [["director", "Hayao Miyazaki"]]})
HORROR = Rule("liking", {"features": [["genre", "horror"]]})
AGE = Rule("age", {"years": 7})
HEAT = Entry(
    "Heat",
    1995,
    seen=True,
    viewings=("2024-03-03", "2026-01-05"),
    note="The diner scene",
    lists=("Crime", "owned"),
    path="/films/Heat (1995).mkv",
)


def opened(fixture=None):
    profile = Profile()
    if fixture:
        profile.path.parent.mkdir()
        shutil.copy(HERE / fixture, profile.path)
    profile.refresh()
    return profile


def assert_holds_format_1(profile, documents):
    assert (profile.settings, profile.rules) == ({"method": "content"}, (MIYAZAKI, HORROR))
    for document, entry in zip(documents, profile.entries.values(), strict=True):
        now = json.loads(json.dumps(entry.to_document()))
        assert now.pop("viewings", [None]) == [document.pop("watched", None)]
        assert now == document


def test_a_format_1_profile_migrates_with_its_undo():
    profile = opened("version-1-following.json")
    assert_holds_format_1(profile, json.loads(profile.path.read_text())["entries"].values())

    profile.undo()
    assert (opened().entries[1].stars, opened().entries[1].viewings) == (5, ("2025-02-04",))
    profile.undo(), profile.undo()
    assert opened().rules == (MIYAZAKI,)
    while profile.undo():
        pass
    assert not (opened().entries or opened().rules or opened().settings)


def test_the_old_file_is_kept_until_the_profile_is_deleted():
    profile, old = opened("version-1-following.json"), HERE / "version-1-following.json"
    assert profile.path.read_bytes() == old.read_bytes()
    profile.undo(), profile.undo()
    (copy,) = profile.path.parent.glob("*.format-1*")
    assert copy.read_bytes() == old.read_bytes()
    deletion.delete("default")
    assert not copy.exists()


def test_a_format_1_backup_restores_whole(library):
    import_history(HERE / "backup-1.json", MatchedProfile(Profile(), library))
    assert_holds_format_1(opened(), json.loads((HERE / "backup-1.json").read_text())["entries"])


def test_a_backup_restores_everything(library, tmp_path):
    profile, other = opened(), Profile("other")
    with profile.changing("everything") as change:
        change.put(HEAT._replace(path="/films/not \udce9 Unicode.mkv"))
        change.rules += [AGE, MIYAZAKI]
        change.imported["Letterboxd"] = "Heat"
    export_history(tmp_path / "all.json", MatchedProfile(profile, library))
    import_history(tmp_path / "all.json", MatchedProfile(other, library))
    assert (other.entries, other.rules) == (profile.entries, (AGE, MIYAZAKI))
    assert other.imported == {"Letterboxd": "Heat"}


@pytest.mark.parametrize("field", ["viewings", "note", "lists", "path"])
def test_any_one_new_field_keeps_an_entry(field):
    entry = Entry("Heat")._replace(**{field: getattr(HEAT, field)})
    with opened().changing("it") as change:
        change.put(entry)
    assert list(opened().entries.values()) == [entry]
    assert entry.blanked().is_blank


def test_list_names_keep_their_spelling_and_compare_without_case():
    entry = HEAT.with_lists("CRIME", "bank  Jobs")
    assert entry.lists == ("bank Jobs", "Crime", "owned")
    assert entry.is_on("crime")
    assert entry.without_lists("Owned", "BANK jobs") == HEAT._replace(lists=("Crime",), path="")


def test_moving_a_match_loses_nothing_of_either_entry(library, film):
    matches = MatchedProfile(opened(), library)
    with matches.profile.changing("two") as change:
        change.put(Entry("Haet", viewings=("2025-01-01",), note="Long", lists=("crime", "LA")))
        change.put(HEAT)
    rematch(matches, 1, film("Heat", 1995))
    (entry,) = opened().entries.values()
    assert entry.viewings == ("2024-03-03", "2025-01-01", "2026-01-05")
    assert (len(entry.lists), entry.path) == (3, HEAT.path)
    assert set(entry.note.split(" · ")) == {"Long", "The diner scene"}


def test_two_copies_keep_each_others_rules_and_undo_them_in_order():
    one, two = opened(), opened()
    for profile, rule in ((one, AGE), (two, HORROR), (two, AGE)):
        with profile.changing("a rule") as change:
            change.rules.append(rule)
    one.refresh()
    assert (one.rules, one.own_step) == ((AGE, HORROR), None)
    two.undo()
    assert opened().rules == (AGE,)
    opened().redo()
    assert opened().rules == (AGE, HORROR)


@pytest.mark.parametrize(
    ("good", "bad"), [("2024-03-03", "March"), ('"Crime"', "7"), ('"age"', '"whim"')]
)
def test_a_spoilt_new_field_counts_as_damage(good, bad):
    with (profile := opened()).changing("it") as change:
        change.put(HEAT)
        change.rules.append(AGE)
    profile.path.write_text(profile.path.read_text().replace(good, bad))
    with pytest.raises(DamagedProfileError):
        opened()
