"""Present-day people: what each had logged by a year's end, and what they loved later."""

import csv
import datetime
import gzip
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recsys_tui.library import Library
from recsys_tui.recommender import Opinion, Taste

PEOPLE = Path(__file__).resolve().parents[2] / "shared" / "data" / "today" / "people.csv.gz"
YEARS = range(2018, 2026)
FEWEST_RATINGS, FEWEST_LOVED = 30, 5
CANON, RECENT_YEARS, DRAWS = 500, 3, 3
COLUMNS = ("Later loved", "Already seen", "Canon", "Recent", "Let-downs")

Log = dict[int, Opinion]
"""By library row."""


class Person(NamedTuple):
    log: Log
    held_out: bool
    """Every second person is. Nothing is fitted on them."""

    @property
    def stars(self) -> list[float]:
        return sorted(opinion.stars for opinion in self.log.values() if opinion.stars)

    @property
    def favourite_from(self) -> float:
        """A favourite is in the person's top quarter, and has four stars or more."""
        return max(self.stars[3 * len(self.stars) // 4], 4)


@dataclass(frozen=True)
class Case:
    """One person at the end of one year."""

    person: int
    today: datetime.date
    past: Log
    later: dict[int, float]
    """The stars that they went on to give to films that were already out."""
    favourite_from: float
    mean: float
    told: Log

    def taste(self, library: Library) -> Taste:
        taste = Taste(library, today=self.today)
        taste.update(self.told)
        return taste

    def loves(self, row: int) -> bool:
        return self.later.get(row, 0) >= self.favourite_from

    def is_let_down(self, row: int) -> bool:
        return self.later.get(row, self.mean) < self.mean


@cache
def people(library: Library) -> list[Person]:
    find, logs = cache(library.candidates), defaultdict(dict)
    with gzip.open(PEOPLE, "rt", encoding="utf-8") as file:
        for entry in csv.DictReader(file):
            if entry["year"] and entry["month"] and (entry["stars"] or entry["seen"] == "1"):
                day = datetime.date.fromisoformat(f"{entry['month']}-15")
                opinion = Opinion(float(entry["stars"] or 0) or None, seen=True, date=day)
                for film in find(entry["title"], int(entry["year"]))[:1]:
                    logs[int(entry["person"])][film.row] = opinion
    return [Person(logs[name], bool(place % 2)) for place, name in enumerate(sorted(logs))]


@cache
def canon(library: Library) -> frozenset[int]:
    logged = Counter(row for person in people(library) for row in person.log)
    return frozenset(row for row, _ in logged.most_common(CANON))


def whole_history(library: Library) -> Iterator[Case]:
    for number, person in enumerate(people(library)):
        level, mean = person.favourite_from, float(np.mean(person.stars))
        for year in YEARS:
            past = {row: each for row, each in person.log.items() if each.date.year <= year}
            later = {
                row: each.stars
                for row, each in person.log.items()
                if each.stars and row not in past and library.years[row] <= year
            }
            case = Case(number, datetime.date(year, 12, 31), past, later, level, mean, past)
            rated = sum(bool(each.stars) for each in past.values())
            if rated >= FEWEST_RATINGS and sum(map(case.loves, later)) >= FEWEST_LOVED:
                yield case


def some_ratings(
    library: Library, count: int = 10, favourites: bool = False, draws: int = DRAWS
) -> Iterator[Case]:
    """The app is told a random few of the ratings so far, or of the favourites among them."""
    for case in whole_history(library):
        for draw in range(draws):
            rows = [row for row, each in case.past.items() if each.stars]
            random.Random(f"{case.person} {case.today} {draw}").shuffle(rows)
            if favourites:
                rows.sort(key=lambda row, case=case: case.past[row].stars < case.favourite_from)
            yield replace(case, told={row: case.past[row] for row in rows[:count]})


def five_favourites(library: Library, draws: int = DRAWS) -> Iterator[Case]:
    return some_ratings(library, 5, favourites=True, draws=draws)


def figures(
    library: Library, lists: Iterable[tuple[Case, Sequence[int]]], held_out: bool | None
) -> list[float]:
    """By `COLUMNS`, for one half of the people or, with None, for all of them."""
    counts, verdicts = defaultdict(list), []
    for case, rows in lists:
        if held_out in (None, people(library)[case.person].held_out):
            tests: list[Callable[[int], bool]] = [
                case.loves,
                case.past.__contains__,
                canon(library).__contains__,
                lambda row, case=case: case.today.year - library.years[row] < RECENT_YEARS,
            ]
            counts[case.person].append([sum(map(test, rows)) for test in tests])
            verdicts += [case.is_let_down(row) for row in rows if row in case.later]
    by_person = [np.mean(each, axis=0) for each in counts.values()]
    return [*np.mean(by_person, axis=0).tolist(), float(np.mean(verdicts))]


def show_header(first: str) -> None:
    print(f"| {first} | People | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 2)}|")


def report(library: Library, name: str, lists: Sequence[tuple[Case, Sequence[int]]]) -> None:
    for who, held_out in (("all", None), ("held out", True)):
        loved, seen, famous, recent, let_downs = figures(library, lists, held_out)
        cells = f"{loved:.2f} | {seen:.1f} | {famous:.1f} | {recent:.1f} | {let_downs:.1%}"
        print(f"| {name} | {who} | {cells} |", flush=True)
