"""Themes, and the colour of each style of text."""

from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


class Palette(NamedTuple):
    theme: Theme | None
    styles: dict[str, Style]


def _palette(name: str, colours: str) -> Palette:
    background, raised, rule, foreground, bright, faint, accent, stars, good, bad = colours.split()
    theme = Theme(
        f"picker-{name}",
        primary=accent,
        accent=accent,
        foreground=foreground,
        background=background,
        surface=background,
        panel=raised,
        dark=name == "dark",
        variables={"border-blurred": rule, "border": accent, "faint": faint},
    )
    colour_of = {
        "plain": foreground,
        "dim": faint,
        "hint": faint,
        "rule": rule,
        "stars": stars,
        "good": good,
        "bad": bad,
    }
    styles = {style: Style(color=colour) for style, colour in colour_of.items()}
    styles |= {"strong": Style(color=bright, bold=True), "accent": Style(color=accent, bold=True)}
    styles |= {
        "link": Style(color=foreground, underline=True),
        "chosen": Style(color=background, bgcolor=accent, bold=True),
    }
    return Palette(theme, styles | {"cursor": Style(bgcolor=raised)})


PALETTES = {
    "picker-dark": _palette(
        "dark", "#14161c #2a2f3d #363c4c #c9cedb #f4f6fb #8a92a6 #82aaff #ffc857 #7fd6a8 #ff8589"
    ),
    "picker-light": _palette(
        "light", "#fbf9f4 #e6e2d6 #cfc9ba #33363f #111318 #666b78 #2a56c6 #9a5f00 #18774d #bf2f3a"
    ),
    # For NO_COLOR: the terminal's own two colours, with weight to tell things apart.
    "ansi-dark": Palette(
        None,
        dict.fromkeys(["plain", "stars", "good", "bad"], Style())
        | dict.fromkeys(["dim", "hint", "rule"], Style(dim=True))
        | dict.fromkeys(["strong", "accent"], Style(bold=True))
        | dict.fromkeys(["cursor", "chosen"], Style(reverse=True))
        | {"link": Style(underline=True)},
    ),
}
