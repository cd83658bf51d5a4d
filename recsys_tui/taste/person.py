"""A history, with the models of it that several parts of the engine share."""

from functools import cached_property

from recsys_tui.taste.circle import Circle
from recsys_tui.taste.history import History
from recsys_tui.taste.stars import StarModel


class Person:
    def __init__(self, history: History) -> None:
        self.history = history
        self.library = history.library
        self.community = history.library.community

    @cached_property
    def star_model(self) -> StarModel:
        return StarModel(self.history)

    @cached_property
    def circle(self) -> Circle:
        return Circle(self.history)
