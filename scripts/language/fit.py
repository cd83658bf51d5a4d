"""Fit the chat's five classifiers on generated messages: python -m scripts.language.fit"""

import random
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse, special

from recsys_tui.library import Library
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.classifier import WEIGHTS
from recsys_tui.nlu.clauses import OPINIONS, boundary_features, clause_features, stance_features
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.tagging import tagged
from recsys_tui.nlu.title_linker import Link, TitleLinker
from recsys_tui.nlu.tokens import tokenise
from scripts.language.generate import PROFILES, Generator, Sample, template_words

MESSAGES, LINKED_MESSAGES, CUT_MESSAGES, FEELINGS = 50_000, 15_000, 40_000, 15_000
EPOCHS, BATCH, STEP, DROPOUT = 6, 256, 0.3, 0.3
"""Dropping features makes a model lean on many, so that it copes with wording that it never saw."""
FEWEST_SIGHTINGS, SMALLEST_WEIGHT = 5, 0.15
SMALL = 60_000
"""With fewer examples, a fit takes more passes."""
MOST_FEATURES = {
    "title": 6000,
    "boundary": 25_000,
    "intent": 25_000,
    "speaker": 4000,
    "stance": 5000,
}
"""So that the weights load in a few milliseconds."""
Example = tuple[list[str], str]


def examples(sample: Sample, discourse: Discourse, number: int) -> Iterator[tuple[str, Example]]:
    chart = Chart(sample.text, tokenise(sample.text))
    starts, ends = [t.start for t in chart.tokens], [t.end for t in chart.tokens]
    spans = [
        (bisect_left(starts, first), bisect_right(ends, last)) for first, last in sample.titles
    ]
    spans = [_bare(chart, *span) for span in spans if span[0] < span[1]]
    if number < LINKED_MESSAGES:
        for start, end, features, *_ in TitleLinker(chart, discourse).candidates():
            # A title with or without its article is the same title.
            core = start + (chart.words[start] in ("the", "a") and (start, end) not in spans)
            is_title = (core, end) in spans
            if is_title or not any(first <= start and end <= last for first, last in spans):
                yield "title", (features, "title" if is_title else "words")
    links = [Link(start, end + _is_year(chart, end), Mention("")) for start, end in spans]
    message = tagged(chart, discourse, links)
    places = [starts[item.start] for item in message.items]
    cuts = [bisect_left(places, clause.start) for clause in sample.clauses]
    if number < CUT_MESSAGES:
        for place, features in boundary_features(message):
            yield "boundary", (features, "cut" if place in cuts else "join")
    for clause, (start, end) in zip(sample.clauses, pairwise([*cuts, len(places)]), strict=True):
        if start < end:
            features = clause_features(message, message.items[start:end])
            yield "intent", (features, clause.intent)
            if clause.intent in OPINIONS:
                yield "speaker", (features, clause.speaker)
            if clause.intent == "feel" and clause.stance:
                yield "stance", (stance_features(message, message.items[start:end]), clause.stance)


def _bare(chart: Chart, start: int, end: int) -> tuple[int, int]:
    while end > start + 1 and not chart.words[end - 1][0].isalnum():
        end -= 1
    return start, end


def _is_year(chart: Chart, position: int) -> bool:
    return chart.word(position).isdigit() and len(chart.word(position)) == len("2026")


def fit(task: str, data: list[Example]) -> None:
    """Softmax regression by AdaGrad (Duchi and others, 2011)."""
    counts = Counter(feature for features, _ in data for feature in features)
    names = sorted(
        name for name, count in counts.items() if count >= FEWEST_SIGHTINGS and "|" not in name
    )
    column = {name: number for number, name in enumerate(names)}
    rows = [[column[each] for each in set(features) if each in column] for features, _ in data]
    offsets = np.cumsum([0, *map(len, rows)])
    matrix = sparse.csr_array((np.ones(offsets[-1], np.float32), np.concatenate(rows), offsets))
    matrix.sort_indices()
    labels, truth = np.unique([label for _, label in data], return_inverse=True)
    weights = np.zeros((len(names), len(labels)), np.float32)
    squares, draw = np.full_like(weights, 0.1), np.random.default_rng(0)
    live = np.ones(len(names), np.float32)
    epochs = EPOCHS if len(data) > SMALL else 3 * EPOCHS
    for epoch in range(epochs):
        if epoch == epochs // 2:  # the rest of the fit makes up for the features that go
            worth = np.ptp(weights, axis=1) * np.sqrt([min(counts[name], 400) for name in names])
            live[np.argsort(-worth, kind="stable")[MOST_FEATURES[task] :]] = 0
            weights[live == 0] = 0
        for batch in np.array_split(draw.permutation(len(data)), len(data) // BATCH):
            block = matrix[batch]
            used, columns = np.unique(block.indices, return_inverse=True)
            kept = (draw.random(block.nnz) > DROPOUT).astype(np.float32) / (1 - DROPOUT)
            block = sparse.csr_array((kept * live[block.indices], columns, block.indptr))
            errors = special.softmax(block @ weights[used], axis=1)
            errors[np.arange(len(batch)), truth[batch]] -= 1
            gradient = block.T @ errors
            squares[used] += gradient**2
            weights[used] -= STEP * gradient / np.sqrt(squares[used])
    # Only the differences between a feature's weights matter, so most can be zero.
    weights -= weights[:, -1:] if len(labels) == 2 else np.median(weights, axis=1, keepdims=True)
    weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
    lines = [
        f"{name}|" + " ".join(f"{labels[i]}:{row[i]:.1f}" for i in np.flatnonzero(row))
        for name, row in zip(names, weights, strict=True)
        if row.any()
    ]
    (WEIGHTS / f"{task}.psv").write_text(
        "\n".join([" ".join(labels), *lines, ""]), encoding="utf-8"
    )
    right = np.mean((matrix @ weights).argmax(1) == truth)
    print(
        f"{task}: {len(data):,} examples, {len(lines):,} features, {right:.1%} fitted", flush=True
    )


def main() -> None:
    (WEIGHTS / "vocabulary.txt").write_text(
        "\n".join([*sorted(template_words()), ""]), encoding="utf-8"
    )
    library = Library.open("bundled")
    generator = Generator(library, seed=0)
    discourse = Discourse(library, random.Random(0).sample(list(library), 10), profiles=PROFILES)
    data: dict[str, list[Example]] = {}
    for number in range(MESSAGES):
        for task, example in examples(generator.sample(), discourse, number):
            data.setdefault(task, []).append(example)
    for _ in range(FEELINGS):  # there are many words for them, each of them rare
        found = examples(generator.sample("feel"), discourse, MESSAGES)
        data["stance"] += [example for task, example in found if task == "stance"]
    for task, each in data.items():
        fit(task, each)


if __name__ == "__main__":
    main()
