"""Find the films in a folder of videos, and name each from its file and any `.nfo` beside it."""

import datetime
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from recsys_tui.exchange import cells
from recsys_tui.exchange.limits import check_rows
from recsys_tui.profile import Entry
from recsys_tui.text import LONGEST_TITLE, clean

MOST_NFO_BYTES = 1_000_000
_SUFFIXES = frozenset(
    "mkv mp4 m4v avi mov wmv mpg mpeg ts m2ts webm flv divx ogm ogv iso vob strm".split()  # noqa: SIM905
)
_DISCS = frozenset({"video_ts", "bdmv"})
# The names that Kodi, Jellyfin and Plex give to what is not the feature.
_EXTRAS = re.compile(r"extras?|featurettes?|behind the scenes|deleted scenes|trailers?|samples?")
_EXTRAS_OF_A_FILM = re.compile(r"interviews|scenes|shorts|clips|others?|bonus|specials|backdrops")
_EXTRA = re.compile(
    r"^(sample|trailer)\d*$|^sample-|[-._]sample$|[-._ ]trailer ?\d*$|\d{4}\W.*\b(sample|trailer)\b"
    r"|-(featurette|behindthescenes|deleted(scene)?|interview|scene|short|clip|other|extra)\d*$"
)
_SEASON = re.compile(r"(season|series|staffel|saison|temporada)[ ._]?\d+|.*\bs\d\d\b.*")
_EPISODE = re.compile(r"(?<![a-z0-9])(s\d{1,4}[ ._-]?e\d{1,3}|\d{1,2}x\d\d(?![a-z0-9]))")
_PART = re.compile(r"[ ._-]+(cd|dvd|dis[ck])[ ._]?\d$", re.IGNORECASE)
_TAG = re.compile(r"[\[{](imdb|tmdb)(?:id)?[-=](\w+)[\]}]", re.IGNORECASE)
_BRACKETED_YEAR = re.compile(r"(.+?)[ ._]*[(\[](1[89]\d\d|20\d\d)[)\]]")
_QUALITY = r"[ ._]\[?(?:\d{3,4}p|blu-?ray|web-?(?:dl|rip)|dvd|(?:b[dr]|hd)rip|hdtv)"
_RELEASE = re.compile(rf"(\w.*)[ ._](19\d\d|20\d\d){_QUALITY}", re.IGNORECASE)
_FROM_QUALITY = re.compile(rf"{_QUALITY}.*", re.IGNORECASE)


class Video(NamedTuple):
    path: str
    name: str
    folder: str = ""
    """The name of its folder, if it is the only film there."""
    nfo: str = ""
    is_feature: bool = True


def find_videos(root: Path, unreadable: list[str]) -> Iterator[Video]:
    """In order. Folders that cannot be read are added to `unreadable`."""
    waiting, visited, count = [(str(root), True)], {str(root)}, 0
    while waiting:
        folder, has_features = waiting.pop()
        try:
            with os.scandir(folder) as scan:
                found = sorted((e for e in scan if e.name[0] not in ".@$#"), key=lambda e: e.name)
            inner = [entry for entry in found if entry.is_dir()]
        except OSError:
            unreadable.append(folder)
            continue
        check_rows(count := count + 1 + len(found) // 10)
        files = {entry.name.lower(): entry.path for entry in found}
        has_features = has_features and "tvshow.nfo" not in files
        name = folder.rpartition(os.sep)[2]
        if has_features and not _DISCS.isdisjoint(files):
            yield Video(folder, name, nfo=files.get("movie.nfo", ""))
            continue
        videos = _videos_in(found, files, name, has_features)
        yield from videos
        is_films = folder != str(root) and any(video.is_feature for video in videos)
        for entry in reversed(inner):
            real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
            if real not in visited:  # links may lead in a circle
                visited.add(real)
                waiting.append((entry.path, has_features and not _is_aside(entry.name, is_films)))


def _videos_in(
    found: list[os.DirEntry[str]], files: dict[str, str], folder: str, has_features: bool
) -> list[Video]:
    videos = []
    for entry in found:
        stem, _, suffix = entry.name.rpartition(".")
        if suffix.lower() in _SUFFIXES and not entry.is_dir():
            lower = stem.lower()
            is_feature = has_features and not (_EXTRA.search(lower) or _EPISODE.search(lower))
            nfo = files.get(f"{lower}.nfo", "")
            videos.append(Video(entry.path, _PART.sub("", stem), "", nfo, is_feature))
    if len({video.name for video in videos if video.is_feature}) != 1:
        return videos
    return [v._replace(folder=folder, nfo=v.nfo or files.get("movie.nfo", "")) for v in videos]


def _is_aside(folder: str, is_in_a_films: bool) -> bool:
    name = folder.lower()
    is_extras = _EXTRAS.fullmatch(name) or (is_in_a_films and _EXTRAS_OF_A_FILM.fullmatch(name))
    return bool(is_extras or _SEASON.fullmatch(name))


def readings(video: Video) -> Iterator[Entry | None]:
    """The films that it may be, the likeliest first. None says that it is an episode."""
    tags = {kind.lower(): id for kind, id in _TAG.findall(f"{video.folder} {video.name}")}
    imdb, tmdb = cells.imdb(tags.get("imdb", "")), cells.number(tags.get("tmdb", ""))
    if video.nfo:
        text = _nfo_text(video.nfo)
        if b"<episodedetails" in text or b"<musicvideo" in text:
            yield None
        yield from _described(text)
        imdb = imdb or cells.imdb(" ".join(re.findall(r"title/(tt\d+)", text.decode("latin-1"))))
    name, folder = (clean(_TAG.sub("", each)) for each in (video.name, video.folder))
    for dated in filter(None, map(_by_convention, (name, folder))):
        yield dated._replace(imdb=imdb, tmdb=tmdb)
    yield Entry(_spaced(_FROM_QUALITY.sub("", name)) or "?", imdb=imdb, tmdb=tmdb)
    for each in filter(None, (name, folder)):
        parsed = _parsed(each)
        yield parsed and parsed._replace(imdb=imdb, tmdb=tmdb)


def _by_convention(name: str) -> Entry | None:
    """Most names say where the title ends. The parser takes 2 ms, and cuts `Charlotte's Web`."""
    found = _BRACKETED_YEAR.match(name) or _RELEASE.match(name)
    if not found or int(found[2]) > datetime.date.today().year + 1:
        return None
    return Entry(_spaced(found[1]), int(found[2]))


def _parsed(name: str) -> Entry | None:
    import PTN

    found = PTN.parse(name)
    if "episode" in found or "season" in found or "day" in found:
        return None
    year = found.get("year")
    return Entry(clean(str(found.get("title") or name)), year if isinstance(year, int) else None)


def _spaced(name: str) -> str:
    return clean(name if " " in name else re.sub(r"[._]", " ", name)).strip(" -")


def _nfo_text(path: str) -> bytes:
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(MOST_NFO_BYTES)
    return b""


def _described(nfo: bytes) -> Iterator[Entry]:
    """By a Kodi or Jellyfin `.nfo`, which may have an address after its XML."""
    xml, end, _ = nfo.partition(b"</movie>")
    try:
        movie = ElementTree.fromstring((xml + end).lstrip())
        year = cells.year(movie.findtext("year") or movie.findtext("premiered") or "")
    except (ElementTree.ParseError, ValueError, LookupError):
        return

    def id(kind: str) -> str:
        return (
            movie.findtext(f"uniqueid[@type='{kind}']") or movie.findtext(f"{kind}id") or ""
        ).strip()

    older = movie.findtext("id", "")
    imdb = cells.imdb(id("imdb") or (older if older.startswith("tt") else ""))
    for tag in ("title", "originaltitle"):
        if title := clean(movie.findtext(tag, ""))[:LONGEST_TITLE]:
            yield Entry(title, year, imdb=imdb, tmdb=cells.number(id("tmdb")))
