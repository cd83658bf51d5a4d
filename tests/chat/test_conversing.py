"""Messages that lean on what came before, and messages of which only a part can be used."""

from datetime import date

import pytest

from recsys_tui.chat.commands.diary import how_was_it
from recsys_tui.recommender.query import label


def ratings(chat):
    return {entry.title: entry.stars for entry in chat.profile.entries.values()}


def terms(chat):
    return [label(term) for term in chat.state.query.terms]


@pytest.mark.parametrize(
    "message", ["swap those two", "oops, wrong way round", "swap Jaws and Tootsie"]
)
def test_two_ratings_are_swapped_as_one_step(chat, message):
    chat("vertigo 1", "jaws 5, tootsie 3", message)
    assert ratings(chat) == {"Vertigo": 1, "Jaws": 3, "Tootsie": 5}
    chat("undo")
    assert ratings(chat) == {"Vertigo": 1, "Jaws": 5, "Tootsie": 3}


def test_a_swap_needs_two_ratings(chat):
    assert "Name two films" in chat("jaws 5", "swap those two")
    assert ratings(chat) == {"Jaws": 5}


@pytest.mark.parametrize(
    ("message", "stored"),
    [
        ("I expected to hate Clueless but it won me over", {"Clueless": 4}),
        ("the kids have seen Shrek a million times and I hate it", {"Shrek": 1}),
        ("seen Superbad three times, brilliant", {"Superbad": 4.5}),
        ("saw Fargo and Vertigo, both masterpieces", {"Fargo": 5, "Vertigo": 5}),
        ("saw Fargo and Vertigo, loved the first one", {"Fargo": 5, "Vertigo": None}),
        ("Zoolander 4, the sequel 1", {"Zoolander": 4, "Zoolander 2": 1}),
        ("loved Fargo, jaws 4.5", {"Fargo": 5, "Jaws": 4.5}),
        ("save Memento for Friday", {"Memento": None}),
        ("I love Argo, can you recommend a spy movie?", {"Argo": 5}),
        ("Fargo 👍", {"Fargo": 4}),
        ("Memento was sooo good", {"Memento": 4.5}),
        ("I would give Casino 5 if it were shorter", {}),
        ("Up is Pixar", {}),
        ("Heat was giid", {}),
        ("I loved I Am Thor", {}),
        ("loved the third Harry Potter", {"Harry Potter and the Prisoner of Azkaban": 5}),
        ("Tenet is no Inception. 2.5", {"Tenet": 2.5}),
        ("I've seen them all but Fargo", {}),
        ("loved Fargo, now the one where a guy relives the same day", {"Fargo": 5}),
        ("seen all of them except for Casino", {}),
        ("I thought I'd love Casino but it was strange", {}),
    ],
)
def test_an_opinion_is_followed_through_its_clauses(chat, message, stored):
    chat(message)
    assert ratings(chat) == stored


def test_opposite_feelings_about_one_film_are_asked_about(chat):
    assert "How many stars" in chat("I loved Avatar. I hated it")
    assert not ratings(chat)


def test_picks_can_be_rated_by_a_word_after_their_numbers(chat):
    chat("tootsie 2", "a crime film")
    first, _, third = chat.picks[:3]
    chat("seen 1 and 3, both great")
    assert ratings(chat) == {"Tootsie": 2, first.title: 4.5, third.title: 4.5}


def test_a_whole_series_is_confirmed_before_it_is_stored(chat):
    assert "Did you mean" in chat("I've seen all the Matrix films")
    chat("yes")
    assert {"The Matrix", "The Matrix Reloaded"} <= ratings(chat).keys()


def test_the_first_one_after_a_sequel_may_be_no_pick(chat):
    assert "Toy Story (1995)" in chat("loved Toy Story 2", "the first one was a 4")
    assert ratings(chat) == {"Toy Story 2": 5}


def test_a_run_of_picks_is_marked_whole(chat):
    titles = {film.title for film in chat.picks[:4]}
    chat("mark 1 through 4 as seen")
    assert ratings(chat).keys() == titles


def test_wanting_to_see_a_film_offers_the_watchlist(chat):
    assert "watchlist Vertigo" in chat("I want to see Vertigo")


def test_the_film_just_spoken_of_is_saved_along_with_another(chat):
    chat("tell me about Fargo", "put it on my watchlist along with Vertigo")
    assert [entry.watchlist for entry in chat.profile.entries.values()] == [True, True]


@pytest.mark.parametrize("message", ["he's already seen number 2", "not 2"])
def test_a_pick_can_be_left_out_for_now_with_nothing_stored(chat, message):
    chat("a thriller")
    film = chat.picks[1]
    chat(message, "under three hours")
    assert film not in chat.picks and "thriller" in terms(chat) and not ratings(chat)


def test_a_new_list_ends_talk_of_the_last_film(chat):
    assert "Which film" in chat("hated Armageddon", "a comedy", "I'll watch that")


def test_a_question_is_answered_in_the_words_of_a_choice(chat):
    chat("I'll watch Fargo tonight")
    chat.conversation.greet(how_was_it(chat.conversation.person))
    chat("loved it")
    assert ratings(chat) == {"Fargo": 5}


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["a thriller", "not so dark"], ["thriller", "not dark"]),
        (["a western", "she hates anything gory"], ["western", "not gory"]),
        (["a western", "nothing scary, it's a school night"], ["western", "not scary"]),
        (["a 90s comedy", "any decade is fine"], ["comedy"]),
        (["a 90s comedy", "it doesn't have to be a comedy"], ["1990s"]),
        (["a comedy, no subtitles", "actually I don't mind subtitles"], ["comedy"]),
        (["tell me about Jaws", "anything else by that director?"], ["by Steven Spielberg"]),
        (["I don't usually like westerns"], ["not western"]),
        (["I want a thriller, nothing over 110 mins"], ["thriller", "up to 110 min"]),
        (["show me 1960 horror movies"], ["1960", "horror"]),
        (["a film about love"], ["“love”"]),
        (["no gore", "an action film"], ["not gory", "action"]),
        (["a good scary movie"], ["scary"]),
        (["something cozy", "nothing sad please, I'll cry"], ["cozy", "not tearjerker"]),
        (
            ["something scary from the last 10 years"],
            ["scary", f"{date.today().year - 10} or later"],
        ),
        (["had a rough week at work, I want something cozy"], ["cozy"]),
        (["a British film for grown-ups"], ["from United Kingdom", "not for kids"]),
        (["by Kubrick", "Forget Kubrick for now. What do you have by Varda?"], ["by Agnès Varda"]),
        (["musicals bore me"], ["not musical"]),
        (["a comedy with zero romance"], ["comedy", "not romance"]),
        (["my son is 6 and gets scared easily"], ["for age 6"]),
        (["a comedy for Friday night with my wife"], ["comedy"]),
        (["films set in Chicago"], ["“Chicago”"]),
        (["a high concept thriller"], ["thriller", "“high concept”"]),
        (["a western that critics called average"], ["western", "rated ★2.5 to 3.5"]),
        (["a musical with a nine rating"], ["musical", "rated ★4 or more"]),
        (
            ["a comedy", "he can't stand Jim Carrey, so nothing with him"],
            ["comedy", "not with Jim Carrey"],
        ),
        (["a western", "those are a bit violent"], ["western", "not violent"]),
        (["a western", "he loves John Wayne"], ["western", "John Wayne"]),
        (["a comedy, no subtitles", "a thriller"], ["English", "thriller"]),
        (["a comedy, no subtitles", "a French thriller"], ["French", "thriller"]),
        (["a 70s thriller", "drop the 70s, any decade is fine"], ["thriller"]),
        (["my aunt is visiting and she only watches musicals"], ["musical"]),
        (["westerns and war films"], ["western or war"]),
        (["like Alien", "I don't want anything like Alien"], ["not like Alien"]),
        (["tell me about Fargo", "something similar"], ["like Fargo"]),
        (["a really good western"], ["acclaimed", "western"]),
        (["from the 1960s and rated G"], ["1960s", "rated G"]),
        (["show me non musical cartoons with a G rating"], ["not musical", "animation", "rated G"]),
        (["a western", "subtitles are rather hard on my eyes"], ["western", "English"]),
        (["a drama rated an eight"], ["drama", "rated ★3.75 or more"]),
    ],
)
def test_a_request_is_taken_as_meant(chat, messages, expected):
    chat(*messages)
    assert terms(chat) == expected


def test_a_general_dislike_is_remembered(chat):
    assert "From now on: never musical" in chat("I generally dislike musicals, remember that")


@pytest.mark.parametrize(
    ("message", "note"),
    [
        ("Fargo 5, my brother preferred Casino", "Not used: “my brother preferred Casino”"),
        ("under two hours, we ordered 3 pizzas", "Not used: “we ordered 3 pizzas”"),
        ("never show me saw movies", "Not used"),
        ("she loved Frozen and Moana", "Nothing was stored"),
        ("delete all my ratings", "only the films that you name"),
    ],
)
def test_what_was_not_acted_on_is_said(chat, message, note):
    assert note in chat(message)
