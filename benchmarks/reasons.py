"""Check that reasons are true, by taking ratings away and scoring again.

    python benchmarks/reasons.py

For one pick from every third person's top ten, the rating with the most influence is removed, and
then instead a random other one. The first should lower the score more. Removing the film that the
reason cites should lower it too.
"""

import random

import protocol
from protocol import Case

from recsys_tui.catalog import Film
from recsys_tui.library import Library
from recsys_tui.recommender.explain.reasons import WIDTH


def score_without(library: Library, case: Case, removed: int, film: Film) -> float:
    taste = case.taste(library)
    taste.forget(library[removed])
    return taste.pipeline.ranking().scores[film.row]


def main() -> None:
    library, chance = Library.open("bundled"), random.Random(0)
    print("| Shown | First lowers it more | Cited film lowers it | Distinct lines | Lines fit |")
    print("|---|---|---|---|---|")
    # With 3 shown, removing any one returns the same popularity list.
    for setting in (4, 10, 30, 0.8):
        true, cited, distinct, fitting = [], [], [], []
        for case in protocol.cases(library, setting, protocol.people()[::3]):
            taste = case.taste(library)
            picks = taste.picks(10)
            distinct.append(len({pick.reason for pick in picks}) == len(picks))
            fitting += [len(pick.reason) <= WIDTH for pick in picks]
            pick = chance.choice(picks)
            film, why = pick.film, taste.pipeline.why(pick.film)
            cited += [
                score_without(library, case, f.row, film) < pick.score for f in why.helped_by[:1]
            ]
            first = why.sources[0][0].row
            other = chance.choice([row for row in case.shown if row != first])
            lowered, control = (score_without(library, case, row, film) for row in (first, other))
            true.append(lowered < control)
        shares = (f"{sum(found) / len(found):.1%}" for found in (true, cited, distinct, fitting))
        print(f"| {setting if setting > 1 else '80%'} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
