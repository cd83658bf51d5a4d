"""How often the notes' certificates, countries and Oscars agree with references, by fame.

python -m benchmarks.note_facts [--disagreements]
"""

import csv
import gzip
import sys
from collections import defaultdict

from benchmarks.notes import DATA, YEARS, Verdict, agreement, names
from recsys_tui.catalog import Kind
from recsys_tui.catalog.features import CERTIFICATES
from recsys_tui.catalog.normalize import title_key
from recsys_tui.ingest import notes

BANDS = {"500 or more": 500, "100 to 499": 100, "20 to 99": 20, "Under 20": 0}
"""By the notes' own estimate of how many thousands have seen the film."""
COUNTRY_NAMES = {"West Germany": "Germany", "Federal Republic of Yugoslavia": "Yugoslavia"}
CATEGORIES = {
    "Picture": ["BEST PICTURE"],
    "Director": ["DIRECTING"],
    "Actor": ["ACTOR IN A LEADING"],
    "Actress": ["ACTRESS IN A LEADING"],
    "Supporting Actor": ["ACTOR IN A SUPPORTING"],
    "Supporting Actress": ["ACTRESS IN A SUPPORTING"],
    "Screenplay": ["WRITING"],
    "Cinematography": ["CINEMATOGRAPHY"],
    "Film Editing": ["FILM EDITING"],
    "Score": ["SCORE"],
    "Original Song": ["(ORIGINAL SONG)"],
    "Sound": ["SOUND"],
    "Visual Effects": ["VISUAL EFFECTS"],
    "Production Design": ["ART DIRECTION"],
    "Costume Design": ["COSTUME"],
    "Makeup": ["MAKEUP"],
    "Animated Feature": ["ANIMATED FEATURE"],
    "International Feature": ["INTERNATIONAL", "FOREIGN", "HONORARY"],
    "Documentary": ["DOCUMENTARY"],
    "Short Film": ["SHORT"],
}


class Table:
    def __init__(self, name):
        self.by_title = defaultdict(list)
        with gzip.open(DATA / "checks" / f"{name}.csv.gz", "rt", encoding="utf-8") as file:
            self.rows = list(csv.DictReader(file))
        for row in self.rows:
            self.by_title[title_key(row["title"])].append(row)

    def about(self, note, slack=YEARS):
        rows = (row for name in names(note) for row in self.by_title[name])
        return [row for row in rows if abs(int(row["year"]) - note.year) <= slack]


def verdicts(note, facts, oscars):
    if len(rows := facts.about(note)) == 1:
        certificate, country = rows[0]["certificate"], rows[0]["country"]
        if note.certificate and certificate in CERTIFICATES:
            yield (
                "Certificate",
                Verdict(note, note.certificate == certificate, note.certificate, certificate),
            )
            if certificate == "R":
                yield (
                    "An R film noted as G or PG",
                    Verdict(note, note.certificate in ("G", "PG"), note.certificate, "R"),
                )
        if note.countries and country:
            agrees = COUNTRY_NAMES.get(country, country) in note.countries
            yield "Country among ours", Verdict(note, agrees, note.countries, country)
    # The reference has only some years, and a film may qualify a year or two after its release.
    won, years = [row["award"].upper() for row in oscars.about(note, 2)], oscars.years
    if note.year in years or won:
        for claim in (name.removeprefix("Oscar: Best ") for name in note.awards if "Oscar" in name):
            is_true = any(word in award for word in CATEGORIES[claim] for award in won)
            # The reference has even years alone, and a film that it lacks may have won in the next.
            yield "Oscar claims found", Verdict(note, is_true, claim, won)
            if won:
                yield "The same, of films that it lists", Verdict(note, is_true, claim, won)
    if "BEST PICTURE" in won and note.year in years:
        yield (
            "Best Picture marked",
            Verdict(note, "Oscar: Best Picture" in note.awards, note.awards, won),
        )


def main():
    facts, oscars = Table("facts"), Table("oscars")
    oscars.years = {int(row["year"]) for row in oscars.rows}
    found = defaultdict(list)
    for note in notes.read(notes.FOLDER):
        for check, verdict in verdicts(note, facts, oscars) if note.kind is not Kind.TV else ():
            found[check].append(verdict)

    def band(verdict):
        return next(name for name, least in BANDS.items() if verdict.note.watched >= least)

    print(f"| Check | All | {' | '.join(BANDS)} |\n|---|---|{'---|' * len(BANDS)}")
    for check, every in sorted(found.items()):
        groups = [every, *([each for each in every if band(each) == name] for name in BANDS)]
        print(f"| {check} | {' | '.join(agreement(group) if group else '' for group in groups)} |")
    pictures = sum(row["award"] == "BEST PICTURE" for row in oscars.rows)
    print(f"\nThe reference has {pictures} Best Pictures.")
    if "--disagreements" in sys.argv:
        for check, every in found.items():
            for note, agrees, ours, theirs in every:
                if agrees == check.startswith("An R"):
                    print(f"{check}: {note.title} ({note.year}): {ours} against {theirs}")


if __name__ == "__main__":
    main()
