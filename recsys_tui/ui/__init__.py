"""Textual widgets that draw replies and turn keys into intents. The App wires them together."""

import os

# Textual reads this on import. At its default of 60, a reply can wait 17 ms for the next frame.
os.environ.setdefault("TEXTUAL_FPS", "240")
