"""Import damaged copies of the test samples, and keep any that break a promise.

    python scripts/fuzz_imports.py [SECONDS] [SEED]

An import either refuses with a message and writes nothing, or leaves a profile that can be read
again, exported, and imported into a second time with no change.
"""

import io
import os
import random
import sys
import tempfile
import time
import traceback
import unicodedata
import warnings
import zipfile
from pathlib import Path

from recsys_tui import Library
from recsys_tui.errors import UserError
from recsys_tui.exchange import export_history, import_history
from recsys_tui.exchange.exporting import EXPORTS
from recsys_tui.profile import MatchedProfile, Profile

SAMPLES = Path(__file__).parents[1] / "tests" / "exchange" / "samples"
SLOWEST = 2.0
SCRAPS = [
    *(bytes([byte]) for byte in b"\"',;|\t\r\n\0\xff{}[]():=-/. "),
    *(text.encode() for text in ["\x1b[2J", "\u202e", "½", "²", "٣", "★", "\\ud800", "\u2028"]),
    *b"null true NaN 1e999 0 -1 5 11 2001 01/02/03 tt Title Rating Seen Hamlet Alien".split(),
    b"9" * 5000,
    b"(" * 5000,
]


def damaged(content: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 0, 1, 4, 30])
        line = chance.choice(content.splitlines(keepends=True) or [b""])
        scrap = chance.choice([b"", line, chance.randbytes(1), *chance.choices(SCRAPS, k=4)])
        content = content[:start] + scrap + content[end:]
    return content


def zipped(name: str, content: bytes) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr(name, content)
    return archive.getvalue()


def is_plain(text: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text)


def check(path: Path, library: Library) -> bool:
    """Whether the file was accepted."""
    matches = MatchedProfile(Profile("fuzz"), library)
    for file in matches.profile.storage.files():
        file.unlink()
    start = time.process_time()
    try:
        report = import_history(path, matches)
    except UserError as error:
        assert all(map(is_plain, str(error).split("\n"))) and not matches.profile.path.exists()
        return False
    finally:
        assert time.process_time() - start < SLOWEST
    assert all(map(is_plain, report.lines()))
    saved = matches.profile.path.read_bytes()
    matches = MatchedProfile(Profile("fuzz"), library)
    import_history(path, matches)
    assert matches.profile.path.read_bytes() == saved
    for format in EXPORTS:
        export_history(path.with_name("exported"), matches, format, overwrite=True)
    return True


def main(seconds: int = 60, seed: int = 0) -> int:
    warnings.simplefilter("error")
    chance = random.Random(seed)
    finds = Path(tempfile.mkdtemp(prefix="fuzz-finds-"))
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        library = Library.open()
        matches = MatchedProfile(Profile(), library)
        import_history(SAMPLES / "letterboxd", matches)
        kinds = ("csv", "json", "md", "txt", "xlsx")
        paths = [p for kind in kinds for p in SAMPLES.rglob(f"*.{kind}") if p.stem != "expected"]
        paths += [export_history(Path(home, name), matches)[0] for name in ("our.csv", "our.json")]
        seeds = [(path.name, path.read_bytes()) for path in sorted(paths)]
        seeds += [("export.zip", zipped(*seed)) for seed in seeds[:3]]

        runs = accepted = faults = 0
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            name, content = chance.choice(seeds)
            path = Path(home, name)
            path.write_bytes(damaged(content, chance))
            runs += 1
            try:
                accepted += check(path, library)
            except Exception:
                faults += 1
                print(path.replace(finds / f"{runs}-{name}"), traceback.format_exc(limit=-1))
    print(f"{runs:,} files, {accepted:,} accepted, {faults:,} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
