"""Cut a message into clauses, and classify each one's intent, speaker and stance."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from recsys_tui.nlu.classifier import classifier
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import (
    FILM,
    KIND,
    NAME,
    NUMBER,
    PERSON,
    PROFILE,
    STARS,
    WORDS,
    Item,
    Message,
)
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS

ME, OTHER, UNREAL = "me", "other", "unreal"
"""Speakers. What is only asked, supposed or hoped for is unreal."""
OPINIONS = frozenset({"score", "feel", "seen", "same"})
REQUESTS = frozenset({"picks", "avoid", "identify", "together", "favour", "ban"})
SOCIAL = frozenset({"thanks", "hello"})
FIRST_PERSON = frozenset({"i", "we", "im", "ive", "id", "weve", "me", "us", "mine", "personally"})
CONDITIONS = frozenset({"if", "suppose", "supposing", "imagine", "assuming", "unless", "whether"})
NEGATIONS = frozenset(
    {"not", "no", "never", "didnt", "dont", "doesnt", "wasnt", "isnt", "werent", "arent", "cant"}
    | {"couldnt", "wont", "wouldnt", "havent", "hasnt", "cannot", "neither", "hardly", "barely"}
)
LIST_JOINTS = frozenset({",", ";", "and", "or", "nor", "vs", "versus", "plus", "/"})
PRONOUNS = frozenset({"it", "its", "that", "thats", "this", "them", "those", "these", "both"})
QUESTIONS = frozenset({"card", "predict", "where"})
_SOMEONE = frozenset(
    {
        "KIN",
        "THEY",
        PROFILE,
        NAME,
        PERSON,
        WORDS,
        "his",
        "her",
        "their",
        "you",
        "kids",
        "family",
        "old",
    }
)
_VERBS = frozenset({"watchlist", "add", "save", "seen", "hide", "loved", "liked", "hated"})
WINDOW = 4
_SHORT_GRAMS = [(i, i + size) for size in (1, 2) for i in range(-3, 4 - size)] + [(0, 3), (-1, 2)]
_LONG_GRAMS = [(i, j) for i in range(-WINDOW, 1) for j in range(0, WINDOW + 1) if 0 < j - i <= 5]
CLEAR_STANCE = 0.85


class Clause(NamedTuple):
    items: Sequence[Item]
    intent: str
    chance: float
    speaker: str
    stance: float | None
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
    def span(self) -> range:
        return range(self.items[0].start, self.items[-1].end)


def clauses(message: Message) -> list[Clause]:
    items = message.items
    tags = [item.tag for item in items]
    cuts = [
        place
        for place, features in boundary_features(message)
        if _is_cut(tags, place, message.words(items[place])[0], features)
    ]
    parts = (items[start:end] for start, end in pairwise([0, *cuts, len(items)]))
    return _scoped([_classified(message, part) for part in parts])


def _is_cut(tags: Sequence[str], place: int, word: str, features: list[str]) -> bool:
    ahead = tags[place : place + WINDOW + 1]
    if tags[place - 1] in STOPS and ":" in ahead and FILM not in ahead[: ahead.index(":")]:
        return True  # a heading, in a pasted list
    if tags[place - 1] in SENTENCE_ENDS and ahead[0] == STARS and {*ahead[1:]} <= STOPS:
        return True
    follows_film = tags[place - 1] == "," and place > 2 and tags[place - 2] in (FILM, NUMBER)
    if follows_film and word in _VERBS and not {FILM, NUMBER}.isdisjoint(ahead[1:3]):
        return True  # "seen 3, watchlist 5"
    if ahead[:2] == ["for", PROFILE] and tags[place - 1] in (STARS, NUMBER):
        return False
    return classifier("boundary").best(features)[0] == "cut"


def boundary_features(message: Message) -> Iterator[tuple[int, list[str]]]:
    """For each place where a clause could start. Stops stay with the clause before."""
    tags = ["^"] * WINDOW + [_shown(message, item) for item in message.items] + ["$"] * WINDOW
    classes = _classes(tags)
    for place in range(1, len(message.items)):
        if message.items[place].tag not in STOPS:
            at = place + WINDOW
            short = (f"{i} {' '.join(tags[at + i : at + j])}" for i, j in _SHORT_GRAMS)
            long = (f"{i}: {' '.join(classes[at + i : at + j])}" for i, j in _LONG_GRAMS)
            yield place, ["bias", *short, *long]


def clause_features(message: Message, items: Sequence[Item]) -> list[str]:
    """N-grams of its tags, and of the same with each filter's own words."""
    tags, words = _sequences(message, items)
    features = {
        "bias",
        f"length {min(len(tags), 9)}",
        f"whole {' '.join(tags)}",
        f"film {FILM in tags}",
    }
    if items[-1].tag == "?":
        features |= {"asks", f"asks {tags[0] if tags else ''}"}
    for sequence in (["^", *tags, "$"], ["^", *words, "$"], ["^", *_classes(words), "$"]):
        for size in (1, 2, 3):
            features.update(
                " ".join(sequence[i : i + size]) for i in range(len(sequence) - size + 1)
            )
    # What a word says of a film depends on which side of it the word is, and on any negation.
    side, negated = "before" if FILM in words else "alone", ""
    for word in words:
        if word == FILM:
            side = "after"
        features |= {f"{side}: {word}", f"{negated or 'plain'}: {word}"}
        negated = "negated" if word in NEGATIONS else negated
    return sorted(features)


def stance_features(message: Message, items: Sequence[Item]) -> list[str]:
    """Only its words and their pairs: a feeling's strength does not hang on the clause's form."""
    words, features, negated = _sequences(message, items)[1], {"bias"}, "plain"
    for before, word in pairwise(["^", *words]):
        features |= {word, f"{negated}: {word}", f"{before} {word}"}
        negated = "negated" if word in NEGATIONS else negated
    return sorted(features)


def _classes(words: Sequence[str]) -> list[str]:
    return [lexicon().classes.get(word, word) for word in words]


def _sequences(message: Message, items: Sequence[Item]) -> tuple[list[str], list[str]]:
    """Both with a list of films cut down to its first and last."""
    kept: list[Item] = []
    for item in items:
        kept.append(item)
        tail = [each.tag for each in kept[-6:] if each.tag not in LIST_JOINTS or each is kept[-1]]
        if item.tag == FILM and tail[-3:] == [FILM] * 3:
            middle = max(i for i, each in enumerate(kept[:-1]) if each.tag == FILM)
            first = max(i for i, each in enumerate(kept[:middle]) if each.tag == FILM)
            del kept[first + 1 : middle + 1]
    while kept and kept[-1].tag in STOPS - {":"}:
        kept.pop()
    words = [
        w
        for item in kept
        for w in (message.words(item) if _is_known_kind(message, item) else [item.tag])
    ]
    return [item.tag for item in kept], words


def _is_known_kind(message: Message, item: Item) -> bool:
    return item.tag == KIND and lexicon().trained.issuperset(message.words(item))


def _shown(message: Message, item: Item) -> str:
    if item.tag == KIND and item.end == item.start + 1 and _is_known_kind(message, item):
        return message.words(item)[0]
    return {NAME: WORDS, "!": "."}.get(item.tag, item.tag)


def _classified(message: Message, items: Sequence[Item]) -> Clause:
    features = clause_features(message, items)
    chances = classifier("intent").chances(features)
    if not any(item.tag in (STARS, NUMBER) or item.tag == "one" for item in items):
        chances["score"] = 0
    tags = {item.tag for item in items}
    if KIND in tags and tags.isdisjoint({FILM, NAME, WORDS, NUMBER, *PRONOUNS}):
        chances |= dict.fromkeys(("card", "predict", "save", "decline", "order"), 0)  # of no film
    intent = max(chances, key=chances.__getitem__)
    speaker, stance = ME, None
    if intent in OPINIONS:
        speakers = classifier("speaker").chances(features)
        if _SOMEONE.isdisjoint(
            _classes([w for item in items for w in (item.tag, *message.words(item))])
        ):
            speakers[ME] += speakers.pop(OTHER)
        speaker = max(speakers, key=speakers.__getitem__)
        chances[intent] = min(chances[intent], speakers[speaker])
    if intent == "feel":
        stance = _stance(classifier("stance").chances(stance_features(message, items)))
    return Clause(items, intent, chances[intent], speaker, stance)


def _stance(chances: dict[str, float]) -> float | None:
    """The likeliest stars, if those within one of them are nearly certain between them."""
    best = max(chances, key=chances.__getitem__)
    if best == "unclear":
        return None
    near = (
        p
        for stars, p in chances.items()
        if stars != "unclear" and abs(float(stars) - float(best)) <= 1
    )
    return float(best) if sum(near) >= CLEAR_STANCE else None


def _scoped(found: list[Clause]) -> list[Clause]:
    """Hearsay and questions cover their sentence until "I" comes back. "If" covers all of it."""
    scoped: list[Clause] = []
    speaker, conditional = ME, False
    for clause in found:
        conditional |= not CONDITIONS.isdisjoint(clause.tags[:2]) and clause.tags[2:4] != [
            "had",
            "to",
        ]
        if clause.intent in OPINIONS:
            if conditional:
                clause = clause._replace(speaker=UNREAL)
            elif speaker != ME and clause.speaker == ME and not clause.is_first_person:
                clause = clause._replace(speaker=speaker)
            # "I expected to hate it but loved it" turns back to what is real.
            speaker = clause.speaker if clause.speaker == OTHER or speaker != ME else ME
        elif clause.intent in QUESTIONS or clause.intent == "hearsay":
            speaker = UNREAL
        scoped.append(clause)
        if clause.items[-1].tag in SENTENCE_ENDS:
            speaker, conditional = ME, False
    return scoped
