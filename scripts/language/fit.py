"""Fit the chat's five classifiers on generated messages: python -m scripts.language.fit

The same templates and library give the same weights.
"""

import random
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from recsys_tui.library import Library
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.classifier import WEIGHTS
from recsys_tui.nlu.clause_features import (
    boundary_features,
    clause_features,
    negations,
    stance_features,
)
from recsys_tui.nlu.clauses import OPINIONS, context_after
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.stance import NEGATED
from recsys_tui.nlu.tagging import NAME, WORDS, tagged
from recsys_tui.nlu.title_linker import Link
from recsys_tui.nlu.title_scorer import TitleScorer
from recsys_tui.nlu.tokens import tokenise
from scripts.language import generate
from scripts.language.generate import PROFILES, TODAY, Generator, Sample
from scripts.language.regression import Examples, Settings, fitted

MESSAGES, FEELINGS, EACH_WORDING = 45_000, 40_000, 24
"""Messages at random; more for feelings, whose words are many; and some for every wording."""
LINKED_ONE_IN = 3
"""Finding a message's candidate titles is slow, and the title model is small."""
MODELS = {
    "title": Settings(6000),
    "boundary": Settings(30_000, damping=5),
    "intent": Settings(32_000, epochs=10, damping=10),
    "speaker": Settings(5000, damping=5),
    "stance": Settings(9000, epochs=20, dropout=0.05),  # one word is often all of its evidence
}
FAMILIAR_SIGHTINGS, FAMILIAR_SHARE = 2, 0.05
"""What makes a word familiar to an intent; and unknown words, which turn up anywhere."""
UNFEELING = {"seen", "unseen", "save", "card", "other", "film", "watching", "excuse", "identify"}
"""Their clauses show the stance model what words that give no feeling are like."""
Example = tuple[str, Iterable[str], str]
"""Its task, features and label."""


def examples(sample: Sample, discourse: Discourse, *, links: bool) -> Iterator[Example]:
    chart = Chart(sample.text, tokenise(sample.text))
    starts, ends = [t.start for t in chart.tokens], [t.end for t in chart.tokens]
    spans = [(bisect_left(starts, a), bisect_right(ends, b)) for a, b in sample.titles]
    spans = [_bare(chart, *span) for span in spans if span[0] < span[1]]
    if links:
        yield from _title_examples(chart, discourse, spans)
    titles = [Link(start, end + _is_year(chart, end), Mention("")) for start, end in spans]
    message = tagged(chart, discourse, titles)
    places = [starts[item.start] for item in message.items]
    cuts = [bisect_left(places, clause.start) for clause in sample.clauses]
    for place, features in boundary_features(message):
        yield "boundary", features, "cut" if place in cuts else "join"
    context = "start"
    for clause, (start, end) in zip(sample.clauses, pairwise([*cuts, len(places)]), strict=True):
        if items := message.items[start:end]:
            features = clause_features(message, items, context)
            yield "intent", features, clause.intent
            yield "familiar", {item.tag for item in items}, clause.intent
            if clause.intent in OPINIONS:
                yield "speaker", features, clause.speaker
            if clause.intent == "feel" and clause.stance:
                yield "stance", stance_features(message, items), clause.stance
                yield "familiar", negations(message, items), NEGATED
            elif links and clause.intent in UNFEELING:
                yield "neutral", stance_features(message, items), "unclear"
        context = context_after(clause.intent, context)


def _title_examples(
    chart: Chart, discourse: Discourse, spans: list[tuple[int, int]]
) -> Iterator[Example]:
    scorer = TitleScorer(chart, discourse)
    for (start, end), match in scorer.candidates.items():
        # A title with or without its article is the same title.
        core = start + (chart.words[start] in ("the", "a") and (start, end) not in spans)
        is_title = (core, end) in spans
        if is_title or not any(first <= start and end <= last for first, last in spans):
            yield "title", scorer.features(start, end, match), "title" if is_title else "words"


def _bare(chart: Chart, start: int, end: int) -> tuple[int, int]:
    while end > start + 1 and not chart.words[end - 1][0].isalnum():
        end -= 1
    return start, end


def _is_year(chart: Chart, position: int) -> bool:
    return chart.word(position).isdigit() and len(chart.word(position)) == len("2026")


def corpus(library: Library) -> Iterator[Example]:
    generator, picks = Generator(library), random.Random(0).sample(list(library), 10)
    discourse = Discourse(library, picks, profiles=PROFILES, today=TODAY)
    for number in range(MESSAGES):
        sample = generator.sample(str(number))
        yield from examples(sample, discourse, links=not number % LINKED_ONE_IN)
    for kind, wording in generate.wordings():
        for number in range(EACH_WORDING):
            sample = generator.sample(f"{wording} {number}", kind, wording)
            yield from examples(sample, discourse, links=not number % LINKED_ONE_IN)
    for number in range(FEELINGS):
        found = examples(generator.sample(f"feel {number}", "feel"), discourse, links=False)
        yield from (
            each for each in found if each[0] in ("stance", "speaker") or each[2] == NEGATED
        )


def with_chatter(found: Iterable[Example]) -> Iterator[Example]:
    """Mix neutral words into some feelings, or `I watched it` would count against any feeling."""
    chatter: set[str] = set()
    for task, features, label in found:
        if task == "neutral":
            task, is_negated = "stance", any(each.startswith("negated") for each in features)
            chatter = set() if is_negated else {*features}
        elif task == "stance" and chatter and label != "unclear":
            yield task, chatter.union(features), label
            chatter = set()
        yield task, features, label


def familiar(sightings: Counter[str]) -> str:
    """The tags that an intent's clauses use. The empty one counts the clauses."""
    least = dict.fromkeys((WORDS, NAME), FAMILIAR_SHARE * sightings[""])
    known = (tag for tag, n in sightings.items() if n >= least.get(tag, FAMILIAR_SIGHTINGS))
    return " ".join(sorted(filter(None, known)))


def write(name: str, rows: Mapping[str, str]) -> None:
    text = "".join(f"{key}|{value}\n" for key, value in rows.items())
    (WEIGHTS / f"{name}.psv").write_text(text, encoding="utf-8")


def main() -> None:
    words = sorted(generate.template_words())
    (WEIGHTS / "vocabulary.txt").write_text("\n".join([*words, ""]), encoding="utf-8")
    data, sightings = defaultdict(Examples), defaultdict(Counter)
    for task, features, label in with_chatter(corpus(Library.open("bundled"))):
        if task == "familiar":
            sightings[label].update(["", *features])
        else:
            data[task].add(features, label)
    for task, settings in MODELS.items():
        rows, right = fitted(data[task], settings)
        write(task, rows)
        print(f"{task}: {len(data[task].labels):,} examples, {right:.1%} fitted", flush=True)
    known = {intent: familiar(sightings[intent]) for intent in sorted(sightings)}
    write("familiar", {"TEMPLATES": generate.fingerprint()} | known)


if __name__ == "__main__":
    main()
