"""What the two dials do to a top ten, for people who have shown 30 ratings.

python benchmarks/dials.py
"""

import numpy as np
import protocol

from recsys_tui.library import Library
from recsys_tui.recommender.rerank import VARIETY
from recsys_tui.recommender.signals.gems import GEMS

DIALS = {
    "pure ranking": {"variety": 0},
    **{f"variety {name}": {"variety": value} for name, value in VARIETY.items()},
    **{f"gems {name}": {"gems": value} for name, value in GEMS.items() if value},
}


def main() -> None:
    library = Library.open("bundled")
    tastes = [(case, case.taste(library)) for case in protocol.cases(library, 30)]
    print(
        "| Dial | nDCG@10 | Ratings a pick | Predicted stars | Moods a list | Films in all lists |"
    )
    print("|---" * 6 + "|")
    for name, dial in DIALS.items():
        rows, everything = [], set()
        for case, taste in tastes:
            picks = taste.picks(10, case.candidates, **dial)
            top = [pick.film.row for pick in picks]
            everything.update(top)
            counts = np.median([library.model.count(row) for row in top])
            moods = {mood for pick in picks for mood in pick.film.moods}
            stars = np.mean([pick.stars for pick in picks])
            rows.append((case.ndcg(top, case.candidates), counts, stars, len(moods)))
        ndcg, counts, stars, moods = np.mean(rows, axis=0)
        spread = f"{moods:.1f} | {len(everything):,}"
        print(f"| {name} | {ndcg:.3f} | {counts:.0f} | {stars:.2f} | {spread} |")


if __name__ == "__main__":
    main()
