import numpy as np
import pytest

from recsys_tui import Chat
from recsys_tui.catalog import Feature, FeatureKind, Kind
from recsys_tui.catalog.normalize import words
from recsys_tui.recommender.engine import Recommender
from recsys_tui.recommender.explain.reasons import WIDTH
from recsys_tui.recommender.filters import HIDDEN_GEMS, Having
from recsys_tui.recommender.query import Described, Query, Unlike
from recsys_tui.recommender.request_signals import purpose, request_signals

COMEDY = Having((Feature(FeatureKind.GENRE, "comedy"),))
PLOT = (
    "An archaeologist and his father chase the Holy Grail ahead of the Nazis. I remember that he"
    " has to step out over a chasm, and that a knight tells him to choose a cup wisely."
)


def about(text, **flags):
    return Described(text, text[:20], **flags)


def picks(taste, *terms, guests=None):
    return Recommender(taste, 0.2, 0, guests or {}).picks(Query(terms))


def films(taste, *terms, **options):
    return [pick.film for pick in picks(taste, *terms, **options)]


@pytest.fixture
def nobody(tasting):
    return tasting({})


@pytest.mark.parametrize(
    ("text", "title", "year"),
    [
        ("a pig who wants to herd sheep", "Babe", 1995),
        ("a lawyer who cannot tell a lie for a day", "Liar Liar", 1997),
        ("a weatherman is stuck in a time loop", "Groundhog Day", 1993),
    ],
)
@pytest.mark.parametrize("identifies", [True, False])
def test_a_sentence_finds_its_film(nobody, film, text, title, year, identifies):
    assert film(title, year) in films(nobody, about(text, identifies=identifies))[:3]


def test_a_recounted_plot_finds_a_sequel_without_being_flagged(fan):
    assert purpose(Query((about(PLOT),))) == "identify"
    assert films(fan, about(PLOT))[0].title == "Indiana Jones and the Last Crusade"


def test_a_recounted_plot_is_one_even_beside_a_films_name(film):
    assert purpose(Query((about(PLOT), film("Heat", 1995)))) == "identify"
    assert purpose(Query((about("where he gets his revenge"), film("Heat", 1995)))) == "describe"


@pytest.mark.parametrize(("when", "year"), [("the early 60s", 1961), ("the late 90s", 1998)])
def test_a_stated_era_tells_a_film_from_its_remake(nobody, film, when, year):
    text = f"Twins meet at camp and swap places to reunite their parents. It is from {when}."
    assert films(nobody, about(text, identifies=True))[0] == film("The Parent Trap", year)


def test_talk_of_a_companion_is_no_plot():
    chatter = about("my wife likes whodunits, and she wants one for her birthday")
    assert purpose(Query((chatter,))) == "describe"


def test_a_seen_film_comes_back_only_to_be_identified(fan, film):
    text = "a creature hunts the crew of a space freighter"
    assert film("Alien", 1979) in films(fan, about(text, identifies=True))[:3]
    assert film("Alien", 1979) not in films(fan, about(text))


@pytest.mark.parametrize(
    "text", ["I just got dumped", PLOT, "a" * 80, "Supercalifragilisticexpialidocious nannies"]
)
def test_a_reason_quotes_only_the_persons_words(fan, text):
    for pick in picks(fan, about(text)):
        assert len(pick.reason) <= WIDTH
        quoted = pick.reason.partition("“")[2].partition("”")[0]
        assert all(word in text.lower() for word in words(quoted))


def test_the_reason_says_what_matched(nobody):
    reasons = [pick.reason for pick in picks(nobody, about("films set in New York"))]
    assert sum(reason.startswith("matches “") and "New York" in reason for reason in reasons) >= 8


def test_the_parts_add_up_and_why_agrees(fan, film):
    terms = about("a heist"), about("grim", negated=True), film("Heat", 1995), COMEDY
    query, recommender = Query((*terms, Unlike(film("Snatch")))), Recommender(fan, 0.2, 0, {})
    for pick in recommender.picks(query):
        assert sum(part.value for part in pick.parts) == pytest.approx(pick.score, abs=1e-4)
        assert {"text", "like", "standing"} <= {part.kind for part in pick.parts}
    assert recommender.explain(pick.film, query).pick.score == pick.score


def test_negated_words_steer_away(nobody, film):
    def bleak(*terms):
        return sum("bleak" in each.moods for each in films(nobody, film("Se7en"), *terms))

    assert bleak(about("grim", negated=True)) < bleak() / 2


def test_an_unwanted_film_takes_its_like_with_it(nobody, film):
    def slashers(*terms):
        return sum("slasher" in each.moods for each in films(nobody, film("Scream", 1996), *terms))

    assert slashers(Unlike(film("Halloween", 1978))) < slashers()


def test_taste_sorts_what_fits(tasting):
    tender = tasting({"Amélie 2001": 5, "Notting Hill 1999": 5, "Before Sunrise 1995": 5})
    tough = tasting({"Die Hard 1988": 5, "Heat 1995": 5, "Casino Royale 2006": 5})
    lists = [films(taste, about("set in Paris")) for taste in (tender, tough)]
    tenderness = [
        sum(("romance" in each.genres) - ("action" in each.genres) for each in own) for own in lists
    ]
    assert tenderness[0] > tenderness[1]
    for each in (*lists[0][:5], *lists[1][:5]):
        assert "Paris" in each.table.plots[each.row] + each.premise + each.title


def test_a_group_gets_what_was_asked_for(fan, tasting):
    guests = {"sam": tasting({"Toy Story 1995": 5, "Up 2009": 5, "Jaws 1975": 4})}
    shown = films(fan, about("boxing"), "sam", guests=guests)
    assert sum("box" in each.table.plots[each.row].lower() for each in shown) >= 7


def test_standing_counts_in_a_request_and_not_in_a_filtered_personal_list(fan, tasting):
    def kinds(taste, *terms):
        return {signal.kind for signal in request_signals(taste, Query(terms))}

    assert "standing" in kinds(tasting({}), COMEDY) & kinds(fan, about("boxing"))
    assert "standing" not in kinds(fan, COMEDY)
    assert kinds(fan) == kinds(fan, "sam") == set()
    fan.method = "total"
    assert kinds(fan, COMEDY) == set()


def test_fame_earns_nothing_among_hidden_gems(nobody):
    (standing,) = request_signals(nobody, Query((HIDDEN_GEMS,)), gems=2)
    assert not np.any(standing.terms["fame"])


def test_words_that_match_nothing_still_get_picks(nobody):
    shown = picks(nobody, about("qqqzzz"))
    assert len(shown) == 10
    assert not any("qqqzzz" in pick.reason for pick in shown)


def test_a_genre_alone_gets_films_that_are_mostly_of_it(nobody):
    others = {"drama", "crime", "thriller", "animation"}
    assert sum(others.isdisjoint(each.genres) for each in films(nobody, COMEDY)) >= 6


def test_a_co_producer_does_not_make_a_hollywood_film_its_own(library):
    picks = Chat(library).say("30 British comedies").picks
    assert picks
    assert all(pick.film.countries[0] != "United States" for pick in picks)


def test_a_child_is_offered_features_unless_time_is_short(library):
    chat = Chat(library)
    chat.say("alien 5, heat 5, zodiac 5, fargo 4.5")
    assert not any(pick.film.kind is Kind.SHORT for pick in chat.say("for my 6 year old").picks)
    assert any(pick.film.kind is Kind.SHORT for pick in chat.say("under 30 minutes").picks)
