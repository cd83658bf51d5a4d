import random

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.language import misread_titles
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.nlu.lexicon import lexicon

PIECES = ["alien", "heat", "9", "2", "4.5", "1984", "★★", "/", "#", "?", ",", "and", "it", "not"]
OFFLINE = [
    name for name in COMMANDS if name not in ("library", "export", "browser", "trailer", "where")
]
WORDS = sorted(set(lexicon().spellings) - {f"/{name}" for name in COMMANDS} - {"library", "export"})
messages = st.one_of(
    st.text(max_size=60),
    st.lists(st.sampled_from(PIECES) | st.sampled_from(WORDS), max_size=8).map(" ".join),
    st.builds("/{} {}".format, st.sampled_from(OFFLINE), st.sampled_from([*PIECES, ""])),
)


@settings(max_examples=300)
@given(messages)
def test_no_text_crashes_the_chat_or_reaches_the_terminal_raw(fan, message):
    fan(message)
    assert "\x1b" not in fan.reply.text


def test_a_title_with_its_year_and_a_rating_rates_that_film_or_asks(library):
    """A seeded sample, and every awkward title. scripts/fuzz_messages.py tries them all."""
    awkward = [f for f in library if not f.title.replace(" ", "").isalpha() and len(f.title) < 9]
    sample = random.Random(0).sample(list(library), 500)
    assert list(misread_titles(library, awkward + sample)) == []
