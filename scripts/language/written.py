"""The labelled messages in messages/, and other ways in which each could be typed.

A line is one message. Each clause opens with its label, and titles are in braces:
`[feel other 5] My wife adored {Titanic} [feel 2] but it left me cold`.
A request marks what it wants and what it does not, and says `again` if it is a follow-up:
`[picks again] any +(Korean) ones, [avoid] without -(the gore)`.
"""

import random
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from recsys_tui.nlu.clauses import REQUESTS
from scripts.language.sample import Clause, Sample

FILES = sorted(Path(__file__).with_name("messages").glob("*.txt"))
_CLAUSE = re.compile(r"\[(\w+)( again)?(?: (other|unreal))?(?: ([\d.?]+))?\] ([^\[]+)")
_PART = re.compile(r"(\{.*?\}|[+-]\(.*?\))")
_ROLES = {"+(": "wanted", "-(": "unwanted"}
HELD_OUT_ONE_IN = 20
LOWER_CASE, NO_COMMAS, NO_FULL_STOP, UNKNOWN_TITLE, OTHER_TITLE = 0.3, 0.2, 0.5, 0.05, 0.25
"""How often a message is typed so."""


def lines() -> list[str]:
    texts = (file.read_text(encoding="utf-8") for file in FILES)
    return [line for text in texts for line in text.splitlines() if line]


def is_held_out(line: str) -> bool:
    return not zlib.crc32(line.encode()) % HELD_OUT_ONE_IN


def parsed(line: str) -> Sample:
    text, titles, clauses, roles = "", [], [], {}
    for intent, again, speaker, stars, words in _CLAUSE.findall(line):
        stance = "unclear" if stars == "?" else stars or None
        is_first = intent in REQUESTS and not any(each.subject for each in clauses)
        subject = ("same" if again else "new") if is_first else None
        clauses.append(Clause(len(text), intent, speaker or "me", stance, subject))
        for part in _PART.split(words):
            start, role = len(text), _ROLES.get(part[:2])
            text += part[2:-1] if role else part.strip("{}")
            roles |= dict.fromkeys(range(start, len(text)), role) if role else {}
            titles += [(start, len(text))] if part.startswith("{") else []
    return Sample(text, titles, clauses, roles)


def retyped(line: str, draw: random.Random) -> str:
    if draw.random() < LOWER_CASE:
        line = line.lower()
    if draw.random() < NO_COMMAS:
        line = re.sub(r",(?= )", "", line)
    if draw.random() < NO_FULL_STOP:
        line = line.rstrip(".!") if line[-1] in ".!" else line + "." * (line[-1] != "?")
    return line


def with_unknown_titles(line: str, draw: random.Random) -> str:
    return re.sub("{(.*?)}", lambda title: title[draw.random() < UNKNOWN_TITLE], line)


def with_other_titles(line: str, draw: random.Random, any_title: Callable[[], str]) -> str:
    """So that a title is told by its context, and not only by heart."""

    def swapped(title: re.Match[str]) -> str:
        other = "{" + any_title() + "}" if draw.random() < OTHER_TITLE else title[0]
        return other.lower() if title[0].islower() else other

    return re.sub("{.*?}", swapped, line)


def joined(first: str, second: str) -> str:
    return f"{first} {second}" if first[-1] in ".!?" else f"{first}. {second}"
