"""Greetings, thanks and goodbye."""

from recsys_tui.chat.command import Outcome, said
from recsys_tui.chat.lines import BLANK, accent, dim, line, strong
from recsys_tui.chat.person import Person


def leave(*_: object) -> Outcome:
    return Outcome(quits=True)


def thanks(*_: object) -> Outcome:
    return said("Enjoy the film.")


def hello(*_: object) -> Outcome:
    return said("Name a film and what you thought of it, or say what you are in the mood for.")


def how(*_: object) -> Outcome:
    return said(
        "Each film is scored by what it shares with those that you love, by what viewers like you"
        " gave it, and by its standing today. The stars are the rating that I expect from you.",
        "Say “why 1” for what is behind a pick.",
    )


def greeting(person: Person) -> Outcome:
    if person.profile.entries:
        asks = "“a 90s thriller”, “like Heat but newer”, “surprise me”"
        return Outcome(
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
    return Outcome(lines + [line(accent(f"{way:18}"), how) for way, how in ways.items()])
