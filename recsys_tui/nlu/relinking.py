"""Take a second look at doubtful titles, once it is known what each clause is for."""

from recsys_tui.catalog.title_index import Fit, Match
from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import EDITS, LIKENESS, OPINIONS, REQUESTS, Clause, clauses
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.references import SURE_LINK
from recsys_tui.nlu.tagging import FILM, WORDS, tagged
from recsys_tui.nlu.title_linker import Link, linked_titles
from recsys_tui.nlu.title_scorer import LINKED, TitleScorer
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import POST
from recsys_tui.recommender.filters import WELL_KNOWN
from recsys_tui.text import word_set

POSSIBLE = 0.1
_INDEFINITE = word_set("a an")
_LEADING = LIKENESS | word_set(
    "and or but to as of than after between except besides meets watching no"
)
_COMPARING = LIKENESS | word_set("film movie as than between meets not")


def titles_in(chart: Chart, discourse: Discourse) -> list[Link]:
    scorer = TitleScorer(chart, discourse)
    likely, candidates = scorer.likely(), scorer.candidates
    if len(chart.words) >= POST:
        return linked_titles(chart, discourse, likely)
    unshown = (span for span in likely if candidates[span].row not in discourse.in_view)
    lower = {span for span in unshown if _is_in_passing(chart, span)}
    for span in lower:  # "the one where a man keeps living one day" would be read around a title
        if "where" in chart.words[: span[0]]:
            del likely[span]
    weak = {span: p for span, p in scorer.chances.items() if likely.get(span, 0) < SURE_LINK}
    unsure = {s: p for s, p in weak.items() if p >= POSSIBLE or _is_judged(chart, s, candidates[s])}
    links = linked_titles(chart, discourse, likely)
    in_doubt = unsure or lower or (links and chart.words[0] in _INDEFINITE)
    for clause in clauses(tagged(chart, discourse, links)) if in_doubt else ():
        own = [span for span in unsure if span[0] in clause.span]
        if _may_be_a_plot(clause):
            likely = {span: chance for span, chance in likely.items() if span[0] not in clause.span}
        elif own and _lacks_a_film(clause):  # "nope 3.5"
            best = max(own, key=unsure.__getitem__)
            likely[best] = max(unsure[best], LINKED)
        elif _needs_no_film(clause, chart.typed(clause.span.start, clause.span.stop)):
            own += [span for span in lower if span[0] in clause.span and clause.intent in REQUESTS]
            likely = {span: chance for span, chance in likely.items() if span not in own}
    return linked_titles(chart, discourse, likely) if in_doubt else links


def _is_in_passing(chart: Chart, span: Span) -> bool:
    """It has no capital, and nothing before it leads up to a title."""
    before = chart.word(span[0] - 1)
    is_led = not before.isalpha() or before in _LEADING or before in lexicon().classes
    return chart.typed(*span).islower() and not is_led


def _is_judged(chart: Chart, span: Span, match: Match) -> bool:
    """`Hated up`, `us 3`, `2046 bored me`."""
    is_object = lexicon().classes.get(chart.word(span[0] - 1)) == "FELT"
    is_verb = chart.word(span[0]) in lexicon().classes  # "we saw 1"
    is_known = match.fit is Fit.TITLE and match.fame >= WELL_KNOWN and not is_verb
    is_figure = (
        match.key.isdecimal() and len(match.key) > 2 and not any(numbers.year(chart, span[0]))
    )
    return is_figure or (is_known and (is_object or any(numbers.stars(chart, span[1]))))


def _needs_no_film(clause: Clause, typed: str) -> bool:
    is_idle = clause.intent in ("film", "remark") and clause.tags[0] != FILM and typed[1:].islower()
    return (is_idle or clause.intent in REQUESTS) and LIKENESS.isdisjoint(clause.tags)


def _may_be_a_plot(clause: Clause) -> bool:
    """`A boxer from Philadelphia gets his chance` is no opinion of that film."""
    lead = clause.tags[: clause.tags.index(FILM)] if FILM in clause.tags else []
    is_vague = clause.intent in OPINIONS | {"remark"} and not clause.is_sure
    is_vague |= clause.intent not in OPINIONS and WORDS in lead and _COMPARING.isdisjoint(lead)
    return is_vague and clause.tags[0] in _INDEFINITE and not clause.is_first_person


def _lacks_a_film(clause: Clause) -> bool:
    is_past = clause.intent == "avoid" and not {"did", "didnt"}.isdisjoint(clause.tags)
    return (
        (is_past or clause.intent in OPINIONS | EDITS)
        and FILM not in clause.tags
        and not clause.has_pronoun
    )
