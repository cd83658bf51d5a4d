"""How often a request in people's own words finds its film, and how quickly.

    python benchmarks/search.py [LIBRARY]        as `protocol.open_library` names them

Messages are those on the odd lines, which nothing was fitted on. Each goes to a fresh `Chat`.
"""

import sys
import time
from collections.abc import Iterator
from statistics import mean, quantiles

import numpy as np
import protocol
from request_cases import ODD, Case, cases

from recsys_tui import Chat, Library, Taste
from recsys_tui.catalog import Film
from recsys_tui.ingest.full import omdb
from recsys_tui.ingest.full.omdb_tables import OmdbTables
from recsys_tui.recommender.engine import Recommender
from recsys_tui.recommender.query import Described, Query

FAME_BANDS = {"the best-known 1,000": 1000, "the next 4,000": 5000, "the rest": sys.maxsize}
SHORTEST_ABSTRACT = 8
"""In words. Shorter ones are taglines, or say only "German film"."""


def answer(library: Library, case: Case) -> tuple[list[int], float]:
    chat, start = Chat(library, today=case.today), time.process_time()
    rows = [pick.film.row for pick in chat.say(case.text).picks]
    return rows, time.process_time() - start


def report_requests(library: Library) -> None:
    print("| Source | Messages | Got picks | In the top three | In the top ten |")
    seconds = []
    for source, own in cases(library, ODD).items():
        lists, times = zip(*(answer(library, case) for case in own), strict=True)
        hits = (
            mean(not c.answers.isdisjoint(rows[:top]) for c, rows in zip(own, lists, strict=True))
            for top in (3, 10)
        )
        shares = " | ".join(f"{share:.3f}" for share in (mean(map(bool, lists)), *hits))
        print(f"| {source} | {len(own)} | {shares} |")
        seconds += times
    cuts = quantiles(seconds, n=100)
    print(f"CPU for a message: median {1e3 * cuts[49]:.0f} ms, 99th {1e3 * cuts[98]:.0f} ms")


def abstracts(library: Library) -> Iterator[tuple[Film, str]]:
    """omdb.org's, for the noted films. The bundled library has never seen them."""
    for record in omdb.read(OmdbTables(protocol.DATA.parent / "omdb")).films:
        if record.year and len(record.premise.split()) >= SHORTEST_ABSTRACT:
            named = (library.candidates(t, record.year) for t in (record.title, *record.aliases))
            film = next((films[0] for films in named if len(films) == 1), None)
            if film and film.premise:
                yield film, record.premise


def report_abstracts(library: Library) -> None:
    places = np.argsort(np.argsort(-library.watched_today, kind="stable"))
    recommender = Recommender(Taste(library), 0, 0, {})
    found: dict[str, list[bool]] = {band: [] for band in (*FAME_BANDS, "all")}
    for film, abstract in abstracts(library):
        picks = recommender.picks(Query((Described(abstract, "", identifies=True),)))
        own = next(band for band, last in FAME_BANDS.items() if places[film.row] < last)
        for band in (own, "all"):
            found[band].append(film in (pick.film for pick in picks))
    print("| Noted films | Abstracts | In the top ten |")
    for band, hits in found.items():
        print(f"| {band} | {len(hits)} | {mean(hits):.3f} |")


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else "bundled"
    library = protocol.open_library(name)
    library.text_index()
    report_requests(library)
    if name == "bundled":
        report_abstracts(library)
