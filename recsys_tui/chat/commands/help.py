"""Help: what to say, every key and command, and how a command is used."""

from collections.abc import Iterator, Sequence

from recsys_tui.chat.command import Command, Context, Outcome, failure, matching
from recsys_tui.chat.lines import BLANK, Line, accent, dim, heading, line, strong
from recsys_tui.chat.views.detail_pages import TextPage
from recsys_tui.nlu.intent import Intent

EXAMPLES = {
    "Rate": "alien 5 · heat 9/10 · loved Fargo and Brazil, hated Titanic",
    "Mark": "seen Jaws · add Ran to my watchlist · not interested in Saw",
    "Ask": "a 90s comedy under 100 minutes · like Heat but newer · by Varda",
    "Refine": "shorter · less famous · no sequels · more · start over",
    "Refer": "why 2 · why not Titanic · more like 3 · rate 1 4",
    "Explore": "Heat or Casino · who is like me · search heist · my taste",
}
SCREEN_KEYS = {
    "← →": "On a film's card, choose a link; enter follows it",
    "tab": "Complete a title or command, or else move between the prompt and the films",
    "up down": "Walk the history, or a list; on a page, move to its list",
    "pgup pgdn": "Scroll the conversation or the page",
    "/": "List the commands; in a page's list, filter it",
    "o": "In a page's list: the next sort order or similarity",
    "esc": "Go back, or stop an import or download",
    "^p": "The palette",
    "^c ^d": "Quit; ^d only from an empty prompt",
}


def manual(context: Context, _: Intent) -> Outcome:
    return context.opening(TextPage("Help", list(_manual(context.commands))))


def keys(commands: Sequence[Command]) -> dict[str, dict[str, str]]:
    """What each key does, under a heading for where it works."""
    bound = [each for each in commands if each.key]
    on_film = {_key_name(each.key): each.help for each in bound if each.on_film}
    anywhere = {_key_name(each.key): each.help for each in bound if not each.on_film}
    return {
        "Keys on a focused film": {"1-5": "Rate it; 0 is half a star"} | on_film,
        "Other keys": anywhere | SCREEN_KEYS,
    }


def _manual(commands: Sequence[Command]) -> Iterator[Line]:
    yield heading("Say it in your own words")
    yield from (line(strong(f"{kind:11}"), examples) for kind, examples in EXAMPLES.items())
    for where, table in keys(commands).items():
        yield from (BLANK, heading(where))
        yield from (line(strong(f"{key:11}"), text) for key, text in table.items())
    yield from (BLANK, heading("Commands"))
    for each in commands:
        name = f"/{each.name} "
        yield line(accent(name), dim(each.hint.ljust(24 - len(name))), each.help)


def usage(context: Context, text: str) -> Outcome:
    """For a slash command that is unknown, or has the wrong words after it."""
    typed = text.split()[0]
    if not (near := matching(context.commands, typed[1:])):
        return failure(f"There is no command {typed}. Type / to list them.")
    known = near[0].name == typed[1:].casefold()
    lead = "Use" if known else f"There is no command {typed}. Did you mean"
    return failure(
        f"{lead} /{near[0].name} {near[0].hint}".rstrip() + (f": {near[0].help}." if known else "?")
    )


def _key_name(key: str) -> str:
    return key.replace("ctrl+", "^")
