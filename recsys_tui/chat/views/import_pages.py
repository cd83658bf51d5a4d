"""Pages for choosing a file to import, and for putting its matches right."""

from dataclasses import dataclass
from pathlib import Path

from recsys_tui.catalog import Film
from recsys_tui.catalog.search import search
from recsys_tui.chat.lines import Span, accent, dim, line, named
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page, Row
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.chat.views.rows import known_for, marks, unmatched_row
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.profile import Entry
from recsys_tui.recommender import Query
from recsys_tui.text import clean

SUFFIXES = (".zip", ".csv", ".tsv", ".json", ".txt", ".md", ".xlsx", ".ods")
MOST_CANDIDATES = 200


@dataclass
class FolderPage(PageSource):
    folder: Path

    def page(self, person: Person, query: Query, view: View) -> Page:
        folder, heading = self.folder, clean(str(self.folder))
        try:
            visible = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
            folders = dict.fromkeys(filter(Path.is_dir, visible))
        except OSError as error:
            visible, folders, heading = [], {}, f"{heading}: {error.strerror}"
        files = [p for p in visible if p.suffix.lower() in SUFFIXES and p not in folders]
        rows = [
            _path_row(folder, accent("this whole folder"), "import"),
            _path_row(folder.parent, dim("../"), "folder"),
            *(_path_row(path, Span(clean(path.name)), "import") for path in files),
            *(_path_row(path, dim(f"{clean(path.name)}/"), "folder") for path in folders),
        ]
        # An unpacked export is meant whole. Elsewhere, start on the first file.
        first = 0 if folder / "watched.csv" in files else 2
        return Page("Choose a history to import", heading=heading, rows=rows, first_row=first)


@dataclass
class ReviewPage(PageSource):
    def page(self, person: Person, query: Query, view: View) -> Page:
        from recsys_tui.exchange.liberties import unconfirmed

        matches, typed = person.matches, view.filter.casefold()
        loose = [_loose_row(e, f) for e, f in unconfirmed(matches) if typed in e.title.casefold()]
        entries = [e for e in matches.unmatched.values() if typed in e.title.casefold()]
        near = {e: bool(matches.candidates(Entry(e.title, e.year))) for e in entries}
        rows = [_review_row(e, near[e]) for e in sorted(entries, key=lambda e: not near[e])]
        empty = "Everything is matched. To correct a match, press r on it in /ratings."
        heading = "Loosely matched (u rejects), then unmatched" if loose else "Unmatched"
        return Page("Review", (), None, heading, loose + rows, empty, can_filter=True)


@dataclass
class MatchPage(PageSource):
    wrong: Film | Entry
    entry: Entry

    def page(self, person: Person, query: Query, view: View) -> Page:
        library, titles, title = person.library, person.library.titles, self.entry.title
        if view.filter:
            found = search(library, view.filter)[:MOST_CANDIDATES].tolist()
        else:
            near = titles.named(title) + titles.containing(title) + titles.resembling(title)
            found = list(dict.fromkeys(match.row for match in near))
        wrong, films = Mention.of(self.wrong), map(library.__getitem__, found)
        return Page(
            f"Which film is {self.entry.origin or self.entry}?",
            heading="Candidates",
            rows=[
                Row(film, known_for(film), Intent("match", (wrong, Mention.of(film))))
                for film in films
                if film != self.wrong or not self.entry.film_key  # a loose match can be confirmed
            ],
            empty="Press / here to search the library.",
            can_filter=True,
            none_of_these=Intent("unmatch", (wrong,)),
        )


def _path_row(path: Path, name: Span, command: str) -> Row:
    return Row(path, line(name), Intent(command, path=path))


def _loose_row(entry: Entry, film: Film) -> Row:
    text = line(dim(f"{entry.origin} → "), named(film), right=marks(entry))
    return Row(film, text, Intent("match", (Mention.of(film),)))


def _review_row(entry: Entry, has_namesake: bool) -> Row:
    note = Span(" · could be in this library" if has_namesake else "", "accent")
    return unmatched_row(entry)._replace(line=line(named(entry), note, right=marks(entry)))
