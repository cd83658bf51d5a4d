"""How well the bundled library ranks the films that it knows only by their notes.

    python benchmarks/added_films.py

People who rated at least five of them show their other ratings, and only those films are ranked.
"""

import numpy as np
import protocol
from protocol import Case

from recsys_tui.ingest import movielens
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import Taste


def main() -> None:
    library = Library.open("bundled")
    rated, added = protocol.rated_films(library), protocol.added_films(library)
    counts = np.zeros(len(library))
    in_sample = np.bincount(
        movielens.ratings(MovieLensArchive(protocol.SAMPLE)).movielens, minlength=max(added) + 1
    )
    counts[list(added.values())] = in_sample[list(added)]
    unrated, stranger = ~library.model.histograms.any(1), Taste(library)

    found = []
    for person in protocol.people():
        shown, hidden = (
            {films[film]: stars for film, stars in person.ratings if film in films}
            for films in (rated, added)
        )
        among = unrated & (library.years <= person.last_year)
        case = Case(person.number, shown, hidden, among)
        if len(hidden) >= 5 and case.hits(among):
            tops = [
                [pick.film.row for pick in taste.picks(10, among, variety=0)]
                for taste in (case.taste(library), stranger)
            ]
            tops.append(top_k(np.where(among, counts, -1), 10).tolist())
            found.append([person.number, *(case.ndcg(top, among) for top in tops)])

    table = np.array(found)
    print("| People | Blend | With no ratings | By ratings in the sample |\n|---|---|---|---|")
    for name, rows in (("All", table), ("Even half", table[table[:, 0] % 2 == 0])):
        print(f"| {name}, {len(rows)} | {' | '.join(f'{x:.3f}' for x in rows.mean(0)[1:])} |")


if __name__ == "__main__":
    main()
