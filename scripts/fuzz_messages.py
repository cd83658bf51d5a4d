"""Throw mangled messages at the chat, then type every title in the library with a rating.

python -m scripts.fuzz_messages [SECONDS]
"""

import os
import random
import sys
import tempfile
import time
import traceback

from benchmarks.language import MESSAGES, labelled, misread_titles
from recsys_tui import Library
from recsys_tui.chat.command import Need
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.profile import Profile

ODDITIES = [*"★½/#?,.;'\"()[]-=%*²٣\x00\x1b漢İß", "1e9", "999999999999", "0/0", "-0", "[/b]", "../"]
LEFT_OUT = ("library", "export", "browser", "trailer", "where")
"""These reach the network, the user's folder or another program."""


def mangled(chance, seeds, pieces):
    words = chance.choice(seeds).split()
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(words) + 1)
        new = chance.choice([[], [chance.choice(pieces)], [chance.choice(ODDITIES)]])
        new = chance.choice([new, new, chance.choice(seeds).split(), new * chance.randint(2, 90)])
        words[at : at + chance.randint(0, 2)] = new
    if chance.random() < 0.2:
        words.insert(0, f"/{chance.choice(list(COMMANDS))}")
    return chance.choice([" ", " ", " ", ""]).join(words)


def fuzz(library, seconds):
    conversation, chance = (
        Conversation(Person(Profile(), library), set(Need)),
        random.Random(seconds),
    )
    seeds = [message for message, _ in labelled(MESSAGES / "messages.psv")] + ["1", "2", "yes"] * 40
    pieces, slowest, count, crashes = list(lexicon().spellings), (0.0, ""), 0, 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        message = mangled(chance, seeds, pieces) if chance.random() < 0.9 else chance.choice(seeds)
        if any(word in message.lower() for word in LEFT_OUT):
            continue
        count, started = count + 1, time.process_time()
        try:
            list(conversation.say(message).printed())
        except Exception:
            crashes += 1
            print(repr(message), traceback.format_exc(limit=-2), sep="\n")
        slowest = max(slowest, (time.process_time() - started, message))
    print(f"{count:,} messages, {crashes} crashes; slowest {slowest[0]:.2f} s: {slowest[1][:90]!r}")
    return crashes


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        library = Library.open()
        crashes = fuzz(library, int(sys.argv[1]) if sys.argv[1:] else 180)
        misread = list(misread_titles(library, library))
        print(f"{len(library):,} titles, {len(misread)} neither rated nor offered: {misread}")
    sys.exit(bool(crashes or misread))


if __name__ == "__main__":
    main()
