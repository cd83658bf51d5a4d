"""Keep the `owned` list in step with a folder of videos."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recsys_tui.exchange import videos
from recsys_tui.exchange.matching import catch_up, imported_films
from recsys_tui.exchange.memory import SEPARATOR
from recsys_tui.exchange.merging import merge
from recsys_tui.exchange.report import NothingImportedError, Report, RowStatus
from recsys_tui.exchange.rows import ImportedRow, named_row
from recsys_tui.exchange.videos import Video
from recsys_tui.profile import Change, Entry, MatchedProfile
from recsys_tui.profile.entry import OWNED
from recsys_tui.progress import Progress
from recsys_tui.text import clean

_KEY = f"video{SEPARATOR}"
"""Starts the key of each file in `Profile.imported`, so that an unchanged one is not read again."""


class VideoFolder:
    def __init__(self, folder: Path, matches: MatchedProfile, report: Report) -> None:
        self.root, self.matches, self.report = folder.resolve(), matches, report
        self.unreadable: list[str] = []
        self.videos = list(videos.find_videos(self.root, self.unreadable))

    def rows(self, found: Iterable[Video], list_name: str, report: Report) -> list[ImportedRow]:
        rows = []
        for video in found:
            place = (clean(video.path.removeprefix(f"{self.root}{os.sep}")), 0)
            entry = self._film(video) if video.is_feature else None
            if not entry:
                report.add(RowStatus.NOT_A_FILM, place, place[0])
            elif not (entry.year or entry.imdb or entry.tmdb or self.matches.candidates(entry)):
                report.add(RowStatus.UNNAMED, place, place[0])
            else:
                path = video.path if list_name == OWNED else ""
                rows.append(named_row(place, entry._replace(lists=(list_name,), path=path)))
        return rows

    def follow(self, progress: Progress) -> None:
        """Bring in the files that are new or changed, and take off those that have gone."""
        matches, profile, report = self.matches, self.matches.profile, self.report
        report.skipped |= {clean(folder): "it cannot be read" for folder in self.unreadable}
        stamps = {video.path: self._stamp(video) for video in self.videos}
        fresh = [v for v in self.videos if profile.imported.get(_KEY + v.path) != stamps[v.path]]
        report.unchanged = len(self.videos) - len(fresh)
        revision = profile.revision
        found = imported_films(self.rows(fresh, OWNED, report), matches, report) if fresh else []
        progress("Saving", 0.7)
        with profile.changing(f"the import of {report.source}") as change:
            if profile.revision != revision:
                catch_up(found, matches)
            named = {each.key for each in found}
            merge(found, {}, matches, change, report)
            recorded = [key.removeprefix(_KEY) for key in profile.imported if key.startswith(_KEY)]
            gone = {path for path in recorded if path not in stamps and self._was_scanned(path)}
            change.imported |= {_KEY + path: "" for path in gone}
            change.imported |= {_KEY + video.path: stamps[video.path] for video in fresh}
            stale = gone | {video.path for video in fresh}
            lost = [k for k, e in profile.entries.items() if e.path in stale and k not in named]
            self._take_off(lost, change)
            if not (named or gone or report.unchanged):
                raise NothingImportedError(report)

    def _take_off(self, keys: list[int], change: Change) -> None:
        """A film stays owned while there is another copy of it."""
        if not keys:
            return
        entries, unused = self.matches.profile.entries, Report("")
        held = {entry.path for entry in entries.values()}
        spare = self.rows((v for v in self.videos if v.path not in held), OWNED, unused)
        copies = {
            each.key: each.entry().path for each in imported_films(spare, self.matches, unused)
        }
        for key in keys:
            if key in copies:
                change.put(entries[key]._replace(path=copies[key]), key)
                self.report.updated += 1
            else:
                change.put(entries[key].without_lists(OWNED), key)
                self.report.taken_off.append(str(entries[key]))

    def _film(self, video: Video) -> Entry | None:
        """The first reading that the library knows, or else the first that has a year or an id."""
        dated = first = None
        for entry in videos.readings(video):
            if not entry:
                return dated
            if dated and not entry.year:
                break
            if self.matches.candidates(entry):
                return entry
            first, dated = first or entry, dated or (entry if entry.year else None)
        return dated or first

    def _stamp(self, video: Video) -> str:
        """It changes when the file would be read differently, as it would by another library."""
        changed = 0
        with suppress(OSError):
            changed = os.stat(video.nfo).st_mtime_ns if video.nfo else 0  # noqa: PTH116 (quicker)
        return f"{self.matches.catalog.name} {changed}"

    def _was_scanned(self, path: str) -> bool:
        def is_in(folder: object) -> bool:
            return f"{path}{os.sep}".startswith(f"{folder}{os.sep}")

        return is_in(self.root) and not any(map(is_in, self.unreadable))
