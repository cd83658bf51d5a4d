"""Leave in good order when told to, or when the terminal has gone."""

import asyncio
import os
import signal
import sys

from textual.app import App

WATCH_SECONDS = 0.5


def exit_with_terminal(app: App[None]) -> None:
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, app.exit, None, 128 + number)

    def watch() -> None:
        # No SIGHUP need come, and Textual would go on reading nothing, at full speed.
        if not os.isatty(0):
            app.exit(return_code=128 + signal.SIGHUP)

    app.set_interval(WATCH_SECONDS, watch)
