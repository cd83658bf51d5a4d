"""Every example in the manual and the help, said in the middle of a conversation."""

import re
from inspect import signature
from pathlib import Path

import pytest

from recsys_tui.chat import reading
from recsys_tui.chat.commands.help import EXAMPLES
from recsys_tui.chat.commands.table import COMMANDS

ROOT = Path(__file__).parents[2]
MISREAD = {"unclear", "unused", "hello", "howmany"}
ASKING = {"picks", "more", "reset", "surprise", "rank"}


def tabled(page, heading):
    """The examples in a section's first table, from its first column that has any."""
    section = (ROOT / "docs" / page).read_text(encoding="utf-8").split(f"## {heading}\n")[1]
    rows = re.search(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    cells = (next((cell for cell in row.split("|") if "`" in cell), "") for row in rows)
    return [each for cell in cells for each in re.findall("`([^`/]{2}[^`]*)`", cell)]


def helped(*kinds):
    return [each for kind in kinds for each in EXAMPLES[kind].split(" · ")]


@pytest.fixture
def commands(chat):
    chat("loved Fargo", "a comedy", "why 1")

    def read(message):
        (only,) = reading.readings(chat.conversation.person, chat.state, message)
        assert not any(each.doubtful for each in only), message
        return {each.command for each in only}

    return read


def test_the_examples_of_rating_and_marking_store_and_do_nothing_else(commands):
    readme = re.findall("`(loved [^`]+)`", (ROOT / "README.md").read_text(encoding="utf-8"))
    examples = [*tabled("talking.md", "Rating and marking"), *helped("Rate", "Mark"), *readme]
    assert len(examples) > 20
    assert [each for each in examples if not all(COMMANDS[c].stores for c in commands(each))] == []


def test_the_examples_of_asking_get_picks_and_do_nothing_else(commands):
    examples = [*tabled("talking.md", "Asking for a film"), *helped("Ask", "Refine"), "more like 3"]
    assert len(examples) > 40
    assert [each for each in examples if not commands(each) <= ASKING] == []


def test_the_other_examples_are_understood_whole(commands):
    examples = [*tabled("talking.md", "Referring back and exploring"), *helped("Refer", "Explore")]
    for heading in ("Viewings and notes", "Lists", "Lasting rules"):
        examples += tabled("remembering.md", heading)
    assert len(examples) > 40
    assert [each for each in examples if commands(each) & MISREAD] == []


def test_every_command_names_a_function_of_two_arguments():
    for command in COMMANDS.values():
        signature(command.function()).bind("context or entry", "intent")
