from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from recsys_tui.cli.screen import make_app


class Person:
    """Types at the app, and reads what is painted."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def burst(self, *keys):
        """As a terminal sends them when they come faster than they are drawn."""
        for key in keys:
            typed = len(key) == 1
            self.app.post_message(
                events.Key(_character_to_key(key) if typed else key, key if typed else None)
            )
        await self.pilot.pause()

    async def say(self, *messages):
        for message in messages:
            await self.burst(*message, "enter")
        await self.pilot.pause()

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def picks(self):
        return [str(row.subject) for row in self.app.main.panes.picks.items]


@pytest.fixture
def launch():
    @asynccontextmanager
    async def running(size=(130, 40), today=None):
        async with make_app(today=today).run_test(size=size) as pilot:
            await pilot.pause()
            yield Person(pilot)

    return running
