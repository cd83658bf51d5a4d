import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_tui.catalog.normalize import title_key, with_article_first
from recsys_tui.catalog.search import person, search


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The Godfather: Part II", "godfather 2"),
        ("Twelve Monkeys", "12 monkeys"),
        ("Alien³", "alien 3"),
        ("8½", "8 1/2"),
        ("WALL·E", "wall-e"),
        ("Spider-Man", "spiderman"),
        ("Amélie", "AMELIE"),
        ("Fast & Furious", "fast and furious"),
        ("Ocean’s Eleven", "oceans 11"),
        ("Guardians of the Galaxy Vol.\xa02", "guardians of the galaxy 2"),
    ],
)
def test_two_spellings_of_a_title_have_one_key(one, other):
    assert title_key(one) == title_key(other)


@pytest.mark.parametrize(("one", "other"), [("X", "10"), ("Alien", "Aliens"), ("$", "!")])
def test_different_titles_keep_different_keys(one, other):
    assert title_key(one) != title_key(other)


@given(st.text(st.characters(max_codepoint=0x24F, categories=["L", "N", "Zs"]), min_size=1))
def test_a_key_ignores_letter_case_and_outer_punctuation(text):
    title = f"film {text}"
    assert title_key(title) == title_key(f'"{title.casefold()}!"')


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Matrix, The", "The Matrix"),
        ("Avventura, L'", "L'Avventura"),
        ("Good, the Bad and the Ugly, The", "The Good, the Bad and the Ugly"),
        ("Paris, Texas", "Paris, Texas"),
    ],
)
def test_a_trailing_article_goes_first(listed, written):
    assert with_article_first(listed) == written


def test_completion_puts_the_best_known_beginning_first(library):
    assert library[library.titles.complete("blade ru")[0].row].title == "Blade Runner"
    assert library[library.titles.complete("the godf")[0].row].title == "The Godfather"
    assert library.titles.complete("zzzz") == library.titles.complete("...") == []


def test_search_needs_every_word_somewhere(library, film):
    found = search(library, "kubrick war").tolist()
    assert film("Full Metal Jacket").row in found
    assert film("The Shining", 1980).row not in found
    assert not len(search(library, "kubrick zzzz"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("miyazaki", "Hayao Miyazaki"), ("bong", "Bong Joon-ho"), ("almodovar", "Pedro Almodóvar")],
)
def test_a_surname_finds_its_best_known_bearer(library, typed, name):
    assert {feature.name for feature in person(library, typed)} == {name}
