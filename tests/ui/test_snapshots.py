"""The main screens, as text. After a change that is meant, run `pytest --update-snapshots`."""

import datetime
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("snapshots")
TODAY = datetime.date(2026, 6, 1)
TIED_ROWS = 6
"""Films with nearly equal scores change places under another processor or numpy."""


@pytest.mark.parametrize("size", [(80, 24), (130, 40)], ids=["80x24", "130x40"])
async def test_the_main_screens(launch, size, request):
    screens = {}
    async with launch(size, TODAY) as person:
        screens["first launch"] = person.sees
        for message in (
            "alien 5, blade runner 5, brazil 4.5, pretty woman 1",
            "a 90s thriller",
            "why 1",
            "tell me about Casino",
            "my ratings",
            "my taste",
            "/cards",
        ):
            await person.say(message)
            screens[message] = person.sees
    picture = "".join(f"## {name}\n{screen}\n" for name, screen in screens.items())
    picture = "".join(f"{row.rstrip()}\n" for row in picture.splitlines())
    path = FOLDER / f"{size[0]}x{size[1]}.txt"
    if request.config.getoption("--update-snapshots"):
        path.write_text(picture, encoding="utf-8")
    rows, expected = picture.splitlines(), path.read_text(encoding="utf-8").splitlines()
    assert list(map(frame, rows)) == list(map(frame, expected))
    changed = [pair for pair in zip(rows, expected, strict=True) if pair[0] != pair[1]]
    assert len(changed) <= TIED_ROWS, changed


def frame(row):
    return [(column, glyph) for column, glyph in enumerate(row) if glyph in "╭╮╰╯│"]
