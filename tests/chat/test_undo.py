"""Undo, redo, and two copies of the app on one profile."""

import random

import pytest

from recsys_tui.ingest import registry
from recsys_tui.nlu.intent import Intent

ALIEN, HEAT = "Alien (1979)", "Heat (1995)"
FILMS = [ALIEN, HEAT, "Casino (1995)", "Brazil (1985)", "Jaws (1975)", "Ran (1985)"]
CTRL_Z = Intent("undo", by_key=True)


def test_one_message_is_one_step(chat, stars):
    chat("alien 5, why alien, heat 4")
    assert len(stars()) == 2
    chat("undo")
    assert stars() == {}


def test_ctrl_z_undoes_this_copys_change_and_asks_about_the_others(open_chat, stars):
    mine, theirs = open_chat(), open_chat()
    mine("alien 5")
    theirs("heat 4")
    mine.act(CTRL_Z)
    assert stars() == {HEAT: 4}
    assert HEAT in mine.act(CTRL_Z) and mine.reply.asks
    theirs("casino 3")
    assert "Nothing was undone" in mine("yes") and len(stars()) == 2


def test_redo_survives_a_restart_and_yields_to_what_was_said_since(open_chat, stars):
    open_chat()("alien 5, heat 4", "undo", "heat 2")
    open_chat()("redo")
    assert stars() == {ALIEN: 5, HEAT: 2}


def test_a_profile_is_deleted_whole_after_asking(chat, home):
    chat("/profile sam", "alien 5")
    (home / "profiles" / "sam.history").write_text("alien 5")
    chat("delete my profile", "no")
    assert chat.profile.entries
    chat("/delete", "yes")
    assert [path.name for path in (home / "profiles").iterdir() if path.stat().st_size] == []
    assert "nothing to undo" in chat("undo")


def test_a_film_that_waits_for_review_is_not_picked(chat, tmp_path, film):
    (path := tmp_path / "films.json").write_text('{"Solaris": 4}')
    assert film("Solaris", 1972) in (chat("by Tarkovsky") and chat.picks)
    chat(f"/import {path}")
    assert film("Solaris", 1972) not in chat.picks
    chat("/match solaris to solaris 2002")
    assert film("Solaris", 1972) in chat.picks


def test_a_rejected_match_may_be_picked_again(chat, film):
    chat("solaris 1972 4", "/unmatch solaris 1972", "by Tarkovsky")
    assert film("Solaris", 1972) in chat.picks


class Model:
    """What the profile should hold. A step is its copy, and the stars that it puts back."""

    def __init__(self):
        self.stars, self.undo, self.redo = {}, [], []

    def apply(self, stars):
        before = {film: self.stars.get(film) for film in stars}
        self.stars = {film: s for film, s in (self.stars | stars).items() if s}
        return before

    def change(self, copy, stars):
        if stars := {film: s for film, s in stars.items() if s != self.stars.get(film)}:
            self.undo.append((copy, self.apply(stars)))
            left = ({f: s for f, s in step.items() if f not in stars} for step in self.redo)
            self.redo = list(filter(None, left))

    def press_undo(self, copy):
        """Whether it is done without a question."""
        own = max((i for i, (maker, _) in enumerate(self.undo) if maker is copy), default=None)
        if own is None or any(self.undo[own][1].keys() & s for _, s in self.undo[own + 1 :]):
            return not self.undo
        self.redo.append(self.apply(self.undo.pop(own)[1]))
        return True

    def press_redo(self, copy):
        if self.redo:
            self.undo.append((copy, self.apply(self.redo.pop())))


@pytest.mark.parametrize("seed", range(4))
def test_two_copies_agree_with_a_model(open_chat, stars, tmp_path, home, monkeypatch, seed):
    (home / "libraries" / "full").symlink_to(registry.folder("bundled").resolve())
    versions = registry.versions()
    monkeypatch.setattr(registry, "versions", lambda: versions._replace(layout=versions.bundled))
    chance, model, copies = random.Random(seed), Model(), [open_chat(), open_chat()]
    for turn in range(60):
        copy, film, given = chance.choice(copies), chance.choice(FILMS), chance.randint(1, 5)
        match chance.choice(["rate", "rate", "forget", "import", "undo", "undo", "redo", "switch"]):
            case "rate" if model.stars.get(film) != given:
                copy(f"/rate {film} {given}")
                model.change(copy, {film: given})
            case "forget":
                copy(f"/forget {film}")
                model.change(copy, {film: None})
            case "import":
                new = {each: given for each in FILMS if each not in model.stars}
                rows = "".join(f"{each},{given}\n" for each in new)
                (path := tmp_path / f"{turn}.csv").write_text(f"Title,Stars/5\n{rows}")
                copy(f"/import {path}")
                model.change(copy, new)
            case "undo":
                copy.act(CTRL_Z)
                assert copy.reply.asks != model.press_undo(copy)
            case "redo":
                copy("redo")
                model.press_redo(copy)
            case "switch":
                assert "Now using" in copy(f"/library use {chance.choice(['full', 'bundled'])}")
        assert stars() == model.stars, turn
