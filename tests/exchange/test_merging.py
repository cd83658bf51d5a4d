"""Which film a row is about, and what it does to the profile."""

import pytest

from recsys_tui.exchange import rematch
from recsys_tui.profile import Entry, Profile

LETTERBOXD = "Date,Name,Year,Letterboxd URI,Rating\n"


def say(matches, film, **fields):
    with matches.profile.changing("a rating") as change:
        matches.put(change, film, matches.entry(film)._replace(**fields))


@pytest.mark.parametrize(
    ("title", "year", "meant"),
    [
        ("Matrix, The", 1999, ["The Matrix (1999)"]),
        ("Samouraï, Le", 1967, ["Le Samouraï (1967)"]),
        ("Alien", 1980, ["Alien (1979)"]),
        ("Alien", 1981, []),
        ("Glass Onion: A Knives Out Mystery", 2022, ["Glass Onion (2022)"]),
        ("Jaws (Les dents de la mer)", 1975, ["Jaws (1975)"]),
        ("Jaws: The Inside Story", 1975, []),
        ("The Frozen", 2012, []),
        ("Solo", 2017, []),
        ("Legacy", 2010, []),
        ("Captain America", 2016, ["Captain America: Civil War (2016)"]),
        ("Captain America", 2017, []),
        ("The Batman", None, ["The Batman (2022)"]),
        ("Psycho", None, ["Psycho (1960)"]),
    ],
)
def test_what_a_written_title_means(title, year, meant, library):
    assert [str(film) for film in library.candidates(title, year)] == meant


def test_a_film_with_its_own_movielens_id_must_have_the_very_year(library, film):
    assert library.candidates("Saw", 2003, movielens=999_999) == []
    assert library.candidates("Saw", 2004, movielens=999_999) == [film("Saw", 2004)]


def test_an_ambiguous_title_is_kept_and_can_be_settled(bring, matches, said, film):
    report = bring("Title,Rating\nHamlet,4")
    assert (said(), report.to_json()["ambiguous"]) == ({"Hamlet?": 4}, 1)

    rematch(matches, min(matches.unmatched), film("Hamlet", 1948))
    assert bring("Title,Rating\nHamlet,4").to_json()["ambiguous"] == 0
    assert said() == {"Hamlet (1948)": 4}


def test_a_namesake_in_the_same_file_does_not_take_the_film(bring, matches, said):
    content = LETTERBOXD + "2020-01-01,Saw,2004,u1,2\n2021-01-01,Saw,2003,u2,5"
    for _ in range(2):
        bring(content)
        assert said() == {"Saw (2004)": 2, "Saw (2003)?": 5}


def test_an_address_used_twice_does_not_make_two_films_one(bring, said):
    bring(LETTERBOXD + "2020-01-01,Alien,1979,u1,2\n2020-01-01,Jaws,1975,u1,3")
    bring(LETTERBOXD + "2021-01-01,Fargo,1996,u2,4")
    bring(LETTERBOXD + "2022-01-01,Heat,1995,u2,5")
    assert said() == {"Alien (1979)": 2, "Jaws (1975)": 3, "Fargo (1996)": 4, "Heat (1995)": 5}


def test_a_renamed_film_is_known_by_its_address(bring, said):
    bring(LETTERBOXD + "2020-01-01,Untitled Project,,u1,2")
    bring(LETTERBOXD + "2021-01-01,Not Yet Listed,2021,u1,3")
    assert said() == {"Not Yet Listed (2021)?": 3}
    bring(LETTERBOXD + "2021-01-01,Alien,1979,u1,3")
    assert said() == {"Alien (1979)": 3}


@pytest.mark.parametrize(
    ("date", "stars"), [("2024-05-31", 2), ("2024-06-01", 2), ("", 2), ("2024-06-02", 5)]
)
def test_only_a_newer_rating_replaces_one_made_here(date, stars, bring, matches, film, said):
    say(matches, film("Alien"), stars=2.0, seen=True, date="2024-06-01")
    report = bring(f"Title,Rating,Date\nAlien,5,{date}")
    assert (said(), report.kept) == ({"Alien (1979)": stars}, int(stars == 2))


def test_an_edited_spreadsheet_updates_its_own_ratings(bring, said):
    bring("Title,Rating\nAlien,3")
    assert bring("Title,Rating\nAlien,4").updated == 1
    assert said() == {"Alien (1979)": 4}


def test_an_old_watchlist_does_not_bring_back_a_film_seen_since(bring, matches, film, said):
    content = "Title,Date\nAlien,2020-01-01"
    bring(content, "watchlist.csv")
    say(matches, film("Alien"), seen=True, watchlist=False, date="2024-06-01")
    bring(content, "watchlist.csv")
    assert said() == {"Alien (1979)": "seen"}


def test_a_corrected_match_merges_survives_a_reimport_and_is_undone(bring, matches, film, said):
    content = LETTERBOXD + "2020-01-01,Psycho,1998,u1,5"
    bring("Title,Year\nPsycho,1960", "likes.csv")
    bring(content)
    rematch(matches, matches.key(film("Psycho", 1998)), film("Psycho", 1960))
    bring(content)
    assert said() == {"Psycho (1960)": 5}
    assert matches.entry(film("Psycho", 1960)).liked

    matches.profile.undo()
    assert said() == {"Psycho (1960)": "seen liked", "Psycho (1998)": 5}


def test_a_correction_survives_where_the_import_added_nothing_new(bring, matches, film, said):
    say(matches, film("Psycho", 1998), stars=5.0, seen=True, date="2024-01-01")
    content = LETTERBOXD + "2020-01-01,Psycho,1998,u1,5"
    bring(content)
    rematch(matches, matches.key(film("Psycho", 1998)), film("Psycho", 1960))
    bring(content)
    assert said() == {"Psycho (1960)": 5}


def test_a_rejected_match_is_kept_as_written_and_stays_rejected(bring, matches, film, said):
    content = LETTERBOXD + "2020-01-01,Seven,1995,u1,5"
    bring(content)
    rematch(matches, matches.key(film("Se7en")), None)
    bring(content)
    assert said() == {"Seven (1995)?": 5}


def test_an_import_joins_a_rating_kept_for_a_later_library(bring, matches, said):
    with matches.profile.changing("a rating") as change:
        change.put(Entry("Not Yet Listed", 2021, stars=2.0, seen=True, date="2020-01-01"))
    bring(LETTERBOXD + "2021-01-01,Not Yet Listed,2021,u1,3")
    assert said() == {"Not Yet Listed (2021)?": 3}


def test_progress_runs_from_start_to_finish(bring):
    shares = []
    bring("Title,Rating\nAlien,3", progress=lambda stage, done: shares.append(done))
    assert shares == sorted(shares)
    assert shares[0] == 0 and shares[-1] < 1  # a last call, once saved, could be asked to cancel


def test_entries_that_one_library_keeps_apart_do_not_merge_in_another(matches, film):
    """As when a larger library has one film for two entries that the smaller lacked."""
    with matches.profile.changing("an earlier import") as change:
        for uri, stars in ("https://boxd.it/a", 5), ("https://boxd.it/b", 1):
            change.put(Entry("Casino", 1995, stars=stars, external_keys=(uri,)))
    with matches.profile.changing("saving it") as change:
        matches.put(change, film("Casino"), matches.entry(film("Casino"))._replace(watchlist=True))
    assert sorted(entry.stars or 0 for entry, _ in matches) == [0, 1, 5]
    assert matches.disputed == {film("Casino").row}


def test_a_rating_made_while_an_import_is_matching_neither_waits_nor_is_lost(bring, said, library):
    def rate_meanwhile(stage, fraction):
        if stage == "Saving":
            with (other := Profile()).changing("a rating") as change:
                change.put(Entry("Alien", 1979, 1214, stars=2, date="2026-01-01"))
            assert other.entries

    bring("Title,Year,Rating\nAlien,1979,4\nHeat,1995,5\n", progress=rate_meanwhile)
    assert said() == {"Alien (1979)": 2, "Heat (1995)": 5}
