"""A small BERT (Devlin and others, 2019) in numpy, as scripts/language/fit.py trains it."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from recsys_tui.catalog.arrays import Array
from recsys_tui.nlu.classifier import WEIGHTS

ENCODER, EMBEDDINGS = WEIGHTS / "encoder.safetensors", WEIGHTS / "embeddings.safetensors"
PIECES = WEIGHTS / "pieces.txt"
LAYERS, HEADS = 6, 12
LONGEST_PIECE, BLOCK = 18, 32
START, END, UNKNOWN = "[CLS]", "[SEP]", "[UNK]"


@cache
def vocabulary() -> dict[str, int]:
    return {piece: row for row, piece in enumerate(PIECES.read_text(encoding="utf-8").split())}


def word_pieces(word: str) -> Iterator[int]:
    """WordPiece: the longest known start of the word, then of what is left."""
    known, prefix = vocabulary(), ""
    while word:
        sizes = range(min(len(word), LONGEST_PIECE), 0, -1)
        size = next((size for size in sizes if prefix + word[:size] in known), len(word))
        yield known.get(prefix + word[:size], known[UNKNOWN])
        word, prefix = word[size:], "##"


def embedded(packed: Array, scales: Array) -> Array:
    """Each number of an embedding takes four bits."""
    vectors: Array = (np.hstack([packed >> 4, packed & 15]) - np.float32(7.5)) * scales
    return vectors


class Encoder:
    def __init__(self) -> None:
        self._weights = load_file(ENCODER) | load_file(EMBEDDINGS)
        for name, matrix in self._weights.items():
            if matrix.dtype == np.int8:
                self._weights[name] = _in_blocks(matrix, self._weights[f"{name}.scale"])

    def scores(self, pieces: Sequence[int], tags: Sequence[int]) -> Array:
        """A row for each piece, and a column for each label."""
        weights = self._weights
        states = embedded(weights["pieces"][[*pieces]], weights["pieces.scale"][[*pieces]])
        states += weights["tags"][[*tags]] + weights["positions"][: len(pieces)]
        states = self._normalized("input", states)
        for layer in range(LAYERS):
            states = self._normalized(f"{layer}.attended", states + self._attention(layer, states))
            hidden = _gelu(self._linear(f"{layer}.up", states))
            states = self._normalized(
                f"{layer}.fed", states + self._linear(f"{layer}.down", hidden)
            )
        return self._linear("labels", states)

    def _attention(self, layer: int, states: Array) -> Array:
        projected = self._linear(f"{layer}.qkv", states).reshape(len(states), 3, HEADS, -1)
        queries, keys, values = projected.transpose(1, 2, 0, 3)
        mixed = softmax(queries @ keys.mT / keys.shape[-1] ** 0.5) @ values
        return self._linear(f"{layer}.mix", mixed.swapaxes(0, 1).reshape(states.shape))

    def _linear(self, name: str, states: Array) -> Array:
        blocks = (states @ self._weights[f"{name}.weight"]).swapaxes(0, 1)
        result: Array = blocks.reshape(len(states), -1) + self._weights[f"{name}.bias"]
        return result

    def _normalized(self, name: str, states: Array) -> Array:
        centred = states - states.mean(-1, keepdims=True)
        unit = centred / np.sqrt(np.square(centred).mean(-1, keepdims=True))
        result: Array = unit * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return result


@cache
def encoder() -> Encoder:
    return Encoder()


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Array = odds / odds.sum(-1, keepdims=True)
    return chances


def _in_blocks(matrix: Array, scales: Array) -> Array:
    """Of columns. BLAS takes small matrices as they are, which halves a short message's time."""
    width = math.gcd(len(scales), BLOCK)
    columns = matrix.reshape(len(matrix), -1, width).swapaxes(0, 1)
    blocks: Array = np.multiply(columns, scales.reshape(-1, 1, width), order="C")
    return blocks


def _gelu(states: Array) -> Array:
    """By its sigmoid approximation, as numpy has no error function."""
    result: Array = states * (0.5 + 0.5 * np.tanh(0.851 * states))
    return result
