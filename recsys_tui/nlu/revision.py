"""Revise the models' reading of a clause, in the light of the whole message."""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.nlu.clauses import (
    ME,
    NEGATIONS,
    OPINIONS,
    OTHER,
    QUESTIONS,
    REQUESTS,
    SOCIAL,
    Clause,
)
from recsys_tui.nlu.tagging import FILM, KIND, NUMBER, PROFILE, STARS, Message
from recsys_tui.nlu.tokens import STOPS

LIKELY, WORTH_TRYING = 0.4, 0.25
"""How probable an intent must be to count at all; and where a wrong guess costs little."""
ASIDES = SOCIAL | {"remark", "film", "hearsay"}
IN_CONVERSATION = OPINIONS | ASIDES | QUESTIONS | {"save", "decline", "unseen"}
LASTING = frozenset({"never", "ever", "always", "ban", "block", "future"})
_RIVALRY = frozenset({"or", "vs", "versus"})
_APPEARING = frozenset({"look", "looks", "sound", "sounds", "seem", "seems"})
_AVERSE = (
    NEGATIONS
    | LASTING
    | {
        *("nothing", "without", "except", "less", "but", "than", "besides", "nor", "none", "arent"),
        *("hate", "hates", "dislike", "loathe", "despise", "detest", "sick", "tired", "enough"),
        *("avoid", "skip", "hide", "lose", "stop", "hold", "out", "off", "over", "done", "too"),
    }
)
_HARMLESS = frozenset({"more", "reset", "taste", "ratings", "neighbours", "watchlist", "surprise"})
_AUXILIARIES = frozenset({"would", "does", "is", "has", "are"})
_OF_AGE = frozenset({"profile", "account", "age", "old"})
_ASKING = frozenset({"like", "more", "else", "similar", "other", "another", "next", "help", "?"})
_EXAMPLES = {(word, "like") for word in (KIND, "movies", "films", "movie", "film", "stuff", "^")}


def revised(message: Message, clause: Clause, every: Sequence[Clause]) -> Clause:
    if intent := _by_form(message, clause, every):
        chance = LIKELY if intent == "decline" else 1  # "not 3" is worth confirming
        speaker = clause.speaker if intent == "score" else ME
        return clause._replace(intent=intent, chance=chance, speaker=speaker)
    if clause.intent in OPINIONS and ("for", PROFILE) in pairwise(clause.tags):
        return clause._replace(speaker=OTHER)
    return clause._replace(intent="remark") if _is_remark(message, clause, every) else clause


def _by_form(message: Message, clause: Clause, every: Sequence[Clause]) -> str | None:
    """The intent of a form that can have only one."""
    tags, is_whole = [tag for tag in clause.tags if tag not in STOPS], len(every) == 1
    pairs = set(pairwise(["^", *tags]))
    if is_whole and message.chart.words[:2] == ["nothing", "over"] and {*tags} <= {KIND, *LASTING}:
        return "ban"
    if is_whole and tags[::2] == [FILM, FILM] and tags[1] in _RIVALRY and len(tags) == 3:
        return "compare"
    if clause.intent == "more" and ("start", "over") in pairs:
        return "reset"
    if (
        tags[-3:] == [NUMBER, "or", NUMBER]
        and tags[0] in (NUMBER, "which")
        and message.discourse.picks
    ):
        return "compare"
    if clause.intent == "whynot" and tags[:2] == ["how", "come"] and _AVERSE.isdisjoint(tags):
        return "why"
    if clause.intent in ("raise", "lower") and not pairs.isdisjoint(
        {("to", STARS), ("to", NUMBER)}
    ):
        return "score"
    is_question = message.chart.words[0] in _AUXILIARIES and message.chart.word(1) not in (
        "you",
        "not",
        "give",
        "rate",
        "love",
        "like",
        "say",
    )
    if (
        clause.intent in {*OPINIONS, "save", "decline"}
        and is_question
        and STOPS.isdisjoint(message.chart.words[:-1])
    ):
        return "predict"
    if clause.intent == "feel" and not pairs.isdisjoint({("would", "like"), ("id", "like")}):
        return "card"
    if tags == ["not", NUMBER]:
        return "decline"
    if tags == ["tell", "me", "more"]:
        return "card"
    if clause.intent == "feel" and FILM not in tags and not {"youre", "your"}.isdisjoint(tags):
        return "thanks"
    if clause.intent == "feel" and not _APPEARING.isdisjoint(tags) and not clause.is_first_person:
        return "hearsay"
    if clause.intent == "feel" and tags[-1:] == [NUMBER] and "a" in tags[-3:]:
        return "score"  # "a solid 9"
    words = message.chart.words[clause.span.start : clause.span.stop]
    if clause.intent in ("avoid", "ban") and _AVERSE.isdisjoint(words):
        return "picks"  # a request is never reversed on a guess
    names_example = not pairs.isdisjoint({("like", FILM), ("like", NUMBER)}) and pairs & _EXAMPLES
    return "picks" if clause.intent == "feel" and names_example and clause.chance < 0.9 else None


def _is_remark(message: Message, clause: Clause, every: Sequence[Clause]) -> bool:
    tags = clause.tags
    if clause.intent in REQUESTS:
        if not any(each.intent in OPINIONS for each in every):
            return False
        # Beside an opinion: "Heat 4, it's a bit slow", "Arrival made me cry", "great film".
        cues = {each.meaning for each in message.lexemes if each.start in clause.span}
        is_empty = not any(tag.isupper() or tag in _ASKING for tag in tags) and "fresh" not in cues
        return is_empty or tags[0] in ("it", "its") or tags[:2] == [FILM, "made"]
    if clause.intent == "audience":
        return _OF_AGE.isdisjoint(message.chart.words)
    if message.is_chatty:
        return clause.intent not in IN_CONVERSATION or clause.chance < LIKELY
    is_all_known = not any(tag.isupper() for tag in tags) and clause.intent in _HARMLESS
    is_opinion = clause.intent in OPINIONS and FILM in tags
    return clause.chance < (WORTH_TRYING if is_opinion or is_all_known else LIKELY)
