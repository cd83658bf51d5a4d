"""Compare word vectors by how often they find a half-remembered film.

    pip install -e '.[vectors]' wordllama
    PYTHONPATH=. python benchmarks/embeddings.py

Each gets its own weights, fitted on the even lines, and is measured on the odd ones.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
import wordllama
from fit_request import SETTINGS, Request, fitted
from request_cases import EVEN, ODD, cases
from sentence_transformers import SentenceTransformer

from recsys_tui import Library, Taste
from recsys_tui.catalog import word_vectors
from recsys_tui.catalog.arrays import Array
from recsys_tui.ingest import registry
from recsys_tui.model.linalg import principal_axes
from recsys_tui.recommender.query import Described, Query
from recsys_tui.recommender.request_signals import request_signals
from scripts.fit_word_vectors import TEACHER, records


def rivals(shipped: Array) -> Iterator[tuple[str, Array]]:
    """Each for the same words, and at the same width."""
    words, width = shipped["word"].astype(str).tolist(), word_vectors.WIDTH
    findable = int(shipped["neighbours"].max()) + 1
    random = np.random.default_rng(0).standard_normal((len(words), width))
    yield "Random vectors, which leave keywords alone", records(words, random, findable)
    alone = SentenceTransformer(TEACHER, device="cpu").encode(words, batch_size=256)
    alone -= alone.mean(0)
    alone = alone @ principal_axes(alone, width)[0]
    yield "MiniLM, each word alone", records(words, alone, findable)
    llama = wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )
    pieces = (llama.tokenizer.encode(word, add_special_tokens=False).ids for word in words)
    # Its first dimensions are trained to stand alone.
    summed = np.array([llama.embedding[ids, :width].sum(0) for ids in pieces], np.float32)
    yield "WordLlama", records(words, summed, findable)
    yield "MiniLM, distilled and tuned on the notes", shipped


def requests(library: Library, lines: slice) -> list[Request]:
    return [
        Request(Taste(library, today=today), Query((Described(text, "", False, True),)), answers, 1)
        for text, answers, today in cases(library, lines)["Half-remembered films"]
    ]


def ranks(library: Library) -> Iterator[int]:
    weights = fitted(requests(library, EVEN), SETTINGS["identify"])
    for taste, query, (answer,), _ in requests(library, ODD):
        scores = taste.pipeline.ranking(asked=request_signals(taste, query, weights=weights)).scores
        yield 1 + np.count_nonzero(scores[taste.user.history.released] > scores[answer])


if __name__ == "__main__":
    print("| Word vectors | In the top ten | Mean reciprocal rank |")
    with TemporaryDirectory() as scratch:
        for name, table in rivals(np.fromfile(word_vectors.FILE, word_vectors.RECORD)):
            word_vectors.FILE = Path(scratch, "rival.bin")
            table.tofile(word_vectors.FILE)
            word_vectors.word_vectors.cache_clear()
            found = list(ranks(Library(registry.load("bundled"), "rival")))
            hits, reciprocal = mean(float(r <= 10) for r in found), mean(1 / r for r in found)
            print(f"| {name} | {hits:.3f} | {reciprocal:.3f} |", flush=True)
