"""Viewings, notes, lists, lasting rules and ratings for two."""

import datetime

import pytest

from recsys_tui import Chat
from recsys_tui.chat.commands.diary import how_was_it
from recsys_tui.profile import Profile

TUESDAY = datetime.date(2024, 6, 11)


@pytest.fixture
def talk(library):
    return Chat(library, today=TUESDAY)


def only(talk):
    (entry,) = talk.ratings()
    return entry


@pytest.mark.parametrize(
    ("message", "day", "stars"),
    [
        ("saw Heat last Friday, 4.5", "2024-06-07", 4.5),
        ("saw Whiplash on 3 March 2024", "2024-03-03", None),
        ("watched Fargo on December 25th", "2023-12-25", None),
        ("watched Fargo on 2021-02-28", "2021-02-28", None),
        ("we saw Fargo last night and loved it", "2024-06-10", 5),
        ("saw Fargo 3 days ago", "2024-06-08", None),
        ("just watched Fargo", "2024-06-11", None),
    ],
)
def test_a_viewing_keeps_its_day(talk, message, day, stars):
    talk.say(message)
    assert (only(talk)["viewings"], only(talk)["stars"]) == ([day], stars)


def test_a_rating_or_a_vague_memory_is_no_viewing(talk):
    talk.say("fargo 4")
    talk.say("saw Fargo years ago")
    assert only(talk)["viewings"] == []


def test_a_day_that_has_not_come_is_refused(talk):
    assert talk.say("saw Fargo on 3 March 2031").failed
    assert talk.ratings() == []


def test_a_rewatch_keeps_the_first_viewing_and_the_diary_has_both(talk):
    talk.say("saw Interstellar on 2 May 2024, 5 stars")
    talk.say("rewatched Interstellar yesterday")
    assert only(talk)["viewings"] == ["2024-05-02", "2024-06-10"]
    last_month = talk.say("what did I watch last month").text
    assert "2024-05-02" in last_month and "2024-06-10" not in last_month
    assert "1 film · 2 viewings" in talk.say("how many films this year").text
    assert "Genres" in talk.say("my year in review").text


def test_a_top_ten_is_of_the_films_from_that_year(talk):
    talk.say("parasite 5, knives out 4, fargo 5")
    rows = talk.say("my top ten of 2019").page.rows
    assert [row.subject.title for row in rows] == ["Parasite", "Knives Out"]


def test_a_rewatch_favours_the_favourite_not_seen_for_longest(talk):
    talk.say("saw Fargo on 1 May 2016, 5 stars")
    talk.say("saw The Matrix yesterday, 5 stars")
    assert talk.say("something to rewatch").picks[0].film.title == "Fargo"


def test_a_note_is_kept_as_typed_and_can_be_removed(talk):
    talk.say("note on Kill Bill: Vol. 1: loved Heat 5, [b]really[/b]")
    assert only(talk)["note"] == "loved Heat 5, [b]really[/b]"
    talk.say("/note Kill Bill: Vol. 1:")
    assert talk.ratings() == []


def test_a_list_is_filled_picked_from_renamed_and_emptied(talk):
    talk.say("add Alien and The Shining to my Halloween list")
    talk.say("put The Exorcist on my halloween list")
    assert [entry["lists"] for entry in talk.ratings()] == [["Halloween"]] * 3
    assert not any(entry["watchlist"] for entry in talk.ratings())
    talk.say("take The Exorcist off my Halloween list")
    picks = talk.say("something from my Halloween list").picks
    assert {pick.film.title for pick in picks} == {"Alien", "The Shining"}
    talk.say("rename my Halloween list to October")
    assert len(talk.say("show my October list").page.rows) == 2
    assert "no Halloween list" in talk.say("pick from my Halloween list").text
    talk.say("delete my October list")
    assert talk.ratings() == []


def test_a_ban_outlasts_a_restart_and_gives_way_only_to_a_request_for_it(open_chat):
    open_chat()("I never want to see horror")
    chat = open_chat()
    assert "never horror" in chat("something like Alien")
    assert not any("horror" in film.genres for film in chat.picks)
    assert "set aside" in chat("a horror film")
    assert all("horror" in film.genres for film in chat.picks)
    chat("something like The Shining")
    assert not any("horror" in film.genres for film in chat.picks)


def test_a_rule_is_removed_from_its_page(chat):
    chat("nothing over 150 minutes")
    assert all(film.runtime <= 150 for film in chat.picks)
    chat("my rules")
    chat.act(chat.reply.page.rows[0].intent)
    assert chat.profile.rules == ()


def test_a_limit_that_follows_a_request_only_narrows_it(chat):
    chat("a comedy", "nothing over 100 minutes")
    assert chat.profile.rules == ()
    assert all(film.runtime <= 100 and "comedy" in film.genres for film in chat.picks)


def test_a_liking_lifts_as_a_named_part_of_the_score(fan):
    def by_hitchcock():
        return [film for film in fan.picks if "Alfred Hitchcock" in film.directors]

    before = by_hitchcock()
    fan("I love Hitchcock", "start over")
    assert len(before) < len(by_hitchcock()) < len(fan.picks)
    assert "you like Alfred Hitchcock" in fan(f"why {by_hitchcock()[0]}")


def test_an_age_limit_does_not_give_way(chat):
    chat("this profile is for a 7-year-old")
    for request in (
        "start over",
        "a horror film",
        "like Pulp Fiction",
        "the one where a shark eats swimmers",
    ):
        chat(request)
        assert all(film.age <= 7 for film in chat.picks)


def test_one_message_rates_for_two_and_one_undo_takes_both_back(chat):
    def stars(name):
        profile = Profile(name)
        profile.refresh()
        return [entry.stars for entry in profile.entries.values()]

    chat("/profile sam", "never horror", "/profile default", "pick for me and sam")
    assert not any("horror" in film.genres for film in chat.picks)
    assert "sam would give it" in chat("why 1")
    chat("we both saw 1, I give it 4 and Sam 3")
    assert (stars("default"), stars("sam")) == ([4], [3])
    chat("undo")
    assert (stars("default"), stars("sam")) == ([], [])
    chat("redo")
    assert (stars("default"), stars("sam")) == ([4], [3])


def test_the_next_launch_asks_how_it_was_once(open_chat):
    open_chat()("tell me about Fargo", "I'll watch that")
    chat = open_chat()
    assert "How was Fargo" in chat.conversation.greet(how_was_it(chat.conversation.person)).text
    assert not how_was_it(open_chat().conversation.person).questions
    chat("4")
    (entry,) = chat.profile.entries.values()
    assert (entry.stars, entry.viewings) == (4, (datetime.date.today().isoformat(),))


def test_an_age_limit_holds_for_every_list_of_films(chat):
    chat("/age 6")
    for message in ("search zombie", "/card Saw", "/order Harry Potter and the Goblet of Fire"):
        assert all(0 < film.age <= 6 for film in chat.listed(message))
    assert "this profile is for age 6" in chat("would I like Saw")


def test_naming_a_group_replaces_the_last(chat):
    chat("/profile sam", "/profile mo", "/profile default", "pick for me, sam and mo")
    chat("/together sam")
    assert chat.state.query.guests == ["sam"]


def test_a_list_that_is_all_seen_offers_a_rewatch(chat):
    chat("alien 5", "add Alien to my Rainy list")
    assert "“to rewatch”" in chat("something from my Rainy list")
    chat("something from my Rainy list to rewatch")
    assert [film.title for film in chat.picks] == ["Alien"]
    assert "watchlist is empty" in chat("something from my watchlist")


@pytest.mark.parametrize(
    "request_", ["a rewatch", "a comedy", "like Heat", "hidden gems", "a heist that goes wrong"]
)
def test_a_pick_is_explained_by_the_score_that_it_was_picked_by(fan, request_):
    fan(request_)
    recommender, query = fan.conversation.person.recommender, fan.state.query
    pick = recommender.picks(query)[0]
    assert recommender.explain(pick.film, query).pick.parts == pick.parts
