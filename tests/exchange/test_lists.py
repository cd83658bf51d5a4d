"""Diaries, lists, documents and workbooks."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_tui.errors import UserError
from recsys_tui.exchange import Ambiguous, import_history, import_text
from recsys_tui.exchange.list_items import read_item

DIARY = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
IMDB_LIST = "Position,Const,Created,Title,Title Type,IMDb Rating,Year,Your Rating\n"


def test_a_letterboxd_export_brings_viewings_tags_reviews_and_lists(bring, matches, film, tmp_path):
    files = {
        "diary.csv": DIARY + '2024-01-02,Heat,1995,d1,4,,"cinema, 35mm",2024-01-01\n'
        "2025-01-02,Heat,1995,d2,5,Yes,,2025-01-01",
        "reviews.csv": DIARY.replace("Tags", "Review,Tags")
        + '2025-01-02,Heat,1995,d2,5,Yes,"The diner.\n\nAgain.",,2025-01-01',
        "lists/never-seen.csv": "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n"
        '2024-01-01,"Never seen, sadly",,u,"Two\nlines"\n\nPosition,Name,Year,URL,Description\n'
        "1,Alien,1979,a,",
    }
    (tmp_path / "export" / "lists").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "export" / name).write_text(text)
    import_history(tmp_path / "export", matches)
    heat, alien = matches.entry(film("Heat", 1995)), matches.entry(film("Alien"))
    assert (heat.stars, heat.viewings) == (5, ("2024-01-01", "2025-01-01"))
    assert (heat.lists, heat.note) == (("35mm", "cinema"), "The diner. Again.")
    assert alien.said() == (("lists", ("Never seen, sadly",)),)


def test_an_imdb_list_is_named_after_its_file_or_else_asked_about(bring, matches, film):
    content = IMDB_LIST + "1,tt0078748,2024-01-01,Alien,Movie,8.5,1979,"
    bring(content, "Seen in space.csv")
    assert matches.entry(film("Alien")).said() == (("lists", ("Seen in space",)),)
    with pytest.raises(Ambiguous, match="--list NAME"):
        bring(content, "0b5e6c1e-7a7f-4c58-9a0e-2f1d3c4b5a69.csv")


def test_onto_a_list_marks_nothing_else(samples, matches):
    import_history(samples / "letterboxd", matches, list_name="Sam's")
    assert {entry.said() for entry, _ in matches} == {(("lists", ("Sam's",)),)}


def test_a_pasted_list_follows_its_headings(matches, said):
    text = """Loved:
    Alien
    The Good, the Bad and the Ugly

    Hated: Jaws, Monsters, Inc., Titanic (1997)
    To watch
    Heat 1995
    """
    import_text(text, matches)
    assert said() == {
        "Alien (1979)": 5,
        "The Good, the Bad and the Ugly (1966)": 5,
        "Jaws (1975)": 1,
        "Monsters, Inc. (2001)": 1,
        "Titanic (1997)": 1,
        "Heat (1995)": "watchlist",
    }


def test_a_bare_number_is_a_rating_only_in_a_list_of_ratings(bring, matches, said):
    bring("2023\nAlien 3\nJaws 4.5\nVertigo 5\nApollo 13", "watched.txt")
    rated = {"Alien (1979)": 3, "Jaws (1975)": 4.5, "Vertigo (1958)": 5}
    assert said() == rated | {"Apollo 13 (1995)": "seen"}
    matches.profile.undo()
    bring("Jaws 9\nVertigo", "watched.txt")
    assert said() == {"Jaws 9?": "seen", "Vertigo (1958)": "seen"}


def test_a_markdown_document(bring, matches, said, film):
    text = """# My films
Some that I keep track of.

## Seen
### Horror
1. **Alien** (1979) ★★★★½ - the cat lives
   - and so does Ripley
2. [[Jaws]] - 7/10

| Film | Year | Stars |
|:--|--|--:|
| *Heat* | 1995 | 4 |

## To watch
- [x] Fargo (1996)
- [ ] Vertigo
"""
    bring(text, "notes.md")
    assert said() == {
        "Alien (1979)": 4.5,
        "Jaws (1975)": 3.5,
        "Heat (1995)": 4,
        "Fargo (1996)": "seen",
        "Vertigo (1958)": "watchlist",
    }
    assert matches.entry(film("Alien")).note == "the cat lives and so does Ripley"
    with pytest.raises(Ambiguous, match="the status “Maybe”"):
        bring(text + "\n## Maybe\n- Rocky", "notes.md")


@given(
    title=st.sampled_from(
        ["1917", "M*A*S*H", "Fahrenheit 9/11", "[REC]", "Blade Runner 2049", "I, Robot", "10"]
    ),
    shape=st.sampled_from(["{} (2001) {}", "{}, 2001, {}", "{} [2001]: {}", "{} - 2001 - {}"]),
    rating=st.sampled_from(["4.5", "9/10", "★★★★", "3 stars"]),
)
def test_however_a_line_is_written_it_reads_the_same(title, shape, rating):
    item = read_item(shape.format(title, rating), lambda text: False)
    assert (item.title, item.year, item.my_rating, item.notes) == (title, "2001", rating, "")


def ods(tabs, gap=1):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'  # noqa: E501
        kind = f'office:value-type="float" office:value="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{gap}" {kind}/>'

    def table(name, rows):
        xml = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
        return f'<table:table table:name="{name}">{xml}</table:table>'

    body = "".join(table(*tab) for tab in tabs.items())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{body}</office:spreadsheet>")
    return content.getvalue()


def test_a_workbooks_tabs_say_what_their_films_are(bring, said):
    tabs = {
        "Films": [["Title", "Year", "Rating"], [1917, 2019, 4.5]],
        "To watch": [["Title"], ["Jaws"]],
        "TV shows": [["Title", "Rating"], ["Fargo", 5]],
        "Totals": [["Count"], [2]],
    }
    report = bring(ods(tabs), "films.ods")
    assert said() == {"1917 (2019)": 4.5, "Jaws (1975)": "watchlist"}
    assert list(report.skipped) == ["films.ods [Totals]"]


def test_an_excel_workbook_keeps_its_dates(samples, matches):
    import_history(samples / "diary.xlsx", matches)
    assert [(str(film), entry.stars, entry.viewings) for entry, film in matches] == [
        ("1917 (2019)", 4.5, ("2024-02-01",)),
        ("Amélie (2001)", 3, ("2024-03-02",)),
    ]


def test_a_workbook_that_would_fill_memory_is_refused(bring):
    with pytest.raises(UserError, match="cells"):
        bring(ods({"Films": [["Title"], [1]]}, gap=10**8), "films.ods")


def test_a_letterboxd_review_loses_its_markup_and_nothing_else(bring, matches, film):
    header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date"
    review = "The <i>back</i> of <a href='x'>our</a> <B>heads</B> <3 <spoiler>"
    bring(f"{header}\n2024-01-02,Heat,1995,,4,,{review},,2024-01-01", "reviews.csv")
    assert matches.entry(film("Heat", 1995)).note == "The back of our heads <3 <spoiler>"
