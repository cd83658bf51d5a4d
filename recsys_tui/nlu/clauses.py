"""Cut a message into clauses, and classify each one's intent, speaker and stance."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from recsys_tui.nlu import classifier
from recsys_tui.nlu.boundaries import boundaries
from recsys_tui.nlu.clause_features import clause_features
from recsys_tui.nlu.stance import stance
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, PERSON, WORDS, Item, Message
from recsys_tui.nlu.tokens import NEGATIONS, SENTENCE_ENDS, STOPS
from recsys_tui.text import word_set

ME, OTHER, UNREAL = "me", "other", "unreal"
"""Speakers. What is only asked, supposed or hoped for is unreal."""
OPINIONS = word_set("score feel seen same")
EDITS = word_set("like save want unsave decline unrate forget raise lower")
REQUESTS = word_set("picks avoid identify together favour ban")
QUESTIONS = word_set("card predict where")
SOCIAL = word_set("thanks hello")
ASIDES = SOCIAL | word_set("remark film hearsay comment excuse")
IN_CONVERSATION = OPINIONS | REQUESTS | QUESTIONS | SOCIAL
IN_CONVERSATION |= word_set("film hearsay save want decline unseen")
FIRST_PERSON = word_set("i we im ive id weve me us mine personally")
CONDITIONS = word_set("if suppose supposing imagine assuming unless whether")
_TURNING = FIRST_PERSON | word_set("but and then also because my")
_OF_STARS = word_set("harsh generous high low")
PRONOUNS = word_set("it its that thats this them those these both")
WORTH_ASKING, LIKELY = 0.25, 0.4
"""How probable an intent must be: an edit, which can be confirmed, and any other."""
RARE_COMMAND = 1.5, 4
"""Its odds and cost, as in `is_sure`. It is more often a request in words that are new."""
POSSIBLE_VERDICT = 0.1
"""After `but`, a comment that may be a feeling is taken as one: it can overturn a rating."""
OF_THE_LIST = word_set("more unfilter superlative")


class Clause(NamedTuple):
    items: Sequence[Item]
    intent: str
    chance: float = 1
    speaker: str = ME
    stance: float | None = None
    """Stars, if its words give a feeling clearly enough."""

    @property
    def tags(self) -> list[str]:
        return [item.tag for item in self.items]

    @property
    def has_pronoun(self) -> bool:
        pairs = pairwise(["^", *self.tags])
        return any(tag in PRONOUNS and (before, tag) != ("we", "both") for before, tag in pairs)

    @property
    def is_first_person(self) -> bool:
        return not FIRST_PERSON.isdisjoint(self.tags)

    @property
    def is_of_a_series(self) -> bool:
        tags = [tag for tag in self.tags if tag not in ("of", "the")]
        words = ("films", "movies", "ones", "person") if self.intent in ("decline", "skip") else ()
        plural = {(FILM, word) for word in words}
        plural |= {("no", FILM), ("with", FILM)} if self.intent == "skip" else set()
        return not {("all", FILM), ("all", PERSON), *plural}.isdisjoint(pairwise(tags))

    def is_sure(self, odds: float = 2, cost: float = 1) -> bool:
        """`cost` multiplies the odds needed, for each word that its intent's templates hardly use.

        A linear model gets no evidence from such a word, so is too sure of a new wording.
        """
        unfamiliar = {*self.tags} - classifier.familiar(self.intent)
        if FILM in self.tags and self.intent not in OPINIONS:  # so they are no title
            unfamiliar |= {WORDS, NAME}.intersection(self.tags)
        return self.chance >= (1 - self.chance) * odds * cost ** len(unfamiliar)

    @property
    def span(self) -> range:
        return range(self.items[0].start, self.items[-1].end)


def clauses(message: Message) -> list[Clause]:
    found, context = [], "start"
    for start, end in pairwise([0, *boundaries(message), len(message.items)]):
        found.append(_classified(message, message.items[start:end], context))
        context = context_after(found[-1].intent, context)
    return _scoped(found)


def context_after(intent: str, before: str) -> str:
    """`Too long` comments on a film just rated, and anywhere else asks for shorter ones."""
    if intent in SOCIAL or intent in ("comment", "excuse"):
        return before
    if intent in OPINIONS or intent in ("film", "predict"):  # "Heat? Meh"
        return "opinion"
    return "request" if intent in REQUESTS else "other"


def _classified(message: Message, items: Sequence[Item], context: str) -> Clause:
    features = clause_features(message, items, context)
    intents = classifier.chances("intent", features)
    intent = max(intents, key=intents.__getitem__)
    clause = Clause(items, intent, intents[intent])
    family = next((each for each in (OPINIONS, REQUESTS) if intent in each), [intent])
    if not _counts(message, clause, sum(intents[each] for each in sorted(family))):
        return Clause(items, "remark", 0)
    if plain := _overruled(message, clause):
        return plain
    if intent == "comment" and clause.tags[0] == "but" and intents["feel"] >= POSSIBLE_VERDICT:
        intent, clause = "feel", Clause(items, "feel", intents["feel"] + clause.chance)
    if intent not in OPINIONS:
        return clause
    speakers = classifier.chances("speaker", features)
    if clause.tags[0] in (WORDS, NAME) and clause.tags[1:2] in (["gave"], ["gives"]):
        speakers = {OTHER: 1}  # "ebert gave it 4"
    speaker = max(speakers, key=speakers.__getitem__)
    stars = stance(message, items) if intent == "feel" and clause.chance >= LIKELY else None
    return Clause(items, intent, min(clause.chance, speakers[speaker]), speaker, stars)


def _overruled(message: Message, clause: Clause) -> Clause | None:
    """Where the screen, or a plain form, says more than the model can."""
    items, intent, tags = clause.items, clause.intent, clause.tags
    if intent in OF_THE_LIST and not message.discourse.picks:
        return Clause(items, "picks")
    asks_which = tags[0] == "which" and not any(map(str.isupper, tags))
    if intent == "picks" and message.discourse.picks and asks_which:
        return Clause(items, "superlative")
    if NUMBER in tags[:2] and not _OF_STARS.isdisjoint(tags[2:5]):
        return Clause(items, "remark")  # "2 is harsh" is of no pick
    if tags[:3] == ["nothing", "with", FILM]:
        return Clause(items, "skip")
    if intent == "excuse" and KIND in tags and not NEGATIONS.isdisjoint(tags):
        return Clause(items, "avoid", clause.chance)  # "they won't watch black and white"
    return None


def _counts(message: Message, clause: Clause, chance: float) -> bool:
    if message.is_chatty:
        return clause.intent in IN_CONVERSATION and chance >= LIKELY
    if clause.intent in OPINIONS | EDITS and (FILM in clause.tags or clause.has_pronoun):
        return chance >= WORTH_ASKING
    if clause.intent == "watching":
        return chance >= LIKELY and WORDS not in clause.tags
    if clause.intent in IN_CONVERSATION | ASIDES or FILM in clause.tags:
        return chance >= LIKELY
    return clause.is_sure(*RARE_COMMAND)


def _scoped(found: list[Clause]) -> list[Clause]:
    """Hearsay and questions cover their sentence until "I" comes back. "If" covers all of it."""
    scoped: list[Clause] = []
    speaker, conditional, runs_on = ME, False, False
    for clause, after in pairwise([*found, found[-1]]):
        tags = clause.tags
        has_if = "if" in (*tags[3:], after.tags[0])
        conditional |= has_if and not {"would", "id"}.isdisjoint(tags[:3])
        conditional |= not CONDITIONS.isdisjoint(tags[:2]) and tags[2:4] != ["had", "to"]
        if clause.intent in OPINIONS:
            if conditional:
                clause = clause._replace(speaker=UNREAL)
            elif speaker != ME and clause.speaker == ME and not clause.is_first_person:
                clause = clause._replace(speaker=speaker)
            # "I expected to hate it but loved it" turns back to what is real.
            speaker = clause.speaker if clause.speaker == OTHER or speaker != ME else ME
        elif clause.intent in QUESTIONS or clause.intent == "hearsay":
            speaker = UNREAL
        is_cut_off = runs_on and clause.intent in OPINIONS | EDITS and tags[0] not in _TURNING
        scoped.append(clause._replace(chance=WORTH_ASKING) if is_cut_off else clause)
        runs_on = clause.intent in QUESTIONS | REQUESTS and tags[-1] not in STOPS
        if tags[-1] in SENTENCE_ENDS:
            speaker, conditional = ME, False
    return scoped
