"""Grow a synthetic archive of ml-32m's size from the MovieLens sample.

    python benchmarks/synthetic.py FOLDER        writes FOLDER/ml-32m.zip and FOLDER/omdb

Its films are real, and its viewers are not: each borrows ratings from a few of the sample's
people, and adds obscure films at random. It is good for timings, and useless for ranking quality.
omdb.org's tables are real, but for `all_casts`, which gives real people made-up jobs.
"""

import bz2
import csv
import hashlib
import io
import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np

SAMPLE = Path(__file__).parents[2] / "shared" / "data" / "movielens" / "ml-sample.zip"
VIEWERS, RATINGS, TAGS = 200_948, 32_000_204, 2_000_072
FEWEST, MOST = 20, 20_000
OBSCURE_SHARE = 0.03
CREDITS = 1_080_000
JOBS = {15: 0.6, 21: 0.06, 267: 0.02, 13: 0.32}
"""Shares of the credits: actor, director, voice and crew."""


def grow(target):
    random = np.random.default_rng(0)
    with zipfile.ZipFile(SAMPLE) as sample:
        tables = {Path(name).name: sample.read(name) for name in sample.namelist()}
    films = np.array([int(row[0]) for row in _rows(tables["movies.csv"])])
    real = np.loadtxt(io.BytesIO(tables["ratings.csv"]), delimiter=",", skiprows=1)
    tables["ratings.csv"] = b"".join(_ratings(real, films, random))
    tables["tags.csv"] = _tags(_rows(tables["tags.csv"]), films, random)
    tables["checksums.txt"] = "".join(
        f"{hashlib.md5(content).hexdigest()}  {name}\n"
        for name, content in sorted(tables.items())
        if name.endswith(".csv")
    ).encode()
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive:
        for name, content in tables.items():
            archive.writestr(f"ml-32m/{name}", content)


def _rows(table):
    return list(csv.reader(io.StringIO(table.decode())))[1:]


def _ratings(real, films, random):
    people = np.split(real, np.flatnonzero(np.diff(real[:, 0])) + 1)
    people = [(p[:, 1].astype(int), np.rint(2 * p[:, 2]).astype(int)) for p in people]
    stars = [f"{halves / 2:.1f}" for halves in range(11)]
    yield b"userId,movieId,rating,timestamp\n"
    for viewer, size in enumerate(_sizes(random), 1):
        rated, halves = _history(size, people, films, random)
        times = random.integers(8e8, 1.69e9) + random.integers(0, 3000, size)
        rows = zip(rated.tolist(), halves.tolist(), times.tolist(), strict=True)
        yield "".join(f"{viewer},{film},{stars[h]},{time}\n" for film, h, time in rows).encode()


def _sizes(random):
    """How many films each viewer rates: a long tail that adds up to the real total."""
    spread = random.lognormal(0, 1.35, VIEWERS).clip(max=MOST / 60)
    sizes = FEWEST + (spread / spread.sum() * (RATINGS - FEWEST * VIEWERS)).astype(int)
    sizes[: RATINGS - sizes.sum()] += 1
    return sizes


def _history(size, people, films, random):
    rated = halves = np.empty(0, int)
    while len(rated) < size:
        theirs, given = people[random.integers(len(people))]
        strays = random.binomial(size, OBSCURE_SHARE)
        rated = np.concatenate([rated, theirs, films[random.integers(len(films), size=strays)]])
        halves = np.concatenate([halves, given, random.integers(3, 10, strays)])
        rated, first = np.unique(rated, return_index=True)
        halves = halves[first]
    kept = np.sort(random.permutation(len(rated))[:size])
    return rated[kept], (halves[kept] + random.integers(-1, 2, size)).clip(1, 10)


def _tags(real, films, random):
    """Real tags from new people. Most move to another film, and some become a one-off tag."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["userId", "movieId", "tag", "timestamp"])
    taggers = np.sort(random.integers(1, 16_000, TAGS)).tolist()
    elsewhere = random.permutation(films)[(50_000 * random.random(TAGS) ** 2).astype(int)].tolist()
    for number, (tagger, chance) in enumerate(zip(taggers, random.random(TAGS), strict=True)):
        _, film, tag, time = real[number % len(real)]
        film = elsewhere[number] if chance < 0.55 else film
        writer.writerow([tagger, film, f"{tag} {number}" if chance < 0.06 else tag, time])
    return text.getvalue().encode()


def add_casts(folder):
    shutil.copytree(SAMPLE.parents[1] / "omdb", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    random = np.random.default_rng(0)

    def ids(table):
        lines = bz2.decompress((folder / f"{table}.csv.bz2").read_bytes()).splitlines()
        cells = (line.partition(b",")[0].strip(b'"') for line in lines)
        return random.choice([int(cell) for cell in cells if cell.isdigit()], CREDITS)

    jobs = random.choice(list(JOBS), CREDITS, p=list(JOBS.values()))
    rows = zip(np.sort(ids("all_movies")), ids("all_people"), jobs, strict=True)
    with bz2.open(folder / "all_casts.csv.bz2", "wt") as file:
        file.write('"movie_id","person_id","job_id","role","position"\n')
        for number, (film, person, job) in enumerate(rows):
            file.write(f'"{film}","{person}","{job}","Role {number}","{number % 30}"\n')


if __name__ == "__main__":
    grow(Path(sys.argv[1]) / "ml-32m.zip")
    add_casts(Path(sys.argv[1]) / "omdb")
