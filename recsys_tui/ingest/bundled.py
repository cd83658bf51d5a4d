"""The bundled library's sources: MovieLens of 2016, with the film notes laid over it."""

from recsys_tui.catalog.vocabulary import SEED_DATA
from recsys_tui.ingest import movielens, notes
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.text import titled


def read() -> tuple[list[Record], Ratings]:
    listed, ratings = movielens.read(SEED_DATA / "movielens")
    by_id = {record.movielens: record for record in listed}
    added = []
    for note in notes.read():
        if record := by_id.get(note.movielens):
            record.absorb(note)
            record.rename(note.title)  # the note's title is the one in use today
        else:
            note.identity = titled(note.title, note.year)
            added.append(note)
    return listed + added, ratings
