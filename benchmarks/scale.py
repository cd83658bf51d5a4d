"""Time the full library on the synthetic archive that synthetic.py writes. Unix only.

python benchmarks/scale.py FOLDER [--flickpick PYTHON] [--skip-builds]

FOLDER holds ml-32m.zip and omdb; the library is built in FOLDER/home. PYTHON is an interpreter
that has flickpick installed; it is given the same archive, and downloads nothing.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from engine_speed import median_milliseconds
from terminal import Terminal

from recsys_tui import Library
from recsys_tui.ingest import registry
from recsys_tui.profile import MatchedProfile, Profile

COMMAND = Path(sys.executable).with_name("recsys-tui")
RATINGS, LAUNCHES = 1000, 9
# What `flickpick build --no-embeddings` runs, less the step that fetches the archive.
FLICKPICK = """
import sys
from flickpick import artifacts, build, data
built = build.build_artifacts(data.read_movielens(sys.argv[1]), embeddings=False)
artifacts.write_artifacts(built, sys.argv[2])
"""


def time_build(name, *command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    print(
        f"{name}: {time.perf_counter() - start:.1f} s, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 2**20:.2f} GiB"
    )


def time_completion(library):
    """Every keystroke of 300 titles drawn from the whole library."""
    times = []
    for row in np.random.default_rng(0).choice(len(library), 300):
        title = library[row].title
        for typed in range(1, len(title) + 1):
            start = time.thread_time()
            library.titles.complete(title[:typed])
            times.append(1000 * (time.thread_time() - start))
    print(f"Completion: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def rate_films(profile):
    library, random = Library.open("bundled"), np.random.default_rng(0)
    odds = library.fame.astype(float)
    matches = MatchedProfile(profile, library)
    with profile.changing("the benchmark") as change:
        for key in profile.entries:
            change.remove(key)
        for row in random.choice(len(library), RATINGS, replace=False, p=odds / odds.sum()):
            stars = int(random.integers(4, 11)) / 2
            change.put(matches.entry(library[row])._replace(stars=stars, seen=True))


def time_launches():
    """Taking turns, so that other work on the machine slows both libraries alike."""
    rate_films(Profile("scale"))
    seconds, megabytes = {"bundled": [], "full": []}, {}
    for name in [*seconds] * LAUNCHES:
        registry.use(name)
        with Terminal([COMMAND, "--profile", "scale"]) as terminal:
            seconds[name].append(terminal.until("★"))
            terminal.settle()
            megabytes[name] = terminal.resident_megabytes()
    for name, times in seconds.items():
        print(f"Launch to picks, {name}: {1000 * min(times):.0f} ms, {megabytes[name]:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--flickpick", metavar="PYTHON")
    parser.add_argument("--skip-builds", action="store_true")
    options = parser.parse_args()
    archive = options.folder / "ml-32m.zip"
    os.environ["RECSYS_TUI_HOME"] = str(options.folder / "home")

    if options.flickpick:
        with tempfile.TemporaryDirectory() as out:
            time_build("flickpick", options.flickpick, "-c", FLICKPICK, archive, out)
    if not options.skip_builds:
        build = (COMMAND, "library", "build", archive)
        time_build("MovieLens alone", *build)
        time_build("With omdb.org", *build, "--omdb", options.folder / "omdb")

    library = Library.open("full")
    size = sum(path.stat().st_size for path in registry.folder("full").rglob("*.npy"))
    print(f"{len(library):,} films, {library.rating_count:,} ratings, {size / 1e6:.0f} MB on disk")
    for count in (200, RATINGS):
        print(f"Rate, then the top ten, at {count:,}: {median_milliseconds(library, count):.1f} ms")
    time_completion(library)
    time_launches()


if __name__ == "__main__":
    main()
