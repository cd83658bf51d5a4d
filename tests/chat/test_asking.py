from statistics import median

import pytest

from recsys_tui.catalog import Kind
from recsys_tui.nlu.intent import Intent, Mention, Stars


@pytest.mark.parametrize(
    ("message", "fits"),
    [
        ("a 90s comedy under 100 minutes", lambda f: f.year // 10 == 199 and f.runtime <= 100),
        ("korean thrillers", lambda f: f.language == "Korean" and "thriller" in f.genres),
        ("dark sci-fi, no horror", lambda f: "dark" in f.moods and "horror" not in f.genres),
        ("nothing scary or gory", lambda f: not {"scary", "gory"} & set(f.moods)),
        ("a western or a musical", lambda f: {"western", "musical"} & set(f.genres)),
        ("by Kubrick", lambda f: "Stanley Kubrick" in f.directors),
        ("kubrick's films", lambda f: "Stanley Kubrick" in f.directors),
        ("with tilda swinton", lambda f: "Tilda Swinton" in f.cast),
        ("crime, not by scorsese", lambda f: "Martin Scorsese" not in f.directors),
        ("something foreign", lambda f: f.language not in (None, "English")),
        ("before 1960, over two and a half hours", lambda f: f.year < 1960 and f.runtime >= 150),
        ("between 2005 and 2008", lambda f: 2005 <= f.year <= 2008),
        ("for kids", lambda f: f.table.kids[f.row]),
        ("hidden gems", lambda f: f.fame <= 0.03),
        ("something like Heat but newer", lambda f: f.year > 1995),
        ("stand-up", lambda f: f.kind is Kind.STAND_UP),
        ("james bond films", lambda f: f.series == "James Bond"),
        ("a comedy that isn't too long", lambda f: f.runtime < 135),
        ("not too old", lambda f: f.year >= 1980),
        ("my son hates horror", lambda f: "horror" not in f.genres),
        ("by Bergman", lambda f: f.directors == ["Ingmar Bergman"]),
        ("Tarkovsky or Ozu", lambda f: f.directors[0].split()[-1] in ("Tarkovsky", "Ozu")),
        ("no sequels", lambda f: not f.follows),
    ],
)
def test_every_pick_passes_the_filters(fan, message, fits):
    assert "did not understand" not in fan(message)
    assert len(fan.picks) >= 3
    assert [film for film in fan.picks if not fits(film)] == []


def test_follow_ups_refine_and_a_new_subject_starts_afresh(fan):
    fan("thrillers")
    usual = median(film.runtime for film in fan.picks if film.runtime)
    fan("shorter", "from the 80s")
    assert all("thriller" in f.genres and f.runtime < usual and f.year < 1990 for f in fan.picks)
    assert "thriller" in fan("remove the 80s")
    assert "1980s" not in fan("from the 70s")
    assert "thriller" not in fan("a comedy").splitlines()[0]
    assert fan("start over").endswith("\nPicks")


def test_children_stay_in_the_audience_through_a_new_request(fan):
    assert fan("for kids", "a comedy") == "Picks · for kids · comedy"


def test_more_pages_on_without_repeats(fan):
    first = fan.picks
    fan("more")
    assert len(fan.picks) == 10
    assert not set(first) & set(fan.picks)


def test_the_other_namesake_repeats_a_request(fan, film):
    fan("like psycho", "other")
    assert fan.state.query.like == [film("Psycho", 1998)]


def test_an_unknown_word_is_named(fan):
    assert "“glorptastic”" in fan("a glorptastic comedy")
    assert all("comedy" in film.genres for film in fan.picks)


def test_an_empty_result_names_the_filter_that_emptied_it(fan):
    assert "“by Stanley Kubrick”" in fan("by Kubrick", "from the 2020s")


def test_the_watchlist_and_rewatches(fan, film):
    fan("add Heat and Casino to my watchlist", "from my watchlist")
    assert set(fan.picks) == {film("Heat", 1995), film("Casino")}
    fan("something to rewatch")
    assert film("Alien") in fan.picks


def test_a_supplied_list_is_ranked_whole(fan):
    fan("rank Notting Hill, Gattaca and Alien")
    assert {film.title for film in fan.picks} == {"Notting Hill", "Gattaca", "Alien"}
    assert fan.picks[-1].title == "Notting Hill"


def test_comparing_names_a_winner(fan):
    assert fan("Notting Hill or Gattaca").startswith("Go with Gattaca (1997)")


def test_a_surprise_is_unseen_and_not_already_showing(fan, stored):
    fan("surprise me")
    assert fan.state.topic.film not in fan.picks
    assert str(fan.state.topic.film) not in stored()


def test_picks_for_two_are_unseen_by_both(fan):
    favourite = fan.picks[0]
    assert "No profile is called “sam”" in fan("pick for me and sam")
    fan("/profile Sam", f"loved Up, Amelie and {favourite}", "/profile default")
    fan("pick a comedy for me and sam")
    assert favourite not in fan.picks
    assert all("comedy" in film.genres for film in fan.picks)
    assert all("you ★" in pick.reason and "sam ★" in pick.reason for pick in fan.reply.picks)


def test_a_guest_whose_profile_cannot_be_read_leaves(fan, home):
    fan("/profile sam", "/profile default", "pick for me and sam")
    (home / "profiles" / "sam.json").write_text('{"format": {"1": {"version": 99}}}')
    assert "newer recsys-tui" in fan("why 1")
    assert "newer recsys-tui" in fan("pick for me and sam")
    assert len(fan.picks) == 10


def test_a_film_to_resemble_can_be_removed_by_name(fan):
    assert fan("like gattaca", "under 2 hours", "remove like gattaca") == "Picks · up to 120 min"


def test_why_and_why_not(fan):
    why = fan("why 2")
    assert str(fan.picks[1]) in why
    assert all(word in why for word in ("Neighbours", "Features", "alike", "Pushed up by"))
    assert "fails the filter “comedy”" in fan("a comedy", "why not Titanic")


@pytest.mark.parametrize("method", ["popularity", "content", "total", "average pearson", "items"])
def test_each_method_is_saved_and_changes_the_picks(fan, method):
    blended = fan.picks
    fan(f"/method {method}")
    assert fan.profile.settings["method"] == method.split()[0]
    assert fan.picks != blended
    assert "Score" in fan("why 1")


def test_search_browse_and_follow(fan, film):
    assert film("Heat", 1995) in fan.listed("search heist")[:30]
    years = [each.year for each in fan.listed("newest horror")]
    assert years == sorted(years, reverse=True)

    fan("spirited away 5", "follow Miyazaki")
    unseen = list(fan.listed("/following"))
    assert film("Princess Mononoke") in unseen
    assert film("Spirited Away") not in unseen
    assert "nobody" in fan("unfollow miyazaki", "/following")


def test_ratings_sort_and_filter(fan):
    assert fan.listed("my ratings", order=2)[0].title == "Pretty Woman"
    assert [each.title for each in fan.listed("my ratings", filter="gilliam")] == ["Brazil"]
    assert [each.title for each in fan.listed("my ratings", filter="blade r")] == ["Blade Runner"]


def test_a_viewer_page_plots_and_lists_their_favourites(fan, stored):
    closest = fan.listed("who is like me")[0]
    favourites = fan.listed(f"viewer {closest.viewer}")
    assert "You agree on" in map(str, fan.reply.page.lines)
    assert favourites
    assert not {str(film) for film in favourites} & set(stored())


def test_a_film_card_credits_its_notes(fan):
    fan("tell me about Parasite")
    card = fan.reply.text
    assert all(text in card for text in ("Bong Joon-ho", "model-labelled", "No community ratings"))


def test_cards_never_repeat_and_back_takes_an_answer_back(chat, stars):
    chat("/cards")
    first = chat.state.rating_card
    rating = Intent("rate", (Mention.of(first),), Stars(4))
    chat.act(Intent("answer-card"), rating, Intent("next-card"))
    second = chat.state.rating_card
    chat.act(Intent("answer-card"), Intent("next-card"))
    assert len({first, second, chat.state.rating_card}) == 3
    assert stars() == {str(first): 4}
    chat.act(Intent("previous-card"), Intent("previous-card"))
    assert (chat.state.rating_card, stars()) == (first, {})


@pytest.mark.parametrize(
    ("message", "expected"),
    [("/rate", "Use /rate FILM STARS"), ("/mthod", "Did you mean /method"), ("/zz", "no command")],
)
def test_a_mistyped_command_shows_its_use(chat, message, expected):
    assert expected in chat(message)


def test_time_for_a_feature_is_not_filled_with_shorts(chat):
    chat("the wrong trousers 5, toy story 5, chicken run 5")
    chat("I've got an hour and a half")
    assert chat.picks and all(film.kind.label != "short" for film in chat.picks)
    chat("under 40 minutes")
    assert any(film.kind.label == "short" for film in chat.picks)


def test_where_it_streams_is_not_known_even_with_no_film_named(chat):
    chat("is it on Netflix?")
    assert "cannot know" in chat.reply.text and "Press v" in chat.reply.text
