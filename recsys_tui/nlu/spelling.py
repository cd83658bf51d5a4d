"""How a message's words were typed, which is evidence of what is a title."""

from recsys_tui.catalog.normalize import words
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.tokens import ALWAYS_CAPITAL, SENTENCE_ENDS, STOPS


class Spelling:
    def __init__(self, chart: Chart) -> None:
        self.typed = [chart.text[token.start : token.end] for token in chart.tokens]
        pairs = list(zip(chart.words, self.typed, strict=True))
        self.words = [[] if word in STOPS else words(typed) for word, typed in pairs]
        """For each token, uncorrected."""
        self.capitals = {
            place
            for place, (word, typed) in enumerate(pairs[1:], 1)
            if typed[0].isupper()
            and word not in ALWAYS_CAPITAL
            and chart.words[place - 1] not in SENTENCE_ENDS
        }
        """The tokens with a capital that a sentence would not give them anyway."""

    def written(self, start: int, end: int) -> list[str]:
        return [word for each in self.words[start:end] for word in each]

    def case(self, start: int, end: int) -> str:
        long = [i for i in range(start, end) if len(self.typed[i]) > 3] or [end - 1]
        if all(self.typed[i][0].isupper() for i in long) and self.typed[start] != "I":
            return "opening" if self.capitals.isdisjoint(range(start, end)) else "titled"
        return "lower among capitals" if self.capitals else "lower"
