"""Fit the weights of a request's signals, and write them where the engine reads them.

    python benchmarks/fit_request.py [LIBRARY ...]        takes about five minutes

Each message on an even line is read by the chat, in each library, so that one set of weights suits
them all. The weights for each purpose then maximise the
softmax likelihood of the films that answered it. No weight belongs to any one film.
"""

import datetime
import json
import sys
from collections import defaultdict
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
import protocol
from request_cases import EVEN, Case, cases
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from recsys_tui import Library, Taste
from recsys_tui.catalog.arrays import Array
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.model.linalg import top_k
from recsys_tui.profile import Profile
from recsys_tui.profile.storage import MemoryStorage
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.request_signals import WEIGHTS_FILE, purpose, request_signals
from recsys_tui.recommender.signals.base import RequestSignal, Weights

LIBRARIES = ["bundled", "sample+omdb"]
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
    "era": 0.0,
    "no note": 0.0,
    "feature film": 0.0,
}
"""The least weights, in log odds. Few messages test some of them, and none may count against."""
STANDING = ("fame", "fame if brief", "rating", "newness")
SHORTLIST, SAMPLED = 200, 100
RIDGE = 0.0005
ROUNDS = 2
"""Shortlists and relevance feedback depend on the weights, so they are drawn up again."""
FOLDS = 5


class Settings(NamedTuple):
    scale: float
    """Points of score for one of log odds. Taste keeps its score, and so counts for the inverse."""
    floor_share: float
    emphasis: float
    """On all but standing, after the fit. Replies stray to famous films, and a list should not."""


SETTINGS = {
    "filter": Settings(2, 1, 1.5),
    "describe": Settings(2, 1, 1.5),
    "identify": Settings(8, 0.25, 1),
}


class Request(NamedTuple):
    taste: Taste
    query: Query
    answers: set[int]
    weight: float
    """So that each source counts the same."""
    fold: int = 0


class Examples(NamedTuple):
    """The first axis is the request, and the second the films that stand for its candidates."""

    terms: Array
    offsets: Array
    """The log odds from taste, and from standing for many films."""
    targets: Array

    def only(self, requests: Array) -> "Examples":
        return Examples(*(each[requests] for each in self))

    def loss(self, weights: Array) -> tuple[float, Array]:
        """The cross-entropy, and its gradient."""
        targets = self.targets / self.targets.sum()
        log_chances = log_softmax(self.terms @ weights + self.offsets, axis=1)
        errors = targets.sum(1, keepdims=True) * np.exp(log_chances) - targets
        return -(targets * log_chances).sum(), np.tensordot(errors, self.terms)


def read(library: Library, case: Case) -> tuple[Taste, Query]:
    conversation = Conversation(Person(Profile(storage=MemoryStorage()), library, case.today))
    conversation.say(case.text)
    return stranger(library, case.today), conversation.state.query


@cache
def stranger(library: Library, today: datetime.date) -> Taste:
    return Taste(library, today=today)


def example(request: Request, weights: Weights, scale: float) -> Examples | None:
    """The best films, the answers, and an importance sample of the rest."""
    taste, query, history = request.taste, request.query, request.taste.user.history
    allowed = query.mask(history) & history.released & taste.library.pickable
    answers = [row for row in request.answers if allowed[row]]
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
    # A request is added to the pure ranking, and not to the default list.
    offsets = taste.pipeline.ranking(pure=True).scores[rows] / scale
    offsets[SHORTLIST:] -= np.log(SAMPLED * chances[sampled])
    for signal in signals:
        if isinstance(signal, RequestSignal):
            terms |= {name: term[rows] for name, term in signal.terms.items()}
        else:
            offsets += signal.values[rows] / scale
    targets = np.isin(rows, answers) * request.weight / len(answers)
    return Examples(np.column_stack(list(terms.values())), offsets, targets)


def fit(examples: Examples, floors: Array) -> Array:
    def penalised(weights: Array) -> tuple[float, Array]:
        (loss, gradient), excess = examples.loss(weights), weights - floors
        return loss + RIDGE * excess @ excess, gradient + 2 * RIDGE * excess

    return minimize(penalised, floors, jac=True, bounds=[(floor, None) for floor in floors]).x


def held_out_loss(examples: Examples, folds: Array, floors: Array) -> float:
    losses, sizes = [], []
    for fold in np.unique(folds):
        held = examples.only(folds == fold)
        losses.append(held.loss(fit(examples.only(folds != fold), floors))[0])
        sizes.append(held.targets.sum())
    return float(np.average(losses, weights=sizes))


def fitted(requests: list[Request], settings: Settings) -> dict[str, float]:
    odds = floors = settings.floor_share * np.array(list(FLOORS.values()))
    for _ in range(ROUNDS):
        weights = dict(zip(FLOORS, (settings.scale * odds).tolist(), strict=True))
        found = [(example(each, weights, settings.scale), each.fold) for each in requests]
        kept, folds = zip(*((each, fold) for each, fold in found if each), strict=True)
        examples = Examples(*map(np.array, zip(*kept, strict=True)))
        odds = fit(examples, floors)
    if any(folds):
        held_out = held_out_loss(examples, np.array(folds), floors)
        print(f"{len(kept)} requests: loss {examples.loss(odds)[0]:.3f}, held out {held_out:.3f}")
    odds *= [1 if name in STANDING else settings.emphasis for name in FLOORS]
    return dict(zip(FLOORS, (settings.scale * odds).round(2).tolist(), strict=True))


def main() -> None:
    by_purpose = defaultdict(list)
    for library in map(protocol.open_library, sys.argv[1:] or LIBRARIES):
        for source in cases(library, EVEN).values():
            for case in source:
                taste, query = read(library, case)
                fold = crc32(case.text.encode()) % FOLDS  # the same in each library
                request = Request(taste, query, case.answers, 1 / len(source), fold)
                by_purpose[purpose(query)].append(request)
    table = {name: fitted(by_purpose[name], settings) for name, settings in SETTINGS.items()}
    WEIGHTS_FILE.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")
    print(json.dumps(table))


if __name__ == "__main__":
    main()
