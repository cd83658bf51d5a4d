"""A history, with the models of it that several signals share."""

from functools import cached_property

from recsys_tui.recommender.history import History
from recsys_tui.recommender.neighbourhood import Neighbourhood
from recsys_tui.recommender.rating_model import RatingModel


class UserModel:
    def __init__(self, history: History) -> None:
        self.history = history
        self.library = history.library
        self.model = history.library.model

    @cached_property
    def rating_model(self) -> RatingModel:
        return RatingModel(self.history)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self.history)
