"""The shipped weights, the fit that makes them, and input at the edges of the parser."""

import random
import re
import string

import numpy as np
import pytest

from recsys_tui import Chat
from recsys_tui.catalog import Catalog
from recsys_tui.ingest.build import build
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.nlu import classifier
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clause_model import ClauseModel, labels
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.encoder import vocabulary, word_pieces
from recsys_tui.nlu.encoder_input import WINDOW, windows
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.parser import parse
from recsys_tui.nlu.tagging import tagged
from recsys_tui.nlu.tokens import tokenise
from scripts.language import generate, written


def test_the_weights_were_fitted_on_this_text():
    """If not, run `python -m scripts.language.fit`."""
    assert classifier.table("labels")["TRAINING"] == generate.fingerprint()
    assert lexicon().trained == generate.template_words()


def test_a_written_message_has_its_titles_and_labels_in_place():
    sample = written.parsed("[feel other 5] Ann adored {Up}, [feel ?] {Her} was odd")
    assert [sample.text[start:end] for start, end in sample.titles] == ["Up", "Her"]
    assert [(sample.text[each.start :][:3], each.labels) for each in sample.clauses] == [
        ("Ann", {"intent": "feel", "speaker": "other", "stance": "5"}),
        ("Her", {"intent": "feel", "speaker": "me", "stance": "unclear"}),
    ]


def test_a_written_request_has_its_marks_in_place():
    sample = written.parsed("[picks again] a +(war) film, [avoid] no -(gore). [save] Add {Up}")
    assert sample.text == "a war film, no gore. Add Up"
    roles = [sample.role(sample.text.index(word)) for word in ("war", "film", "gore", "Add")]
    assert roles == ["wanted", "other", "unwanted", None]
    assert [each.subject for each in sample.clauses] == ["same", None, None]


def test_every_written_label_is_one_of_the_templates():
    kinds = generate.table("templates")
    known = {each.get("intent", name.split()[0]) for name, each in kinds.items()}
    for line in written.lines():
        sample = written.parsed(line)
        assert len(sample.clauses) == line.count("["), line
        assert {clause.intent for clause in sample.clauses} <= known, line
        assert not re.search(r"[+-]\(|[{}]", sample.text), line


def test_the_regression_finds_the_feature_that_matters():
    pytest.importorskip("scipy")
    from scripts.language.regression import fitted

    draw = random.Random(0)
    rows = [draw.sample("abcdef", 3) for _ in range(3000)]
    weights = fitted((["bias", *row], "c" in row) for row in rows)
    assert weights["c"] > 1 and all(weights[other] < 0 for other in "abdef")


def test_a_words_pieces_spell_it():
    draw, spelt = random.Random(0), [*vocabulary()]
    assert [spelt[each] for each in word_pieces("unwatchable")] == ["un", "##watch", "##able"]
    assert [spelt[each] for each in word_pieces("映画")] == ["[UNK]"]
    for _ in range(300):
        word = "".join(draw.choices(string.ascii_lowercase, k=draw.randint(1, 40)))
        assert "".join(spelt[each].removeprefix("##") for each in word_pieces(word)) == word


def test_windows_cover_a_message_once_and_in_order(library):
    draw, words = random.Random(0), [*",.?", "i", "loved", "it", "but", "xylophonic", "comedy"]
    for _ in range(50):
        text = " ".join(draw.choices(words, k=draw.randint(1, 300)))
        message = tagged(Chart(text, tokenise(text)), Discourse(library), [])
        found = [*windows(message, range(len(message.items)))]
        places = [place for window in found for place in dict.fromkeys(window.places)]
        assert places == [*range(len(message.items))]
        for window in found:
            assert len(window.pieces) == len(window.tags) == len(window.places) + 2 <= WINDOW + 2


def test_a_verdict_reaches_the_end_of_a_long_list(library):
    films = [film for film in library if film.fame > 0.2 and film.title.replace(" ", "").isalpha()]
    reading = parse(f"I loved {', '.join(map(str, films[:60]))}", Discourse(library))[0]
    assert [(each.film, each.stars.value) for each in reading[:60]] == [(f, 5) for f in films[:60]]


@pytest.mark.parametrize("opinion", ["I hated Casino.", "I watched Casino. I hated it."])
def test_an_opinion_is_found_at_the_end_of_a_long_post(library, opinion):
    chatter = "The trains were late again and the office was cold. " * 12
    reading = parse(f"{chatter}{opinion}", Discourse(library))[0]
    assert (reading[0].film.title, reading[0].stars.value) == ("Casino", 1)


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


def test_whatever_the_model_says_the_chat_replies(library, monkeypatch):
    draw = random.Random(0)

    def chances(_, task, __):
        names = labels()[task]
        return dict.fromkeys(names, 0.0) | {draw.choice(names): draw.choice([0.3, 0.6, 1])}

    monkeypatch.setattr(ClauseModel, "chances", chances)
    lines = written.lines()
    for _ in range(100):
        chat = Chat(library)
        for line in draw.sample(lines, 5):
            reply = chat.say(written.parsed(line).text)
            assert reply.text or reply.quits, line
