"""The name of one of the person's lists."""

from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.terms import Lexeme
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.recommender.filters import OnList
from recsys_tui.text import word_set

LONGEST_LIST_NAME = 5
_BEFORE_LIST = word_set("make start create to on onto from off delete me show open")
_NO_LIST_NAME = word_set("watch wish see whole this that ratings picks of on in to schindlers")


def named_list(chart: Chart, start: int) -> Lexeme | None:
    """`my Halloween list`, whatever else its name could mean."""
    after = chart.words[start + 1 : start + LONGEST_LIST_NAME + 2]
    if chart.word(start) not in ("my", "our", "the", "a") or "list" not in after[1:]:
        return None
    name = after[: after.index("list", 1)]
    is_plain = name[-1] in _NO_LIST_NAME or not {*STOPS, "my", "the", "list", "a"}.isdisjoint(name)
    if is_plain or (chart.word(start) != "my" and chart.word(start - 1) not in _BEFORE_LIST):
        return None
    end = start + 1 + len(name)
    return Lexeme(start, end + 1, OnList(chart.typed(start + 1, end).strip("\"'“”‘’")))
