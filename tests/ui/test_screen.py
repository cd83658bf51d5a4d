import json

import pytest
from textual import events

from recsys_tui.profile import Entry, Profile

TASTE = "alien 5, blade runner 5, brazil 4.5, pretty woman 1"


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
async def test_popular_picks_become_personal_and_survive_a_restart(launch, size):
    async with launch(size) as person:
        popular = person.picks
        assert all(text in person.sees for text in ("Popular picks", "3 ratings", "Answer cards"))
        await person.press(*"alien 5", "enter")
        await person.say("blade runner 5", "brazil 4.5", "pretty woman 1")
        personal = person.picks
        assert personal != popular
        assert all(text in person.sees for text in ("personal picks", "viewer", "sci-fi"))
    async with launch(size) as person:
        assert "4 ratings" in person.sees
        assert person.picks == personal


async def test_keys_on_a_focused_pick(launch, stored):
    async with launch() as person:
        await person.press("tab")
        acted_on = []
        for keys in ("4h", "s", "x", "w"):
            acted_on.append(str(person.picks[0]))
            await person.press(*keys)
        rated, seen, declined, saved = (stored()[film] for film in acted_on)
        assert (rated.stars, seen.seen, declined.declined, saved.watchlist) == (4.5, *[True] * 3)
        assert any(mark in person.sees for mark in ("↑", "↓", " new"))

        await person.press("ctrl+z")
        assert acted_on[-1] not in stored()
        await person.press("y")
        assert "Popularity" in person.sees
        await person.press("m")
        assert "like" in person.sees and "✕" in person.sees


async def test_the_half_star_does_not_reach_back_past_a_change_of_focus(launch, stars):
    async with launch() as person:
        await person.press("tab", "4", "escape", "tab", "h")
        assert list(stars().values()) == [4]


async def test_resizing_under_a_page_that_has_changed_the_picks(launch):
    async with launch() as person:
        first = person.picks
        await person.press("tab", "5", "f4", "ctrl+z")
        await person.pilot.resize_terminal(80, 24)
        await person.press("escape")
        await person.pilot.pause()
        assert person.picks == first


async def test_a_sentence_typed_at_a_focused_film_changes_nothing(launch, stored):
    async with launch() as person:
        await person.press("tab", *"a 90s western")
        assert person.app.main.prompt.value == "a 90s western"
        await person.press("escape")
        await person.say("about heat")
        await person.press("down", *"Up 2, saw 1")
        assert person.app.main.prompt.value == "Up 2, saw 1"
        assert stored() == {}


async def test_no_color_leaves_the_terminals_own_colours(launch, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with launch() as person:
        strips = person.app.screen._compositor.render_strips()
        styles = {segment.style for strip in strips for segment in strip if segment.style}
        assert all(c.is_default for style in styles for c in (style.color, style.bgcolor) if c)
        assert "Popular picks" in person.sees


async def test_a_click_removes_a_filter_and_a_double_click_opens_a_pick(launch):
    async with launch() as person:
        await person.say("90s comedy")
        await person.pilot.click("#chips", offset=(2, 0))
        await person.pilot.pause()
        assert [str(each) for each in person.app.conversation.state.query.terms] == ["comedy"]
        second = person.picks[1]
        await person.pilot.double_click("#picks", offset=(6, 2))
        await person.pilot.pause()
        assert person.app.main.page_view.page.title == second


async def test_completion_the_command_list_and_history(launch, stars):
    async with launch() as person:
        await person.press(*"loved the godf")
        assert "The Godfather Part II" in person.sees.splitlines()[-1]
        await person.press("tab", "enter")
        assert stars() == {"The Godfather (1972)": 5}

        await person.press(*"/thm")
        assert "Switch between dark and light" in person.sees
        await person.press("enter")
        assert person.app.theme == "picker-light"
    async with launch() as person:
        await person.press("up", "up")
        assert person.app.main.prompt.value == "loved The Godfather (1972)"
        assert person.app.theme == "picker-light"


async def test_rating_cards(launch, stored):
    async with launch((80, 24)) as person:
        await person.press("ctrl+r", "4", "h", "n", "w", "2", "b")
        assert "Card 4" in person.sees
        await person.press("escape")
        assert [(e.stars, e.watchlist) for e in stored().values()] == [(4.5, False), (None, True)]
        assert person.app.main.prompt.has_focus


async def test_every_page_opens_and_has_a_way_back(launch):
    async with launch((80, 24)) as person:
        await person.say(TASTE)
        pages = {
            "f1": "own words",
            "f2": "contrarian",
            "f3": "alike",
            "f4": "Brazil",
            "f5": "Nothing",
        }
        for key, text in pages.items():
            await person.press(key)
            assert text in person.sees
            assert "esc back" in person.sees
            await person.press("escape")
        await person.press("f1", "down", "end")
        await person.pilot.wait_for_animation()
        assert "/quit" in person.sees
        await person.press("escape", "f3", "down", "o")
        assert "pearson" in person.sees
        await person.press("o", "enter", "enter")
        assert "Similar films" in person.sees
        await person.press("escape", "escape", "escape")
        assert "Picks" in person.sees


async def test_ratings_are_filtered_and_edited_in_place(launch, stars):
    async with launch() as person:
        await person.say(TASTE)
        await person.press("f4", "down", "slash", *"braz", "enter", "2")
        assert stars()["Brazil (1985)"] == 2
        assert "Alien (1979)" not in person.sees
        await person.press("delete")
        assert "Brazil (1985)" not in stars()


async def test_the_file_picker_imports_in_the_background(launch, stars, tmp_path, monkeypatch):
    (tmp_path / "[b]films.json").write_text(json.dumps({"Alien": 4, "[/b]\x1b[31m漢字": 3}))
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    async with launch() as person:
        await person.say("/import")
        assert "[b]films.json" in person.sees
        await person.press("down", "enter")
        await person.app.workers.wait_for_complete()
        await person.press("f4")
        assert stars() == {"Alien (1979)": 4, "[/b]漢字": 3}
        assert "[/b]漢字" in person.sees


async def test_the_chat_follows_another_copy(launch, monkeypatch):
    monkeypatch.setattr("recsys_tui.ui.app.FOLLOW_SECONDS", 0.02)
    async with launch() as person:
        with Profile().changing("a rating") as change:
            change.put(Entry("Alien", 1979, stars=5))
        await person.pilot.pause(0.2)
        assert "1 rating" in person.sees


async def test_a_message_longer_than_the_prompt_scrolls_with_the_cursor(launch):
    async with launch((40, 24)) as person:
        await person.press(*"loved all of these films, one after another, zanzibar")
        assert "zanzibar" in person.sees
        await person.press("home")
        assert "loved all" in person.sees


async def test_a_reply_taller_than_the_view_says_how_to_read_on(launch):
    async with launch((80, 24)) as person:
        await person.say(TASTE)
        assert "read on" not in person.sees
        await person.say("why 1")
        assert "pgdn read on" in person.sees
        await person.press("pagedown")
        assert "Pushed up by" in person.sees
        assert "read on" not in person.sees


async def test_pastes(launch, stars):
    async with launch() as person:
        person.app.post_message(events.Paste("alien 5\r\n\r\nheat 4\n"))
        await person.press("enter")
        assert stars() == {"Alien (1979)": 5, "Heat (1995)": 4}
        person.app.post_message(events.Paste("up 1\n" * 200_000))
        await person.press("enter")
        assert "over 6,000 characters" in person.sees
        assert len(stars()) == 2


async def test_a_tiny_screen_still_works_and_earlier_messages_stay_reachable(launch, stars):
    async with launch() as person:
        await person.say(TASTE, *["why 1"] * 4)
        await person.pilot.resize_terminal(20, 5)
        await person.say("[REC] 4")
        await person.press("f2", "escape", "ctrl+r", "escape")
        await person.pilot.resize_terminal(80, 24)
        await person.press(*["pageup"] * 12)
        assert "What shall we watch?" in person.sees
        assert stars()["[REC] (2007)"] == 4


async def test_the_palette_acts_on_the_focused_film(launch, stored):
    async with launch() as person:
        first = person.picks[0]
        await person.press("tab", "ctrl+p", *"decline")
        await person.app.workers.wait_for_complete()
        await person.pilot.pause(0.3)
        await person.press("enter")
        assert stored()[str(first)].declined


async def test_a_damaged_profile_is_reported_and_restored(launch, stars):
    async with launch() as person:
        await person.say("alien 5")
    Profile().path.write_text("{")
    async with launch() as person:
        assert "set aside" in " ".join(person.sees.split())
        await person.say("/restore")
        assert stars() == {"Alien (1979)": 5}
