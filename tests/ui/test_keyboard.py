"""No key changes or loses what a person said."""

import random
import re
import threading

import pytest

from recsys_tui.chat.commands.transfer import Import
from recsys_tui.profile import Entry, Profile

CASINO, ODYSSEY = "Casino (1995)", "2001: A Space Odyssey (1968)"
START = "casino 4, alien 5, brazil 4.5, add Ran and Jaws to my watchlist"
PAGES = ["start over", "about casino", "my ratings", "my watchlist", "my taste", "search heist"]
PAGES += ["who is like me", "/review", "help"]
SENTENCES = [
    *("show me a comedy", "what should I watch", "why 2", "something short", "who is like me"),
    *("how long is Heat", "more like 3", "by Kubrick", "westerns", "50s sci-fi", "whats new"),
    *("surprise me", "horror", "no sequels", "older", "korean thrillers", "xmas films", "why"),
    *("2001 4", "300 3", "1917 4.5", "se7en 2", "saw Fargo", "shrek 1.5", "rocky 3.5"),
    *("brazil 2", "jaws 4", "memento 5", "whiplash 3.5", "12 angry men 5", "hated Titanic"),
]


async def test_a_typed_message_leaves_the_focus_at_the_prompt(launch, stars):
    async with launch((80, 24)) as person:
        await person.say("casino 4", "tell me about Casino", "2001 4")
        assert stars() == {CASINO: 4, ODYSSEY: 4}
        assert f"{ODYSSEY} ★4" in person.sees and "Similar films" in person.sees
        assert "Keys now act" not in person.sees
        await person.press("down")
        assert f"Keys now act on {CASINO}" in person.sees
        await person.press("2")
        assert f"{CASINO} ★2 · was ★4" in person.sees


@pytest.mark.parametrize("seed", range(3))
async def test_sentences_from_every_page_change_only_what_the_replies_say(
    launch, stored, monkeypatch, seed
):
    monkeypatch.setattr("webbrowser.get", lambda: pytest.fail("a browser was opened"))
    monkeypatch.setattr("recsys_tui.ui.keyboard.PAUSE_SECONDS", 60)  # for a slow machine
    chance = random.Random(seed)
    async with launch() as person:
        await person.say(START)
        for page in [*chance.sample(PAGES, len(PAGES)), "/cards"]:
            await person.say(page)
            await person.burst(*chance.choice([(), ("down",), ("tab",), ("tab", "down")]))
            before, sentence = stored(), chance.choice(SENTENCES)
            if page == "/cards":
                sentence = "something short"
            await person.say(sentence)
            after, said = stored(), "\n".join(map(str, person.app.main.transcript.lines))
            reply = said.rpartition(f"› {sentence}\n")
            assert reply[1], (page, sentence)
            for film in before.keys() | after.keys():
                if before.get(film) != after.get(film):
                    state = f"★{after[film].stars:g}" if after[film].stars else "seen"
                    assert re.search(re.escape(f"{film} {state}") + r"(?![.\d])", reply[2])


async def test_keys_that_begin_a_sentence_are_taken_back_whole(launch, stored):
    async with launch() as person:
        await person.say(START, "my watchlist")
        before = stored()
        await person.burst("down", *"why not")
        assert (stored(), person.app.main.prompt.value) == (before, "why not")
        assert "Your watchlist" in person.sees
        await person.burst("escape", "down", *"2012", "enter")
        assert stored() == before
        await person.press("ctrl+z")  # the keys left no steps behind
        assert stored() == {}


async def test_a_stray_key_does_not_take_back_a_long_run_of_answers(launch, stars):
    async with launch() as person:
        await person.burst("ctrl+r", *"43524351", "6")
        assert len(stars()) == 8


async def test_a_burst_of_keys_applies_in_order(launch, stars):
    async with launch() as person:
        await person.burst(*"Casino 3", "backspace", "4", "enter", *"alien 5", "enter")
        assert stars() == {CASINO: 4, "Alien (1979)": 5}


async def test_ctrl_d_deletes_forward_and_quits_only_from_an_empty_prompt(launch):
    async with launch() as person:
        await person.burst(*"ab", "home", "ctrl+d")
        assert (person.app.main.prompt.value, person.app.return_code) == ("b", None)
        await person.burst("ctrl+d", "ctrl+d")
        assert person.app.return_code == 0


async def test_ctrl_z_asks_before_it_undoes_an_earlier_run(launch, stars):
    with Profile().changing("the import of old.csv") as change:
        change.put(Entry("Alien", 1979, stars=5))
    async with launch() as person:
        await person.press("tab", "ctrl+z", "ctrl+z")
        assert "old.csv" in person.sees and len(stars()) == 1
        await person.say("1")
        assert stars() == {}
    async with launch() as person:
        await person.press("ctrl+y")
        assert stars() == {"Alien (1979)": 5}


async def test_a_resize_does_not_change_what_more_does(launch):
    pages = []
    for size in ((80, 24), (130, 40)):
        async with launch(size) as person:
            await person.say("more")
            pages.append(person.picks)
    assert pages[0] == pages[1]


async def test_one_can_rate_during_a_job_and_esc_stops_it(launch, stars, tmp_path, monkeypatch):
    path, go_on, run = tmp_path / "films.csv", threading.Event(), Import.run
    path.write_text("Title,Year,Rating\nAlien,1979,4\n")

    def slowly(job, progress):
        def report(stage, fraction):
            if stage == "Saving":
                go_on.wait(20)
            progress(stage, fraction)

        return run(job, report)

    monkeypatch.setattr(Import, "run", slowly)
    async with launch() as person:
        await person.say(f"/import {path}", "casino 4")
        assert "esc stops" in person.sees and stars() == {CASINO: 4}
        await person.press("escape")
        go_on.set()
        await person.app.workers.wait_for_complete()
        await person.pilot.pause()
        assert "Stopped" in person.sees and stars() == {CASINO: 4}


async def test_enter_pressed_during_the_launch_sends_the_message(launch, stars):
    async with launch((80, 24)) as person:
        await person.press(*"casino 4", "ctrl+j")  # the terminal has made a line feed of it
        assert stars() == {CASINO: 4}


async def test_a_question_at_launch_is_all_in_view(launch):
    async with launch((80, 24)) as person:
        await person.say("/watching Casino")
    async with launch((80, 24)) as person:
        await person.press()
        assert "How was Casino" in person.sees and "Answer with a number" in person.sees
