"""Time `recsys-tui import` as a whole process, on folders of 5,000 empty videos.

python -m benchmarks.owned
"""

import os
import random
import re
import tempfile
from pathlib import Path

from benchmarks.importing import seconds
from recsys_tui import Library

FILES = 5_000
NAMINGS = {
    "Kodi's, each with a folder and an .nfo": "{title} ({year})/{title} ({year}).mkv",
    "Release names": "{dotted}.{year}.1080p.BluRay.x264-GROUP.mkv",
    "Release names with no year": "{dotted}.DVDRip.XviD-GROUP.avi",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        films = random.Random(0).sample(list(Library.open()), FILES)
        print("In seconds\n  first   CPU   again   CPU")
        for number, (label, naming) in enumerate(NAMINGS.items()):
            folder = Path(home, f"videos-{number}")
            for film in films:
                title = re.sub(r'[/\\:*?"<>|&]', "", film.title)[:100]
                dotted = title.replace(" ", ".")
                path = folder / naming.format(title=title, dotted=dotted, year=film.year)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
                if path.parent != folder:
                    nfo = f"<movie><title>{title}</title><year>{film.year}</year></movie>"
                    path.with_suffix(".nfo").write_text(nfo, encoding="utf-8")
            times = [seconds(folder.name, folder) for _ in ("first", "again")]
            print(*(f"{clock:7.2f} {cpu:5.2f}" for clock, cpu in times), "", label)


if __name__ == "__main__":
    main()
