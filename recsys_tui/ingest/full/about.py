"""What to tell a person about a library, before it is downloaded and after."""

from recsys_tui.catalog.arrays import Strings
from recsys_tui.catalog.catalog import FULL, Catalog
from recsys_tui.errors import UserError
from recsys_tui.ingest import registry
from recsys_tui.ingest.full.order import Order
from recsys_tui.ingest.full.sources import BUNDLED_RELEASE
from recsys_tui.text import counted

MOVIELENS_TERMS = (
    "by GroupLens, University of Minnesota; for non-commercial use, with credit, "
    "and to be passed on only on the same terms"
)
MEANWHILE = "Meanwhile, add omdb.org's films to the ratings that you have"
OMDB_TERMS = "by its contributors, under CC BY 2.0 DE"


def offer(order: Order) -> list[str]:
    """Source, size and terms. Nothing is contacted."""
    if order.movielens_url:
        ratings = f"MovieLens 32M, about 240 MB, from {order.movielens_url}"
    else:
        ratings = f"MovieLens, with no download, from {order.movielens or 'the bundled ratings'}"
    return [
        "The full library has 32 million ratings by 200,948 people, and over 100,000 films."
        if order.must_be_published
        else "This adds omdb.org's films, to the present, to the MovieLens ratings that you have.",
        ratings,
        f"  Terms: {MOVIELENS_TERMS}.",
        f"omdb.org's film tables, about 25 MB, from {order.omdb_url}",
        f"  Terms: {OMDB_TERMS}.",
        "Building takes about a minute, 2 GB of memory and 550 MB of disk. Your ratings are "
        "kept, and are not sent anywhere.",
    ]


def summary() -> list[str]:
    """What a finished build has to say."""
    library = Catalog(registry.load(FULL), FULL)
    ratings = f"Ratings: MovieLens ({_release(library)})."
    return [f"Now using the full library: {_size(library)}.", ratings, *_gaps(library)]


def describe(library: Catalog) -> list[str]:
    lines = [
        f"The {library.name} library: {_size(library)}.",
        f"Picks come from {counted(int(library.pickable.sum()), 'film')}, "
        f"the newest from {library.years[library.pickable].max(initial=0)}.",
        f"Ratings: MovieLens ({_release(library)}), {MOVIELENS_TERMS}.",
    ]
    if any("omdb.org" in credit for credit in library.credits.first(len(library))):
        lines.append(f"Film facts: omdb.org, {OMDB_TERMS}.")
    lines += ["Moods, and facts that no source gives: model-labelled notes.", *_gaps(library)]
    lines.append(f"Kept in {registry.folder(library.name)}")
    if library.name == FULL:
        lines += registry.notices(FULL, registry.load(FULL))
        return [*lines, "`recsys-tui library use bundled` goes back to the bundled library."]
    try:
        registry.load(FULL)
    except UserError as error:
        return [*lines, str(error)]
    return [*lines, "`recsys-tui library use full` switches to the full library."]


def _release(library: Catalog) -> str:
    is_full = library.name == FULL
    return Strings(registry.load(FULL), "release")[0] if is_full else BUNDLED_RELEASE


def _size(library: Catalog) -> str:
    return (
        f"{counted(len(library), 'film')}, and {counted(library.rating_count, 'rating')} "
        f"by {counted(library.viewer_count, 'viewer')}"
    )


def _gaps(library: Catalog) -> list[str]:
    if library.name != FULL:
        return []
    gaps = Strings(registry.load(FULL), "gaps")
    return [f"Missing: {gap}." for gap in gaps.first(len(gaps))]
