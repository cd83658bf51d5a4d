"""How near a film is to the person's favourites, in who likes it and in what it is like."""

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel

NEAR, FAR = 0.3, 0.1


class NearLoves(WeightedSignal):
    """The cosine with the centroid of the person's films."""

    kind = "loves"
    drawback = "other films are nearer to your favourites"
    weighted_by = ("loves",)

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._centroid, self._weight = user.centroid, weights["loves"]
        self.values = self._weight * self._centroid.cosines

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(_label(each)) for each in self._centroid.cosines[rows].tolist()]

    def leave_one_out(self, rows: Array) -> Array:
        return self._weight * self._centroid.leave_one_out(rows)


def _label(cosine: float) -> str:
    nearness = "close to" if cosine > NEAR else "a little like" if cosine > FAR else "unlike"
    return f"{nearness} your favourites as a whole"
