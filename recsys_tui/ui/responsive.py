"""What the screen has room for."""

from typing import NamedTuple, Self

from textual.geometry import Size

WIDE = 100
LOW, TALL, ROOMY = 16, 30, 40
"""Rows from which there are panes at all, then boxes for them all, then two rows to a pick."""
SPOTLIGHT_ROWS, DIGEST_ROWS, FOLDED_PICKS_ROWS = 4, 1, 5


class Fit(NamedTuple):
    """Each true field is a class of the screen, for app.tcss."""

    wide: bool
    narrow: bool
    tiny: bool
    low: bool
    roomy: bool

    @classmethod
    def of(cls, size: Size) -> Self:
        wide, rows = size.width >= WIDE, size.height
        return cls(wide, not wide, rows < LOW, LOW <= rows < TALL, wide and rows >= ROOMY)

    @property
    def cramped(self) -> bool:
        return self.narrow and self.low


class Folds(NamedTuple):
    """What gives way, in this order, to a reply that is too tall for one column."""

    digest: bool = False
    spotlight: bool = False
    picks: bool = False

    @classmethod
    def to_gain(cls, rows: int, *, keep_picks: bool) -> Self:
        both = DIGEST_ROWS + SPOTLIGHT_ROWS
        return cls(rows > 0, rows > DIGEST_ROWS, rows > both and not keep_picks)

    @property
    def rows(self) -> int:
        sizes = (DIGEST_ROWS, SPOTLIGHT_ROWS, FOLDED_PICKS_ROWS)
        return sum(size for size, folded in zip(sizes, self, strict=True) if folded)
