"""Fit the weights of a request's signals, and write them where the engine reads them.

    python benchmarks/fit_request.py        takes about two minutes

Each message on an even line is read by the chat. The weights for each purpose then maximise the
softmax likelihood of the films that answered it. No weight belongs to any one film.
"""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from request_cases import EVEN, Case, cases
from scipy.optimize import minimize
from scipy.special import logsumexp

from recsys_tui import Library, Taste
from recsys_tui.catalog.arrays import Array
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.model.linalg import top_k
from recsys_tui.profile import Profile
from recsys_tui.profile.storage import MemoryStorage
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.request import WEIGHTS_FILE, purpose, request_signals
from recsys_tui.recommender.signals.base import RequestSignal, Weights

FLOORS = {
    "keywords": 0.2,
    "phrases": 0.6,
    "coverage": 1.0,
    "meaning": 2.0,
    "typical": 1.0,
    "same audience": 1.0,
    "same features": 2.0,
    "same tone": 1.0,
    "same subject": 2.0,
    "feedback": 0.0,
    "fame": 0.0,
    "fame if brief": 0.0,
    "rating": 0.25,
    "newness": 0.0,
}
"""The least weights, in log odds. Few messages test some of them, and none may count against."""
STANDING = ("fame", "fame if brief", "rating", "newness")
EMPHASIS = 1.6
"""Then multiplies all the others. Replies stray towards famous films, and a list should not."""
SCALES = {"filter": 2, "describe": 2, "identify": 8}
"""Points of score for one of log odds. Taste keeps its score, and so counts for the inverse."""
SHORTLIST, SAMPLED = 200, 100
RIDGE = 0.0005
ROUNDS = 2
"""Shortlists and relevance feedback depend on the weights, so they are drawn up again."""


class Request(NamedTuple):
    taste: Taste
    query: Query
    answers: set[int]
    weight: float
    """So that each source counts the same."""


class Examples(NamedTuple):
    """The first axis is the request, and the second the films that stand for its candidates."""

    terms: Array
    offsets: Array
    """The log odds from taste, and from standing for many films."""
    targets: Array


def read(library: Library, case: Case) -> tuple[Taste, Query]:
    conversation = Conversation(Person(Profile(storage=MemoryStorage()), library, case.today))
    conversation.say(case.text)
    return Taste(library, today=case.today), conversation.state.query


def example(request: Request, weights: Weights, scale: float) -> Examples | None:
    """The best films, the answers, and an importance sample of the rest."""
    taste, query, history = request.taste, request.query, request.taste.user.history
    allowed = query.mask(history) & history.released & taste.library.pickable
    answers = [row for row in request.answers if allowed[row] and taste.library.plots[row]]
    signals = request_signals(taste, query, weights=weights)
    if not (answers and signals) or allowed.sum() < 2 * SHORTLIST:
        return None
    scores = np.where(allowed, taste.pipeline.ranking(asked=signals).scores / scale, -np.inf)
    scores[answers] = np.inf
    best = top_k(scores, SHORTLIST)
    scores[best] = -np.inf
    chances = np.exp(scores / 2 - logsumexp(scores / 2))
    sampled = np.random.default_rng(0).choice(len(scores), SAMPLED, p=chances)
    rows = np.concatenate([best, sampled])

    terms = {name: np.zeros(len(rows)) for name in FLOORS}
    offsets = taste.pipeline.ranking().scores[rows] / scale
    offsets[SHORTLIST:] -= np.log(SAMPLED * chances[sampled])
    for signal in signals:
        if isinstance(signal, RequestSignal):
            terms |= {name: term[rows] for name, term in signal.terms.items()}
        else:
            offsets += signal.values[rows] / scale
    targets = np.isin(rows, answers) * request.weight / len(answers)
    return Examples(np.column_stack(list(terms.values())), offsets, targets)


def fit(examples: Examples) -> Array:
    floors, targets = np.array(list(FLOORS.values())), examples.targets / examples.targets.sum()

    def loss(weights: Array) -> tuple[float, Array]:
        logits = examples.terms @ weights + examples.offsets
        log_chances = logits - logsumexp(logits, axis=1, keepdims=True)
        errors = targets.sum(1, keepdims=True) * np.exp(log_chances) - targets
        value = -(targets * log_chances).sum() + RIDGE * ((weights - floors) ** 2).sum()
        return value, np.einsum("rf,rfn", errors, examples.terms) + 2 * RIDGE * (weights - floors)

    return minimize(loss, floors, jac=True, bounds=[(floor, None) for floor in floors]).x


def fitted(requests: list[Request], scale: float) -> dict[str, float]:
    weights = {name: scale * floor for name, floor in FLOORS.items()}
    for _ in range(ROUNDS):
        found = filter(None, (example(request, weights, scale) for request in requests))
        odds = fit(Examples(*map(np.array, zip(*found, strict=True))))
        weights = dict(zip(FLOORS, (scale * odds).round(2).tolist(), strict=True))
    return weights


def main() -> None:
    library, by_purpose = Library.open("bundled"), defaultdict(list)
    for source in cases(library, EVEN).values():
        for case in source:
            taste, query = read(library, case)
            by_purpose[purpose(query)].append(Request(taste, query, case.answers, 1 / len(source)))
    table = {name: fitted(by_purpose[name], scale) for name, scale in SCALES.items()}
    for weights in table["filter"], table["describe"]:
        weights |= {n: round(EMPHASIS * w, 2) for n, w in weights.items() if n not in STANDING}
    WEIGHTS_FILE.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")
    print(json.dumps(table))


if __name__ == "__main__":
    main()
