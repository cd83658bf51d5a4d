"""Time `recsys-tui import` as a whole process, on Letterboxd archives of two sizes.

python benchmarks/importing.py
"""

import csv
import datetime
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from recsys_tui import Library

SIZES = (5_000, 50_000)
RUNS = 3
IN_LIBRARY = 0.8
COMMAND = Path(sys.executable).with_name("recsys-tui")


def write_archive(path: Path, size: int, library: Library, watched_too: bool) -> None:
    """Ratings over ten years, of the library's films while they last, and of made-up ones."""
    chance = random.Random(size)
    known = chance.sample(list(library), min(int(size * IN_LIBRARY), len(library)))
    films = [(film.title, film.year) for film in known]
    films += [(f"The Unlisted Film {number}", 2001) for number in range(size - len(films))]
    first = datetime.date(2016, 1, 1)
    rows = [["Date", "Name", "Year", "Letterboxd URI", "Rating"]]
    for number, (title, year) in enumerate(films):
        day = first + datetime.timedelta(chance.randrange(3650))
        rows.append([day, title, year, f"https://boxd.it/{number:x}", chance.randint(1, 10) / 2])
    members = {"ratings.csv": rows} | (
        {"watched.csv": [r[:4] for r in rows]} if watched_too else {}
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in members.items():
            text = io.StringIO()
            csv.writer(text).writerows(table)
            archive.writestr(name, text.getvalue())


def seconds(profile: str, path: Path) -> tuple[float, float]:
    """By the clock, and of CPU time, which other work on the machine disturbs less."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([COMMAND, "--profile", profile, "import", path], check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        library = Library.open()
        print(f"Least of {RUNS} runs, in seconds\n  films     rows   first   CPU   again   CPU")
        for watched_too, size in itertools.product((False, True), SIZES):
            rows = size * (1 + watched_too)
            path = Path(home, f"{rows}.zip")
            write_archive(path, size, library, watched_too)
            print(f"{size:7,} {rows:8,}", end="")
            for _ in ("first", "again"):
                clock, cpu = zip(*(seconds(f"{rows}-{n}", path) for n in range(RUNS)), strict=True)
                print(f" {min(clock):7.2f} {min(cpu):5.2f}", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
