"""The shipped weights, the fit that makes them, and input at the edges of the parser."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from recsys_tui.catalog import Catalog
from recsys_tui.ingest.build import build
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.nlu import classifier
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.parser import parse
from scripts.language import generate

SMALL_FIT = """
from itertools import islice
from recsys_tui import Library
from scripts.language.fit import corpus
from scripts.language.regression import Examples, Settings, fitted
examples = Examples()
for task, features, label in islice(corpus(Library.open("bundled")), 2000):
    if task == "intent":
        examples.add(features, label)
print(fitted(examples, Settings(500)))
"""


def test_the_weights_were_fitted_on_these_templates():
    """If not, run `python -m scripts.language.fit`."""
    assert classifier.table("familiar")["TEMPLATES"] == generate.fingerprint()
    assert lexicon().trained == generate.template_words()


def test_a_fit_does_not_depend_on_the_order_of_sets():
    pytest.importorskip("scipy")

    def fit(hash_seed):
        env, root = os.environ | {"PYTHONHASHSEED": hash_seed}, Path(__file__).parents[2]
        return subprocess.check_output([sys.executable, "-c", SMALL_FIT], env=env, cwd=root)

    first = fit("1")
    assert b"picks:" in first and first == fit("2")


@pytest.mark.parametrize(
    "message", ["$ (1971) 4", "I'd give Dollars four stars", "I liked Dollars"]
)
def test_a_title_with_no_words_is_rated_by_any_of_its_names(message):
    records = [Record("$", 1971, ["Dollars"], movielens=1), Record("Heat", 1995, movielens=2)]
    ratings = Ratings(np.arange(16) // 2, np.tile([1, 2], 8), np.tile(np.float32([3, 4, 5, 2]), 4))
    catalog = Catalog(build(records, ratings), "tiny")
    intent = parse(message, Discourse(catalog))[0][0]
    assert (intent.film.title, intent.stars.value) == ("$", 4)


def test_a_rating_repeated_to_the_limit_is_one_rating(library):
    ((intent,),) = parse("Heat 5 " * 700, Discourse(library))
    assert (intent.film.title, intent.stars.value) == ("Heat", 5)
