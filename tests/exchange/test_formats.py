import json
import shutil

import pytest

from recsys_tui.exchange import Ambiguous, import_history

RESULTS = {
    "letterboxd": {
        "Star Wars (1977)": 4.5,
        "Star Wars: Episode II – Attack of the Clones (2002)": 2,
        "Se7en (1995)": 5,
        "Ex Machina (2015)": 4,
        "Alien³ (1992)": 2.5,
        "[REC] (2007)": 3.5,
        "Psycho (1998)": 0.5,
        "Heat (1995)": "seen",
        "Jaws (1975)": "seen",
        "Amélie (2001)": "seen liked",
        "8½ (1963)": "watchlist",
        "Fargo (2014)?": 5,
        "Harbour Lights: Salvage (2016)?": 4,
        "Untitled Space Project?": 3,
    },
    "imdb-2019.csv": {"Léon: The Professional (1994)": 4.5, "Amélie (2001)": 3.5},
    "imdb-italian-watchlist.csv": {
        "The Shawshank Redemption (1994)": 4,
        "Jaws (1975)": "watchlist",
    },
    "tmdb.csv": {"The Matrix (1999)": 2},
    "criticker.csv": {"Vertigo (1958)": 4.5, "Top Gun (1986)": 2},
    "trakt": {"Rear Window (1954)": 5, "Speed (1994)": 2.5},
    "own-spreadsheet.csv": {
        "The Godfather (1972)": 4.5,
        "The Big Lebowski (1998)": 4,
        "=1+1 (2000)?": 2,
    },
    "own.json": {"Toy Story (1995)": 4, "Groundhog Day (1993)": 4.5},
}
IMDB = "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\n"


@pytest.mark.parametrize("name", RESULTS)
def test_a_sample_gives_its_result_once_and_one_undo_reverts_it(name, samples, matches, said):
    import_history(samples / name, matches)
    assert said() == RESULTS[name]

    saved = matches.profile.path.read_bytes()
    assert import_history(samples / name, matches).lines()[-1] == "Your profile is unchanged."
    assert matches.profile.path.read_bytes() == saved
    assert matches.profile.undo() == f"the import of {name}"
    assert not said()


@pytest.mark.parametrize("name", ["letterboxd", "trakt"])
@pytest.mark.parametrize("wrapped", [False, True])
def test_a_zipped_export_gives_the_same(name, wrapped, samples, tmp_path, matches, said):
    inside = (samples, name) if wrapped else (samples / name,)
    shutil.make_archive(tmp_path / "export", "zip", *inside)
    import_history(tmp_path / "export.zip", matches)
    assert said() == RESULTS[name]


def test_the_report_accounts_for_every_row(samples, matches):
    report = import_history(samples / "letterboxd", matches)
    assert report.lines() == [
        "Read 18 rows from letterboxd (Letterboxd).",
        "  15 matched, to 11 films",
        "  3 not in this library, and kept for a larger one: "
        "Fargo (2014), Harbour Lights: Salvage (2016) and Untitled Space Project",
        "Matched under another title or year. /review in the chat can reject one:",
        "  Ex Machina (2014) → Ex Machina (2015)",
        "It holds 2 viewings.",
        "A rating of 0 is taken as no rating: ratings.csv line 11.",
        "A film has one rating, so an earlier one is left out: "
        "diary.csv line 2 and diary.csv line 3.",
        "Files that were not read: deleted/.",
        "Added 14 to your profile and updated 0.",
    ]
    data = json.loads(json.dumps(report.to_json()))
    assert (data["rows"], data["matched"], len(data["details"])) == (18, 15, 3)


def test_dates_come_across(samples, matches, film):
    import_history(samples / "letterboxd", matches)
    seven = matches.entry(film("Se7en"))
    assert (seven.date, seven.viewings) == ("2025-03-01", ("2024-01-04", "2025-02-04"))
    assert matches.entry(film("8½")).date == "2025-03-03"


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("likes/films.csv", {"Amélie (2001)": "seen liked"}),
        ("watchlist.csv", {"8½ (1963)": "watchlist"}),
        ("diary.csv", {"Se7en (1995)": 4}),
    ],
)
def test_one_letterboxd_file_is_known_by_its_path(name, result, samples, matches, said):
    import_history(samples / "letterboxd" / name, matches)
    assert said() == result


def test_a_renamed_file_is_asked_about(samples, bring, matches, said):
    content = (samples / "letterboxd/watchlist.csv").read_bytes()
    with pytest.raises(Ambiguous, match="--meaning watchlist") as asked:
        bring(content, "export.csv")
    assert not matches.profile.path.exists()
    bring(content, "export.csv", **asked.value.options["Films I want to see"])
    assert said() == {"8½ (1963)": "watchlist"}


@pytest.mark.parametrize(
    ("name", "content", "result"),
    [
        (
            "old-imdb.csv",
            '"position","const","created","Title","Title type","You rated","IMDb Rating","Year"\n'
            '"1","tt0078748","Sat Mar  4 00:00:00 2017","Alien","Feature Film","3","8.5","1979"',
            1.5,
        ),
        ("translated.csv", IMDB + "tt0078748,9,2024-05-01,Obcy,Alien,Film,1979", 4.5),
        ("romanised.csv", IMDB + "tt0078748,9,2024-05-01,Alien,Eirian,Película,1979", 4.5),
        (
            "movielens.csv",
            "movie_id,imdb_id,tmdb_id,rating,average_rating,title\n1214,78748,348,3.5,4.1,X (1979)",
            3.5,
        ),
        (
            "movielens.csv",
            "movie_id,imdb_id,tmdb_id,average_rating,title\n1214,0078748,348,4.1,Alien (1979)",
            "watchlist",
        ),
        ("criticker.csv", "Score, Film Name, Year, Mini Review\n7,Alien,1979,", 3.5),
        ("criticker.csv", "Score, Film Name, Year, Mini Review\n0,Alien,1979,", 0.5),
        (
            "NetflixViewingHistory.csv",
            'Title,Date\n"Fargo: Season 1: Pilot","1/2/21"\n"Alien","12/25/20"',
            "seen",
        ),
        (
            "watchlist.json",
            '[{"listed_at": "2020-01-01T00:00:00.000Z", "type": "movie", "movie": {"title":'
            ' "Alien", "year": 1979, "ids": {"imdb": null}}}, {"type": "show", "show": {"title":'
            ' "Fargo", "year": 1996, "ids": {"tmdb": 1}}}]',
            "watchlist",
        ),
        (
            "to-watch.csv",
            "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2024-01-01,Heat,,u,\n\n"
            "Position,Name,Year,URL,Description\n1,Alien,1979,https://boxd.it/a,",
            "watchlist",
        ),
        ("to watch.txt", "Film\nAlien\n", "watchlist"),
        ("mine.csv", "Movie,Rating,Sam's score,IMDb\nAlien,R,4,8\n", 4),
        ("mine.csv", "Title,Watched\nAlien,no\n", "watchlist"),
        ("mine.csv", "Title,Watched\nAlien,2020-02-03\n", "seen"),
        ("mine.csv", "Title,Type,Stars\nAlien,Musical,2\nFargo,TV show,5", 2),
        ("mine.json", '{"films": [{"Title": "Alien", "Year": 1979, "Rating": "9/10"}]}', 4.5),
        ("mine.json", '{"Alien": {"rating": 4}}', 4),
        ("seen.json", '["Alien (1979)"]', "seen"),
    ],
)
def test_other_formats(name, content, result, bring, said):
    bring(content, name)
    assert said() == {"Alien (1979)": result}


def test_the_crowds_rating_never_fills_a_blank(bring, said):
    bring("Title,Rating,My rating\nAlien,4.2,\nJaws,4.0,2")
    assert said() == {"Alien (1979)": "seen", "Jaws (1975)": 2}


def test_a_type_that_we_do_not_know_is_kept_but_never_matched_by_title(bring, said):
    bring(IMDB + "tt99999901,8,2024-05-01,Casino,Casino,Odcinek,1995")
    assert said() == {"Casino (1995)?": 4}
