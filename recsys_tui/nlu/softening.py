"""Tell the filters that limit a request from those that only describe.

In "the kid who sees dead people", `kid` is no filter. It is one more word to search by.
"""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.scope import Node, Role
from recsys_tui.nlu.tagging import Message
from recsys_tui.recommender.filters import ACCLAIMED, KIDS, Flagged, Having, OfKind, SuitsAge
from recsys_tui.text import word_set

ADULT, PLOT_WORDS = 18, 3
_ASKING = word_set("film films movie movies something anything , i im we my our")
_ADJECTIVES = word_set("new old short long classic modern recent later current quick earlier older")
_FAINT = {FeatureKind.MOOD, FeatureKind.WARNING}
_LOOSE = _FAINT | {FeatureKind.GENRE, FeatureKind.LANGUAGE, FeatureKind.COUNTRY}


def soften(message: Message, nodes: Sequence[Node], *, is_post: bool, identifies: bool) -> None:
    """Turn into words to search by those filters that may not be meant as limits."""
    _narrow_refusals(nodes)
    texts = [node for node in nodes if node.role is Role.TEXT]
    described = {node.sentence for node in texts if node.in_description}
    first_text = next((n.lexeme.start for n in texts if not n.negated), len(message.chart.words))
    is_plot = len(texts) >= PLOT_WORDS and _ASKING.isdisjoint(message.chart.words)
    wanted = [node.lexeme.meaning for node in nodes if not node.negated]
    next_is_text = False
    for node in reversed(nodes):
        qualifies, next_is_text = next_is_text, node.role is Role.TEXT
        if node.role is not Role.FILTER:
            continue
        kinds, in_description = _kinds(node), node.in_description and node.sentence in described
        in_description |= is_plot and node.lexeme.start > first_text  # "cops stop a crime early"
        if identifies or _is_setting(message, node):
            soft = True
        elif node.negated:
            soft = is_post and not (kinds and kinds <= _LOOSE)
            soft |= in_description and node.lexeme.meaning == KIDS  # "nothing where a kid dies"
            if node.lexeme.meaning in wanted and message.chart.word(node.lexeme.start - 1) == "too":
                soft, node.lexeme = True, node.lexeme._replace(start=node.lexeme.start - 1)
        elif isinstance(node.lexeme.meaning, SuitsAge):
            start = node.lexeme.start
            is_theirs = message.chart.word(start) in ("for", "with", "my", "our")
            in_description &= "for" not in message.chart.words[max(start - 4, 0) : start + 1]
            soft = in_description or node.lexeme.meaning.age >= ADULT or (is_post and not is_theirs)
        elif is_post:
            is_firm = kinds == {FeatureKind.GENRE} or node.lexeme.meaning == KIDS
            soft = not is_firm or bool(node.sentence) or node.in_description or qualifies
        else:
            is_afterthought = node.lexeme.start > first_text and bool(kinds) and kinds <= _FAINT
            is_afterthought &= message.chart.word(node.lexeme.start - 1) != "something"
            soft = is_afterthought or (_is_loose(message, node) and (in_description or qualifies))
        if soft and message.chart.word(node.lexeme.start) in ("hes", "shes"):  # "he's 70"
            node.role = Role.GLUE
        elif soft:
            node.role, next_is_text = Role.TEXT, qualifies or FeatureKind.MOOD not in kinds


def _narrow_refusals(nodes: Sequence[Node]) -> None:
    """`No gross-out comedy` or `no French comedy` does not rule out all comedy."""
    refused = [node for node in nodes if node.negated and node.role is not Role.GLUE]
    pairs = [(a, b) for a, b in pairwise(refused) if a.lexeme.end == b.lexeme.start]
    for first, genre in pairs:
        is_list = sum(first in each or genre in each for each in pairs) > 1
        if _kinds(genre) != {FeatureKind.GENRE} or is_list:
            continue
        if _kinds(first) == {FeatureKind.MOOD}:
            genre.role, genre.is_chatter = Role.GLUE, True
        else:
            first.role = genre.role = Role.TEXT


def _kinds(node: Node) -> set[FeatureKind]:
    return node.lexeme.meaning.kinds if isinstance(node.lexeme.meaning, Having) else set()


def _is_loose(message: Message, node: Node) -> bool:
    """Whether its words have an everyday sense too."""
    kinds, word = _kinds(node), message.chart.word(node.lexeme.start)
    is_flag = isinstance(node.lexeme.meaning, Flagged | OfKind) and node.lexeme.meaning != ACCLAIMED
    return is_flag or word in _ADJECTIVES or (bool(kinds) and kinds <= _LOOSE)


def _is_setting(message: Message, node: Node) -> bool:
    """`Set in the 1930s` or `in Japan` is where the story is, and not where the film is from."""
    meaning, start = node.lexeme.meaning, node.lexeme.start
    lead = message.chart.words[max(start - 4, 0) : start]
    if FeatureKind.DECADE in _kinds(node) or getattr(meaning, "measure", "") == "years":
        return not {"set", "place"}.isdisjoint(lead)
    is_place = lead[-1:] in (["in"], ["to"], ["about"]) and "made" not in lead
    return is_place and FeatureKind.COUNTRY in _kinds(node)
