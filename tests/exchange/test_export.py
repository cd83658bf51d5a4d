import csv
import datetime
import itertools
import json
import stat

import pytest
from click.testing import CliRunner
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from recsys_tui.cli.file_commands import export_command, import_command
from recsys_tui.errors import UserError
from recsys_tui.exchange import WouldOverwrite, export_history, exporting, import_history
from recsys_tui.profile import Entry, MatchedProfile, Profile
from recsys_tui.profile.entry import HALF_STARS
from recsys_tui.text import clean

NUMBERS = itertools.count()
AWKWARD = ["=1+1", "'=1", "'71", '"Q", a; b', "-", "Alien", "Hamlet", "Heat (1995)", "Loki", "1917"]
days = st.none() | st.dates(datetime.date(1950, 1, 1), datetime.date(2025, 1, 1)).map(str)
entries = st.builds(
    Entry,
    title=(st.sampled_from(AWKWARD) | st.text(max_size=12).map(clean)).filter(bool),
    year=st.sampled_from([None, 1979, 1995, 2021]),
    movielens=st.sampled_from([None, None, 1, 999_999]),
    imdb=st.sampled_from([None, None, "tt0000012", "tt12345678"]),
    tmdb=st.sampled_from([None, None, 7]),
    stars=st.none() | st.sampled_from(sorted(HALF_STARS)),
    date=days,
    viewings=st.sampled_from([(), ("2020-01-02",), ("2020-01-02", "2021-03-04")]),
    note=st.sampled_from(["", "=1+1", 'So "good", 2020-01-01']),
    path=st.sampled_from(["", "/films/a, b.mkv"]),
    lists=st.sampled_from([(), ("-1", 'A "b", c')]),
    film_key=st.none(),
    origin=st.sampled_from([None, "Seven (1995)"]),
    external_keys=st.sampled_from([(), ("https://boxd.it/x", "Seven (1995)")]),
    **dict.fromkeys(["seen", "liked", "watchlist", "declined", "matchable"], st.booleans()),
).map(lambda entry: entry.with_viewings(*entry.viewings))


def opinions(matches):
    return [(entry._replace(origin=None, external_keys=()), film) for entry, film in matches]


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("format", ["json", "csv"])
@settings(max_examples=60, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(written=st.lists(entries.filter(lambda entry: not entry.is_blank), min_size=1, max_size=6))
def test_export_then_import_loses_nothing(format, written, library, tmp_path):
    before, after = (MatchedProfile(Profile(f"p{next(NUMBERS)}"), library) for _ in range(2))
    with before.profile.changing("filling") as change:
        for entry in written:
            change.put(entry)
        change.settings["method"] = "content"
    (path,) = export_history(tmp_path / f"out.{format}", before, overwrite=True)

    import_history(path, after)
    assert opinions(after) == opinions(before)
    if format == "json":
        assert [*after.profile.entries.values()] == [*before.profile.entries.values()]
        assert after.profile.settings == before.profile.settings
    for matches in (before, after):
        saved = matches.profile.path.read_bytes()
        import_history(path, matches)
        assert matches.profile.path.read_bytes() == saved


def test_a_damaged_entry_in_a_backup_spares_the_rest(bring, said):
    documents = [{"title": "Jaws", "stars": 9}, 3, {"title": "Alien", "year": 1979, "stars": 4}]
    report = bring(json.dumps({"format": "recsys-tui", "version": 1, "entries": documents}))
    assert (said(), report.to_json()["unreadable"]) == ({"Alien (1979)": 4}, 2)


@pytest.mark.parametrize(("format", "written"), [("csv", "'=1+1"), ("letterboxd", "=1+1")])
def test_a_formula_is_guarded_only_for_a_spreadsheet(format, written, samples, matches, tmp_path):
    import_history(samples / "own-spreadsheet.csv", matches)
    (path,) = export_history(tmp_path / "out.csv", matches, format)
    assert written in read(path)[-1]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_letterboxd_gets_seen_films_watchlist_and_picks_apart(
    samples, matches, film, tmp_path, said
):
    import_history(samples / "letterboxd", matches)
    paths = export_history(tmp_path / "lb.csv", matches, "letterboxd", picks=[film("Alien")])
    assert [path.name for path in paths] == ["lb.csv", "lb-watchlist.csv", "lb-picks.csv"]
    seen, watchlist, picks = map(read, paths)
    assert ",".join(seen[0]) == "imdbID,tmdbID,Title,Year,Rating,WatchedDate,Rewatch,Review"
    assert ["", "", "Se7en", "1995", "5", "2024-01-04", "false", ""] in seen
    assert ["", "", "Se7en", "1995", "5", "2025-02-04", "true", ""] in seen
    assert ["", "", "Jaws", "1975", "", "", "", ""] in seen
    assert (watchlist[1:], picks[1:]) == ([["", "", "8½", "1963"]], [["", "", "Alien", "1979"]])

    other = MatchedProfile(Profile("other"), matches.catalog)
    for path in paths[:2]:
        import_history(path, other)
    assert said(other) == said() | {"Amélie (2001)": "seen"}


def test_letterboxd_gets_backslashed_quotes_and_no_unknown_dates(matches, tmp_path):
    entry = Entry('"Qz", a', seen=True, viewings=("1970-01-01",), note='A \\ and "b"')
    with matches.profile.changing("filling") as change:
        change.put(entry)
    (path,) = export_history(tmp_path / "lb.csv", matches, "letterboxd")
    assert path.read_text().splitlines()[1] == r',,"\"Qz\", a",,,,,"A \\ and \"b\""'
    import_history(path, other := MatchedProfile(Profile("other"), matches.catalog))
    assert [(each.title, each.note) for each, _ in other] == [(entry.title, entry.note)]


def test_a_stale_side_file_goes_and_a_strangers_stays(matches, film, tmp_path):
    export_history(tmp_path / "lb.csv", matches, "letterboxd", picks=[film("Alien")])
    (tmp_path / "lb-2.csv").write_text("mine")
    export_history(tmp_path / "lb.csv", matches, "letterboxd", overwrite=True)
    assert sorted(path.name for path in tmp_path.glob("lb*")) == ["lb-2.csv", "lb.csv"]


def test_a_profiles_own_file_imports_as_a_backup(samples, matches):
    import_history(samples / "letterboxd", matches)
    import_history(matches.profile.path, other := MatchedProfile(Profile("other"), matches.catalog))
    assert other.profile.entries == matches.profile.entries


def test_a_long_history_is_split_for_letterboxd(matches, tmp_path):
    with matches.profile.changing("filling") as change:
        for number in range(4000):
            change.put(Entry(f"{'é' * 140} {number}", seen=True))
    paths = export_history(tmp_path / "lb.csv", matches, "letterboxd")
    assert [path.name for path in paths] == ["lb.csv", "lb-2.csv"]
    assert all(path.stat().st_size <= exporting.LETTERBOXD_BYTES for path in paths)
    assert sum(len(read(path)) - 1 for path in paths) == 4000


def test_nothing_is_written_if_any_file_is_in_the_way(matches, film, tmp_path):
    taken = tmp_path / "lb-picks.csv"
    taken.write_text("mine")
    with pytest.raises(WouldOverwrite, match=r"lb-picks\.csv.*--overwrite"):
        export_history(tmp_path / "lb.csv", matches, "letterboxd", picks=[film("Alien")])
    assert (taken.read_text(), (tmp_path / "lb.csv").exists()) == ("mine", False)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.xlsx", "choose a format"),
        ("absent/out.csv", "Could not write"),
        ("home/profiles/default.json", "holds the profiles"),
    ],
)
def test_a_bad_destination_is_refused(name, cause, matches, tmp_path):
    with pytest.raises(UserError, match=cause):
        export_history(tmp_path / name, matches, overwrite=True)


def test_the_commands(samples, tmp_path):
    def run(command, *arguments):
        result = CliRunner().invoke(command, [*map(str, arguments)], obj="default")
        assert result.exit_code == 0, result.exception
        return result.output

    assert (
        json.loads(run(import_command, samples / "own.json", "--scale=10", "--json"))["added"] == 2
    )
    assert run(export_command, tmp_path / "lb.csv", "--format=letterboxd").count("Wrote") == 2
    assert [row[4] for row in read(tmp_path / "lb.csv")] == ["Rating", "2", "2.5"]
    assert len(read(tmp_path / "lb-picks.csv")) > 5
