"""The rating scale: half stars from 0.5 to 5."""

from recsys_tui.errors import UserError

HALF_STARS = tuple(halves / 2 for halves in range(1, 11))
LOWEST, HIGHEST = HALF_STARS[0], HALF_STARS[-1]
LIKED_STARS = 4.0
"""From here up a rating is a like, and an unrated like counts as this."""


def checked(stars: float) -> float:
    if stars not in HALF_STARS:
        raise UserError(f"A rating is from 0.5 to 5 in half stars, and {stars!r} is not.")
    return stars


def nearest_half_star(value: float, out_of: float) -> float:
    return max(int(len(HALF_STARS) * value / out_of + 0.5) / 2, LOWEST)
