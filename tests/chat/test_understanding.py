"""Whose opinion it is, what is a title, and how far a negation reaches."""

import datetime
import random

import pytest

from recsys_tui import Chat
from recsys_tui.nlu import dates
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.tokens import tokenise


def stored(library, message):
    chat = Chat(library)
    chat.say(message)
    return {entry["title"]: entry["stars"] for entry in chat.ratings()}


@pytest.mark.parametrize(
    "message",
    [
        "have you seen Memento",
        "would you class Vertigo as a film that gets eight stars",
        "my brother loved Gladiator but hated Fargo",
        "I heard Casino is brilliant but Zodiac is dull",
        "if I loved Fargo and hated Titanic, what would you suggest",
        "Vertigo has 8.3 on imdb",
        "list the toy story movies",
        "and Iron Man 2",
        "1. Fargo; 2. Memento; 3. Vertigo",
        "I love Tarantino",
        "I hate spiders",
        "a film for my 9 year old",
        "thanks, that's great",
        "part 2 was awful",
        "sherlock holmes 2",
        "² ² ² ²",
        "loved The Moth and the Candlestick",
    ],
)
def test_what_is_not_their_own_opinion_of_a_film_stores_no_film(library, message):
    assert stored(library, message) == {}


@pytest.mark.parametrize(
    ("message", "ratings"),
    [
        ("Superbad was funny too", {"Superbad": 4}),
        ("Twister was a good one", {"Twister": 4}),
        ("oh man, we adore Moana for the music lol", {"Moana": 5}),
        ("hated Titanic, liked Fargo, loved Vertigo", {"Titanic": 1, "Fargo": 4, "Vertigo": 5}),
        ("everyone loves Forrest Gump but I didn't like it", {"Forrest Gump": 2}),
        ("Casino 4, not as good as Goodfellas", {"Casino": 4}),
        ("watched Fargo last Friday, 4.5, the woodchipper scene is amazing", {"Fargo": 4.5}),
        ("Coco made me cry, in a good way. 8/10", {"Coco": 4}),
        ("Loved:\n- Fargo\nTo watch:\n- Memento", {"Fargo": 5, "Memento": None}),
        ("Hated: \r- Fargo \rTo watch: \r- Memento ", {"Fargo": 1, "Memento": None}),
        ("out of 10: Fargo 9, Twister 5", {"Fargo": 4.5, "Twister": 2.5}),
        ("Loved: Fargo; Vertigo; To watch: Memento", {"Fargo": 5, "Vertigo": 5, "Memento": None}),
    ],
)
def test_a_plain_opinion_is_stored_whatever_surrounds_it(library, message, ratings):
    assert stored(library, message) == ratings


def test_a_pick_that_looks_good_is_saved_and_not_rated(chat):
    chat("1 and 3 look good, save them")
    assert [(e.stars, e.watchlist) for e in chat.profile.entries.values()] == [(None, True)] * 2


def test_naming_a_film_that_was_rated_rightly_moves_no_rating(chat):
    chat("fargo 5, memento 3", "sorry I meant Fargo")
    assert [entry.stars for entry in chat.profile.entries.values()] == [5, 3]


def test_praise_for_the_app_rates_no_film(chat):
    chat("tell me about Fargo", "you're really good at this")
    assert not chat.profile.entries


def test_a_rating_moves_by_a_step(chat):
    assert "★4.5" in chat("fargo 4", "bump Fargo up half a star")
    assert "★3.5" in chat("knock it down a star")


@pytest.mark.parametrize(
    ("message", "holds"),
    [
        (
            "no horror, comedy or romance",
            lambda f: not {"horror", "comedy", "romance"} & {*f.genres},
        ),
        ("no horror, something funny", lambda f: "comedy" in f.genres and "horror" not in f.genres),
        ("a film for my 6 year old", lambda f: f.age <= 6),
        ("any good PG war films", lambda f: f.certificate == "PG" and "war" in f.genres),
        ("an Irish drama", lambda f: "Ireland" in f.countries and "drama" in f.genres),
        ("music by Ennio Morricone", lambda f: "Ennio Morricone" in f.composers),
        ("a Palme d'Or winner", lambda f: "Palme d'Or" in f.awards),
        ("never suggest horror, it scares me", lambda f: "horror" not in f.genres),
        ("a western from the last twenty years", lambda f: f.year > 2000 and "western" in f.genres),
        ("under 100 minutes if possible", lambda f: f.runtime <= 100),
        ("my uncle is here and he likes westerns", lambda f: "western" in f.genres),
        ("a Pixar film", lambda f: "Pixar" in f.studios),
        ("nothing like Titanic", lambda f: f.title != "Titanic"),
    ],
)
def test_every_pick_passes_what_was_asked(library, message, holds):
    picks = Chat(library).say(message).picks
    assert picks and all(holds(pick.film) for pick in picks)


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("the one where a weatherman lives one day over and over", "Groundhog Day"),
        ("that movie where a guy keeps living the same day over and over", "Groundhog Day"),
        ("that film with the boy who can see ghosts and his psychologist", "The Sixth Sense"),
    ],
)
def test_a_description_finds_its_film(library, message, title):
    assert title in [pick.film.title for pick in Chat(library).say(message).picks[:3]]


@pytest.mark.parametrize(
    "message", ["I just got fired", "so bad it's good", "something to watch with my gran"]
)
def test_any_request_gets_picks(library, message):
    reply = Chat(library).say(message)
    assert len(reply.picks) == 10 and not reply.asks


def test_an_impossible_request_says_what_was_left_out(library):
    reply = Chat(library).say("a 1930s western by Christopher Nolan")
    assert "left out" in reply.text
    assert all("Christopher Nolan" in pick.film.directors for pick in reply.picks)


def test_a_question_about_the_list_is_answered_from_it(chat):
    chat("a thriller")
    shortest = min(chat.picks, key=lambda film: film.runtime or 999)
    assert shortest.title in chat("which of those is shortest?")


def test_a_series_is_listed_in_order(chat):
    years = [film.year for film in chat.listed("what order should I watch the Rocky films")]
    assert len(years) > 4 and years == sorted(years)


def test_what_is_streaming_is_admitted_to_be_unknown(chat):
    assert "cannot know" in chat("is Fargo on Netflix?")


def test_any_day_is_read_back_however_it_is_spelt():
    draw, today = random.Random(0), datetime.date(2026, 1, 1)
    for _ in range(200):
        day = today - datetime.timedelta(draw.randrange(20_000))
        month = dates.MONTHS[day.month - 1]
        forms = [
            f"on {day.day} {month} {day.year}",
            f"{month[:3]} {day.day}th, {day.year}",
            str(day),
        ]
        text = draw.choice(forms)
        assert max(dates.days(Chart(text, tokenise(text)), 0, today))[1] == day


@pytest.mark.parametrize("kind", ["scary", "road trip", "disaster", "aliens", "war", "cars"])
@pytest.mark.parametrize("form", ["{} movies", "{} films", "a {} movie", "any good {} movies?"])
def test_a_kind_of_film_is_not_the_title_that_it_spells(library, kind, form):
    reply = Chat(library).say(form.format(kind))
    assert not reply.asks
    assert len({pick.film.series or pick.film.title for pick in reply.picks}) > 5


def test_an_ordinal_before_a_noun_is_no_pick(library):
    chat = Chat(library)
    chat.say("a comedy")
    assert "like" not in chat.say("a movie about the second world war").text.splitlines()[0]
