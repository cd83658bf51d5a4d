import pytest

from recsys_tui import Chat
from recsys_tui.profile import Profile

ALIEN, HEAT, UP = "Alien (1979)", "Heat (1995)", "Up (2009)"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("alien 5", {ALIEN: 5}),
        ("rate the matrix 4.5", {"The Matrix (1999)": 4.5}),
        ("Heat 9/10", {HEAT: 4.5}),
        ("heat 70%", {HEAT: 3.5}),
        ("heat 8", {HEAT: 4}),
        ("heat 3,5", {HEAT: 3.5}),
        ("heat ★★★½", {HEAT: 3.5}),
        ("heat half a star", {HEAT: 0.5}),
        ("I'd give Up four stars", {UP: 4}),
        ("up three and a half", {UP: 3.5}),
        ("loved Alien and Heat, hated Up", {ALIEN: 5, HEAT: 5, UP: 1}),
        ("lvoed alien hated up", {ALIEN: 5, UP: 1}),
        ("alien 5 heat 4", {ALIEN: 5, HEAT: 4}),
        ("didn't like Avatar", {"Avatar (2009)": 2}),
        ("amelie was ok", {"Amélie (2001)": 3}),
        ("heat wasn't bad", {HEAT: 3}),
        ("saw heat last night and loved it", {HEAT: 5}),
        ("2001 5", {"2001: A Space Odyssey (1968)": 5}),
        ("300 3", {"300 (2007)": 3}),
        ("1917 4.5", {"1917 (2019)": 4.5}),
        ("se7en 4", {"Se7en (1995)": 4}),
        ("liked Love Actually", {"Love Actually (2003)": 4}),
        ("loved Dumb and Dumber", {"Dumb and Dumber (1994)": 5}),
        ("The Good, the Bad and the Ugly 5", {"The Good, the Bad and the Ugly (1966)": 5}),
        ("shawshank 5", {"The Shawshank Redemption (1994)": 5}),
        ("godfather 2 4.5", {"The Godfather Part II (1974)": 4.5}),
        ("empire strikes back 5", {"The Empire Strikes Back (1980)": 5}),
        ("intersteller 4", {"Interstellar (2014)": 4}),
        ("dune 1984 2", {"Dune (1984)": 2}),
        ("dune by lynch 2", {"Dune (1984)": 2}),
        ("parasite 5", {"Parasite (2019)": 5}),
        ("the batman 4", {"The Batman (2022)": 4}),
        ("[REC] 3.5", {"[REC] (2007)": 3.5}),
        ("put me down for four stars on Heat", {HEAT: 4}),
        ("loved rocky 1 and 2", {"Rocky (1976)": 5, "Rocky II (1979)": 5}),
        ("/rate heat 4", {HEAT: 4}),
    ],
)
def test_a_rating_is_stored_and_named(chat, stars, message, expected):
    reply = chat(message)
    assert stars() == expected
    assert all(f"{film} ★{value:g}" in reply for film, value in expected.items())


@pytest.mark.parametrize(
    "message",
    [
        "is Heat any good?",
        "haven't seen Up",
        "heat 4?",
        "I heard Heat is great",
        "my friend loved Alien",
        "heat looks amazing",
        "would I give alien 5",
        "if I loved Alien",
        "love actually",
        "like Heat",
        "blade runner 2049",
        "toy story 3",
        "Memento is far from perfect",
        "I almost loved Memento",
        "Memento was almost good",
        "Memento is no masterpiece",
        "inglorious bastards 4",
        "alien 11",
        "alien 0",
        "alien -1",
        "alien 3-4",
        "Alien Xmas Party 4",
        "Love, Death and Robots 5",
        "hamnot 4",
        "gladiator 7 4",
    ],
)
def test_a_question_a_remark_or_a_doubt_stores_nothing(chat, stored, message):
    assert chat(message) or chat.reply.page
    assert stored() == {}


def test_a_converted_rating_says_so(chat):
    assert "★3.5 · 7 out of 10" in chat("heat 7")


def test_two_readings_are_offered_and_a_number_chooses(chat, stars):
    assert "1 rate Toy Story (1995) ★3" in chat("toy story 3")
    assert "Which did you mean?" in chat("7")
    assert stars() == {}
    chat("1")
    assert stars() == {"Toy Story (1995)": 3}


def test_questions_are_asked_in_turn_and_a_year_answers(chat, stars):
    chat("loved solaris, alien and true grit")
    assert stars() == {ALIEN: 5}
    assert "true grit" in chat("1972")
    chat("no")
    assert stars() == {ALIEN: 5, "Solaris (1972)": 5}


def test_a_series_asks_which_film_and_a_film_alone_asks_how_many_stars(chat, stars):
    assert "Half-Blood Prince" in chat("loved harry potter")
    chat("2004", "rate alien", "4")
    assert stars() == {"Harry Potter and the Prisoner of Azkaban (2004)": 5, ALIEN: 4}


def test_a_new_message_drops_a_waiting_question(chat, stars):
    chat("solaris 4", "alien 5", "1")
    assert stars() == {ALIEN: 5}


def test_the_other_namesake_takes_the_rating_and_the_first_is_as_it_was(chat, stars):
    chat("parasite 2019 3")
    assert "Parasite (1982)" in chat("parasite 5")
    chat("other")
    assert stars() == {"Parasite (2019)": 3, "Parasite (1982)": 5}


def test_a_film_that_the_library_lacks_can_be_kept_changed_and_forgotten(chat, stars):
    assert "No film called “Zorblax Returns 2026”" in chat("Zorblax Returns 2026 4")
    chat("yes")
    assert stars() == {"Zorblax Returns (2026)": 4}
    chat("zorblax returns 2")
    assert stars() == {"Zorblax Returns (2026)": 2}
    chat("forget zorblax returns")
    assert stars() == {}


def test_one_undo_reverts_a_whole_message(chat, stars):
    chat("alien 3.5", "loved alien and heat")
    assert ALIEN in chat("undo")
    assert stars() == {ALIEN: 3.5}


def test_it_means_the_film_under_discussion_but_a_second_rating_asks(chat, stars):
    chat("would I like Heat", "loved it")
    assert "It (2017)" in chat("it 4.5")
    assert stars() == {HEAT: 5}
    chat("actually 4")
    assert stars() == {HEAT: 4}


def test_marks(chat, stored):
    chat("seen Jaws, add Heat and Up to my watchlist", "not interested in Saw", "alien 4")
    chat("forget my rating of Alien", "take Up off my watchlist")
    marks = {film: (e.stars, e.seen, e.watchlist, e.declined) for film, e in stored().items()}
    assert marks == {
        "Jaws (1975)": (None, True, False, False),
        HEAT: (None, False, True, False),
        "Saw (2004)": (None, False, False, True),
        ALIEN: (None, True, False, False),
    }
    assert "off your watchlist" in chat("heat 4")


def test_a_film_that_names_a_series_is_still_that_film(chat, stored):
    chat("skip Saw", "I like Rocky", "seen Jaws", "forget Jaws")
    assert list(stored()) == ["Saw (2004)", "Rocky (1976)"]


def test_numbers_refer_to_the_picks_that_were_showing(fan, stored):
    first, second = fan.picks[:2]
    fan("rate 1 4, seen the second one")
    assert (stored()[str(first)].stars, stored()[str(second)].seen) == (4, True)
    assert not {first, second} & set(fan.picks)


def test_a_number_is_no_pick_while_none_are_showing(library):
    chat = Chat(library)
    assert "no numbered picks are showing" in chat.say("rate 2 4").text
    assert chat.ratings() == []


def test_a_failed_save_is_shown_as_failed(chat, home):
    (home / "profiles").write_text("in the way")
    assert "★" not in chat("alien 5")
    assert chat.reply.failed


def test_a_correction_is_about_the_last_film_even_if_an_earlier_one_has_a_namesake(chat, stars):
    chat("loved titanic and alien", "actually 3")
    assert stars() == {"Titanic (1997)": 5, ALIEN: 3}


def test_the_offer_of_a_namesake_lapses_and_never_undoes_a_later_change(chat, stars):
    assert "no other film" in chat("titanic 5", "a comedy", "other")
    chat("parasite 5")
    with (elsewhere := Profile()).changing("another copy's rating") as change:
        key, entry = max(elsewhere.entries.items())
        change.put(entry._replace(stars=2), key)
    assert "changed since" in chat("other")
    assert stars() == {"Titanic (1997)": 5, "Parasite (2019)": 2}


def test_an_unanswered_question_says_what_was_not_stored(chat):
    assert "Nothing was stored for “solaris”" in chat("solaris 5", "heat 4")


@pytest.mark.parametrize(
    "message",
    [
        "something shorter with zombeez",
        "follow newer",
        "/follow no horror",
        "/import " + "a" * 300,
        "/import file:///a%00b",
    ],
)
def test_odd_messages_get_an_answer_and_change_nothing(chat, message):
    assert chat(message) or chat.reply.page
    assert not (chat.profile.entries or chat.profile.settings)


def test_i_meant_moves_a_rating_to_the_film_that_was_meant(chat, stars):
    chat("jaws 4.5", "I meant Jaws 2", "no wait, 3")
    assert stars() == {"Jaws 2 (1978)": 3}


def test_a_remark_after_a_rating_is_no_request(chat, stars):
    chat("casablanca 4, it's a bit slow")
    assert (stars(), chat.state.query.terms) == ({"Casablanca (1942)": 4}, ())


def test_another_profiles_opinion_is_not_stored_as_mine(chat, stars):
    chat("/profile sam", "switch to sam", "/profile default")
    assert "/profile sam" in chat("casino 4 for sam")
    chat("I Am Sam 3")
    assert stars() == {"I Am Sam (2001)": 3}
