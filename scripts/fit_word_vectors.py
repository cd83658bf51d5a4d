"""Distil the word vectors from a sentence model, on the notes' own text.

    pip install -e '.[vectors]'
    python -m scripts.fit_word_vectors        downloads the model, and takes about 15 minutes

The teacher embeds each word alone, and each sentence of the notes. A ridge regression then moves
the words' vectors so that a sentence's words add up to the teacher's embedding of it. A word that
the notes never use keeps the teacher's vector. Last, they are tuned for search: each sentence
should find the rest of its own film's note. docs/search.md compares the alternatives.
"""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg
from scipy.special import softmax

from recsys_tui import Library
from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.bm25 import SATURATION
from recsys_tui.catalog.documents import passages
from recsys_tui.catalog.terms import stem_keys, tokens
from recsys_tui.catalog.word_vectors import FILE, LONGEST_WORD, NEIGHBOURS, RECORD, WIDTH
from recsys_tui.model.linalg import normalized, norms, principal_axes

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
FEWEST_USES = 2
RIDGE = 1.5
WHITENING = 0.15
"""0 keeps each axis's variance, and 0.5 makes them all equal."""
EPOCHS, BATCH, LEARNING_RATE, SHARPNESS = 2, 1024, 0.08, 18
DAMPING = 0.3
"""Added to Adagrad's sum of squares, so that one sentence does not move a rare word far."""
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) ")


def vocabulary(library: Library, english: list[str]) -> tuple[list[str], int]:
    """One word for each stem, and how many of them lead the list because the library uses them."""
    texts = (text for each in passages(library) for text in each.texts if not each.are_names)
    uses = Counter(token.word for text in texts for token in tokens(text))
    known = {token.word: None for word in english if word.isalpha() for token in tokens(word)}
    used = [word for word, count in uses.most_common() if count >= FEWEST_USES or word in known]
    words = [word for word in (*used, *known) if word.isascii() and 1 < len(word) <= LONGEST_WORD]
    firsts = np.sort(np.unique(stem_keys(words), return_index=True)[1])
    words = [words[place] for place in firsts]
    return words, sum(word in uses for word in words)


def sentences(library: Library) -> tuple[list[str], Array]:
    """Those of the notes, and the row of the film that each is about."""
    found = [
        (sentence, row)
        for row in range(len(library))
        for text in filter(None, (library.premises[row], library.plots[row]))
        for sentence in _SENTENCE_END.split(text)
    ]
    return [sentence for sentence, _ in found], np.array([row for _, row in found])


def labels(library: Library) -> list[str]:
    return [" ".join([film.title, *film.genres, *film.moods]) for film in library]


def bags(texts: list[str], words: list[str]) -> sparse.csr_array:
    """Texts by words, with 1 where a text uses a word."""
    column_of = {key: column for column, key in enumerate(stem_keys(words).tolist())}
    cells = [
        (row, column_of[key])
        for row, text in enumerate(texts)
        for key in set(stem_keys([token.word for token in tokens(text)]).tolist())
        if key in column_of
    ]
    rows, columns = np.array(cells).T
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(texts), len(words)))


def distil(alone: Array, used: sparse.csr_array, targets: Array) -> Array:
    """Vectors for which `used @ vectors` is near `targets`, starting from the words `alone`."""
    alone, targets = (normalized(each - each.mean(0)) for each in (alone, targets))
    used = sparse.diags_array(used.sum(1).clip(1) ** -0.5) @ used
    sums = used @ alone
    prior = alone @ np.linalg.solve(sums.T @ sums + np.eye(sums.shape[1]), sums.T @ targets)
    system = (used.T @ used + RIDGE * sparse.eye_array(len(alone))).tocsr()
    jacobi = sparse.diags_array(1 / system.diagonal())
    wanted = used.T @ (targets - used @ prior)
    vectors = prior + np.transpose([cg(system, b, rtol=1e-3, M=jacobi)[0] for b in wanted.T])
    axes, variances = principal_axes(used @ vectors, WIDTH)
    return vectors @ axes / variances**WHITENING


def tune(vectors: Array, used: sparse.csr_array, films: Array, labelled: sparse.csr_array) -> Array:
    """The inverse cloze task (Lee and others, 2019), by Adagrad, with a batch's other films as
    negatives. It teaches which words belong to the same story: a cell, a warden and a tunnel.
    """
    vectors, squares = vectors / np.median(norms(vectors)), np.full((len(vectors), 1), DAMPING)
    owners = (np.ones(len(films)), (films, np.arange(len(films))))
    notes = labelled + sparse.csr_array(owners, shape=(labelled.shape[0], len(films))) @ used
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(films)), -(-len(films) // BATCH)):
            rest = notes[films[batch]] - used[batch]
            rest.data *= (SATURATION + 1) / (rest.data + SATURATION)
            gradient = _gradient(vectors, used[batch], rest)
            squares += (gradient**2).sum(1, keepdims=True)
            vectors -= LEARNING_RATE * gradient / np.sqrt(squares)
    return vectors


def _gradient(vectors: Array, queries: sparse.csr_array, documents: sparse.csr_array) -> Array:
    """Of the softmax loss on cosines, where each query should find the document in its own row."""

    def before_normalizing(sums: Array, gradient: Array) -> Array:
        along = normalized(sums) * (gradient * normalized(sums)).sum(1, keepdims=True)
        return (gradient - along) / norms(sums)[:, None].clip(1e-3)

    asked, found = queries @ vectors, documents @ vectors
    found -= found.mean(0)
    errors = softmax(SHARPNESS * normalized(asked) @ normalized(found).T, 1) - np.eye(len(asked))
    by_query = before_normalizing(asked, errors @ normalized(found))
    by_document = before_normalizing(found, errors.T @ normalized(asked))
    return queries.T @ by_query + documents.T @ (by_document - by_document.mean(0))


def records(words: list[str], vectors: Array, findable: int) -> Array:
    """Only the first `findable` words may be neighbours, as the others would find no film."""
    table, directions = np.zeros(len(words), RECORD), normalized(vectors).astype(np.float32)
    table["word"], table["length"] = words, norms(vectors) / np.median(norms(vectors))
    table["direction"] = np.rint(127 * directions / np.abs(directions).max(1, keepdims=True))
    for rows in np.array_split(np.arange(len(words)), 50):
        cosines = directions[rows] @ directions[:findable].T
        cosines[rows[:, None] == np.arange(findable)] = -1
        table["neighbours"][rows] = np.argpartition(-cosines, NEIGHBOURS)[:, :NEIGHBOURS]
    return table


def fit(library: Library, embed: Callable[[list[str]], Array], english: list[str]) -> Array:
    (words, findable), (texts, films) = vocabulary(library, english), sentences(library)
    used = bags(texts, words)
    distilled = distil(embed(words), used, embed(texts))
    return records(words, tune(distilled, used, films, bags(labels(library), words)), findable)


if __name__ == "__main__":
    from sentence_transformers import SentenceTransformer

    teacher = SentenceTransformer(TEACHER, device="cpu")
    ids = teacher.tokenizer.get_vocab()
    fit(Library.open("bundled"), teacher.encode, sorted(ids, key=ids.get)).tofile(FILE)
