"""The default list: films that the person has not seen, and will love."""

import datetime
import re

import numpy as np
import pytest

from recsys_tui import Chat
from recsys_tui.recommender import Opinion, Taste
from recsys_tui.recommender.interview import next_card
from recsys_tui.recommender.signals.gems import unheard_of

ARTHOUSE = dict.fromkeys(
    ["In the Mood for Love 2000", "Portrait of a Lady on Fire 2019", "Aftersun 2022"], 5
)
HITS = [
    *("Forrest Gump 1994", "Jurassic Park 1993", "Braveheart 1995", "The Matrix 1999"),
    *("Pulp Fiction 1994", "Toy Story 1995", "Star Wars 1977", "Gladiator 2000"),
    *("Inception 2010", "Shrek 2001", "Titanic 1997", "The Dark Knight 2008"),
]
INDIAN = ["3 Idiots 2009", "Lagaan 2001", "Dangal 2016", "Andhadhun 2018"]
HORROR = ["Halloween 1978", "The Exorcist 1973", "The Evil Dead 1981", "The Omen 1976"]


def films(picks):
    return [pick.film for pick in picks]


def seen_chance(taste, film):
    return taste.user.seen_model.chances(np.array([film.row])).item()


def test_loves_lead_lukewarm_ratings(tasting):
    shrugs = {name: 2 + place % 2 for place, name in enumerate(HITS)}
    first, after = tasting(ARTHOUSE).picks(), tasting(ARTHOUSE | shrugs).picks()
    assert len({*films(first)} & {*films(after)}) >= 6
    assert min(pick.stars for pick in after) >= np.mean([*(ARTHOUSE | shrugs).values()])
    assert not any(name[:-5] in pick.reason for pick in after for name in HITS)


def test_a_film_predicted_under_the_persons_mean_waits_for_better_ones(tasting, library):
    taste = tasting(dict.fromkeys(HITS, 4))
    comedies = [film for film in library if "comedy" in film.genres and film.fame > 0.1]
    low = [round(pick.stars, 1) < 4 for pick in taste.picks(60, comedies)]
    assert any(low) and not low[0] and low[:10] == sorted(low[:10])


def test_saying_seen_teaches_what_else_has_been_seen(tasting, film):
    taste, famous = tasting(ARTHOUSE), film("Parasite", 2019)
    before = seen_chance(taste, famous)
    for pick in taste.picks(5, variety=0):
        taste.see(pick.film)
    assert seen_chance(taste, famous) > before > seen_chance(tasting(ARTHOUSE), film("Ikiru"))


def test_a_film_known_to_be_unseen_rises(tasting, film):
    taste, famous = tasting(ARTHOUSE), film("Parasite", 2019)
    before = taste.pipeline.why(famous)
    taste.side = taste.side._replace(not_seen=[famous.row])
    assert taste.pipeline.why(famous).rank < before.rank
    assert taste.picks(variety=0) == tasting(ARTHOUSE).picks(variety=0)


def test_what_was_loved_lately_counts_for_more(library):
    rows = np.argsort(-library.watched_today)[:3000].tolist()
    kinds = {g: [r for r in rows if g in library[r].genres][:100] for g in ("horror", "romance")}
    counts = []
    for years in (2015, 2024), (2024, 2015):
        taste = Taste(library)
        for own, year in zip(kinds.values(), years, strict=True):
            taste.update(dict.fromkeys(own, Opinion(5, date=datetime.date(year, 1, 1))))
        counts.append(sum("horror" in pick.film.genres for pick in taste.picks(20)))
    assert counts[0] < counts[1]


def test_a_part_of_a_taste_gets_its_share(tasting):
    picks = tasting(dict.fromkeys([*HITS, *INDIAN], 5)).picks(40)
    hindi = [pick.film.language == "Hindi" for pick in picks]
    assert any(hindi[:10]) and 5 <= sum(hindi) <= 15


def test_acclaim_does_not_bury_a_taste_for_broad_comedy(tasting):
    comedies = ["Happy Gilmore 1996", "Tommy Boy 1995", "Dumb and Dumber 1994", "Zoolander 2001"]
    picks = tasting(dict.fromkeys(comedies, 5)).picks()
    assert sum("comedy" in pick.film.genres for pick in picks) >= 8


def test_ten_picks_have_three_from_the_watchlist_and_gems_none(tasting):
    taste = tasting(ARTHOUSE)
    gems = taste.pipeline.picks(10, unheard_of(taste.user.history), gems=2)
    listed = {*films(taste.picks(30)), *films(gems)}
    taste.update({film.row: Opinion(watchlist=True) for film in listed})
    assert len(listed.intersection(films(taste.picks()))) == 3
    assert not listed.intersection(
        films(taste.pipeline.picks(10, unheard_of(taste.user.history), gems=2))
    )
    assert len(taste.picks(10, listed)) == 10


def test_obscurity_is_relative_to_the_person(tasting, library):
    deep = dict.fromkeys(["Tokyo Story 1953", "Ugetsu 1953", "Pather Panchali 1955"], 5)
    cinephile, casual = (unheard_of(tasting(r).user.history) for r in (deep, {HITS[0]: 5}))
    assert (cinephile <= casual).all()
    assert library.watched_today[cinephile].max() < library.watched_today[casual].max() / 2


def test_cards_cross_eras_and_keep_near_the_taste(tasting):
    def dealt(taste):
        cards = []
        for _ in range(10):
            cards.append(next_card(taste, [card.row for card in cards]))
        return cards

    years = [card.year for card in dealt(tasting({}))]
    assert min(years) < 1990 and max(years) > 2015
    horror = dealt(tasting(dict.fromkeys(HORROR, 5)))
    assert sum("horror" in card.genres for card in horror) >= 3


@pytest.mark.parametrize("loved", [list(ARTHOUSE), HORROR, INDIAN])
def test_a_reason_names_only_a_liked_film_that_is_akin_and_counts(tasting, loved):
    ratings = dict.fromkeys(HITS[:6], 3) | dict.fromkeys(loved, 5)
    taste, named = tasting(ratings), 0
    for pick in taste.picks():
        why = taste.pipeline.why(pick.film)
        assert not why.hurt_by or {str(f.title) for f in why.hurt_by} <= {h[:-5] for h in HITS}
        for name in (name for name in ratings if name[:-5] in pick.reason):
            source, named = why.helped_by[0], named + 1
            assert name in loved and source.title == name[:-5] and source.title in why.summary[0]
            assert {*source.moods, *source.directors} & {*pick.film.moods, *pick.film.directors}
            without = tasting({other: ratings[other] for other in ratings if other != name})
            assert without.rank([pick.film])[0].score < pick.score
    assert named >= 3


def test_why_opens_with_two_sentences_whose_figures_are_real(library, film):
    chat = Chat(library)
    chat.say("Alien 1979 5, Blade Runner 1982 5, The Terminator 1984 5")
    tie, vouching = chat.say("why Aliens").text.splitlines()[2:4]
    assert tie == "It is in the same series as Alien, which you gave ★5."
    pattern = r"(\d+) viewers who also love Alien and The Terminator gave it ★(.+)\."
    count, mean = re.fullmatch(pattern, vouching).groups()
    rows = np.array([film(title).row for title in ("Alien", "The Terminator", "Aliens")])
    *loves, given = library.model.half_stars(rows, np.arange(library.viewer_count)) / 2
    given = given[(np.min(loves, axis=0) >= 4) & (given > 0)]
    assert (int(count), mean) == (len(given), f"{given.mean():.1f}")
