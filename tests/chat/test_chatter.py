"""Which words and films of a message bear on the request, and which are only talk."""

import pytest

from recsys_tui.recommender.query import label


def terms(chat):
    return [label(term) for term in chat.state.query.terms]


def ratings(chat):
    return {each.title: each.stars for each in chat.profile.entries.values() if each.stars}


@pytest.mark.parametrize(
    ("messages", "taken_as"),
    [
        (["chuck me a western to go with my curry"], ["western"]),
        (["any chance of a musical while I fold the laundry"], ["musical"]),
        (["a thriller with zero romance"], ["thriller", "not romance"]),
        (["a war film, not rated R"], ["war", "not rated R"]),
        (["a western, 1950s or 60s"], ["western", "1950s or 1960s"]),
        (["something scary but not too scary"], ["scary", "not “too scary”"]),
        (["a drama, nothing where a kid drowns"], ["drama", "not “kid drowns”"]),
        (["a drama, but no French comedies"], ["drama", "not “French comedies”"]),
        (["a thriller, but no torture"], ["thriller", "not “torture”"]),
        (["war film 1957"], ["war", "1957"]),
        (["a French comedy", "more comedies, but no romance"], ["French", "comedy", "not romance"]),
        (["a 90s western", "forget westerns, just a mystery"], ["1990s", "mystery"]),
        (["a western", "ok so what should we watch then"], ["western"]),
        (["a western", "show me the list again"], ["western"]),
        (["a film for my two kids"], ["for kids"]),
        (["a comedy, PG and PG-13 are both good"], ["comedy", "rated PG or PG-13"]),
        (["the best comedy movies of 2012"], ["comedy", "2012"]),
        (["did akira kurosawa make any thrillers"], ["by Akira Kurosawa", "thriller"]),
        (["ww1 films"], ["world-war-1"]),
        (["what else did Clint Eastwood direct?"], ["by Clint Eastwood"]),
        (["I've seen every Kubrick film. What next?"], ["not by Stanley Kubrick"]),
        (["tell me about Toy Story", "what else has that studio made"], ["Pixar"]),
        (["a western", "anything lesser known?"], ["western", "hidden gems"]),
        (["a western", "no, more like fantasy"], ["fantasy"]),
        (["a comedy for the kids", "now a thriller, just for me"], ["thriller"]),
        (["a western", "I've seen all of those. Deeper cuts please"], ["western", "hidden gems"]),
    ],
)
def test_a_request_is_its_words_that_matter(fan, messages, taken_as):
    fan(*messages)
    assert terms(fan) == taken_as


def test_a_pick_that_is_objected_to_is_left_out_and_not_resembled(fan):
    fan("a war film")
    first = fan.picks[0]
    fan(f"{first.title} looks too grim. Something shorter?")
    assert first not in fan.picks and not fan.state.query.like and "war" in terms(fan)


def test_a_narrow_dislike_bans_no_whole_genre(fan):
    fan("I hate gross-out comedy")
    assert "never comedy" not in fan.text + fan("a film for tonight")


def test_a_title_that_the_library_lacks_is_named(fan):
    assert "No film called “Xyzzy Returns”" in fan("something like Xyzzy Returns")


def test_a_famous_title_with_a_wrong_word_is_offered(chat):
    assert "The Dark Knight (2008)" in chat("the dark night 5 stars")


def test_ratings_can_be_given_respectively(chat):
    chat("Fargo and Vertigo, 3 and 5 respectively")
    assert ratings(chat) == {"Fargo": 3, "Vertigo": 5}


def test_waiving_a_limit_that_is_not_on_is_no_error_beside_a_request(fan):
    assert "not on" not in fan("something French maybe? I don't mind subtitles")
    assert not fan.reply.failed and terms(fan) == ["French"]


def test_undoing_one_of_several_ratings_keeps_the_others(chat):
    chat("Fargo 4, Vertigo 5", "I haven't actually seen Vertigo, undo that one", "yes")
    assert ratings(chat) == {"Fargo": 4}


def test_a_count_of_films_is_not_their_stars(chat):
    chat("well Fargo and Vertigo are two")
    assert not ratings(chat)


def test_a_span_of_time_is_no_run_of_picks(fan):
    fan("a comedy", "I gave up in the first ten minutes. Something light")
    assert not fan.state.query.like and not fan.state.query.mentioned


def test_stars_answer_a_question_even_if_the_message_goes_on(chat):
    chat("Memento was weird", "Five stars, certainly. And I hated Titanic.")
    assert ratings(chat) == {"Memento": 5, "Titanic": 1}


def test_a_rating_of_an_unseen_film_is_removed_with_its_mark(chat, film):
    chat("Vertigo 4", "delete the rating for Vertigo, I've never seen it")
    assert chat.conversation.person.matches.entry(film("Vertigo")).is_blank


def test_an_earlier_rating_moves_only_once_confirmed(chat):
    asked = chat("Alien 4", "a western", "I meant Aliens, not Alien")
    assert "Alien (1979) to Aliens (1986)" in asked and ratings(chat) == {"Alien": 4}
    chat("1")
    assert ratings(chat) == {"Aliens": 4}


def test_the_least_of_a_mood_is_the_pick_with_least_of_it(fan):
    fan("a horror film", "which of those is the least scary?")
    assert "scary" in fan.picks[0].moods and "scary" not in fan.state.topic.film.moods[:1]
    assert fan.state.topic.film in fan.picks
