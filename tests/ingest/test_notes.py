"""The film notes: what the reader refuses, and what holds across all the tables."""

from collections import Counter, defaultdict
from contextlib import suppress
from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_tui.catalog import Kind
from recsys_tui.catalog.normalize import title_key, title_words, words
from recsys_tui.catalog.title_index import Fit
from recsys_tui.catalog.vocabulary import SEED_DATA, moods, read_table
from recsys_tui.errors import UserError
from recsys_tui.ingest import movielens, notes, registry
from recsys_tui.text import titled

ALIENS = (
    "1200|Aliens|Alien 2; Alien II|1986|film|action sci-fi|James Cameron|Sigourney Weaver|"
    "Bill Paxton|James Horner|137|en|US GB|Fox|effects|woman-lead|Alien|Alien (1979)|R|15|n|"
    "gore scary|1400|4.1|Marines land on a silent colony.|space:3 tense:1|[REC] (2007)|A nest."
)
NOT_FOR_CHILDREN = {
    *("addiction", "bleak", "body-horror", "disturbing", "folk-horror", "gory", "gritty"),
    *("raunchy", "scary", "serial-killer", "sexy", "slasher", "violent"),
}


def changed(column, cell):
    cells = ALIENS.split("|")
    cells[notes.COLUMNS.index(column)] = cell
    return "|".join(cells)


def table(folder, *lines, name="mine.psv", encoding="utf-8"):
    (folder / name).write_text("\n".join([notes.HEADER, *lines]), encoding)
    return folder


def named(films):
    return [titled(film.title, film.year) for film in films]


def spelt_two_ways(names, key):
    spellings = defaultdict(set)
    for name in names:
        spellings[key(name)].add(name)
    return [group for group in spellings.values() if len(group) > 1]


@pytest.fixture(scope="module")
def written():
    return notes.read()


@pytest.fixture(scope="module")
def added(written):
    return [note for note in written if not note.movielens]


@pytest.fixture(scope="module")
def bundled():
    films, ratings = movielens.read(SEED_DATA / "movielens")
    return {film.movielens: film for film in films}, Counter(ratings.movielens.tolist())


@pytest.fixture(scope="module")
def film_of(written, library):
    unlisted = {str(film): film for film in library if not film.movielens}
    return {
        note: library.film(movielens=note.movielens) or unlisted.get(titled(note.title, note.year))
        for note in written
    }


def test_a_row_is_read_whole(tmp_path):
    (note,) = notes.read(table(tmp_path, ALIENS))
    assert (note.movielens, note.title, note.year, note.runtime) == (1200, "Aliens", 1986, 137)
    assert (note.aliases, note.genres) == (["Alien 2", "Alien II"], ["action", "sci-fi"])
    assert (note.language, note.kids, note.watched, note.rating) == ("English", False, 1400, 4.1)
    assert (note.countries, note.studios) == (["United States", "United Kingdom"], ["Fox"])
    assert (note.awards, note.certificate, note.age) == (["Oscar: Best Visual Effects"], "R", 15)
    assert (note.warnings, note.attributes) == (["gore", "frightening scenes"], ["led by a woman"])
    assert (note.cast, note.composers, note.plot) == (["Bill Paxton"], ["James Horner"], "A nest.")
    assert (note.follows, note.admirers) == (("Alien", 1979), [("[REC]", 2007)])
    assert note.moods == {"space": 1, "tense": 1 / 3}


def test_only_title_year_and_kind_are_needed(tmp_path):
    (note,) = notes.read(table(tmp_path, "|Nanette||2018|stand-up" + "|" * 23))
    assert (note.kind, note.runtime, note.kids, note.follows) == (Kind.STAND_UP, 0, False, None)


def test_an_editors_habits_are_harmless(tmp_path):
    text = f"{notes.HEADER}\r\n\r\n{ALIENS.replace('|', ' | ')}\r\n\r\n"
    (tmp_path / "mine.psv").write_bytes(text.encode("utf-8-sig"))
    assert named(notes.read(tmp_path)) == ["Aliens (1986)"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (ALIENS + "|", "needs 28 fields, and this has 29"),
        ("Aliens, 1986", "needs 28 fields, and this has 1"),
        (changed("movielens", "tt0090605"), "movielens must be a number"),
        (changed("title", " "), "the title is blank"),
        (changed("year", "86"), "year must be a number from 1870 to 2100, not '86'"),
        (changed("kind", "movie"), "kind must be film, short, tv, concert or stand-up"),
        (changed("genres", "action scifi"), "a genre must be .* not 'scifi'"),
        (changed("runtime", "2h17"), "runtime must be a number"),
        (changed("language", "English"), "'English' is not in languages.psv"),
        (changed("follows", "Alien"), "must be written as a title and year"),
        (changed("follows", "Alien (1979); Prometheus (2012)"), "takes at most 1"),
        (changed("kids", "yes"), "kids must be y or n"),
        (changed("moods", "spacey:3"), "'spacey' is not in moods.psv"),
        (changed("moods", "space"), "weight must be a number from 1 to 3"),
        (changed("rating", "6"), "rating must be a number from 0.5 to 5"),
        (changed("countries", "UK"), "'UK' is not in countries.psv"),
        (changed("certificate", "15"), "certificate must be G, PG"),
        (changed("admirers love", "Heat (soon)"), "as a title and year"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, line, complaint):
    with pytest.raises(UserError, match=rf"mine\.psv, line 3: .*{complaint}"):
        notes.read(table(tmp_path, "", line))


@pytest.mark.parametrize("line", [ALIENS, changed("movielens", "")])
def test_a_second_note_on_a_film_points_to_the_first(tmp_path, line):
    table(tmp_path, line, name="a.psv")
    with pytest.raises(UserError, match=r"b\.psv, line 2: .*already.*a\.psv, line 2"):
        notes.read(table(tmp_path, line, name="b.psv"))


def test_a_table_needs_its_header_and_utf_8(tmp_path):
    with pytest.raises(UserError, match=r"line 2: .*UTF-8"):
        notes.read(table(tmp_path, changed("title", "Amélie"), encoding="latin-1"))
    (tmp_path / "mine.psv").write_text(ALIENS)
    with pytest.raises(UserError, match=r"line 1: a table must open with movielens\|title"):
        notes.read(tmp_path)


@given(column=st.sampled_from(notes.COLUMNS), cell=st.text())
def test_any_cell_is_read_or_refused_clearly(tmp_path, column, cell):
    with suppress(UserError):
        (note,) = notes.read(table(tmp_path, changed(column, cell)))
        assert note.title and note.year in notes.YEARS and set(note.moods) <= set(moods())


def test_the_tables_are_in_order_of_year():
    for path in notes.FOLDER.glob("*.psv"):
        years = [int(row["year"]) for row in read_table(path)]
        assert years == sorted(years), path.name


def test_coverage(written, added, bundled):
    noted, (_, counts) = {note.movielens for note in written}, bundled
    assert [film for film, _ in counts.most_common(1500) if film not in noted] == []
    assert sum(note.year >= 2016 and note.kind is Kind.FILM for note in added) >= 1500
    assert sum(note.year < 2016 for note in added) >= 500
    assert {note.kind for note in written if note.movielens} == set(Kind)
    assert {term for note in written for term in note.moods} == set(moods())


def test_every_film_is_described(written, added):
    assert named(n for n in written if not (n.genres and n.premise and n.moods)) == []
    assert named(note for note in written if len(note.leads) > 3) == []
    assert named(note for note in added if not note.watched) == []


def test_bundled_rows_keep_the_facts_of_movielens(written, bundled):
    films, _ = bundled
    assert named(n for n in written if n.movielens and n.movielens not in films) == []
    pairs = [(note, films[note.movielens]) for note in written if note.movielens]
    assert named(note for note, film in pairs if note.year != film.year) == []
    assert named(n for n, film in pairs if film.genres and {*n.genres} != {*film.genres}) == []


def test_every_film_is_found_by_its_title_and_year(film_of, library):
    assert named(n for n in film_of if library.candidates(n.title, n.year) != [film_of[n]]) == []


def test_no_added_film_is_there_twice(added, film_of, library):
    def has_twin(note):
        """A film of the same name and time is another film only if another person directed it."""
        matches = (m for name in (note.title, *note.aliases) for m in library.titles.named(name))
        rivals = {library[m.row] for m in matches if m.fit <= Fit.ALIAS} - {film_of[note]}
        return any(
            abs(rival.year - note.year) <= 1 and {*rival.directors} <= {*note.directors}
            for rival in rivals
        )

    assert named(filter(has_twin, added)) == []


def test_no_alias_is_another_films_title(written, library):
    titles = {tuple(title_words(film.title)) for film in library}
    misleading = [
        (note.title, alias)
        for note in written
        for alias in note.aliases
        if tuple(title_words(alias)) in titles and title_key(alias) != title_key(note.title)
    ]
    assert misleading == []


def test_a_sequel_follows_an_earlier_film_of_its_series(film_of):
    sequels = [film for note, film in film_of.items() if note.follows]
    assert named(film for film in sequels if not film.follows) == []
    assert named(f for f in sequels if not f.series or f.series != f.follows.series) == []
    assert named(film for film in sequels if film.follows.year > film.year) == []
    TopologicalSorter({film.row: [film.follows.row] for film in sequels}).prepare()  # or a cycle


def test_admirers_love_other_films_that_have_ratings(film_of, library):
    rated, admirers = library.model.histograms.any(1), registry.load("bundled")["admirers"]

    def loved(film):
        return {row for row in admirers[film.row] if row not in (-1, film.row) and rated[row]}

    assert named(n for n, film in film_of.items() if len(loved(film)) != len(n.admirers)) == []


def test_people_and_series_have_one_spelling(written):
    people = {name for note in written for name in note.directors + note.leads}
    assert spelt_two_ways(people, lambda name: "".join(words(name))) == []
    assert spelt_two_ways(people, lambda name: tuple(sorted(words(name)))) == []
    assert spelt_two_ways({note.series for note in written}, title_key) == []


def test_nothing_frightening_or_adult_is_for_children(written):
    def unsuitable(note):
        is_grim = any(note.moods.get(mood, 0) > 0.5 for mood in ("creepy", "dark"))
        return is_grim or "horror" in note.genres or NOT_FOR_CHILDREN & note.moods.keys()

    assert named(note for note in written if note.kids and unsuitable(note)) == []
