"""What one request keeps of the last, and what can be asked of its list."""

import pytest

from recsys_tui.recommender.query import label


def terms(chat):
    return [label(term) for term in chat.state.query.terms]


def ratings(chat):
    return {(each.title, each.year): each.stars for each in chat.profile.entries.values()}


def test_a_new_subject_keeps_the_limits_and_names_what_it_left(fan):
    said = fan("a western under 100 minutes, no gore", "a heist film")
    assert all(film.runtime <= 100 and "gore" not in film.warnings for film in fan.picks)
    assert "western" not in terms(fan) and "No longer “western”" in said


def test_what_was_left_can_be_kept(fan):
    fan("a western", "a comedy", "keep that")
    assert all({"western", "comedy"} <= {*film.genres} for film in fan.picks)
    assert "still on" in fan("start over", "a comedy", "keep that")


def test_an_exclusion_gives_way_to_a_request_that_it_would_spoil(fan):
    fan("a thriller, no horror", "like The Shining")
    assert any("horror" in film.genres for film in fan.picks)


def test_going_back_shows_the_last_list(fan):
    fan("a musical")
    before = fan.picks
    fan("a war film", "go back")
    assert fan.picks == before


def test_what_is_said_of_oneself_is_not_searched_for(fan):
    fan("a short comedy")
    plain = fan.picks
    said = fan("start over", "a short comedy, I have class at eight")
    assert fan.picks == plain and "class at eight" in said.splitlines()[-1]


@pytest.mark.parametrize(
    ("correction", "year"), [("no, the new one", 2002), ("I meant the Soderbergh one", 2002)]
)
def test_a_namesake_is_singled_out_in_words(chat, correction, year):
    chat("solaris 4", correction)
    assert ratings(chat) == {("Solaris", year): 4}


def test_those_are_all_the_films_just_rated(chat):
    chat("loved Fargo and Amelie", "more like those")
    assert {film.title for film in chat.state.query.like} == {"Fargo", "Amélie"}


def test_the_whole_list_can_be_marked_seen(fan):
    fan("a war film")
    shown = fan.picks
    fan("seen all of those")
    assert len(fan.profile.entries) == 4 + len(shown) and not {*shown} & {*fan.picks}


def test_the_list_is_asked_which_of_it_fits(fan):
    fan("a war film")
    shown = fan.picks
    said = fan("did any of these win an Oscar?")
    assert fan.picks == shown
    for film in shown:
        assert (film.title in said) == any("Oscar" in award for award in film.awards)


def test_asked_to_choose_it_names_the_first_pick(fan):
    fan("a war film")
    assert fan.picks[0].title in fan("which would you pick?")


def test_a_run_of_instalments_is_rated(chat):
    chat("loved toy story 1 2 and 3")
    assert ratings(chat) == {
        ("Toy Story", 1995): 5,
        ("Toy Story 2", 1999): 5,
        ("Toy Story 3", 2010): 5,
    }


def test_stars_answer_a_question_about_them(chat):
    assert "How many stars" in chat("Memento was weird")
    assert "Nothing was stored" not in chat("4 stars")
    assert ratings(chat) == {("Memento", 2000): 4}


@pytest.mark.parametrize("answer", ["4.5", "I should think four and a half stars"])
def test_an_answer_is_for_the_film_that_was_asked_about(chat, answer):
    chat("Memento was weird. I hated Tootsie", answer)
    assert ratings(chat) == {("Memento", 2000): 4.5, ("Tootsie", 1982): 1}


def test_stars_after_a_comparison_are_not_for_the_film_compared(chat):
    chat("fargo 5", "Casino was great but not as good as Fargo. 4 stars")
    assert ratings(chat) == {("Fargo", 1996): 5, ("Casino", 1995): 4}


@pytest.mark.parametrize(
    ("messages", "stored"),
    [
        (["loved Aliens", "the first one was a 4", "1"], {("Aliens", 1986): 5, ("Alien", 1979): 4}),
        (
            ["The Godfather 5. Part III is a 2"],
            {("The Godfather", 1972): 5, ("The Godfather Part III", 1990): 2},
        ),
    ],
)
def test_an_instalment_is_found_from_another(chat, messages, stored):
    chat(*messages)
    assert ratings(chat) == stored


def test_numbers_after_a_title_are_still_picks(fan):
    fan("a musical")
    meant = {film.title for film in fan.picks[7:9]}
    fan("Fargo is a masterpiece. not interested in 8 or 9")
    assert {each.title for each in fan.profile.entries.values() if each.declined} == meant


def test_part_of_a_title_means_the_pick_and_not_an_obscure_namesake(chat):
    chat("a marvel film in space")
    assert "Guardians of the Galaxy" in [film.title for film in chat.picks]
    chat("i didnt like guardians")
    assert ("Guardians", 2017) not in ratings(chat)


def test_a_short_title_is_found_in_a_lower_case_list(chat):
    chat("spirited away and mononoke are 10/10", "1")
    assert ratings(chat) == {("Spirited Away", 2001): 5, ("Princess Mononoke", 1997): 5}


@pytest.mark.parametrize(
    ("message", "taken_as"),
    [
        ("something that wont make me cry", ["not tearjerker"]),
        ("a comedy from France", ["comedy", "from France"]),
        ("animation from disney", ["animation", "Disney"]),
        ("avoid politics and celebrity stuff", ["not politics", "not “celebrity”"]),
        ("sci-fi but no aliens or superheroes", ["sci-fi", "not aliens", "not superhero"]),
        ("I love movies like Speed", ["like Speed"]),
        ("a musical that is not to be missed", ["musical", "acclaimed"]),
    ],
)
def test_a_request_is_not_reversed_or_taken_for_a_title(chat, message, taken_as):
    chat(message)
    assert terms(chat) == taken_as


def test_clearing_seen_picks_keeps_the_request(fan):
    fan("a war film", "seen the first two. anything more obscure?")
    assert terms(fan) == ["war", "less famous"]


@pytest.mark.parametrize(
    ("messages", "taken_as"),
    [
        (["a comedy", "anything with Bill Murray?"], ["comedy", "with Bill Murray"]),
        (["a documentary", "like Free Solo"], ["documentary", "like Free Solo"]),
        (["a western", "no, more like fantasy"], ["fantasy"]),
        (["a film for my nephew, he's 8"], ["for age 8"]),
        (["a thriller, 90 minutes or so"], ["thriller", "75–105 min"]),
        (["Kurosawa's best films"], ["by Akira Kurosawa"]),
    ],
)
def test_a_follow_up_keeps_what_still_applies(fan, messages, taken_as):
    fan(*messages)
    assert terms(fan) == taken_as


def test_titles_answer_which_film(chat):
    assert "Which film" in chat("jaws 4", "I have seen both of them")
    chat("Fargo and Vertigo")
    assert ratings(chat) == {("Jaws", 1975): 4, ("Fargo", 1996): None, ("Vertigo", 1958): None}


def test_a_correction_of_a_question_leaves_the_other_ratings_alone(chat):
    chat("loved Fargo, solaris 2", "no I meant Stalker")
    assert ratings(chat) == {("Fargo", 1996): 5, ("Stalker", 1979): 2}


def test_a_word_of_a_plot_is_not_said_to_be_unknown(chat):
    assert "Nothing in this library" not in chat("a spaghetti western")
    assert "Nothing in this library" in chat("a western about zxqwvy")


def test_what_a_child_loves_steers_the_picks_and_lifts_no_limit(chat):
    chat("for my 6 year old, nothing scary", "She loves Moana but Coraline gave her nightmares")
    assert terms(chat) == ["for age 6", "not scary", "like Moana"] and not ratings(chat)


def test_a_number_that_is_too_harsh_is_no_pick(chat):
    chat("fargo 2", "2 is harsh, make it a 3")
    assert ratings(chat) == {("Fargo", 1996): 3}


def test_a_list_out_of_ten_stays_out_of_ten(chat):
    chat("fargo 10/10, vertigo 9/10, tootsie maybe a 5")
    assert ratings(chat)["Tootsie", 1982] == 2.5


def test_a_surprise_keeps_to_what_was_ruled_out(fan):
    assert "Tom Hanks" not in fan("with Tom Hanks", "I've had enough Hanks, surprise me")


def test_two_films_are_compared_by_what_was_asked(chat):
    assert chat("is Heat shorter than Fargo?").startswith("Fargo (1996) is shorter")


def test_insisting_lifts_an_exclusion(chat):
    chat("a thriller, no sci-fi", "no no, I DO want sci-fi, just no superheroes")
    assert "sci-fi" in terms(chat) and "not superhero" in terms(chat)


def test_nothing_with_a_film_leaves_out_its_series(chat):
    chat("space movies, nothing with Star Wars")
    assert chat.picks and not any("Star Wars" in film.title for film in chat.picks)
    assert not chat.state.questions


def test_films_noted_as_following_each_other_do_not_hang_the_chat(chat, library, monkeypatch):
    alien, aliens = (library.candidates(*each)[0] for each in (("Alien", 1979), ("Aliens", 1986)))
    follows = library.follows.copy()
    follows[alien.row] = aliens.row
    monkeypatch.setattr(library, "follows", follows)
    chat("loved Aliens", "the first one was a 4", "1")
    assert ratings(chat) == {("Aliens", 1986): 5, ("Alien", 1979): 4}


def test_no_sequels_leaves_out_later_films_that_continue_no_story(chat):
    chat("adventure films about dinosaurs, no sequels")
    assert [film.title for film in chat.picks if "Jurassic" in film.title] == ["Jurassic Park"]


def test_all_the_picks_but_one_are_marked_as_seen(chat):
    chat("a western")
    picks = chat.picks
    chat(f"I've seen all of those except {picks[3]}")
    assert ratings(chat) == {(film.title, film.year): None for film in picks if film != picks[3]}


def test_denying_a_question_undoes_nothing_earlier(chat):
    chat("Heat 4", "I want to see Fargo")
    assert chat.state.questions
    chat("no, I didn't mean that, undo it")
    assert ratings(chat) == {("Heat", 1995): 4} and not chat.state.questions


def test_a_rating_moves_to_the_part_that_was_meant(chat):
    chat("Dune 2021 5", "sorry, I meant part two")
    assert ratings(chat) == {("Dune: Part Two", 2024): 5}


def test_a_step_to_a_number_is_that_rating(chat):
    chat("Heat 4", "knock Heat down to 2.5")
    assert ratings(chat) == {("Heat", 1995): 2.5}


def test_lifting_a_limit_that_is_not_on_lifts_no_other(chat):
    assert "not on" in chat("a western", "never mind the length")
    assert terms(chat) == ["western"]


def test_skipping_that_one_stores_nothing(chat):
    chat("tell me about Fargo", "let's skip that one")
    assert not ratings(chat)


def test_yes_with_a_number_is_that_choice(chat):
    chat("I want to see Fargo", "yep 1")
    assert [(each.watchlist, each.stars) for each in chat.profile.entries.values()] == [
        (True, None)
    ]


def test_a_question_about_the_wrong_film_takes_the_right_one(chat):
    chat("I want to see Fargo", "no, Tootsie", "yes")
    assert [each.title for each in chat.profile.entries.values() if each.watchlist] == ["Tootsie"]


@pytest.mark.parametrize(
    "message", ["Fargo won 2 to 1", "Mother has seen Fargo", "Priya can't stand musicals"]
)
def test_what_is_not_the_persons_own_opinion_is_not_stored(chat, message):
    chat(message)
    assert not (chat.profile.entries or chat.profile.rules)


def test_a_refusal_of_something_unknown_is_not_put_on_the_film_before(chat):
    chat("Fargo is a 4. Not interested in the BTS thing")
    assert [(each.stars, each.declined) for each in chat.profile.entries.values()] == [(4, False)]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("nothing with nudity or torture", ["without: nudity", "not “torture”"]),
        ("sports films, but no boxing", ["sports", "not “boxing”"]),
        ("these aren't westerns. I meant violent westerns", ["violent", "western"]),
    ],
)
def test_a_negation_covers_just_what_it_should(chat, message, expected):
    chat(message)
    assert sorted(terms(chat)) == sorted(expected)


def test_stars_for_a_film_that_was_not_found_do_not_go_to_the_last_one(chat):
    chat("Fargo 5", "The 1974 one is much better, four stars")
    assert ratings(chat) == {("Fargo", 1996): 5}


def test_a_yes_may_say_that_it_is_right(chat):
    chat("I want to see Fargo", "Yes, that's right")
    assert [each.watchlist for each in chat.profile.entries.values()] == [True]


def test_a_rating_that_stays_is_not_moved_to_the_film_that_was_meant(chat):
    assert "How many stars for Tootsie" in chat("No! Fargo stays at five. I meant Tootsie")
    assert ratings(chat) == {("Fargo", 1996): 5}


def test_a_title_before_and_is_not_the_start_of_a_longer_one(chat):
    chat("Stick Pride and The Boat That Rocked on my list")
    assert not any("Prejudice" in title for title, _ in ratings(chat))
