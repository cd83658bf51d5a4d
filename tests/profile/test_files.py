"""The profile's file, as people move, link, copy and lose it."""

import os
import shutil
import unicodedata
from pathlib import Path

import pytest

from recsys_tui.profile import Entry, Profile, recovery
from recsys_tui.profile.naming import profile_names
from recsys_tui.profile.profile import DamagedProfileError


def rate(title, name="default"):
    with (profile := Profile(name)).changing("a rating") as change:
        change.put(Entry(title, stars=4))
    return profile


def test_the_spare_of_a_missing_profile_is_offered_and_not_overwritten(stars):
    rate("Alien").path.unlink()
    with pytest.raises(DamagedProfileError, match="missing"):
        Profile().refresh()
    assert recovery.restore(rate("Casino")) == 1
    assert len(stars()) == 2


def test_a_save_writes_through_a_link_and_syncs_the_folder(tmp_path, monkeypatch):
    path = rate("Alien").path
    path.symlink_to(path.rename(tmp_path / "synced.json"))
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    rate("Casino")
    assert path.is_symlink() and "Casino" in (tmp_path / "synced.json").read_text()
    assert tmp_path.stat().st_ino in synced


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(stars, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def as_on_windows(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    rate("Alien")
    assert len(stars()) == 1


@pytest.mark.parametrize("name", ["İpek", "प्रिया", "José", "علی‌رضا", "ต้น"])
def test_a_name_in_any_script_and_either_encoding_is_one_profile(name, stars):
    rate("Alien", unicodedata.normalize("NFD", name))
    (listed,) = profile_names()
    assert len(stars(name)) == len(stars(listed)) == 1


def test_a_copied_file_opens_whatever_its_letter_case(stars):
    path = rate("Alien").path
    shutil.copy(path, path.with_name("Anna.json"))
    rate("Casino", "anna")
    assert len(stars("Anna")) == 2
    assert profile_names() == ["anna", "default"]
