"""A history, with the models of it that several signals share."""

from functools import cached_property

from recsys_tui.recommender.centroid import Centroid
from recsys_tui.recommender.explain.kinship import Kinship
from recsys_tui.recommender.history import History
from recsys_tui.recommender.loves import Loves
from recsys_tui.recommender.neighbourhood import Neighbourhood
from recsys_tui.recommender.rating_model import RatingModel
from recsys_tui.recommender.seen_model import SeenModel


class UserModel:
    def __init__(self, history: History) -> None:
        self.history = history
        self.library = history.library
        self.model = history.library.model

    @cached_property
    def rating_model(self) -> RatingModel:
        return RatingModel(self.history)

    @cached_property
    def seen_model(self) -> SeenModel:
        return SeenModel(self.history)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self.history)

    @cached_property
    def centroid(self) -> Centroid:
        return Centroid(self.history, self.history.interest)

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.history)

    @cached_property
    def by_loves(self) -> "UserModel":
        """The same person, with each film counted by how much they loved it."""
        return UserModel(self.history.read_as(Loves))

    @cached_property
    def loves(self) -> float:
        """About how many films the person loves."""
        return float(self.by_loves.history.interest.clip(0).sum())
