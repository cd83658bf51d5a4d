"""What a `Taste` answers with. Numbers are plain Python ones, and text is ready to show."""

from typing import NamedTuple

from recsys_tui.catalog import Feature, Film


class Part(NamedTuple):
    """A share of a pick's score.

    `kind` is that of the signal which it comes from. docs/ranking.md lists them.
    """

    kind: str
    label: str
    value: float


class Pick(NamedTuple):
    film: Film
    score: float
    stars: float
    """The rating that the person is expected to give."""
    parts: tuple[Part, ...]
    """Their values add up to `score`."""
    reason: str


class GroupPick(NamedTuple):
    film: Film
    stars: tuple[float, ...]
    """Each person's expected rating, in the order that the tastes were given."""


class Forecast(NamedTuple):
    """An expected rating. Four times in five, the real one is from `low` to `high`."""

    stars: float
    low: float
    high: float


class Neighbour(NamedTuple):
    viewer: int
    """A MovieLens user id."""
    similarity: float
    shared: int
    """How many films both have rated."""


class NeighbourRating(NamedTuple):
    """A similar viewer who rated a film, and what their rating adds to its score."""

    viewer: int
    similarity: float
    stars: float
    value: float
    both_loved: tuple[Film, ...]


class Comparison(NamedTuple):
    neighbour: Neighbour
    shared: list[tuple[Film, float, float]]
    """Films that both rated, with the person's stars and then the viewer's."""
    loved: list[tuple[Film, float]]
    """The viewer's favourites that the person has not seen, with the viewer's stars."""


class WorkedSum(NamedTuple):
    """A textbook method's working. `rows` and `footer` are rows of cells, as wide as `header`."""

    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    footer: list[tuple[str, ...]]


class Explanation(NamedTuple):
    pick: Pick
    summary: tuple[str, str]
    """Two plain sentences."""
    forecast: Forecast
    rank: int
    """The film's place by score alone, from 1; for a seen film, the place it would have."""
    viewers: list[NeighbourRating]
    features: list[tuple[Feature, float]]
    """What each feature adds to the score, greatest first."""
    sources: list[tuple[Film, float]]
    """What the score would lose without each of the person's films, greatest first."""
    helped_by: list[Film]
    """Liked films that raise the score and are akin to this one."""
    hurt_by: list[Film]
    """Disliked films that lower it."""
    held_back: list[str]
    table: WorkedSum | None
