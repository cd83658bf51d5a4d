import random

from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_tui.chat.commands import COMMANDS
from recsys_tui.chat.conversation import EDITS, grammar
from recsys_tui.chat.language.clauses import Context
from recsys_tui.chat.language.parser import parse
from recsys_tui.chat.reply import View

PIECES = ["alien", "heat", "9", "2", "4.5", "1984", "★★", "/", "#", "?", ",", "and", "it", "not"]
OFFLINE = [name for name in COMMANDS if name not in ("library", "export", "browser")]
WORDS = sorted(
    set(grammar().vocabulary) - {f"/{name}" for name in COMMANDS} - {"library", "export"}
)
messages = st.one_of(
    st.text(max_size=60),
    st.lists(st.sampled_from(PIECES) | st.sampled_from(WORDS), max_size=8).map(" ".join),
    st.builds("/{} {}".format, st.sampled_from(OFFLINE), st.sampled_from([*PIECES, ""])),
)


@settings(max_examples=300)
@given(messages)
def test_no_text_crashes_the_chat_or_reaches_the_terminal_raw(fan, message):
    text = fan(message)
    if fan.reply.page:
        text += "".join(map(str, fan.reply.page(View()).lines))
    assert "\x1b" not in text


def misread(library, films):
    """Films that, typed with their year and a rating, are neither rated nor offered."""
    for film in films:
        readings = parse(f"{film} 4", grammar(), Context(library), COMMANDS, EDITS)
        ratings = [r.intents[0] for r in readings if len(r.intents) == 1 and r.intents[0].stars]
        meant = [i.mentions[0] for i in ratings if i.stars.value == 4]
        if not any(film in (m.films[:1] if m.sure else m.films) for m in meant):
            yield film


def test_a_title_with_its_year_and_a_rating_rates_that_film_or_asks(library):
    """A seeded sample, and every awkward title. scripts/fuzz_messages.py tries them all."""
    awkward = [f for f in library if not f.title.replace(" ", "").isalpha() and len(f.title) < 9]
    sample = random.Random(0).sample(list(library), 500)
    assert list(misread(library, awkward + sample)) == []
