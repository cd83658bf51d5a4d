"""The labelled messages in messages/, and other ways in which each could be typed.

A line is one message. Each clause opens with its label, and titles are in braces:
`[feel other 5] My wife adored {Titanic} [feel 2] but it left me cold`.
"""

import random
import re
import zlib
from pathlib import Path

from scripts.language.sample import Clause, Sample

FILES = sorted(Path(__file__).with_name("messages").glob("*.txt"))
_CLAUSE = re.compile(r"\[(\w+)(?: (other|unreal))?(?: ([\d.?]+))?\] ([^\[]+)")
HELD_OUT_ONE_IN = 20
LOWER_CASE, NO_COMMAS, NO_FULL_STOP, UNKNOWN_TITLE = 0.3, 0.2, 0.5, 0.05
"""How often a message is typed so."""


def lines() -> list[str]:
    texts = (file.read_text(encoding="utf-8") for file in FILES)
    return [line for text in texts for line in text.splitlines() if line]


def is_held_out(line: str) -> bool:
    return not zlib.crc32(line.encode()) % HELD_OUT_ONE_IN


def parsed(line: str) -> Sample:
    text, titles, clauses = "", [], []
    for intent, speaker, stars, words in _CLAUSE.findall(line):
        stance = "unclear" if stars == "?" else stars or None
        clauses.append(Clause(len(text), intent, speaker or "me", stance))
        for place, part in enumerate(re.split("[{}]", words)):
            if place % 2:
                titles.append((len(text), len(text) + len(part)))
            text += part
    return Sample(text, titles, clauses)


def retyped(line: str, draw: random.Random) -> str:
    if draw.random() < LOWER_CASE:
        line = line.lower()
    if draw.random() < NO_COMMAS:
        line = re.sub(r",(?= )", "", line)
    if draw.random() < NO_FULL_STOP:
        line = line.rstrip(".!") if line[-1] in ".!" else line + "." * (line[-1] != "?")
    return re.sub("{(.*?)}", lambda title: title[draw.random() < UNKNOWN_TITLE], line)


def joined(first: str, second: str) -> str:
    return f"{first} {second}" if first[-1] in ".!?" else f"{first}. {second}"
