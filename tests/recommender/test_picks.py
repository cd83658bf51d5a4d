from collections import Counter

import numpy as np
import pytest

from recsys_tui.catalog import Kind
from recsys_tui.recommender import Opinion, Query, Recommender, Taste
from recsys_tui.recommender.group import group_picks
from recsys_tui.recommender.interview import next_card
from recsys_tui.recommender.rerank import VARIETY
from recsys_tui.recommender.signals.gems import GEMS
from recsys_tui.recommender.standing import standing

HORROR = {"Halloween 1978": 5, "The Exorcist 1973": 5, "The Evil Dead 1981": 4.5}
ROMANCE = {"Notting Hill 1999": 5, "Clueless 1995": 4.5, "Sleepless in Seattle 1993": 5}
RECENT = {"Parasite 2019": 5, "Lady Bird 2017": 4.5, "Past Lives 2023": 5, "Aftersun 2022": 4}
ANIME = {"Akira 1988": 5, "Spirited Away 2001": 5, "Perfect Blue 1997": 5}


def films(picks):
    return [pick.film for pick in picks]


def having(picks, genre):
    return sum(genre in pick.film.genres for pick in picks)


def part(pick, kind):
    return sum(part.value for part in pick.parts if part.kind == kind)


def test_picks_are_popular_until_the_third_rating(tasting, film):
    taste = tasting({})
    popular = films(taste.picks())
    assert len({film.year // 10 for film in popular}) >= 3
    for needed, title in zip((3, 2, 1), ("Akira", "Clueless", "Eraserhead"), strict=True):
        assert (taste.personal, taste.ratings_needed) == (False, needed)
        assert films(taste.picks()) == popular
        assert {p.kind for p in taste.picks(1)[0].parts} == {"popularity", "content", "neighbours"}
        taste.rate(film(title), 5)
    assert taste.personal
    assert films(taste.picks()) != popular


def test_popularity_fades(library, film):
    values = []
    for count in (3, 30, 300):
        taste = Taste(library)
        taste.update(dict.fromkeys(range(1000, 1000 + count), Opinion(4)))
        values.append(part(taste.pipeline.why(film("Forrest Gump"), pure=True).pick, "popularity"))
    assert values[0] > values[1] > values[2]


@pytest.mark.parametrize("method", ["blend", "content", "items"])
@pytest.mark.parametrize(
    ("ratings", "genre"), [(HORROR, "horror"), (ROMANCE, "romance"), (ANIME, "animation")]
)
def test_picks_follow_the_taste(tasting, method, ratings, genre):
    assert having(tasting(ratings, method=method).picks(), genre) >= 4


@pytest.mark.parametrize("method", ["blend", "content"])
def test_dislikes_push_away(tasting, film, method):
    haters = tasting(dict.fromkeys(HORROR, 1), method=method)
    assert having(haters.picks(), "horror") <= 1
    assert part(haters.pipeline.why(film("Poltergeist", 1982)).pick, "content") < 0


@pytest.mark.parametrize("mark", ["seen", "liked", "watchlist"])
def test_marks_alone_are_evidence(tasting, library, mark):
    taste = Taste(library)
    horror = tasting(HORROR).picks(9, variety=0)
    taste.update({pick.film.row: Opinion(**{mark: True}) for pick in horror})
    assert (taste.personal, taste.rated) == (True, 0)
    assert having(taste.picks(), "horror") > having(Taste(library).picks(), "horror") + 1


def test_recent_films_work_both_ways(tasting, film):
    taste = tasting(RECENT)
    picks, neighbours = taste.picks(), taste.neighbours()
    recent = [pick for pick in picks if pick.film.year >= 2017]
    assert len(recent) >= 4
    for pick in recent:
        assert "viewer" not in pick.reason and "fans" not in pick.reason
        assert taste.pipeline.why(pick.film).viewers == []
    taste.rate(film("Hereditary", 2018), 5)
    assert films(taste.picks()) != films(picks)
    assert taste.neighbours() != neighbours


@pytest.mark.parametrize("variety", VARIETY.values())
def test_the_list_rules(tasting, variety):
    taste = tasting({"Iron Man 2008": 5, "Star Wars 1977": 5, "Spider-Man 2002": 5})
    listed = films(taste.picks(200, variety=variety))
    assert len(set(listed)) == 200
    assert max(Counter(film.series for film in listed if film.series).values()) == 2
    assert {film.kind for film in listed} <= {Kind.FILM, Kind.SHORT}
    seen = films(taste.pipeline.picks(10, taste.mask(None), rewatch=True))
    for place, film in enumerate(listed):
        assert film.follows in (None, *seen, *listed[:place])
    assert films(taste.picks(25, variety=variety)) == listed[:25]


def test_the_rules_give_way_when_nothing_else_is_asked_for(fan, library):
    assert {p.film.kind for p in fan.picks(5, library.kinds == Kind.STAND_UP)} == {Kind.STAND_UP}
    series = [film for film in library if film.series == "Toy Story" and film.kind is not Kind.TV]
    listed = films(fan.picks(20, series))
    assert set(listed) == set(series)
    assert all(film.follows in (None, *listed[:place]) for place, film in enumerate(listed))


def test_the_dials(fan, library):
    def fame(gems):
        return np.mean(
            [
                library.watched_today[p.film.row]
                for p in fan.pipeline.picks(10, fan.mask(None), gems=gems)
            ]
        )

    def moods(variety):
        return len({mood for pick in fan.picks(20, variety=variety) for mood in pick.film.moods})

    assert fame(GEMS["familiar"]) > fame(GEMS["balanced"]) > 2 * fame(GEMS["gems"])
    assert moods(VARIETY["varied"]) > moods(VARIETY["focused"])


def test_like_a_film_stays_personal(tasting, film):
    heat = film("Heat", 1995)
    lists = [
        Recommender(tasting(ratings), VARIETY["balanced"], 0, {}).picks(Query((heat,)))
        for ratings in (ROMANCE, RECENT)
    ]
    for picks in lists:
        assert having(picks, "crime") >= 7
        assert heat not in films(picks)
        assert all(part(pick, "like") > 0 for pick in picks)
    assert films(lists[0]) != films(lists[1])


def test_a_rewatch_is_of_something_enjoyed(fan):
    titles = [pick.film.title for pick in fan.pipeline.picks(10, fan.mask(None), rewatch=True)]
    assert (set(titles[:2]), titles[2:]) == ({"Alien", "Blade Runner"}, ["Brazil"])


def test_rank_scores_exactly_the_films_given(fan, film):
    given = [film("Pretty Woman"), film("Aliens"), film("Gattaca")]
    assert films(fan.rank(given)) == [given[1], given[2], given[0]]


def test_similar_films(fan, film):
    similar = fan.similar(film("Spirited Away"), 5)
    assert film("Spirited Away") not in similar
    assert all("animation" in film.genres for film in similar)


def test_stars_are_on_the_persons_own_scale(library, film):
    heat, rows = film("Heat", 1995), np.argsort(-library.fame)[:40].tolist()
    forecasts, means = [], standing(library).means
    for shift in (-1.5, 0, 0.7):
        taste = Taste(library)
        stars = np.rint(2 * (means[rows] + shift)).clip(1, 10) / 2
        taste.update(dict(zip(rows, map(Opinion, stars.tolist()), strict=True)))
        assert taste.stars(heat) == pytest.approx(means[heat.row] + shift, abs=0.3)
        forecasts.append(taste.forecast(heat))
    unknown = Taste(library).forecast(heat)
    assert forecasts[1].high - forecasts[1].low < unknown.high - unknown.low


def test_a_group_gets_what_nobody_has_seen_or_would_hate(tasting):
    tastes = [tasting(HORROR), tasting(ROMANCE | {"Scream 1996": 0.5, "The Shining 1980": 1})]
    picks = group_picks(tastes, 10)
    assert len(picks) == 10
    for pick in picks:
        assert pick.stars == tuple(taste.stars(pick.film) for taste in tastes)
        assert min(pick.stars) >= 3
        assert f"{pick.film.title} {pick.film.year}" not in HORROR | ROMANCE


def test_cards_learn_from_both_answers_and_run_out(library):
    def years_asked(has_seen):
        taste, unseen, asked = Taste(library), [], []
        for _ in range(20):
            asked.append(card := next_card(taste, unseen))
            taste.rate(card, 4) if has_seen(card) else unseen.append(card.row)
        assert len(set(asked)) == 20
        return np.median([card.year for card in asked[10:]])

    assert years_asked(lambda film: film.year >= 1999) >= 1999
    assert years_asked(lambda film: film.year < 1999) < 1999
    assert next_card(Taste(library), range(len(library))) is None


def test_a_film_without_evidence_is_picked_only_from_the_persons_own_watchlist(library):
    untitled = library[library.pickable.argmin()]
    taste = Taste(library)
    assert taste.picks(among=[untitled]) == []
    taste.update({untitled.row: Opinion(watchlist=True)})
    assert [pick.film for pick in taste.picks(among=[untitled])] == [untitled]
