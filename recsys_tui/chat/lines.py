"""Lines of styled text, which the screen and the plain commands both draw."""

from typing import Literal, NamedTuple

from recsys_tui.catalog import Feature, Film
from recsys_tui.profile import Entry

Style = Literal[
    "plain", "strong", "dim", "stars", "good", "bad", "accent", "hint", "link", "chosen", "rule"
]
"""A `hint` names a key, so plain output leaves it out. Only a screen uses those after it."""
Link = Feature | Film
"""What some words lead to: the films that have that feature, or that film's card."""


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    link: Link | None = None


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    right: tuple[Span, ...] = ()
    """Set against the right edge, where there is one."""
    indent: int = 0
    is_problem: bool = False

    def __str__(self) -> str:
        left, right = (
            "".join(span.text for span in spans if span.style != "hint")
            for spans in (self.spans, self.right)
        )
        return f"{' ' * self.indent}{left}  {right}".rstrip()


Text = str | Span | tuple[Span, ...]
BLANK = Line()


def line(*parts: Text, right: Text = (), indent: int = 0) -> Line:
    return Line(spans(*parts), spans(right), indent)


def spans(*parts: Text) -> tuple[Span, ...]:
    result: list[Span] = []
    for part in parts:
        if isinstance(part, str | Span):
            result.append(Span(part) if isinstance(part, str) else part)
        else:
            result += part
    return tuple(span for span in result if span.text)


def dim(text: str) -> Span:
    return Span(text, "dim")


def strong(text: str) -> Span:
    return Span(text, "strong")


def accent(text: str) -> Span:
    return Span(text, "accent")


def problem(text: str) -> Line:
    return Line((Span(text, "bad"),), is_problem=True)


def heading(text: str) -> Line:
    return line(accent(text))


def named(film: Film | Entry) -> tuple[Span, ...]:
    return spans(strong(film.title), dim(f" ({film.year})" if film.year else ""))


def given(stars: float) -> Span:
    return Span(f"★{stars:g}", "stars")


def expected(stars: float) -> Span:
    return Span(f"★{stars:.1f}", "stars")


def bar(share: float, width: int, style: Style = "good") -> Span:
    """A bar in half cells, padded to `width`. Anything above nothing shows."""
    whole, half = divmod(max(round(min(share, 1) * width * 2), share > 0), 2)
    return Span(("━" * whole + "╸" * half).ljust(width), style)


def signed_bar(share: float, width: int) -> tuple[Span, ...]:
    """The sign is drawn as well as coloured, for screens without colour."""
    style: Style = "bad" if share < 0 else "good"
    return Span("◂" if share < 0 else " ", style), bar(abs(share), width, style)
