"""How much one import takes, which keeps it within 500 MB of memory."""

import sys

from recsys_tui.errors import UserError

MOST_BYTES = 50_000_000
MOST_ROWS = 250_000
MANY_FILMS = 100_000
MOST_TEXT = 10_000_000
"""The characters of titles and notes, in an import of more than `MANY_FILMS`."""
MOST_CELLS = 4_000_000
"""In a workbook or a JSON file, which are read whole."""


class TooLargeError(UserError):
    def __init__(self, limit: str) -> None:
        super().__init__(
            f"That is over the limit of {limit} for one import. Split it into smaller files."
        )


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise TooLargeError(f"{MOST_BYTES // 10**6} MB")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise TooLargeError(f"{MOST_ROWS:,} rows")


def check_text(names: list[str], notes: list[str]) -> None:
    """What is kept of each row is held several times over while it is saved."""
    is_many = len(names) > MANY_FILMS and len(set(names)) > MANY_FILMS
    if is_many and sum(map(len, names + notes)) > MOST_TEXT:
        raise TooLargeError(f"{MANY_FILMS:,} films with long titles or notes")
    if sum(map(sys.getsizeof, notes)) > 2 * MOST_BYTES:  # one emoji quadruples a string
        raise TooLargeError(f"{2 * MOST_BYTES // 10**6} MB of notes, once decoded,")


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise TooLargeError(f"{MOST_CELLS:,} cells")
