import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_tui.errors import UserError
from recsys_tui.ingest import movielens
from recsys_tui.ingest import movielens_archive as release_module

HEADER = b"userId,movieId,rating,timestamp\n"


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Matrix, The (1999)", ("The Matrix", 1999, [])),
        ("Seven (a.k.a. Se7en) (1995)", ("Seven", 1995, ["Se7en"])),
        ("Postman, The (Postino, Il) (1994)", ("The Postman", 1994, ["Il Postino"])),
        ("(500) Days of Summer (2009)", ("(500) Days of Summer", 2009, [])),
        ("Big Bang Theory, The (2007-)", ("The Big Bang Theory", 2007, [])),
        ("Moonlight", ("Moonlight", 0, [])),
        ("Red\x1b[31m\nAlert (2001) ", ("Red Alert", 2001, [])),
    ],
)
def test_titles_are_split(listed, expected):
    assert movielens.split_title(listed) == expected


@pytest.mark.parametrize("form", ["zip", "flat zip", "folder", "parent folder"])
def test_a_release_reads_alike_in_every_form(release, tmp_path, form):
    with zipfile.ZipFile(release()) as archive, zipfile.ZipFile(tmp_path / "f.zip", "w") as flat:
        archive.extractall(tmp_path / "out")
        for name in archive.namelist():
            flat.writestr(name.partition("/")[2], archive.read(name))
    paths = {"zip": "ml-tiny.zip", "flat zip": "f.zip", "folder": "out/ml-tiny"}
    records, ratings = movielens.read(tmp_path / paths.get(form, "out"))
    assert [(r.title, r.imdb) for r in records[:2]] == [("Alien", 78748), ("The Matrix", 133093)]
    assert records[3].genres == []
    assert len(ratings.stars) == 24


@settings(max_examples=30)
@given(
    rows=st.lists(st.tuples(*[st.integers(1, 10**7)] * 2, st.integers(1, 10)), min_size=1),
    ending=st.sampled_from(["\n", "\r\n"]),
    layout=st.sampled_from(["{2:.1f},{0},{1}", "{2:g},{0},{1}", '"{2:.9f}","{0}","{1}"']),
)
def test_ratings_survive_any_layout_and_block_size(release, monkeypatch, rows, ending, layout):
    monkeypatch.setattr(release_module, "_BLOCK", 200)
    rows = [(viewer, film, halves / 2) for viewer, film, halves in rows]
    lines = ["\ufeffrating,userId,movieId", *(layout.format(*row) for row in rows)]
    _, ratings = movielens.read(release({"ratings.csv": ending.join(lines).encode()}))
    assert list(zip(*ratings, strict=True)) == rows


@pytest.mark.parametrize(
    ("table", "content", "cause"),
    [
        ("movies.csv", None, "no movies.csv"),
        ("movies.csv", b"movieId,title,genres\n", "no films"),
        ("movies.csv", b"movieId,title,genres\n1,Alien\n", "too short"),
        ("movies.csv", b"movieId,title,genres\n1,Am\xe9lie,Comedy\n", "in movies.csv"),
        ("movies.csv", b"movieId,title,genres\n99999999999,Alien,Horror\n", "film id"),
        ("ratings.csv", None, "in ratings.csv, the table is missing"),
        ("ratings.csv", b"", "header lacks userId, movieId and rating"),
        ("ratings.csv", HEADER + b"\n", "no ratings"),
        ("ratings.csv", HEADER + b"1,1214,9,0\n", "from 0.5 to 5"),
        ("ratings.csv", HEADER + b"1,1214,nan,0\n", "from 0.5 to 5"),
        ("ratings.csv", HEADER + b"1,1214,four,0\n", "four"),
        ("ratings.csv", HEADER + b"2000000000,1214,4,0\n", "an id is not"),
        ("ratings.csv", HEADER + b"1,1214,4,0\n2,12", "in ratings.csv"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(release, table, content, cause):
    with pytest.raises(UserError, match=cause):
        movielens.read(release({table: content}))


def test_checksums_are_enforced(release):
    with pytest.raises(UserError, match="does not match its checksum"):
        movielens.read(release(tampered={"ratings.csv": HEADER + b"1,1214,5.0,0\n"}))
    with pytest.raises(UserError, match=r"in links\.csv, the table is missing"):
        movielens.read(release(tampered={"links.csv": None}))


def test_an_oversized_table_is_refused(release, monkeypatch):
    monkeypatch.setattr(release_module, "LARGEST_TABLE", 300)
    with pytest.raises(UserError, match=r"in ratings\.csv, the table is over the limit"):
        movielens.read(release())


@settings(max_examples=150)
@given(place=st.floats(0, 1, exclude_max=True), byte=st.integers(0, 255))
def test_a_damaged_archive_is_refused_or_read_right(release, place, byte):
    path = release()
    expected = movielens.read(path)[1].stars.tolist()
    content = bytearray(path.read_bytes())
    content[int(place * len(content))] = byte
    path.write_bytes(content)
    with suppress(UserError):
        assert movielens.read(path)[1].stars.tolist() == expected
