"""The bundled library's sources: MovieLens of 2016, with the film notes laid over it."""

from dataclasses import replace

from recsys_tui.library import movielens, notes
from recsys_tui.library.record import Ratings, Record
from recsys_tui.library.seed import SEED_DATA


def read() -> tuple[list[Record], Ratings]:
    listed, ratings = movielens.read(SEED_DATA / "movielens")
    by_id = {record.movielens: record for record in listed}
    added = []
    for note in notes.read():
        if record := by_id.get(note.movielens):
            # The note's title is the one in use today; MovieLens's stays findable.
            by_id[note.movielens] = replace(
                note,
                year=record.year,
                aliases=[*note.aliases, record.title, *record.aliases],
                genres=record.genres or note.genres,
                credits=record.credits + note.credits,
            )
        else:
            added.append(note)
    return [*by_id.values(), *added], ratings
