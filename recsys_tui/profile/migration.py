"""Bring the documents of format 1, in a profile or a backup, up to format 2."""

from typing import Any

from recsys_tui.profile.rule import Rule

Document = dict[str, Any]


def upgraded_entry(entry: Document) -> Document:
    """Only a diary's day is a viewing. `date` is when the person spoke, often years afterwards."""
    upgraded = dict(entry)
    # Trakt writes this day where it has none, and format 1 took it for a real one.
    if (watched := upgraded.pop("watched", None)) and watched != "1970-01-01":
        upgraded["viewings"] = [watched]
    return upgraded


def upgraded_settings(settings: Document) -> tuple[Document, list[Document]]:
    """The true settings, and a liking for each one such as `following genre Horror`."""
    kept, rules = {}, []
    for name, value in settings.items():
        match name.split(" ", 2):
            case ["following", kind, feature]:
                rules.append(Rule("liking", {"features": [[kind, feature]]}).to_document())
            case _:
                kept[name] = value
    return kept, rules


def upgraded_tables(tables: dict[str, Document]) -> dict[str, Document]:
    settings, rules = upgraded_settings(tables["settings"]["1"])
    return tables | {
        "format": {"1": {"version": 2}},
        "settings": {"1": settings},
        "rules": {str(number): rule for number, rule in enumerate(rules, 1)},
        "entries": _entries(tables.get("entries", {})),
        "undo": {key: _step(step) for key, step in tables.get("undo", {}).items()},
        "redo": {key: _step(step) for key, step in tables.get("redo", {}).items()},
    }


def _entries(entries: Document) -> Document:
    return {key: upgraded_entry(entry) for key, entry in entries.items()}


def _step(step: Document) -> Document:
    settings, rules = upgraded_settings(step["settings"])
    return step | {
        "before": _entries(step["before"]),
        "settings": settings,
        "rules": rules if step.get("sets", True) else None,
    }
