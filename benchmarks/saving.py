"""Time one save of a large profile, as a Letterboxd import with a long diary leaves it.

python -m benchmarks.saving
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from recsys_tui import Library
from recsys_tui.exchange import import_history
from recsys_tui.profile import MatchedProfile, Profile

FILMS, SAVES = 5_000, 50
DAYS = ("2024-01-01", "2025-01-01")


def write_export(folder: Path, library: Library) -> None:
    names = ['"{}",{}'.format(film.title.replace('"', ""), film.year or "") for film in library]
    films = [f"2025-01-01,{name},https://boxd.it/{n}" for n, name in enumerate(names[:FILMS])]
    header = "Date,Name,Year,Letterboxd URI"
    files = {
        "watched": [header, *films],
        "ratings": [f"{header},Rating", *(f"{film},4" for film in films)],
        "diary": [
            f"{header},Rating,Rewatch,Tags,Watched Date",
            *(f"{film},4,,,{day}" for film in films for day in DAYS),
        ],
    }
    for name, lines in files.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        library, profile = Library.open(), Profile()
        write_export(Path(home), library)
        report = import_history(Path(home), MatchedProfile(profile, library))
        times = []
        for key, entry in list(profile.entries.items())[:SAVES]:
            clock, cpu = time.perf_counter(), time.process_time()
            with profile.changing("a rating") as change:
                change.put(entry._replace(stars=3.0), key)
            times.append((time.perf_counter() - clock, time.process_time() - cpu))
        clock, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"{len(profile.entries):,} films and {report.viewings:,} viewings")
        print(f"Median of {SAVES} saves: {clock:.1f} ms, of which CPU {cpu:.1f}")


if __name__ == "__main__":
    main()
