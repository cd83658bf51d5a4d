from contextlib import asynccontextmanager

import pytest

from recsys_tui.cli.screen import make_app


class Person:
    """Types at the app, and reads what is painted."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def say(self, *messages):
        for message in messages:
            self.app.chat.prompt.fill(message)
            await self.press("enter")

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def picks(self):
        return [str(film) for film in self.app.chat.panes.picks.items]


@pytest.fixture
def launch():
    @asynccontextmanager
    async def running(size=(130, 40)):
        async with make_app().run_test(size=size) as pilot:
            await pilot.pause()
            yield Person(pilot)

    return running
