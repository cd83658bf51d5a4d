"""Fit the chat's two models on generated and written messages: python -m scripts.language.fit"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, filterfalse, pairwise
from pathlib import Path

from recsys_tui.library import Library
from recsys_tui.nlu.classifier import WEIGHTS
from recsys_tui.nlu.clause_model import TASKS, ClauseModel
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.encoder import PIECES
from scripts.language import fine_tune, generate, quantization, regression, written
from scripts.language.generate import PROFILES, TODAY, Generator
from scripts.language.sample import Sample
from scripts.language.tagger import english_pieces

MESSAGES, FEELINGS, EACH_WORDING = 24_000, 8000, 12
"""Generated at random; more for feelings, whose words are many; and some for every wording."""
FOR_CLAUSES, FOR_TITLES, JOINED = 6, 3, 0.1
"""How many ways a written message is typed, and how often another follows it."""
TITLED_ONE_IN, LINKED_ONE_IN = 4, 3
"""Of the generated messages, those that teach titles; and of all such, those for the regression."""
ROLES = ["other", "unwanted", "wanted"]


def generated(library: Library) -> Iterator[Sample]:
    generator = Generator(library)
    for number in range(MESSAGES):
        yield generator.sample(str(number))
    for kind, wording in generate.wordings():
        for number in range(EACH_WORDING):
            yield generator.sample(f"{wording} {number}", kind, wording)
    for number in range(FEELINGS):
        yield generator.sample(f"feel {number}", "feel")


def retyped(lines: Sequence[str], times: int, draw: random.Random) -> Iterator[str]:
    for line in lines:
        for _ in range(times):
            longer = written.joined(line, draw.choice(lines)) if draw.random() < JOINED else line
            yield written.retyped(longer, draw)


def samples(library: Library) -> tuple[list[Sample], list[Sample]]:
    """For learning clauses, and for learning titles."""
    draw, made, generator = random.Random(0), [*generated(library)], Generator(library)
    lines = [*filterfalse(written.is_held_out, written.lines())]
    plain = [written.with_unknown_titles(each, draw) for each in retyped(lines, FOR_CLAUSES, draw)]
    titled = [
        written.with_other_titles(each, draw, generator.any_title)
        for each in retyped(lines, FOR_TITLES, draw)
    ]
    return (
        [*made, *map(written.parsed, plain)],
        [*made[::TITLED_ONE_IN], *map(written.parsed, titled)],
    )


def fit_regression(titled: Sequence[Sample], discourse: Discourse) -> None:
    examples = (each.candidates(discourse) for each in titled[::LINKED_ONE_IN])
    weights = regression.fitted(chain.from_iterable(examples))
    _write_table("title", {name: f"{weight:.1f}" for name, weight in weights.items()})


def fit_encoder(plain: Sequence[Sample], titled: Sequence[Sample], discourse: Discourse) -> None:
    examples = [example for each in plain for example in each.clause_examples(discourse)]
    examples += [each.title_example(discourse) for each in titled]
    known = [clause.labels for each in plain for clause in each.clauses]
    known += [{"role": each} for each in ROLES]
    labels = {task: sorted({each[task] for each in known if task in each}) for task in TASKS}
    quantization.save(fine_tune.fine_tuned(examples, labels))
    names = {task: " ".join(each) for task, each in labels.items()}
    _write_table("labels", names | {"TRAINING": generate.fingerprint()})


def report(discourse: Discourse) -> None:
    """How the saved encoder does on the messages that were held out, given their titles."""
    right = defaultdict(list)
    for sample in map(written.parsed, filter(written.is_held_out, written.lines())):
        message, starts = sample.message(discourse)
        model, spans = ClauseModel(message), pairwise([*starts, len(message.items)])
        cuts = {place for place, chance in model.cut_chances().items() if chance > 0.5}
        right["all cuts"].append(cuts | {0} == {*starts})
        for clause, span in zip(sample.clauses, spans, strict=True):
            for task, label in clause.labels.items():
                chances = model.chances(task, range(*span))
                right[task].append(_is_near(max(chances, key=chances.get), label))
    for task, each in right.items():
        print(f"{task}: {sum(each) / len(each):.1%} of {len(each):,}")


def _is_near(guess: str, label: str) -> bool:
    """Stars may be one out."""
    are_stars = guess[0].isdecimal() and label[0].isdecimal()
    return abs(float(guess) - float(label)) <= 1 if are_stars else guess == label


def main() -> None:
    # The vocabularies come first, as messages are read by them.
    _write(WEIGHTS / "vocabulary.txt", sorted(generate.template_words()))
    _write(PIECES, english_pieces())
    library = Library.open("bundled")
    picks = random.Random(0).sample(list(library), 10)
    discourse = Discourse(library, picks, profiles=PROFILES, today=TODAY)
    plain, titled = samples(library)
    fit_regression(titled, discourse)
    fit_encoder(plain, titled, discourse)
    report(discourse)


def _write_table(name: str, rows: Mapping[str, str]) -> None:
    _write(WEIGHTS / f"{name}.psv", map("|".join, rows.items()))


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
