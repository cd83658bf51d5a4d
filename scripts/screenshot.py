"""Rewrite docs/screenshot.svg from the running app: python -m scripts.screenshot"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from recsys_tui.cli.screen import make_app

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.svg"
MESSAGES = [
    "loved alien and blade runner, hated pretty woman",
    "parasite 2019 4.5",
    "something dark under two hours, no horror",
    "brazil 9/10",
]


async def take():
    app = make_app()
    async with app.run_test(size=(130, 40)) as pilot:
        for message in MESSAGES:
            await pilot.pause()
            app.main.prompt.fill(message)
            await pilot.press("enter")
        await pilot.press("tab", "down")
        await pilot.pause()
        picture = app.export_screenshot(simplify=True)
    # Web fonts would be fetched from a third party whenever the README is viewed.
    PICTURE.write_text(re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.S), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECSYS_TUI_HOME"] = home
        asyncio.run(take())
