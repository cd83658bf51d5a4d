"""Answers to what changes nothing, so that nobody believes that it did."""

from recsys_tui.chat.command import Context, Outcome, failure, said
from recsys_tui.chat.lines import dim, line
from recsys_tui.nlu.intent import Intent

LONGEST_QUOTE = 80


def unused(_: Context, intent: Intent) -> Outcome:
    """Name the part of a message that was passed over."""
    quote = intent.text[:LONGEST_QUOTE] + "…" * (len(intent.text) > LONGEST_QUOTE)
    return Outcome([line(dim(f"Not used: “{quote}”." if quote else "Nothing was stored."))])


def unclear(*_: object) -> Outcome:
    return failure("I did not follow that, so nothing has changed. Say “help” for examples.")


def complaint(*_: object) -> Outcome:
    return said("Sorry. Say what is wrong, as in “less dark”, or rate a few films that you know.")


def bulk(*_: object) -> Outcome:
    return failure(
        "I change only the films that you name. “my ratings” lists them, and /delete starts afresh."
    )
