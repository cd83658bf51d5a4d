"""The recommender: opinions in, explained picks out. docs/ranking.md has the formulas."""

from recsys_tui.taste.cards import next_card
from recsys_tui.taste.group import group_picks
from recsys_tui.taste.history import Opinion
from recsys_tui.taste.lists import GEMS, VARIETY
from recsys_tui.taste.methods import METHODS
from recsys_tui.taste.results import (
    Comparison,
    Explanation,
    Forecast,
    GroupPick,
    Neighbour,
    Part,
    Pick,
    Table,
    Voice,
)
from recsys_tui.taste.taste import Taste
from recsys_tui.taste.viewers import SIMILARITIES

__all__ = [
    "GEMS",
    "METHODS",
    "SIMILARITIES",
    "VARIETY",
    "Comparison",
    "Explanation",
    "Forecast",
    "GroupPick",
    "Neighbour",
    "Opinion",
    "Part",
    "Pick",
    "Table",
    "Taste",
    "Voice",
    "group_picks",
    "next_card",
]
