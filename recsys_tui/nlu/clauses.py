"""Cut a message into clauses, and classify each one's intent, speaker and stance."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from recsys_tui.nlu.clause_model import ClauseModel
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.stance import stance
from recsys_tui.nlu.tagging import FILM, KIND, NUMBER, PERSON, WORDS, Item, Message
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS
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
PRONOUNS = word_set("it its that thats this them those these both")
LIKENESS = word_set("like similar vibe vibes vein lines another more else")
CHANGES = EDITS | word_set("undo swap other follow unfollow audience quit")
WORTH_ASKING, LIKELY, PROBABLE, SURE = 0.25, 0.4, 0.55, 0.7
"""How probable an intent must be: an edit, which can be confirmed; any other; a rare command;
and whatever changes the profile without a question."""
LONGEST_GOODBYE = 10
FAMILIES = OPINIONS, REQUESTS, word_set("unfilter allow"), word_set("skip decline")
"""Intents so alike that a clause counts if they are likely enough between them."""
OF_THE_LIST = word_set("more unfilter superlative")


class Clause(NamedTuple):
    items: Sequence[Item]
    intent: str
    chance: float = 1
    speaker: str = ME
    stance: float | None = None
    """Stars, if its words give a feeling clearly enough."""
    goes_on: float = 0
    """The chance that a request is worded as a follow-up."""
    names_a_wish: bool = False
    """The encoder takes one of its words for wanted or unwanted, however plain a word it is."""

    @property
    def tags(self) -> list[str]:
        return [item.tag for item in self.items]

    @property
    def has_pronoun(self) -> bool:
        pairs = pairwise(["^", *self.tags])
        return any(tag in PRONOUNS and (before, tag) != ("we", "both") for before, tag in pairs)

    @property
    def has_terms(self) -> bool:
        """Anything but everyday words."""
        return self.names_a_wish or any(map(str.isupper, self.tags))

    @property
    def is_first_person(self) -> bool:
        return not FIRST_PERSON.isdisjoint(self.tags)

    @property
    def is_personal(self) -> bool:
        return self.is_first_person or "my" in self.tags

    @property
    def is_of_a_series(self) -> bool:
        tags = [tag for tag in self.tags if tag not in ("of", "the")]
        words = ("films", "movies", "ones", "person") if self.intent in ("decline", "skip") else ()
        plural = {(FILM, word) for word in words}
        plural |= {("no", FILM), ("with", FILM)} if self.intent == "skip" else set()
        plural |= {("all", FILM), ("all", PERSON), ("both", PERSON)}
        return not plural.isdisjoint(pairwise(tags))

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE

    @property
    def span(self) -> range:
        return range(self.items[0].start, self.items[-1].end)


def clauses(message: Message) -> list[Clause]:
    model, tags = ClauseModel(message), [item.tag for item in message.items]
    cuts = [
        place
        for place, chance in model.cut_chances().items()
        if place and chance > _chance_to_cut(tags[place - 1], tags[place])
    ]
    spans = pairwise([0, *cuts, len(tags)])
    return _scoped([_classified(message, model, range(*span)) for span in spans])


def _chance_to_cut(before: str, after: str) -> float:
    """It is lower after a stop: a clause too many shows, but one too few is lost."""
    if after in STOPS or before == after == NUMBER or (after == "except" and before not in STOPS):
        return 1
    if (before, after) == (NUMBER, "and"):  # or two ratings would run together
        return 0.05
    return 0.2 if before in STOPS else 0.5


def _classified(message: Message, model: ClauseModel, places: range) -> Clause:
    items, intents = message.items[places.start : places.stop], model.chances("intent", places)
    if not message.discourse.picks:  # then these can only ask for some
        intents["picks"] += sum(intents[each] for each in sorted(OF_THE_LIST))
        intents |= dict.fromkeys(OF_THE_LIST, 0)
    if len(items) == len(message.items) and {"seen", "all"} <= {item.tag for item in items}:
        # With no request beside it, "seen all the Bond films" rules nothing out.
        intents |= {"seen": intents["seen"] + intents["avoid"], "avoid": 0}
    intent = max(intents, key=intents.__getitem__)
    clause = Clause(items, intent, intents[intent])
    family = next((each for each in FAMILIES if intent in each), [intent])
    if not _counts(message, clause, sum(intents[each] for each in sorted(family))):
        is_refusal = clause.tags[:2] in (["no", FILM], ["not", FILM]) and not message.is_chatty
        return Clause(items, "skip" if is_refusal else "remark", 0)
    is_for_now = intent == "decline" and "skip" in clause.tags and clause.has_pronoun
    if is_for_now or (intent == "avoid" and _only_names_films(clause)):
        return clause._replace(intent="skip")
    if intent in REQUESTS:
        others = (each["other"] for at, each in model.roles.items() if at in clause.span)
        goes_on = model.chances("subject", places)["same"]
        return clause._replace(goes_on=goes_on, names_a_wish=min(others, default=1) < 1 - SURE)
    if intent not in OPINIONS:
        return clause
    speakers = model.chances("speaker", places)
    if clause.tags[0] == "unlike" and clause.is_first_person:  # "unlike my wife, I"
        speakers[ME] += speakers.pop(OTHER)
    speaker = max(speakers, key=speakers.__getitem__)
    is_felt = intent == "feel" and clause.chance >= LIKELY
    stars = stance(message, model, places) if is_felt else None
    return Clause(items, intent, min(clause.chance, speakers[speaker]), speaker, stars)


def _only_names_films(clause: Clause) -> bool:
    """`Nothing with Star Wars` rules out those films, and not films like them."""
    return FILM in clause.tags and {KIND, PERSON, WORDS, *LIKENESS}.isdisjoint(clause.tags)


def _counts(message: Message, clause: Clause, chance: float) -> bool:
    if message.is_chatty:
        return clause.intent in IN_CONVERSATION and chance >= LIKELY
    if clause.intent in OPINIONS | EDITS and (FILM in clause.tags or clause.has_pronoun):
        return chance >= WORTH_ASKING
    if clause.intent == "quit" and (clause.has_terms or len(clause.items) > LONGEST_GOODBYE):
        return False
    if clause.intent == "watching":
        return chance >= LIKELY and WORDS not in clause.tags
    if clause.intent in IN_CONVERSATION | ASIDES or FILM in clause.tags:
        return chance >= LIKELY
    return chance >= (SURE if clause.intent in CHANGES else PROBABLE)


def _trails_off(clause: Clause, after: Clause) -> bool:
    """With no stop, into what may be the rest of it: `Heat and Ran 4 and 5`."""
    if clause is after or clause.tags[-1] in STOPS or clause.is_first_person:
        return False
    if clause.intent == "score":
        return after.tags[:2] == ["and", NUMBER] and FILM not in after.tags
    opens_anew = after.tags[0] in lexicon().ordinary or FILM in after.tags
    return clause.intent == "feel" and not (opens_anew or after.intent in OPINIONS)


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
        is_cut_off |= _trails_off(clause, after)
        scoped.append(clause._replace(chance=WORTH_ASKING) if is_cut_off else clause)
        runs_on = clause.intent in QUESTIONS | REQUESTS and tags[-1] not in STOPS
        if tags[-1] in SENTENCE_ENDS:
            speaker, conditional = ME, False
    return scoped
