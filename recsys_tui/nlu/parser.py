"""Read a message: by its phrases where they fit, and otherwise by what can be spotted in it."""

from collections.abc import Collection
from dataclasses import replace

from recsys_tui.errors import UserError
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import ClauseReader
from recsys_tui.nlu.grammar import Grammar
from recsys_tui.nlu.intent import Intent
from recsys_tui.nlu.readings import UNKNOWN, Discourse, Reading, has_gap
from recsys_tui.nlu.sentences import SentenceReader
from recsys_tui.nlu.spotting import Spotter
from recsys_tui.nlu.tokens import STOPS, corrected, tokenise

MOST_WORDS, MOST_SPOTTED = 150, 40
PLAUSIBLE = 1.75
"""A reading this close to the cheapest could be what was meant."""
SHORT_TITLE = 4


def parse(
    text: str,
    grammar: Grammar,
    context: Discourse,
    commands: Collection[str],
    edits: Collection[str],
) -> list[Reading]:
    """The best reading, then any plausible rivals if something would be stored.

    Only `commands` are considered. `edits` are those that store something about a film.
    """
    if len(tokens := tokenise(text)) > MOST_WORDS:
        raise UserError(f"That is over {MOST_WORDS} words. Send it in parts, or /import a file.")
    if not tokens:
        return [Reading(0, (Intent(UNKNOWN, text=text),))]

    def is_word(word: str) -> bool:
        return word in grammar.ordinary or context.library.has_word(word)

    chart = Chart(text, [corrected(token, grammar.vocabulary, is_word) for token in tokens])
    for guessing in (False, True):  # most messages need no guess, and guessing takes time
        reader = ClauseReader(chart, grammar, context, guessing=guessing)
        readings = SentenceReader(chart, grammar, reader, commands, edits).readings()
        if not any(map(has_gap, readings[0].intents)):
            break
    if (
        len(tokens) <= MOST_SPOTTED
        and not text.startswith("/")
        and any(map(_is_vague, readings[0].intents))
    ):
        spotted = Spotter(chart, grammar, ClauseReader(chart, grammar, context)).intent()
        if spotted and spotted.command in commands:
            readings = _with_spotted(readings, spotted, edits)

    wavers = any(chart.match(grammar.wavering, start) for start in range(1, len(tokens)))
    distinct: dict[object, Reading] = {}
    for reading in readings:
        if reading.cost < readings[0].cost + PLAUSIBLE:
            finished = reading.finished(context, edits, wavers=wavers)
            distinct.setdefault(finished.gist, finished)
    best, *others = distinct.values()
    rivals = [best, *(each for each in others if _is_worth_offering(each, best))]
    stores = any(intent.command in edits for rival in rivals for intent in rival.intents)
    return rivals if stores else [best]


def chosen_number(text: str, grammar: Grammar, choices: int) -> int | None:
    """A message as the answer to a numbered question: a number, a year, or 0 for none of them."""
    chart = Chart(text, [token for token in tokenise(text) if token.word not in STOPS])

    size = len(chart.words)
    if slots := dict(chart.match(grammar.pick, 0)).get(size):
        number = int(slots[0][1])
        return choices if number < 0 else number
    if size in dict(chart.match(grammar.yes, 0)):
        return 1 if choices == 1 else choices + 1  # "yes" to which? It is asked again
    return 0 if size in dict(chart.match(grammar.no, 0)) else None


def _is_vague(intent: Intent) -> bool:
    """Whether it has a gap, or is a request that may be nothing of the kind."""
    filters = intent.wish.filters
    doubtful = not (filters or intent.mentions) or any(each.is_title_like for each in filters)
    return has_gap(intent) or (intent.command == "picks" and doubtful)


def _is_worth_offering(rival: Reading, best: Reading) -> bool:
    # Nearly any words can be taken as a request, so that reading must be all but as good.
    requests = any(intent.command in ("picks", "unfilter", "remark") for intent in rival.intents)
    far_fetched = requests and (
        rival.cost > best.cost + PLAUSIBLE / 3 or any(map(_is_vague, rival.intents))
    )
    return rival.offered or not (far_fetched or any(map(has_gap, rival.intents)))


def _with_spotted(
    readings: list[Reading], spotted: Intent, edits: Collection[str]
) -> list[Reading]:
    """Choose between phrases that fitted with gaps, and what was spotted."""
    best = readings[0].intents
    named = [intent for intent in best if not any(mention.pronoun for mention in intent.mentions)]
    if clear := [intent for intent in named if intent.command in edits and not has_gap(intent)]:
        one_rating = len(clear) == len(spotted.mentions) == 1 and spotted.stars
        asks_too = any(intent.command == "picks" and intent.wish.asks for intent in best)
        if asks_too or not one_rating or (best[1:] and all(i.command in edits for i in best)):
            return readings  # a list with a gap in it

    lacking = [mention for intent in best for mention in intent.mentions if mention.unlisted]
    terse = all(len(mention.text.split()) <= SHORT_TITLE for mention in lacking)
    if spotted.command == "howmany" and (best[0].wish.filters or (lacking and terse)):
        return readings  # a request, or what could well be a title
    if not lacking or len(best) > 1 or best[0].command == "card":
        return [Reading(0, (spotted,))]
    if best[0].command not in edits or best[0].command != spotted.command:
        return readings if terse and not spotted.mentions else [Reading(0, (spotted,))]
    if len(spotted.mentions) < len(best[0].mentions):
        return readings
    if not (spotted.doubtful or terse):
        return [Reading(0, (spotted,))]
    # It may be a film that the library lacks after all.
    return [Reading(0, (replace(spotted, doubtful=True),)), Reading(0, best, offered=True)]
