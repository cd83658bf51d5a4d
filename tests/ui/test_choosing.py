"""Choosing a film without leaving the screen, and following links from its card."""

import re

import pytest
from textual import events

from recsys_tui.profile import Entry, Profile

SIZES = [(80, 24), (100, 30), (130, 40)]
TASTE = ["alien 5, blade runner 5", "brazil 4.5"]


def words_in(widget):
    """What a widget has painted, as one run of words."""
    rows = widget.screen._compositor.render_strips()[slice(*widget.region.line_span)]
    text = " ".join(row.crop(*widget.region.column_span).text for row in rows)
    return " ".join(re.sub("[│─╭╮╰╯]", " ", text).split())


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_all_ten_picks_show_and_the_details_follow_the_arrows(launch, size):
    async with launch(size) as person:
        await person.say(*TASTE)
        conversation, panes = person.app.conversation, person.app.main.panes
        picks = conversation.person.recommender.picks(conversation.state.query)
        assert all(pick.film.title[:25] in words_in(panes.picks) for pick in picks)
        for pick, keys in zip(picks, [(), ("tab", "down"), ("down",)], strict=False):
            await person.press(*keys)
            film, shown = pick.film, words_in(panes.spotlight)
            forecast = conversation.person.taste.forecast(film)
            facts = [film.premise, f"{film.runtime} min", film.directors[0], pick.reason[:30]]
            facts += [f"({forecast.low:.1f} to {forecast.high:.1f})", film.certificate or ""]
            assert [fact for fact in facts if fact not in shown] == []


async def test_a_title_too_long_for_one_row_takes_two(launch):
    async with launch((100, 40)) as person:
        await person.say("/rank Dr. Strangelove, Alien")
        assert "Love the Bomb" in words_in(person.app.main.panes.picks)


async def test_the_panes_give_way_to_a_long_reply_until_the_picks_are_wanted(launch):
    async with launch((80, 24)) as person:
        await person.say(*TASTE, "why 1")
        assert "Popularity" in person.sees and "\n 10 " not in person.sees
        await person.press("tab")
        assert "\n 10 " in person.sees and "You: ★" in person.sees


async def test_the_wheel_and_the_last_column_scroll_a_list(launch):
    async with launch() as person:
        await person.say("/newest")
        films = person.app.main.page_view.list
        first = films.items[0].subject.title
        films.post_message(events.MouseScrollDown(films, 2, 2, 0, 0, 0, False, False, False))
        await person.pilot.pause()
        assert films.top == 2 and first[:20] not in words_in(films)
        await person.pilot.click(films, offset=(films.region.width - 2, films.region.height - 2))
        assert films.items[-3].subject.title[:20] in words_in(films)


async def test_links_lead_on_from_a_card_and_esc_retraces_them(launch):
    async with launch() as person:
        await person.say("/card Alien")
        view = person.app.main.page_view
        await person.press("down", "enter")
        assert view.page.title == "Films: by Ridley Scott"
        assert all("Ridley Scott" in row.subject.directors for row in view.list.items)
        alien = [str(row.subject) for row in view.list.items].index("Alien (1979)")
        await person.burst(*["down"] * alien, "enter")

        led_to = []
        for _ in view.detail._links:
            await person.burst("enter")
            led_to.append(view.page.title.removeprefix("Films: "))
            await person.burst("escape", "right")
        wanted = {"with Sigourney Weaver", "from United States", "Fox", "scary"}
        assert wanted <= set(led_to)

        await person.press("escape")
        assert (view.page.title, view.list.cursor) == ("Films: by Ridley Scott", alien)
        await person.press("escape")
        assert view.page.title == "Alien (1979)"
        await person.pilot.click("#detail", offset=(20, 1))
        assert view.page.title == "Films: by Ridley Scott"


async def test_a_close_viewer_is_known_by_shared_loves_and_suggests_within_the_rules(launch):
    async with launch() as person:
        await person.say(*TASTE, "/never horror")
        assert re.search(r"also loves (Alien|Blade Runner|Brazil).*% alike", person.sees)
        await person.press("tab", "tab", "enter")
        films = [row.subject for row in person.app.focused.items]
        assert "They would have you watch" in person.sees and films
        assert not any("horror" in film.genres or film.title == "Brazil" for film in films)


async def test_the_watchlist_opens_on_unseen_films_and_does_not_repeat_its_name(launch):
    async with launch() as person:
        await person.say("alien 5", "/save Alien, Jaws", "/watchlist")
        rows = [str(row.line) for row in person.app.main.page_view.list.items]
        assert [row.split()[0] for row in rows] == ["Jaws", "Alien"]
        assert not any("watchlist" in row for row in rows)


async def test_the_header_and_the_taste_page_count_the_same_ratings(launch):
    with Profile().changing("an import") as change:
        change.put(Entry("Alien", 1979, stars=5))
        change.put(Entry("Our Wedding Video", 2011, stars=4))
    async with launch() as person:
        assert "2 ratings" in person.sees
        await person.press("f2")
        assert "2 ratings" in person.sees and "no sure match for 1" in person.sees


async def test_a_page_names_all_of_its_keys_at_80_columns(launch):
    async with launch((80, 24)) as person:
        await person.say(*TASTE, "/ratings")
        assert "read on" not in person.sees
        await person.press("down")
        footer = "\n".join(person.sees.splitlines()[-2:])
        assert all(key in footer for key in ("1-5 rate", "t trailer", "o sort", "/ filter", "esc"))


@pytest.mark.parametrize(("key", "site"), [("t", "youtube.com"), ("v", "justwatch.com")])
async def test_keys_print_an_address_where_there_is_no_browser(launch, monkeypatch, key, site):
    monkeypatch.setattr("recsys_tui.chat.commands.links._in_browser", lambda _: False)
    monkeypatch.setattr("recsys_tui.ui.film_keys.HOLD_SECONDS", 0.01)
    async with launch((80, 24)) as person:
        await person.press("tab", key)
        await person.pilot.pause(0.1)
        assert site in person.sees
