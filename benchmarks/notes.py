"""How often the film notes agree with published facts, and how many recent ratings they place.

python benchmarks/notes.py [--notes FOLDER] [--disagreements]
"""

import argparse
import csv
import gzip
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from recsys_tui.catalog import Kind
from recsys_tui.catalog.normalize import title_key, words
from recsys_tui.ingest import movielens, notes
from recsys_tui.ingest.full import omdb
from recsys_tui.ingest.full.omdb_tables import OmdbTables
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.ingest.record import Record
from recsys_tui.library import Library
from recsys_tui.text import titled

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SAMPLE = DATA / "movielens" / "ml-sample.zip"
RECENT = 2016
YEARS, MINUTES = 1, 10
NAME_SUFFIXES = {"jr", "sr", "ii", "iii"}


class Verdict(NamedTuple):
    note: Record
    agrees: bool
    ours: object
    theirs: object


class Source:
    def __init__(self, films: Iterable[Record]) -> None:
        self._by_name = defaultdict(list)
        for film in films:
            for name in names(film):
                self._by_name[name].append(film)

    def namesakes(self, note: Record) -> list[Record]:
        return list(dict.fromkeys(film for name in names(note) for film in self._by_name[name]))

    def contemporaries(self, note: Record) -> list[Record]:
        return [film for film in self.namesakes(note) if abs(film.year - note.year) <= YEARS]


class References:
    """Each check finds the film by something other than the fact that it checks."""

    def __init__(self, listed: list[Record]) -> None:
        catalogue = omdb.read(OmdbTables(DATA / "omdb")).films
        by_imdb = {film.imdb: film for film in catalogue if film.imdb}
        self.by_id = {f.movielens: by_imdb[f.imdb] for f in listed if f.imdb in by_imdb}
        self.omdb, self.credits, self.listed = Source(catalogue), Source(credits()), Source(listed)

    def director(self, note: Record) -> Verdict | None:
        films = [film for film in self.credits.contemporaries(note) if film.directors]
        if not (note.directors and films):
            return None
        theirs = [name for film in films for name in film.directors]
        agrees = any(share_surname(one, other) for one in note.directors for other in theirs)
        return Verdict(note, agrees, note.directors, theirs)

    def year_in_credits(self, note: Record) -> Verdict | None:
        """A namesake with one of the same directors or leads is taken to be the same film."""
        films = [film for film in self.credits.namesakes(note) if people(film) & people(note)]
        return nearest(note, note.year, [film.year for film in films], YEARS)

    def year_in_omdb(self, note: Record) -> Verdict | None:
        films = self._identified(note) or self._only_bearer(note)
        return nearest(note, note.year, [film.year for film in films], YEARS)

    def runtime(self, note: Record) -> Verdict | None:
        films = self._identified(note) or self.omdb.contemporaries(note)
        if len(films) != 1:
            return None
        return nearest(note, note.runtime, [films[0].runtime], MINUTES)

    def _identified(self, note: Record) -> list[Record]:
        return [self.by_id[note.movielens]] if note.movielens in self.by_id else []

    def _only_bearer(self, note: Record) -> list[Record]:
        """omdb's film of this title, unless any source knows two. It has no people to go by."""
        sources = (self.omdb, self.credits, self.listed)
        is_shared = any(len(source.namesakes(note)) > 1 for source in sources)
        return [] if is_shared else self.omdb.namesakes(note)


def credits() -> Iterator[Record]:
    with gzip.open(DATA / "checks" / "credits.csv.gz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            directors = row["directors"].split("|")
            # Parsing prose left fragments such as `and`, `Swedish` and the `Joel` of two Coens.
            is_malformed = any(len(name.split()) < 2 for name in directors)
            yield Record(
                row["title"],
                int(row["year"]),
                directors=[] if is_malformed else directors,
                leads=row["cast"].split("|"),
            )


def names(film: Record) -> list[str]:
    return list(dict.fromkeys(map(title_key, (film.title, *film.aliases))))


def people(film: Record) -> set[str]:
    return {"".join(words(name)) for name in film.directors + film.leads if name}


def share_surname(one: str, other: str) -> bool:
    """Whether either name's last word is in the other, as sources differ on name order."""
    ours, theirs = ([w for w in words(name) if w not in NAME_SUFFIXES] for name in (one, other))
    return ours[-1] in theirs or theirs[-1] in ours


def nearest(note: Record, ours: int, theirs: list[int], tolerance: int) -> Verdict | None:
    if not (ours and (gaps := [abs(ours - value) for value in theirs if value])):
        return None
    return Verdict(note, min(gaps) <= tolerance, ours, theirs)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2%} ({part:,} of {whole:,})"


def agreement(verdicts: list[Verdict]) -> str:
    return share(sum(verdict.agrees for verdict in verdicts), len(verdicts))


def placed(listed: list[Record]) -> str:
    library = Library.open("bundled")
    counts = Counter(movielens.ratings(MovieLensArchive(SAMPLE)).movielens.tolist())
    recent = [film for film in listed if film.year >= RECENT and counts[film.movielens]]
    found = [film for film in recent if len(library.candidates(film.title, film.year)) == 1]
    return share(*(sum(counts[film.movielens] for film in films) for films in (found, recent)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=Path, help="check this folder's notes instead")
    parser.add_argument("--disagreements", action="store_true", help="list them too")
    options = parser.parse_args()

    written = notes.read(options.notes or notes.FOLDER)
    films = [note for note in written if note.kind is not Kind.TV]
    listed = movielens.films(MovieLensArchive(SAMPLE))
    references = References(listed)
    checks: dict[str, Callable[[Record], Verdict | None]] = {
        "Director's surname, credits": references.director,
        "Year within one, credits": references.year_in_credits,
        "Year within one, omdb": references.year_in_omdb,
        "Runtime within ten minutes, omdb": references.runtime,
    }
    verdicts = {name: list(filter(None, map(check, films))) for name, check in checks.items()}

    print(f"{len(written):,} notes, {len(films):,} of them not TV\n")
    print("| Check | All | Added films alone |\n|---|---|---|")
    for name, found in verdicts.items():
        added = [verdict for verdict in found if not verdict.note.movielens]
        print(f"| {name} | {agreement(found)} | {agreement(added)} |")
    if not options.notes:
        print(f"\nRatings of films from {RECENT} on, placed by title and year: {placed(listed)}")
    if options.disagreements:
        for name, found in verdicts.items():
            print(f"\n{name}")
            for note, agrees, ours, theirs in found:
                if not agrees:
                    print(f"  {titled(note.title, note.year)}: {ours} against {theirs}")


if __name__ == "__main__":
    main()
