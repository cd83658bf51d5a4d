"""Help, greetings, and the commands that only a screen can carry out."""

from collections.abc import Iterator

from recsys_tui.chat.clarifying import not_understood
from recsys_tui.chat.commands import command, key_name, listed_commands, matching_commands
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import BLANK, Line, accent, dim, heading, line, strong
from recsys_tui.chat.reply import Page, Reply, failure, said
from recsys_tui.chat.session import Session

EXAMPLES = {
    "Rate": "alien 5 · heat 9/10 · loved Fargo and Brazil, hated Titanic",
    "Mark": "seen Jaws · add Ran to my watchlist · not interested in Saw",
    "Ask": "a 90s comedy under 100 minutes · like Heat but newer · by Varda",
    "Refine": "shorter · less famous · no sequels · more · start over",
    "Refer": "why 2 · why not Titanic · more like 3 · rate 1 4",
    "Explore": "Heat or Casino · who is like me · search heist · my taste",
}
SCREEN_KEYS = {
    "tab": "Complete a title or command, or else move between panes",
    "up down": "Walk the history, or a list",
    "pgup pgdn": "Scroll the conversation",
    "/": "List the commands; on a page, filter its list",
    "o": "On a page: the next sort order or similarity",
    "esc": "Go back, or stop an import or download",
    "^p": "The palette",
    "^c ^d": "Quit",
}


@command("cards", "", "Rate films quickly, one key each", key="ctrl+r", label="rate films")
def cards(*_: object) -> Reply:
    return Reply(effect="cards")


@command("help", "", "What to say, and every key and command", key="f1")
def show_help(*_: object) -> Reply:
    return Reply(page=lambda _: Page("Help", list(_manual())))


@command("quit", "", "Leave; everything is already saved", aliases=("exit",))
def leave(*_: object) -> Reply:
    return Reply(effect="quit")


@command("thanks")
def thanks(*_: object) -> Reply:
    return said("Enjoy the film.")


@command("hello")
def hello(*_: object) -> Reply:
    return said("Name a film and what you thought of it, or say what you are in the mood for.")


@command("remark")
def remark(_: Session, intent: Intent) -> Reply:
    return Reply([line(dim(f"I took “{intent.text}” as a remark, and left it aside."))])


@command("unknown")
def unknown(_: Session, intent: Intent) -> Reply:
    return failure(f"{not_understood([intent.text])} Say “help” for examples.")


def greeting(session: Session) -> Reply:
    if session.profile.entries:
        asks = "“a 90s thriller”, “like Heat but newer”, “surprise me”"
        return Reply(
            [
                BLANK,
                line(strong("Welcome back."), " What are you in the mood for?"),
                line(dim(asks)),
            ]
        )
    ways = {
        "Name films": "loved Alien, hated Titanic, heat 4",
        "Answer cards": "press ^r, then one key for each film",
        "Import a history": "/import from Letterboxd, IMDb and others",
    }
    lines = [BLANK, line(strong("What shall we watch?"), " Three ways to make it yours:"), BLANK]
    return Reply(lines + [line(accent(f"{way:18}"), how) for way, how in ways.items()])


def keys() -> dict[str, dict[str, str]]:
    """What each key does, under a heading for where it works."""
    bound = [each for each in listed_commands() if each.key]
    on_film = {key_name(each.key): each.help for each in bound if each.on_film}
    anywhere = {key_name(each.key): each.help for each in bound if not each.on_film}
    return {
        "Keys on a focused film": {"1-5": "Rate it; 0 is half a star"} | on_film,
        "Other keys": anywhere | SCREEN_KEYS,
    }


def _manual() -> Iterator[Line]:
    yield heading("Say it in your own words")
    yield from (line(strong(f"{kind:11}"), examples) for kind, examples in EXAMPLES.items())
    for where, table in keys().items():
        yield from (BLANK, heading(where))
        yield from (line(strong(f"{key:11}"), text) for key, text in table.items())
    yield from (BLANK, heading("Commands"))
    for each in listed_commands():
        name = f"/{each.name} "
        yield line(accent(name), dim(each.hint.ljust(24 - len(name))), each.help)


def usage(text: str) -> Reply:
    """For a slash command that is unknown, or has the wrong words after it."""
    typed = text.split()[0]
    if not (near := matching_commands(typed[1:])):
        return failure(f"There is no command {typed}. Type / to list them.")
    known = near[0].name == typed[1:].casefold()
    lead = "Use" if known else f"There is no command {typed}. Did you mean"
    return failure(
        f"{lead} /{near[0].name} {near[0].hint}".rstrip() + (f": {near[0].help}." if known else "?")
    )
