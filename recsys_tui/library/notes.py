"""Read the model-labelled film notes, whose format seed_data/README.md describes."""

from recsys_tui.library.film import Kind
from recsys_tui.library.record import Record, Reference
from recsys_tui.library.seed import SEED_DATA, items, languages, read_table

CREDIT = "model-labelled notes"
KINDS = {kind.label.lower(): kind for kind in Kind}
HEAVIEST_MOOD = 3


def read() -> list[Record]:
    paths = sorted((SEED_DATA / "notes").glob("*.psv"))
    return [_record(row) for path in paths for row in read_table(path)]


def _record(row: dict[str, str]) -> Record:
    weights = (mood.split(":") for mood in row["moods"].split())
    return Record(
        row["title"],
        int(row["year"]),
        items(row["aliases"]),
        movielens=int(row["movielens"] or 0),
        kind=KINDS[row["kind"]],
        genres=row["genres"].split(),
        directors=items(row["directors"]),
        leads=items(row["leads"]),
        runtime=int(row["runtime"] or 0),
        language=languages().get(row["language"], ""),
        series=row["series"],
        follows=_reference(row["follows"]) if row["follows"] else None,
        kids={"y": True, "n": False, "": None}[row["kids"]],
        premise=row["premise"],
        moods={term: int(weight) / HEAVIEST_MOOD for term, weight in weights},
        renown=int(row["renown"] or 0),
        acclaim=int(row["acclaim"] or 0),
        admirers=[_reference(film) for film in items(row["admirers love"])],
        credits=[CREDIT],
    )


def _reference(film: str) -> Reference:
    title, _, year = film.rpartition(" (")
    return title, int(year.rstrip(")"))
