"""What the models see of a place where a clause could start, and of a clause."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, WORDS, Item, Message
from recsys_tui.nlu.tokens import LIST_JOINTS, NEGATIONS, STOPS

WINDOW = 4
_SHORT_GRAMS = [(i, size) for size in (1, 2) for i in range(-3, 4 - size)] + [(0, 3), (-1, 3)]
_LONG_GRAMS = [(i, n) for i in range(-WINDOW, 1) for n in range(1, 6) if 0 <= i + n <= WINDOW]
"""Each as an offset and a size: of tags, and of their classes."""
_REVERSING = {*NEGATIONS, ("anything", "but"), ("far", "from")}


def boundary_features(message: Message) -> Iterator[tuple[int, tuple[str, ...]]]:
    """For each place where a clause could start. Stops stay with the clause before."""
    tags = ["^"] * WINDOW + [_shown(message, item) for item in message.items] + ["$"] * WINDOW
    columns = [["bias"] * len(message.items)]
    for mark, sequence, shapes in ("", tags, _SHORT_GRAMS), (":", _classes(tags), _LONG_GRAMS):
        grams = {size: _grams(sequence, size) for size in {size for _, size in shapes}}
        for offset, size in shapes:
            name = f"{offset}{mark} "
            columns.append([name + gram for gram in grams[size][WINDOW + offset :]])
    for place, features in enumerate(zip(*columns, strict=False)):
        if place and message.items[place].tag not in STOPS:
            yield place, features


def clause_features(message: Message, items: Sequence[Item], context: str) -> set[str]:
    """N-grams of its tags, and of the same with each filter's own words. `context` precedes it."""
    tags, words = _sequences(message, items)
    classes, opener = _classes(words), "".join(words[:1])
    present = {*tags, *words, *classes}
    features = {"bias", f"length {min(len(tags), 9)}", f"whole {' '.join(tags)}"}
    features |= {
        f"CUE {name} {not cue.isdisjoint(present)}" for name, cue in lexicon().cues.items()
    }
    features |= {f"IN {context} {each}" for each in (FILM in tags, f"^ {opener}", *tags, *words)}
    if items[-1].tag == "?":
        features |= {"asks", f"asks {opener}"}
    for sequence in {(*tags,), (*words,), (*classes,)}:
        for size in (1, 2, 3):
            features.update(_grams(["^", *sequence, "$"], size))
    # What a word says of a film depends on which side of it the word is, and on any negation.
    side, negated = "before" if FILM in words else "alone", "plain"
    for word in words:
        side = "after" if word == FILM else side
        features.update((f"{side}: {word}", f"{negated}: {word}"))
        negated = "negated" if word in NEGATIONS else negated
    return features


def stance_features(message: Message, items: Sequence[Item]) -> set[str]:
    """Only its words and their pairs: a feeling's strength does not hang on the clause's form."""
    words = [FILM if word == NUMBER else word for word in _sequences(message, items)[1]]
    opening = words[: words.index(FILM)] if FILM in words else []
    start = max((at + 1 for at, word in enumerate(opening) if word == ","), default=0)
    features, negated = {"bias"}, "plain"
    for before, word in pairwise(["^", *words[start:]]):  # "great, " is no verdict on what follows
        features |= {f"{negated}: {word}", f"{before} {word}"}
        negated = "negated" if word in _REVERSING or (before, word) in _REVERSING else negated
    return features


def negations(message: Message, items: Sequence[Item]) -> set[str]:
    """Each word of negation with what it negates: `dont+like`, `didnt+see+the`."""
    words = [*_sequences(message, items)[1], "$", "$"]
    starts = (at for at, word in enumerate(words) if word in NEGATIONS)
    return {"+".join(words[at : at + 2 + (words[at + 1] == "see")]) for at in starts}


def _grams(sequence: Sequence[str], size: int) -> list[str]:
    return list(map(" ".join, zip(*(sequence[i:] for i in range(size)), strict=False)))


def _classes(words: Sequence[str]) -> list[str]:
    return list(map(lexicon().classes.get, words, words))


def _sequences(message: Message, items: Sequence[Item]) -> tuple[list[str], list[str]]:
    """Its tags and its words, both with a list of films cut down to its first and last."""
    kept: list[Item] = []
    listed: list[int] = []
    for item in items:
        if item.tag == FILM:
            if len(listed) == 2:
                del kept[listed[0] + 1 : listed.pop() + 1]
            listed.append(len(kept))
        elif item.tag not in LIST_JOINTS:
            listed = []
        kept.append(item)
    while kept and kept[-1].tag in STOPS - {":"}:
        kept.pop()
    return [item.tag for item in kept], [word for item in kept for word in _words(message, item)]


def _words(message: Message, item: Item) -> list[str]:
    if item.tag != KIND:
        return [item.tag]
    known = (word if word in lexicon().trained else KIND for word in message.words(item))
    return [word for word, _ in groupby(known)]


def _shown(message: Message, item: Item) -> str:
    word = _words(message, item)[0] if item.end == item.start + 1 else item.tag
    return {NAME: WORDS, "!": "."}.get(word, word)
