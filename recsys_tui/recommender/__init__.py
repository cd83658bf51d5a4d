"""Query in, explained picks out: filter, score by signals, rerank, explain.

docs/ranking.md has the formulas. benchmarks/fit.py fits weights.json. Unless a file says otherwise,
its constants were tuned by hand against benchmarks/ranking.py, on its odd-numbered people.
"""

from recsys_tui.recommender.engine import Recommender
from recsys_tui.recommender.history import Opinion
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.results import Neighbour, Pick
from recsys_tui.recommender.taste import Taste

__all__ = ["Neighbour", "Opinion", "Pick", "Query", "Recommender", "Taste"]
