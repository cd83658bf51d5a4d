"""Time every feature through the chat, the commands and Python. Unix only.

    python -m benchmarks.speed [--full HOME] [--tui COMMAND]... [--flickpick COMMAND ARTIFACTS]

HOME is a RECSYS_TUI_HOME with a full library built in it. --tui names another Textual app to launch
beside ours, and --flickpick that program and its built artifacts. Times are medians in ms;
a chat time runs from the key to the last byte that it paints, in a 130×40 pseudo-terminal.
"""

import argparse
import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np

import recsys_tui
from benchmarks.terminal import Terminal
from recsys_tui import Chat, Library, Taste
from recsys_tui.profile import Entry, MatchedProfile, Profile

COMMAND = [str(Path(sys.executable).with_name("recsys-tui"))]
BARE = """
from textual.app import App
from textual.containers import VerticalScroll
from textual.widgets import Footer, Input
class Bare(App):
    def compose(self):
        yield from (VerticalScroll(), Input(placeholder="rate a film"), Footer())
Bare().run()
"""
TIMER = """
import os, subprocess, sys, time
started, queued = time.perf_counter(), 0
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
if os.path.exists(schedstat := f"/proc/{child.pid}/schedstat"):
    os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    queued = int(open(schedstat).read().split()[1]) / 1e9
_, status, usage = os.wait4(child.pid, 0)
assert not status
print(time.perf_counter() - started - queued, usage.ru_maxrss / 1024)
"""
SIZES, REPEATS, LAUNCHES = (0, 200, 5000), 5, 11
READING_SECONDS = 1.5
"""From the first picks to the first message."""
DOWN = "\x1b[B"
ESCAPE, F2, F3, F4, F6 = "\x1b[27u", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[17~"
MESSAGES = {
    "rate": ["alien 4.5", "heat 2", "fargo 3.5", "jaws 1", "casino 5"],
    "rate three, with a typo": [f"alien {n}, jaws {n}, intersteller {n}" for n in range(1, 6)],
    "undo": ["undo"] * REPEATS,
    "ask": ["90s comedy", "dark sci-fi, no horror", "by kubrick", "for kids", "hidden gems"],
    "like": ["like heat", "like up", "like ran", "like jaws", "like brazil"],
    "why": [f"why {number}" for number in range(1, 6)],
    "loose wording": [f"honestly the {t} was a bit of a letdown" for t in ("fly", "ring", "piano")],
    "film card": ["about heat", "about up", "about ran"],
    "search": ["search heist", "search love", "search space"],
    "newest": ["newest"] * 3,
    "by meaning": ["a heist that goes wrong", "two strangers on a train", "stranded at sea"],
    "viewing": ["saw heat last night", "rewatched jaws yesterday", "saw fargo last friday"],
    "list": [f"add {title} to my Friday list" for title in ("heat", "jaws", "fargo")],
    "rule": ["never horror", "I love Hitchcock", "never westerns"],
}
EVENING = ["heat 4", "why 2", "90s comedy", "heat 2", "start over"]
PAGES = {"taste": F2, "neighbours": F3, "ratings": F4, "diary": F6}


@contextmanager
def home_with(libraries, size):
    """A scratch home that borrows a built library, with a profile of well-known films."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        Path(home, "libraries").symlink_to(libraries)
        library, chance = Library.open(), random.Random(size)
        library.text_index()  # built once for a library, and not at each launch
        known = [row for row in np.argsort(-library.fame).tolist() if library[row].movielens]
        matches = MatchedProfile(Profile(), library)
        with matches.profile.changing("a history") as change:
            for row in chance.sample(known[: max(3 * size, 1000)], min(size, len(known))):
                rating = Entry("", stars=chance.randint(3, 10) / 2, date="2026-01-01", seen=True)
                matches.put(change, library[row], rating)
        yield matches


def pressed(chat, keys):
    chat.send(keys)
    return chat.settle()


def said(chat, message):
    pressed(chat, message)
    return pressed(chat, "\r")


def time_chat():
    with Terminal(COMMAND) as chat:
        times = {"launch to picks": chat.until("★")}
        chat.settle(READING_SECONDS)
        times["keystroke"] = median(pressed(chat, key) for key in "loved the godfather")
        pressed(chat, ESCAPE)
        for name, messages in MESSAGES.items():
            times[name] = median(and_back(chat, said(chat, message)) for message in messages)
        for name, key in PAGES.items():
            times[name] = median(and_back(chat, pressed(chat, key)) for _ in range(3))
        pressed(chat, F4 + DOWN)
        times["move in a list"] = median(pressed(chat, "j") for _ in range(REPEATS))
        times["edit in a list"] = median(pressed(chat, key) for key in "12345")
        pressed(chat, ESCAPE)
        pressed(chat, "\t")
        times["move among picks"] = median(pressed(chat, "j") for _ in range(REPEATS))
        pressed(chat, "\r")
        times["follow a link"] = median(and_back(chat, pressed(chat, "\r")) for _ in range(3))
        pressed(chat, ESCAPE)
        pressed(chat, "\x12")
        times["answer a card"] = median(pressed(chat, key) for key in "4n2n5")
    return {f"chat: {name}": seconds for name, seconds in times.items()}


def and_back(chat, seconds):
    """Close the page that was just timed, if it was one."""
    if b" back" in chat.output:
        pressed(chat, ESCAPE)
    return seconds


def process(command):
    """Seconds, less those spent queueing for a core, and peak memory in MiB."""
    # Started from a small parent, because a child's peak begins at its parent's size.
    output = subprocess.check_output([sys.executable, "-S", "-c", TIMER, *map(str, command)])
    return tuple(map(float, output.split()))


def time_commands():
    backup = Path(os.environ["RECSYS_TUI_HOME"], "films.csv")
    commands = ["picks", "picks 90s comedy --json", "say heat 4", "ratings --json", "diary"]
    commands += ["picks a heist that goes wrong"]
    commands += [f"export {backup} --overwrite", f"--profile other import {backup}"]
    return {
        f"command: {words.split(' /')[0].removeprefix('--profile other ')}": median(
            process([*COMMAND, *words.split()])[0] for _ in range(3)
        )
        for words in commands
    }


def time_python(matches):
    def timed(action):
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    taste, films = Taste(matches.catalog), [matches.catalog[row] for row in range(0, 900, 100)]
    for entry, film in matches:
        taste.rate(film, entry.stars or 3)
    return {
        "Python: open": median(timed(Library.open) for _ in films),
        "Python: a new Chat's reply": median(
            timed(lambda text=text: Chat(matches.catalog).say(text))
            for text in MESSAGES["by meaning"]
        ),
        "Python: rate, then picks": median(
            timed(lambda film=film: (taste.rate(film, 4), taste.picks(10))) for film in films
        ),
    }


def features(libraries):
    columns = {}
    for size in SIZES:
        with home_with(libraries, size) as matches:
            columns[size] = time_python(matches) | time_chat() | time_commands()
    print(f"\n{matches.catalog.name + ' library; entries:':36}", *(f"{size:7,}" for size in SIZES))
    for name in columns[0]:
        print(f"{name:36}", *(f"{1000 * columns[size][name]:7.1f}" for size in SIZES))


def side_by_side(libraries, options):
    apps = {"bare Textual": ([sys.executable, "-c", BARE], "a film")}
    apps |= {"our picks": (COMMAND, "★")}
    apps |= {Path(command).name: ([command], "\x1b[38;") for command in options.tui}
    with home_with(libraries, 1000) as matches:
        launches = {name: [] for name in apps}
        for _ in range(LAUNCHES):  # in turn, so that all meet the same conditions
            for name, (command, sign) in apps.items():
                with Terminal(command, HOME=os.environ["RECSYS_TUI_HOME"]) as app:
                    launches[name].append(app.until(sign))
        print(f"\nSide by side: {matches.catalog.name} library, 1,000 ratings")
        for name, times in launches.items():
            ratio = median(times) / median(launches["bare Textual"])
            print(f"launch, {name:28} {1000 * median(times):7.0f}  {ratio:.2f}×")

        rivals = {"recsys-tui picks": [*COMMAND, "picks"]}
        if options.flickpick:
            ratings = Path(os.environ["RECSYS_TUI_HOME"], "ratings.csv")
            rows = (f"1,{film.movielens},{entry.stars},0\n" for entry, film in matches)
            ratings.write_text("userId,movieId,rating,timestamp\n" + "".join(rows))
            program, artifacts = options.flickpick
            rivals["flickpick recommend"] = [program, "recommend", "-a", artifacts, "-r", ratings]
        runs = [[*map(process, rivals.values())] for _ in range(LAUNCHES)]
        for name, own in zip(rivals, zip(*runs, strict=True), strict=True):
            seconds, memory = map(median, zip(*own, strict=True))
            print(f"{name:36} {1000 * seconds:7.0f}  {memory:.0f} MiB")


def long_evening(libraries):
    with home_with(libraries, 200), Terminal(COMMAND) as chat:
        chat.until("★")
        sent = 0
        print("\nOne long conversation")
        for target in (10, 500, 2000):
            for number in range(sent, target):
                chat.send(f"{EVENING[number % len(EVENING)]}\r")
                chat.settle(0.03)
            sent = target
            chat.settle(0.5)
            key = median(pressed(chat, key) for key in "loved the godfather")
            pressed(chat, ESCAPE)
            enter = median(said(chat, f"fargo {stars}") for stars in (1, 2.5, 5, 3.5, 4.5))
            print(
                f"after {target:5,} messages: key {1000 * key:.1f}, rate {1000 * enter:.1f},"
                f" {chat.resident_megabytes():.0f} MB"
            )
        before = chat.cpu_seconds()
        time.sleep(20)
        print(f"idle: {(chat.cpu_seconds() - before) / 20:.2%} of a core")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", type=Path, metavar="HOME")
    parser.add_argument("--tui", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--flickpick", nargs=2, metavar=("COMMAND", "ARTIFACTS"))
    parser.add_argument("--only", choices=["peers", "features", "evening"])
    options = parser.parse_args()
    compileall.compile_dir(Path(recsys_tui.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as bundled:
        for libraries in [
            bundled,
            *([options.full.resolve() / "libraries"] if options.full else []),
        ]:
            if options.only in (None, "peers"):
                side_by_side(libraries, options)
            if options.only in (None, "features"):
                features(libraries)
        if options.only in (None, "evening"):
            long_evening(bundled)


if __name__ == "__main__":
    main()
