"""Enter to paint, over people's own messages and every page. Unix only.

    python -m benchmarks.latency FOLDER [--full HOME] [--each COUNT]

FOLDER holds the .jsonl files of messages that docs/figures-app.md names. Times are in ms, from the
key to the last byte that it paints, in a 130×40 pseudo-terminal.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import speed
from benchmarks.speed import COMMAND, SIZES, and_back, home_with, pressed
from benchmarks.terminal import Terminal

KINDS = ("opinions", "requests", "queries", "descriptions")
PAGES = ["/card Heat", "/card Jaws", "/search love", "/newest", "/taste", "/neighbours"]
PAGES += ["/ratings", "/watchlist", "/diary", "/rules", "/list", "/help"]
RATINGS = [f"{title} {stars}" for stars in (4.5, 2, 3.5) for title in ("alien", "fargo", "casino")]
FIRST = "two strangers plan a murder on a train"
PASTE = "\x1b[200~{}\x1b[201~"


def sampled(folder, each):
    chance, messages = random.Random(0), []
    for kind in KINDS:
        lines = (folder / f"{kind}.jsonl").read_text(encoding="utf-8").splitlines()
        messages += [json.loads(line)["text"] for line in chance.sample(lines, each)]
    return chance.sample(messages, len(messages))


def entered(chat, message):
    pressed(chat, PASTE.format(message))
    return 1000 * and_back(chat, pressed(chat, "\r"))


def measure(messages):
    with Terminal(COMMAND) as chat:
        chat.until("★")
        early = [1000 * pressed(chat, key) for key in "loved"]
        pressed(chat, speed.ESCAPE)
        chat.settle(speed.READING_SECONDS)
        first = entered(chat, FIRST)
        entered(chat, "/reset")
        ratings = [entered(chat, message) for message in RATINGS]
        pages = [entered(chat, page) for page in PAGES]
        said = [entered(chat, message) for message in messages]
    return {
        "slowest of the first keys": max(early),
        "first request by meaning": first,
        "rate, median": np.median(ratings),
        "slowest page": max(pages),
        "any message or page, median": np.median(said + pages),
        "any message or page, 95th percentile": np.percentile(said + pages, 95),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--full", type=Path, metavar="HOME")
    parser.add_argument("--each", type=int, default=15, metavar="COUNT")
    options = parser.parse_args()
    messages = sampled(options.folder, options.each)
    with tempfile.TemporaryDirectory() as bundled:
        for libraries in (
            [bundled, options.full.resolve() / "libraries"] if options.full else [bundled]
        ):
            columns = []
            for size in SIZES:
                with home_with(libraries, size) as matches:
                    columns.append(measure(messages))
            print(
                f"\n{matches.catalog.name + ' library; entries:':38}", *(f"{n:6,}" for n in SIZES)
            )
            for name in columns[0]:
                print(f"{name:38}", *(f"{column[name]:6.0f}" for column in columns), flush=True)


if __name__ == "__main__":
    main()
