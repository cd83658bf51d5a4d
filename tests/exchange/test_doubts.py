"""Columns and statuses that headings do not explain: worked out, or else asked about."""

import pytest
from click.testing import CliRunner

from recsys_tui.cli.file_commands import import_command
from recsys_tui.exchange import Ambiguous

NETFLIX = "Profile Name,Start Time,Duration,Title,Supplemental Video Type\n"


@pytest.mark.parametrize(
    "content",
    [
        "Elokuva;Ilmestynyt;Arvosana;Katsottu\nAlien;1979;9;25.3.2024\nHeat;1995;6;26.3.2024",
        "#,ภาพยนตร์,ผู้กำกับ,ปี,คะแนน,วัน\n1,Alien,Scott,1979,4.5,2024-03-25\n2,Heat,Mann,1995,3,2024-03-26",
        "Alien,1979,4.5,2024-03-25\nHeat,1995,3,2024-03-26",
        "Title\tRating\tMine\tWhen\nAlien\t8.4\t9\t45376\nHeat\t8.3\t6\t45377".replace(
            "When", "Date"
        ),
    ],
)
def test_columns_are_known_by_their_values(content, bring, matches):
    report = bring(content)
    assert [(str(film), entry.stars, entry.date) for entry, film in matches] == [
        ("Alien (1979)", 4.5, "2024-03-25"),
        ("Heat (1995)", 3, "2024-03-26"),
    ]
    assert "rating" in report.columns.values()


def test_a_doubtful_column_is_shown_as_it_would_be_stored(bring, said):
    content = "Film,Sam,Ann\nAlien,4,2\nJaws,3,5"
    with pytest.raises(Ambiguous, match="Column “Ann”: Alien ★2, Jaws ★5") as asked:
        bring(content)
    bring(content, **asked.value.options["Column “Ann”"])
    assert said() == {"Alien (1979)": 2, "Jaws (1975)": 5}


@pytest.mark.parametrize(
    "content",
    [
        "Title,Rating\nAlien,8.4\nJaws,8.1",
        "Title,Rating,Votes\nAlien,8.5,900\nJaws,8,700",
        "Title,Rating,Watched\nAlien,8.5,yes\nJaws,8,no",
    ],
)
def test_ratings_that_look_like_the_crowds_are_asked_about(content, bring):
    with pytest.raises(Ambiguous, match="your own rating"):
        bring(content)


@pytest.mark.parametrize("word", ["Backlog", "Up next", "Haven't seen", "plan_to_watch", "No"])
def test_a_status_that_means_unseen_is_not_seen(word, bring, said):
    bring(f"Title,Status,Rating\nAlien,Watched,4\nJaws,{word},")
    assert said() == {"Alien (1979)": 4, "Jaws (1975)": "watchlist"}


def test_an_unknown_status_is_asked_about_in_any_language(tmp_path, stored):
    path = tmp_path / "leffat.csv"
    path.write_text("Leffa,Tila,Tähdet\nAlien,Nähty,4\nFargo,Nähty,5\nJaws,Jonossa,", "utf-8")

    def run(*flags):
        return CliRunner().invoke(import_command, [str(path), *flags], obj="default")

    assert '--status "Jonossa=' in str(run().exception)
    assert not stored()
    assert run("--status", "jonossa=watchlist").exit_code == 0
    assert stored()["Jaws (1975)"].watchlist


@pytest.mark.parametrize("name", ["film-history-gaps.txt", "best I have seen on a plane.txt"])
def test_a_name_that_merely_holds_seen_says_nothing(name, bring):
    with pytest.raises(Ambiguous, match="does not say why"):
        bring("Alien (1979)", name)


def test_a_households_export_asks_whose_and_counts_real_plays(bring, matches):
    content = NETFLIX + (
        "Sam,2022-02-11 20:00:00,00:40:00,Rain Man,\nSam,2022-02-12 20:00:00,01:30:00,Rain Man,\n"
        "Sam,2022-03-01 20:00:00,00:35:00,Gattaca,\nSam,2022-03-02 20:00:00,00:02:00,Jaws,TRAILER\n"
        "Ann,2022-02-11 20:00:00,02:00:00,Alien,\n"
    )
    with pytest.raises(Ambiguous, match=r"Sam and Ann.*--whose"):
        bring(content)
    bring(content, whose="sam")
    assert [(str(entry), entry.viewings) for entry, _ in matches] == [
        ("Rain Man (1988)", ("2022-02-12",))
    ]


def test_a_streamed_title_is_the_film_that_was_out_by_then(bring, said):
    bring("Title,Date\nDune,3/25/15\nCasablanca,3/26/19", "NetflixViewingHistory.csv")
    assert said() == {"Dune (1984)": "seen", "Casablanca (1942)": "seen"}


def test_a_year_that_is_out_is_listed_and_never_costs_a_rating(bring, matches, said):
    report = bring("Title,Year,Rating\nWhiplash,2013,3")
    assert report.liberties == {"Whiplash (2013)": "Whiplash (2014)"}
    matches.profile.undo()
    bring("Title,Year,Rating\nWhiplash,2014,5", "features.csv")
    bring("Title,Year,Rating,Date\nWhiplash,2013,3,2025-01-01", "shorts.csv")
    assert said() == {"Whiplash (2014)": 5, "Whiplash (2013)?": 3}
