"""Take a second look at doubtful titles, once it is known what each clause is for."""

from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import EDITS, OPINIONS, REQUESTS, Clause, clauses
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.references import SURE_LINK
from recsys_tui.nlu.request_reader import LIKENESS
from recsys_tui.nlu.tagging import FILM, tagged
from recsys_tui.nlu.title_linker import Link, linked_titles
from recsys_tui.nlu.title_scorer import LINKED, TitleScorer
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import POST
from recsys_tui.recommender.filters import WELL_KNOWN

POSSIBLE = 0.1


def titles_in(chart: Chart, discourse: Discourse) -> list[Link]:
    scorer = TitleScorer(chart, discourse)
    likely = scorer.likely()
    links = linked_titles(chart, discourse, likely)
    unsure = {
        span: chance
        for span, chance in scorer.chances.items()
        if likely.get(span, 0) < SURE_LINK
        and (chance >= POSSIBLE or _is_judged(chart, span, scorer.candidates[span]))
    }
    if not unsure or len(chart.words) >= POST:
        return links
    for clause in clauses(tagged(chart, discourse, links)):
        own = [span for span in unsure if span[0] in clause.span]
        if _lacks_a_film(clause) and (best := max(own, key=unsure.__getitem__, default=None)):
            likely[best] = max(unsure[best], LINKED)  # "nope 3.5"
        elif clause.intent in REQUESTS and LIKENESS.isdisjoint(clause.tags):
            likely = {span: chance for span, chance in likely.items() if span not in own}
    return linked_titles(chart, discourse, likely)


def _is_judged(chart: Chart, span: Span, match: Match) -> bool:
    """`Hated up`, `us 3`."""
    is_object = lexicon().classes.get(chart.word(span[0] - 1)) == "FELT"
    is_verb = chart.word(span[0]) in lexicon().classes  # "we saw 1"
    is_known = match.fit is Fit.TITLE and match.fame >= WELL_KNOWN and not is_verb
    return is_known and (is_object or any(numbers.stars(chart, span[1])))


def _lacks_a_film(clause: Clause) -> bool:
    return clause.intent in OPINIONS | EDITS and FILM not in clause.tags and not clause.has_pronoun
