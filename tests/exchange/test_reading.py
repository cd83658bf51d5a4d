"""Files as people and spreadsheets save them, and as they get damaged."""

import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_tui.errors import UserError
from recsys_tui.exchange import Ambiguous, import_history, limits
from recsys_tui.exchange.report import UNDATED

ROWS = [
    ["Title", "Year", "Rating", "Date"],
    ["Amélie", "2001", "4.5", "2024-03-25"],
    ["The Good, the Bad and the Ugly", "1966", "5", "2024-03-01"],
    ["Schindler’s List", "1993", "3", "2024-03-01"],
]


@given(
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    case=st.sampled_from([str, str.upper, str.lower]),
    point=st.sampled_from(".,"),
    above=st.sampled_from([[], [["Films"], []], [["My films, 2024", "", "", ""]], [["sep=;"]]]),
    date=st.sampled_from(
        ["{d}/{m}/{y}", "{m}/{d}/{y}", "{d}.{m}.{y}", "{y}/{m}/{d}", "{d} Mar {y}"]
    ),
)
def test_however_a_table_is_saved_it_reads_the_same(
    bring, matches, delimiter, encoding, line_end, quoting, case, point, above, date
):
    rows = [
        [case(title), year, stars.replace(".", point), date.format(y=2024, m="03", d=day[-2:])]
        for title, year, stars, day in ROWS[1:]
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([*above, map(case, ROWS[0]), rows[0], [""] * 4, *rows[1:]])

    report = bring(text.getvalue().encode(encoding))
    read = [(film and film.year, entry.stars, entry.date) for entry, film in matches]
    matches.profile.undo()
    assert read == [(int(year), float(stars), day) for _, year, stars, day in ROWS[1:]]
    assert report.total == 3


@pytest.mark.parametrize(
    ("header", "ratings", "stars"),
    [
        ("Rating", ["4", "2", "3.25"], [4, 2, 3.5]),
        ("Rating", ["9", "4", "1"], [4.5, 2, 0.5]),
        ("Rating", ["85", "40", "2"], [4.5, 2, 0.5]),
        ("Rating (out of 10)", ["4", "2", "5"], [2, 1, 2.5]),
        ("Score /20", ["16", "10", "3"], [4, 2.5, 1]),
        ("Rating", ["★★★½", "7/10", "80%"], [3.5, 3.5, 4]),
        ("Rating", ["3 stars", "4½", "n/a"], [3, 4.5, "seen"]),
        ("Rating", ["４．５", "３", "2.0"], [4.5, 3, 2]),
    ],
)
def test_scales_are_converted(header, ratings, stars, bring, said):
    rows = map(",".join, zip(["Alien", "Jaws", "Fargo"], ratings, strict=True))
    bring("\n".join([f"Title,{header}", *rows]))
    assert list(said().values()) == stars


@pytest.mark.parametrize("slip", [7, 45, 15])
def test_one_odd_rating_does_not_rescale_the_rest(slip, bring, said):
    content = f"Title,Rating\nAlien,4\nJaws,5\nFargo,3\nVertigo,{slip}"
    with pytest.raises(Ambiguous, match="--scale") as asked:
        bring(content)
    report = bring(content, **asked.value.options["Out of 5"])
    assert list(said().values()) == [4, 5, 3]
    assert f"    films.csv line 5: {slip} is not a rating out of 5" in report.lines()


def test_dates_that_read_both_ways_are_asked_about(bring, matches, film):
    content = "Title,Rating,Date\nAlien,4,01/02/2024"
    with pytest.raises(Ambiguous, match=r"line 2.*--day-first") as asked:
        bring(content)
    bring(content, **asked.value.options["The day"])
    assert matches.entry(film("Alien")).date == "2024-02-01"


@pytest.mark.parametrize("date", ["soon", "2999-01-01", "March 3", "9" * 40])
def test_a_bad_date_costs_only_the_date(date, bring, matches):
    report = bring(f"Title,Rating,Date\nAlien,4,{date}")
    assert [(entry.stars, entry.date) for entry, _ in matches] == [(4, None)]
    assert report.remarks[UNDATED] == [("films.csv", 2)]


@pytest.mark.parametrize(
    "bad",
    ['"Heat,1995,4', "Heat,1995,good", "Heat,soon,4", ",1995,4", "Heat,1995,4,5", "Heat,1995,-1"],
)
def test_a_bad_row_is_reported_by_line_and_spares_the_rest(bad, bring, said):
    report = bring(f'Title,Year,Rating\n"Rear\nWindow",1954,5\n{bad}\nJaws,1975,3\n"Alien",1979,4')
    assert said() == {"Rear Window (1954)": 5, "Jaws (1975)": 3, "Alien (1979)": 4}
    assert [(row["outcome"], row["line"]) for row in report.to_json()["details"]] == [
        ("unreadable", 4)
    ]


@pytest.mark.parametrize("title", ["WΔZ", "Вий", "33⅓ and more", "\U00043800"])
def test_a_short_utf8_file_is_not_taken_for_windows_1252(title, bring, said):
    bring(f"Title,Year,Rating\n{title},1901,4\n")
    assert said() == {f"{title} (1901)?": 4}


def test_a_row_with_only_an_id_is_kept_once(bring, matches, said):
    content = "Const,Your Rating,Title\ntt0110413,9"
    bring(content)
    saved = matches.profile.path.read_bytes()
    bring(content)
    assert (said(), matches.profile.path.read_bytes()) == ({"tt0110413?": 4.5}, saved)


def test_escape_codes_are_stripped(bring, said):
    report = bring("Title,Rating\n\x1b[31m[/b]Not a real one\x07,4\nAlien,\x1b[2Jx", "\x1b[2Ja.csv")
    assert said() == {"[/b]Not a real one?": 4}
    assert all(line.isprintable() for line in report.lines())


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "Year,Rating\n1979,4", "no column of titles"),
        ("a.csv", "Title,Rating\n", "Nothing was imported"),
        ("a.csv", "Title,Rating\nAlien,superb\nJaws,-1", "Nothing was imported"),
        ("a.png", bytes(range(256)) * 3, "is not text"),
        ("a.json", '{"Alien": 4,}', "not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.json", '[{"size": 3}]', "no column of titles"),
        ("a.json", '{"format": "recsys-tui", "version": 3}', "newer recsys-tui"),
        ("a.zip", zipped({"ratings.csv": "Title"})[:-9], "damaged"),
        ("a.zip", zipped({"ratings.csv": "Title"}, zipfile.ZIP_BZIP2), "unusual"),
        ("a.zip", zipped({"a.pdf": ""}), "not a service's export"),
        ("a.xlsx", zipped({"[Content_Types].xml": ""}), "Save it as CSV"),
        ("a.zip", zipped({"ratings.csv": bytes(limits.MOST_BYTES + 1)}), "limit of 50 MB"),
        ("a.csv", "Title\n" + "a\n" * (limits.MOST_ROWS + 1), "limit of 250,000 rows"),
    ],
    ids=lambda value: value if len(value) < 32 else "",
)
def test_a_refusal_names_its_cause_and_writes_nothing(name, content, cause, bring, matches):
    with pytest.raises(UserError, match=cause):
        bring(content, name)
    assert not matches.profile.path.exists()


def test_a_missing_file_is_named(tmp_path, matches):
    with pytest.raises(UserError, match=r"absent\.csv \(No such file"):
        import_history(tmp_path / "absent.csv", matches)


def test_only_the_members_that_we_need_are_read(bring, said):
    files = {"ratings.csv": "Title,Rating\nAlien,4", "comments.csv": bytes(limits.MOST_BYTES + 1)}
    report = bring(zipped(files | {"../watched.csv": "Title\nJaws", "diary.csv": ""}), "a.zip")
    assert report.skipped == {"../watched.csv": "", "comments.csv": "", "diary.csv": "is empty"}
    assert said() == {"Alien (1979)": 4}
