"""Read rows such as `1,17,4.0,944249077`, three times as fast as `np.loadtxt` can.

Eight characters of every row are taken as one integer and converted together, as in Lemire's
"Number Parsing at a Gigabyte per Second" (2021).
"""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.ingest.record import Ratings

_EVERY_BYTE = 0x0101010101010101
_WIDTH = 8


def parse(block: bytes) -> Ratings | None:
    """Whole lines of viewer, film, stars and more. None unless all are as MovieLens writes them."""
    if b'"' in block or not block.endswith(b"\n"):
        return None
    text = np.frombuffer(block + bytes(3 * _WIDTH), np.uint8)  # a short last row is read past
    eights = np.ndarray(len(text) - _WIDTH + 1, "<u8", text.data, strides=(1,))
    ends = np.flatnonzero(text == ord("\n"))
    if np.count_nonzero(text == ord("\r")) != np.count_nonzero(text[ends - 1] == ord("\r")):
        return None

    at, ids = np.concatenate([[0], ends[:-1] + 1]), []
    for _ in range(2):
        numbers, lengths = _leading_numbers(eights[at])
        at += lengths
        if not lengths.all() or (text[at] != ord(",")).any():
            return None
        at += 1
        ids.append(numbers)
    units, tenths = text[at] - ord("0"), text[at + 2] - ord("0")
    is_usual = (
        (units < 10) & (text[at + 1] == ord(".")) & (tenths < 10) & (text[at + 3] == ord(","))
    )
    return (
        Ratings(ids[0], ids[1], (10 * units + tenths) / np.float32(10)) if is_usual.all() else None
    )


def _leading_numbers(eights: Array) -> tuple[Array, Array]:
    """The number that each eight characters begin with, and how many digits it has."""
    digits = eights ^ ord("0") * _EVERY_BYTE
    others = ((digits + (0x80 - 10) * _EVERY_BYTE) | digits) & 0x80 * _EVERY_BYTE
    lengths = np.bitwise_count((others - 1) & ~others) >> 3
    digits <<= 8 * (_WIDTH - lengths)  # drops what follows the number, and gives it leading zeros
    pairs = digits * (10 << 8 | 1) >> 8 & 0x00FF00FF00FF00FF
    fours = pairs * (100 << 16 | 1) >> 16 & 0x0000FFFF0000FFFF
    return (fours * (10_000 << 32 | 1) >> 32).astype(np.int32), lengths
