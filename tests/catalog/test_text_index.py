import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_tui.catalog.bm25 import BM25, SATURATION, Occurrences
from recsys_tui.catalog.search import search, search_by_meaning
from recsys_tui.catalog.terms import stem_keys, tokens
from recsys_tui.catalog.text_query import TextQuery


@pytest.fixture
def query(library):
    return lambda text: TextQuery(library.text_index(), text)


def test_tokens_skip_chatter_and_know_where_they_were_typed():
    text = "I’m looking for films about Amélie's CAFÉ"
    assert [(t.word, text[t.start : t.stop]) for t in tokens(text)] == [
        ("amelies", "Amélie's"),
        ("cafe", "CAFÉ"),
    ]


def test_forms_of_a_word_are_one_term():
    assert len(set(stem_keys(["haunt", "haunted", "haunting", "haunts"]).tolist())) == 1


@pytest.mark.parametrize("text", ["animal animals animation", "training trained trains"])
def test_words_that_only_look_alike_are_two_terms(text):
    word, form, other = stem_keys(text.split())
    assert word == form != other


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 3)), min_size=1))
def test_bm25_knows_which_films_have_a_term(uses):
    keys, films = np.array(uses).T
    found = Occurrences(keys.astype(np.uint64), films, np.ones(len(uses)))
    index, asked = BM25(BM25.pack("x", [found], 4), "x", 4), np.arange(7, dtype=np.uint64)
    cells = index.frequencies(asked)
    assert sorted(zip(cells.row.tolist(), cells.col.tolist(), strict=True)) == sorted(set(uses))
    assert ((cells.data > 0) & (cells.data < SATURATION + 1)).all()
    assert index.holders(asked).tolist() == np.bincount(cells.row, minlength=7).tolist()
    assert index.rarity(asked).argmax() == 0  # no film has that one


def test_a_word_finds_films_that_use_a_near_one(query, film):
    cabbie, row = query("cabbie"), film("Taxi Driver", 1976).row
    assert cabbie.keywords[row] > 0
    assert cabbie.meaning[row] > np.quantile(cabbie.meaning, 0.95)


def test_a_phrase_counts_only_in_its_order(query, film):
    row = film("Manhattan", 1979).row
    assert query("New York").phrases[row] > 0 == query("York new").phrases[row]


def test_a_word_counts_for_more_when_it_leads_or_is_repeated(query, film):
    jaws = film("Jaws", 1975).row
    scores = [
        query(text).keywords[jaws]
        for text in ("nun violin shark", "shark nun violin", "shark nun violin shark")
    ]
    assert scores[0] < scores[1] < scores[2]


def test_a_slip_of_the_keyboard_is_forgiven(query):
    assert np.array_equal(query("submarnie").keywords, query("submarine").keywords)


def test_a_warning_is_not_searched(query, library):
    warned = [f.row for f in library if "a dog dies" in f.warnings]
    assert not query("dog").shares(np.array(warned)).all()


@settings(max_examples=40)
@given(
    st.text("ab war’-İßé½語\n\0", max_size=60)
    | st.sampled_from(["", "the", "ß İ ½", "war " * 5000])
)
def test_any_text_has_a_finite_match_with_every_film(library, text):
    query = TextQuery(library.text_index(), text)
    for values in (query.keywords, query.phrases, query.meaning, query.coverage):
        assert values.shape == (len(library),)
        assert np.isfinite(values).all()
    assert query.shares(np.arange(3)).shape == (3, len(query.tokens))


def test_search_lists_the_sure_hits_and_then_the_near_ones(library, film):
    index, plain = library.text_index(), search(library, "shark").tolist()
    found = search_by_meaning(library, index, "shark").tolist()
    assert found[: len(plain)] == plain
    assert len(set(found)) == len(found) > len(plain)
    assert film("Cast Away").row in search_by_meaning(library, index, "talks to a volleyball")[:3]
    assert not len(search_by_meaning(library, index, "qqqzzz"))
