"""How much one import takes, which keeps it within 500 MB of memory."""

from recsys_tui.errors import UserError

MOST_BYTES = 50_000_000
MOST_ROWS = 250_000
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


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise TooLargeError(f"{MOST_CELLS:,} cells")
