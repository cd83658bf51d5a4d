"""Join MovieLens, omdb.org and the bundled library into one record for each film.

Each source fills the gaps in those before it, so published facts win over the notes.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import title_key, title_parts
from recsys_tui.ingest import notes
from recsys_tui.ingest.build import rows_by_reference
from recsys_tui.ingest.full import keywords
from recsys_tui.ingest.full.omdb import OmdbFilms
from recsys_tui.ingest.full.record_linkage import pair, person_key
from recsys_tui.ingest.record import Record, Reference

EROTIC_FACTOR = 3
"""How many times the usual number of ratings a film of an erotic genre needs, to be picked."""
_LATER_PART = re.compile(r"(.*\D)([2-9])")


def enough_ratings(viewers: int) -> int:
    """The ratings that a film without a note needs: 3 among 4,564 viewers, 18 among 200,948."""
    return math.ceil(math.sqrt(viewers) / 25)


def join(
    listed: list[Record], omdb: OmdbFilms, bundled: list[Record], counts: Array, viewers: int
) -> list[Record]:
    """`counts` has the number of ratings by MovieLens id. The records given are changed."""
    if omdb.films:
        keywords.keep_english(omdb.films + omdb.shows, listed + bundled)
        _lend_titles(bundled, omdb.films, counts)
    records, homes = _with_omdb(listed, omdb, counts)
    records = _with_bundled(records, bundled, counts)
    _add_translations(
        records, {homes[r]: names for r, names in omdb.translations.items() if r in homes}
    )
    _link_numbered_sequels(records)
    keywords.settle(records)
    enough = enough_ratings(viewers)
    for record in records:
        count = counts[record.movielens]
        has_evidence = count >= enough or notes.CREDIT in record.credits
        record.pickable &= bool(count >= EROTIC_FACTOR * enough if record.erotic else has_evidence)
        record.language = record.language or next(iter(record.spoken), "")
    return records


def _lend_titles(bundled: list[Record], films: list[Record], counts: Array) -> None:
    """A note may know both names of a film that omdb.org and MovieLens each know by one."""
    noted = [note for note in bundled if note.aliases and not note.movielens]
    for note, film in pair(noted, (film for film in films if not film.imdb), counts).items():
        film.aliases.append(note.title)


def _with_omdb(
    listed: list[Record], omdb: OmdbFilms, counts: Array
) -> tuple[list[Record], dict[Record, Record]]:
    """All the films so far, and the one that each of omdb.org's records became."""
    by_imdb = {record.imdb: record for record in listed if record.imdb}
    homes: dict[Record, Record] = {}
    for film in omdb.films:
        # omdb.org sometimes lists a film twice, or each of its parts under the one id.
        if film.imdb and (home := by_imdb.setdefault(film.imdb, film)) is not film:
            homes[film] = home
    described = set(homes.values())
    homes |= {
        s: by_imdb[s.imdb]
        for s in omdb.shows
        if s.imdb in by_imdb and by_imdb[s.imdb] not in described
    }
    described = set(homes.values())
    strangers = [film for film in omdb.films + omdb.shows if film.title and film not in homes]
    if strangers:
        homes |= pair(strangers, (record for record in listed if record not in described), counts)
    for film, home in homes.items():
        home.absorb(film)
    added = [film for film in omdb.films if film not in homes]
    return listed + added, homes | {film: film for film in added}


def _with_bundled(records: list[Record], bundled: list[Record], counts: Array) -> list[Record]:
    """Every bundled film gets a place, ahead of the others, so that references find it first."""
    by_id = {record.movielens: record for record in records if record.movielens}
    homes = {film: by_id[film.movielens] for film in bundled if film.movielens in by_id}
    taken = set(homes.values())
    strangers = [film for film in bundled if film not in homes]
    homes |= pair(strangers, (record for record in records if record not in taken), counts)

    places = {ref: bundled[row] for ref, row in rows_by_reference(bundled).items()}
    _use_noted_spellings(records, bundled)
    series = _published_series(homes)
    for film in bundled:
        film.series = series.get(film.series, film.series)
        if home := homes.get(film):
            _lay_over(home, film)

    def moved(reference: Reference) -> Reference:
        home = homes.get(places[reference], places[reference])
        return home.title, home.year

    placed = [homes.get(film, film) for film in bundled]
    for record in placed:
        record.follows = moved(record.follows) if record.follows in places else None
        record.admirers = [moved(film) for film in record.admirers if film in places]
    is_placed = set(placed)
    others = [record for record in records if record not in is_placed]
    for record in others:
        record.full_only = True
    return placed + others


def _lay_over(home: Record, film: Record) -> None:
    """A profile names a film by id or else by title, and both must survive a change of library."""
    is_noted, is_renumbered = notes.CREDIT in film.credits, film.movielens != home.movielens
    if film.movielens and home.movielens and is_renumbered:
        home.former_ids = [film.movielens]
    if abs(home.year - film.year) > 1 and not film.movielens:
        home.year = film.year  # MovieLens keeps the year that a delayed film was announced for
    home.absorb(film)
    home.identity = film.identity
    if is_noted or is_renumbered:
        home.rename(film.title)
    if is_noted:
        home.kind = film.kind


def _use_noted_spellings(records: Sequence[Record], bundled: Sequence[Record]) -> None:
    """Otherwise one director would be two, where the sources order or accent a name differently."""
    spellings = {
        person_key(name): name
        for film in bundled
        for name in (*film.cast, *film.directors, *film.leads)
    }
    for record in records:
        record.directors = [spellings.get(person_key(name), name) for name in record.directors]
        record.leads = [spellings.get(person_key(name), name) for name in record.leads]
        record.cast = [spellings.get(person_key(name), name) for name in record.cast]


def _published_series(homes: dict[Record, Record]) -> dict[str, str]:
    """What omdb.org most often calls each series in the notes, so that none is split in two."""
    votes = Counter((film.series, home.series) for film, home in homes.items())
    return {noted: name for (noted, name), _ in votes.most_common()[::-1] if noted and name}


def _add_translations(records: Sequence[Record], translations: dict[Record, list[str]]) -> None:
    """A translation that is also some film's own title would let one film pass for another."""
    titles = {title_key(record.title) for record in records} if translations else set()
    for record, names in translations.items():
        record.aliases += [name for name in dict.fromkeys(names) if title_key(name) not in titles]


def _link_numbered_sequels(records: Sequence[Record]) -> None:
    """A series is only a loose family, but its `Taxi 3` does continue its `Taxi 2`."""
    members = sorted((r for r in records if r.series and r.year), key=lambda record: record.year)
    latest: dict[tuple[str, str], Record] = {}
    for record in members:
        keys = [title_key(name) for name in (record.title, *title_parts(record.title))]
        for found in filter(None, map(_LATER_PART.fullmatch, keys)):
            name, before = found[1], int(found[2]) - 1
            earlier = latest.get((record.series, f"{name}{before}" if before > 1 else name))
            if earlier and notes.CREDIT not in record.credits:
                record.follows = (earlier.title, earlier.year)
        latest |= {(record.series, key): record for key in keys}
