"""The rules of the join, on made-up films."""

import numpy as np
import pytest

from recsys_tui.catalog import Kind
from recsys_tui.ingest import movielens, notes
from recsys_tui.ingest.full import keywords, omdb
from recsys_tui.ingest.full.join import join
from recsys_tui.ingest.full.omdb_tables import OmdbTables
from recsys_tui.ingest.full.record_linkage import pair
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.ingest.record import Record

NO_RATINGS = np.zeros(100, int)


def listed(title, year, number=1, **facts):
    return Record(title, year, movielens=number, credits=[movielens.CREDIT], **facts)


def note(title, year, **facts):
    return Record(title, year, credits=[notes.CREDIT], **facts)


@pytest.fixture
def joined(omdb_folder):
    def run(films=(), seeds=(), counts=NO_RATINGS, **tables):
        catalogue = omdb.read(OmdbTables(omdb_folder(**tables)))
        records = join(list(films), catalogue, list(seeds), counts, viewers=4564)
        assert len({record.title for record in records}) == len(records)
        return {record.title: record for record in records}

    return run


def test_published_facts_win_and_notes_fill_the_gaps(joined):
    seed = note("Salt Harbour", 2020, runtime=99, directors=["A. Guess"], leads=["Kim Min-a"])
    seed.moods, seed.premise = {"bleak": 1}, "A port freezes."
    (film,) = joined(
        [listed("Salt Harbor", 2021, imdb=7, genres=["drama"], aliases=["Salt Harbour"])],
        [seed],
        all_movies=[(5, "Saltviken", 9, "2021-03-04")],
        all_movieseries=[(9, 'The "Salt" Films')],
        movie_links=[("imdbmovie", "tt0000007", 5, "xx")],
        movie_details=[(5, 101, 0, 0)],
        movie_languages=[(5, "en"), (5, "de"), (5, "sv")],
        movie_countries=[(5, "SE")],
        all_people=[(1, "A. Guess"), (2, "Second Lead"), (3, "Min A Kim"), (4, "A Writer")],
        all_casts=[(5, 2, 15, "", 2), (5, 3, 15, None, 1), (5, 1, 21, "", 0), (5, 4, 13, "", 0)],
    ).values()
    assert (film.year, film.runtime, film.language) == (2021, 101, "Swedish")
    assert (film.directors, film.leads) == (["A. Guess"], ["Kim Min-a", "Second Lead"])
    assert (film.moods, film.premise) == ({"bleak": 1}, "A port freezes.")
    assert film.series == 'The "Salt" Films'
    assert {film.title, *film.aliases} == {"Salt Harbour", "Salt Harbor", "Saltviken"}
    assert film.credits == ["MovieLens", "omdb.org", "model-labelled notes"]


def drama(title, year, **facts):
    return Record(title, year, **{"genres": ["drama"], **facts})


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (Record("Tide", 2001), Record("The Tide", 2001), True),
        (drama("Tide", 2001), drama("Tide", 2002), True),
        (drama("Tide", 2001), drama("Tide", 2002, genres=["horror"]), False),
        (drama("Tide", 2001), drama("Tide", 2002, kind=Kind.TV), False),
        (drama("Tide", 2001), drama("Tide", 2003), False),
        (drama("Tide", 2001, runtime=99), drama("Tide", 2003, runtime=99), True),
        (drama("Tide", 2001, runtime=99), drama("Tide", 2011, runtime=99), False),
        (drama("Tide", 2001, runtime=99), drama("Tide", 2001, runtime=9), False),
        (drama("Tide", 2001, imdb=1), drama("Tide", 2001, imdb=2), False),
        (drama("When Tides Turn", 2001, imdb=1), drama("When Tides Turn", 2001, imdb=2), True),
        (drama("Tide: Ebb", 2001), drama("Tide", 2001), False),
        (drama("Tide: Ebb", 2001, runtime=99), drama("Tide", 2001, runtime=99), True),
        (drama("Tide: Ebb", 2001, runtime=99), drama("Tide: Flow", 2001, runtime=99), False),
        (drama("Tide", 2001), drama("Tide", 0), False),
        (note("Tide", 2001), drama("Tide", 0), True),
    ],
)
def test_namesakes_are_one_film_only_if_their_facts_agree(one, other, same):
    assert pair([one], [other], NO_RATINGS) == ({one: other} if same else {})


def test_a_note_goes_to_the_namesake_that_it_describes():
    seed = drama("Tide", 2001, runtime=120, language="Korean")
    wrong = drama("Tide", 2001, runtime=104, spoken=["French"])
    right = drama("Tide", 2002, runtime=119, spoken=["Korean"])
    assert pair([seed], [wrong, right], NO_RATINGS) == {seed: right}


def test_a_note_links_sources_that_know_a_film_by_different_names(joined):
    films = joined(
        [listed("The Tide", 2001, imdb=7)],
        [note("The Tide", 2001, aliases=["La marée"])],
        all_movies=[(5, "La marée", None, "2001-01-01")],
    )
    assert list(films) == ["The Tide"]


def test_bundled_films_survive_renumbering_and_removal(joined):
    films = joined(
        [listed("Tide", 2001, 50)], [listed("Tide", 2001, 3), listed("Removed", 1990, 4)]
    )
    assert (films["Tide"].movielens, films["Tide"].former_ids) == (50, [3])
    assert films["Removed"].movielens == 4


def test_references_follow_a_film_to_its_published_year(joined):
    sequel = note("Ebb", 2005, follows=("Tide", 2001), admirers=[("Tide", 2001), ("Lost", 1950)])
    films = joined([listed("Tide", 2002)], [note("Tide", 2001), sequel])
    assert (films["Ebb"].follows, films["Ebb"].admirers) == (("Tide", 2002), [("Tide", 2002)])


def test_foreign_films_go_by_their_english_titles(joined):
    films = joined(
        all_movies=[(n, name, None, None) for n, name in enumerate(["潮", "Ebbe", "Flow"], 1)],
        movie_languages=[(1, "ja"), (2, "de"), (3, "en")],
        all_movie_aliases_iso=[
            *((1, "Die Flut", "de", 1), (1, "Flow", "fr", 1), (1, "The Tide", "en", 1)),
            (3, "Stream", "en", 1),
        ],
        movie_links=[("wikipedia", "Low_Water%21_(2001_film)", 2, "en")],
    )
    assert {title: set(film.aliases) for title, film in films.items()} == {
        "The Tide": {"潮", "Die Flut"},
        "Low Water!": {"Ebbe"},
        "Flow": {"Stream"},
    }


def test_tv_is_told_from_films(joined):
    films = joined(
        [listed("Show", 2001, 1, imdb=1), listed("Episode", 2001, 2, imdb=2)],
        all_movies=[(3, "For TV", None, None), (4, "For Cinemas", None, None)],
        all_series=[(1, "Show", None, "2001-01-01"), (5, "Unlisted Show", None, None)],
        movie_links=[("imdbmovie", "tt0000001", 1, "xx"), ("imdbepisode", "tt0000002", 99, "xx")],
        movie_categories=[(3, 3167), (4, 3167)],
        movie_details=[(3, 90, 0, 0), (4, 90, 0, 1000000)],
    )
    assert {title: film.kind.label for title, film in films.items()} == {
        **dict.fromkeys(["Show", "Episode", "For TV"], "TV"),
        "For Cinemas": "film",
    }


def test_picks_need_evidence_and_erotica_needs_more(joined):
    titles = ["Thin", "Enough", "Erotic", "Erotic Classic"]
    films = joined(
        [listed(title, 2001, number) for number, title in enumerate(titles, 1)],
        [note("Noted", 2025)],
        counts=np.array([0, 2, 3, 8, 9]),
        all_movies=[(n, t, None, "2001") for n, t in enumerate([*titles, "Unrated"], 1)],
        all_categories=[(3110, 2916), (2916, 1)],
        movie_categories=[(3, 3110), (4, 2916)],
    )
    assert len(films) == 6
    assert {t for t, film in films.items() if film.pickable} == {
        "Enough",
        "Erotic Classic",
        "Noted",
    }


def test_only_numbered_films_of_a_series_are_sequels(joined):
    titles = ["Tide", "Tide II: Ebb", "Another Shore", "Tide 3", "Tide 5"]
    films = joined(
        all_movies=[(n, title, 9, f"200{n}") for n, title in enumerate(titles)],
        all_movieseries=[(9, "Tides")],
    )
    assert {title: film.follows[0] for title, film in films.items() if film.follows} == {
        "Tide II: Ebb": "Tide",
        "Tide 3": "Tide II: Ebb",
    }


def test_only_shared_tags_about_films_become_keywords(release):
    shared = ["Lighthouse", "lighthouses", "seen on dvd", "overrated", "heist", "Drama"]
    rows = [f"{viewer},{film},{tag},0" for viewer in "123" for film in "123" for tag in shared]
    rows += [f"1,{film},grandad's registry,0" for film in "123"]
    tags = "\n".join(["userId,movieId,tag,timestamp", *rows]).encode()
    films = [listed("Tide", 2001, number, genres=["drama"]) for number in (1, 2, 3)]
    films[1].moods = {"bleak": 1}
    keywords.add_tags(MovieLensArchive(release({"tags.csv": tags})), films)
    keywords.settle(films)
    assert list(films[0].keywords) == ["lighthouse"]
    assert [list(film.moods) for film in films] == [["heist"], ["bleak"], ["heist"]]


@pytest.mark.parametrize("content", [None, b"<html></html>", b"BZh91AY&SY"])
def test_a_bad_omdb_table_costs_only_its_own_facts(omdb_folder, content):
    folder = omdb_folder(all_movies=[(1, "Tide", None, "2001")], movie_languages=[(1, "sv")])
    path = folder / "movie_details.csv.bz2"
    path.unlink() if content is None else path.write_bytes(content)
    tables = OmdbTables(folder)
    (film,) = omdb.read(tables).films
    assert (film.spoken, film.runtime, list(tables.faults)) == (["Swedish"], 0, ["movie_details"])
