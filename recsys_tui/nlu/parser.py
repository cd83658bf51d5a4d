"""Read a message: by rule if it is terse, and otherwise titles, clauses, then what they ask for."""

from recsys_tui.errors import UserError
from recsys_tui.nlu import exact, numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import Clause, clauses
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Intent, Link, Mention, Reading
from recsys_tui.nlu.interpreter import Interpreter
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.references import respectively, unlisted_rating
from recsys_tui.nlu.request_reader import RequestReader
from recsys_tui.nlu.tagging import tagged
from recsys_tui.nlu.title_linker import titles_in
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import LIST_JOINTS, POST, STOPS, corrected, tokenise, without_list_marks
from recsys_tui.text import word_set

MOST_TOKENS = 1500
_AROUND_TITLES = LIST_JOINTS | STOPS | word_set("no sorry i mean meant")


def parse(text: str, discourse: Discourse) -> list[Reading]:
    """The best reading, then any rival that the person should choose between."""
    chart = chart_of(text, discourse)
    if not chart.words:
        return [(Intent("hello"),)]
    if readings := exact.terse(chart, discourse):
        return readings
    links = titles_in(chart, discourse)
    rated = [link for link in links if any(numbers.stars(chart, link.end))][:2]
    starts = {link.start for link in links}
    split = {old: _without_number(chart, old, starts, rated, discourse) for old in links}
    best = _read(chart, discourse, [new or old for old, new in split.items()])
    # "Alien 5, Toy Story 3" may rate the first Toy Story, or only name the third.
    in_doubt = any(new and not exact.is_nickname(old.mention) for old, new in split.items())
    rival = _read(chart, discourse, links) if in_doubt else best
    return [best] if rival == best else [best, rival]


def parse_request(text: str, discourse: Discourse) -> Reading:
    """Take words as a request for picks, whatever else they could mean."""
    best = parse(text, discourse)[0]
    if best[0].command in ("picks", "together", "rank") and len(best) == 1:
        return best
    chart = chart_of(text, discourse)
    message = tagged(chart, discourse, titles_in(chart, discourse))
    reader = RequestReader(message)
    if message.items:
        reader.ask(Clause(message.items, "picks"), [])
    return (reader.intent(),)


def only_titles(text: str, discourse: Discourse) -> list[Mention]:
    """Its films, if it says nothing else."""
    chart = chart_of(text, discourse)
    items = tagged(chart, discourse, titles_in(chart, discourse)).items
    is_bare = all(item.mention or item.tag in _AROUND_TITLES for item in items)
    return [item.mention for item in items if item.mention and is_bare]


def chosen_number(text: str, choices: int) -> int | None:
    """A message as the answer to a numbered question: a number, a year, or 0 for none of them."""
    chart = Chart(text, [token for token in tokenise(text) if token.word not in STOPS])
    size = len(chart.words)
    is_last = size == 1 or size - 1 in dict(chart.match(lexicon().yes, 0))  # "yep 1"
    if size and is_last and (found := next(numbers.digits(chart, size - 1), None)):
        return found[1]
    if slots := dict(chart.match(lexicon().pick, 0)).get(size):
        number = int(slots[0][1])
        return choices if number < 0 else number
    if size in dict(chart.match(lexicon().yes, 0)):
        return 1 if choices == 1 else choices + 1  # "yes" to which? It is asked again
    return 0 if size in dict(chart.match(lexicon().no, 0)) else None


def chart_of(text: str, discourse: Discourse) -> Chart:
    text = without_list_marks(text)
    if len(tokens := tokenise(text)) > MOST_TOKENS:
        raise UserError(f"That is over {MOST_TOKENS:,} words. Send it in parts, or /import a file.")
    if len(tokens) < POST:
        known, is_word = lexicon().spellings, discourse.catalog.has_word
        tokens = [corrected(each, known, is_word) for each in tokens]
    return Chart(text, tokens)


def _read(chart: Chart, discourse: Discourse, links: list[Link]) -> Reading:
    message = tagged(chart, discourse, links)
    if ratings := respectively(message):
        return ratings
    if rating := unlisted_rating(message):
        return (rating,)
    return Interpreter(message, clauses(message)).intents()


def _without_number(
    chart: Chart, link: Link, starts: set[int], rated: list[Link], discourse: Discourse
) -> Link | None:
    """The title less its last number, where that number could be its stars."""
    start, end = link.start, link.end
    if end - start < 2 or not chart.words[end - 1].isdecimal() or int(chart.words[end - 1]) > 10:
        return None
    before, after = chart.word(start - 1) if start else ",", chart.word(end) or ","
    opens = before in (",", ";", "rate", "give", "gave") or before[0].isdecimal()
    closes = after in (",", ";", ".", "!", "and") or end in starts
    closes &= not any(chart.word(at).isdecimal() for at in {end, end + 1} & starts)  # "Saw 1 and 2"
    among_ratings = before in ("rate", "give", "gave") or any(each is not link for each in rated)
    if not (opens and closes and (among_ratings or exact.is_nickname(link.mention))):
        return None
    shorter = TitleResolver(discourse.catalog).exact(chart.typed(start, end - 1))
    return link._replace(end=end - 1, mention=shorter) if shorter else None
