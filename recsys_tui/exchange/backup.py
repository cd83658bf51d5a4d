"""Our own JSON, which holds a whole profile."""

import json
from dataclasses import dataclass
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange import cells
from recsys_tui.exchange.limits import check_rows
from recsys_tui.exchange.matching import ImportedFilm
from recsys_tui.exchange.merging import merge
from recsys_tui.exchange.report import Report, RowStatus
from recsys_tui.exchange.rows import ImportedRow
from recsys_tui.profile import Change, Entry, MatchedProfile, Profile, Rule, schema
from recsys_tui.profile.migration import upgraded_entry, upgraded_settings
from recsys_tui.text import clean

NAME = "recsys-tui"
VERSION = 2


@dataclass
class Backup:
    rows: list[ImportedRow]
    settings: dict[str, str]
    rules: list[Rule]
    imported: dict[str, str]


def dump(profile: Profile) -> bytes:
    data = _data(profile)
    # A path that is not valid Unicode is written with JSON's own escapes.
    return f"{json.dumps(data, ensure_ascii=False, indent=1)}\n".encode(errors="backslashreplace")


def _data(profile: Profile | schema.Contents) -> dict[str, Any]:
    return {
        "format": NAME,
        "version": VERSION,
        "settings": dict(profile.settings),
        "rules": [rule.to_document() for rule in profile.rules],
        "entries": [entry.to_document() for entry in profile.entries.values()],
        "imported": dict(profile.imported),
    }


def is_ours(data: Any) -> bool:
    """Whether it is a backup, or a profile's own file."""
    match data:
        case {"format": {"1": {"version": _}}}:
            return True
    return isinstance(data, dict) and data.get("format") == NAME


def load(name: str, data: dict[str, Any], report: Report) -> Backup:
    if data["format"] != NAME:
        try:
            data = _data(schema.parse(json.dumps(data).encode()).contents)
        except ValueError as error:
            raise UserError(f"{name} is a damaged profile ({cells.shown(str(error))}).") from error
    if (version := data.get("version")) not in (1, VERSION):
        raise UserError(
            f"{name} is in another version of the format. A newer recsys-tui may read it."
        )
    documents, settings = data.get("entries", ""), data.get("settings", {})
    rules, imported = data.get("rules", []), data.get("imported", {})
    if list(map(type, (documents, settings, rules, imported))) != [list, dict, list, dict]:
        raise UserError(f"{name} has lost its entries or its settings. Export it again.")
    if version == 1:
        settings, rules = upgraded_settings(settings)
        documents = [upgraded_entry(each) if isinstance(each, dict) else each for each in documents]
    check_rows(len(documents))
    report.formats[name] = NAME
    rows = []
    for place, document in enumerate(documents, 1):
        try:
            entry = _entry(document)
            rows.append(
                ImportedRow(
                    (name, place),
                    entry,
                    str(entry),
                    next(iter(entry.external_keys), None),
                    settled=True,
                )
            )
        except ValueError as error:
            report.add(RowStatus.UNREADABLE, (name, place), clean(str(error))[:120])
    records = {key: said for key, said in imported.items() if isinstance(said, str)}
    try:
        return Backup(rows, _texts(settings), [*map(Rule.from_document, rules)], records)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name} has a rule that cannot be read. Export it again.") from error


def _texts(texts: dict[str, Any]) -> dict[str, str]:
    return {clean(key): clean(value) for key, value in texts.items() if isinstance(value, str)}


def restore(
    backup: Backup,
    imported_films: list[ImportedFilm],
    matches: MatchedProfile,
    change: Change,
    report: Report,
) -> None:
    """An entry for a film that is new to the profile goes in just as it was exported."""
    present = set(matches.profile.entries.values())
    changed = [
        found for found in imported_films if any(row.entry not in present for row in found.rows)
    ]
    merge([found for found in changed if found.key], {}, matches, change, report)
    new = [row for found in changed if not found.key for row in found.rows]
    for row in sorted(new, key=lambda row: row.place):
        change.put(row.entry)
    report.added += len(new)
    mine, theirs = change.settings, backup.settings
    change.settings = theirs | mine if present else mine | theirs
    change.rules += backup.rules
    change.imported = {**backup.imported, **matches.profile.imported}


def _entry(document: Any) -> Entry:
    if not isinstance(document, dict):
        raise ValueError("it is not an entry")
    entry = Entry.from_document(document)
    if entry.is_blank:
        raise ValueError("it has no rating or mark")
    if not entry.title or isinstance(entry.stars, bool) or not 0 <= (entry.year or 0) < 10_000:
        raise ValueError("its title, year or rating is not one")
    if entry.imdb and entry.imdb != cells.imdb(entry.imdb):
        raise ValueError("its IMDb id is not one")
    return entry._replace(
        origin=entry.origin and clean(entry.origin),
        external_keys=tuple(map(clean, entry.external_keys)),
    )
