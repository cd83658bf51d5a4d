"""Changes, undo and redo, as functions from a profile's contents to its next contents."""

from dataclasses import replace

from recsys_tui.profile.schema import Contents, Step, Steps

UNDO_STEPS = 100
"""Undo and redo both reach this many steps back."""


def changed(contents: Contents, change: Step, amending: int | None) -> Contents:
    """Make a change, as a new step or as more of the latest one, if that is `amending`."""
    after, inverse = _applied(contents, change)
    if amending and amending == max(contents.undo, default=None):
        first = contents.undo[amending]
        inverse = replace(
            first,
            label=f"{first.label} and {change.label}",
            entries=inverse.entries | first.entries,
            settings=inverse.settings if first.settings is None else first.settings,
            rules=inverse.rules if first.rules is None else first.rules,
            imported=inverse.imported | first.imported,
        )
        undo = contents.undo | {amending: inverse}
    else:
        undo = contents.undo | {_next_id(contents): inverse}
    return _pruned(replace(after, undo=undo, redo=_still_redoable(contents.redo, change)))


def undone(contents: Contents, step: int, *, redoable: bool) -> Contents:
    after, inverse = _applied(contents, contents.undo[step])
    redo = contents.redo | {_next_id(contents): inverse} if redoable else contents.redo
    return _pruned(replace(after, undo=_without(contents.undo, step), redo=redo))


def redone(contents: Contents, run: str) -> Contents:
    step = max(contents.redo)
    after, inverse = _applied(contents, replace(contents.redo[step], run=run))
    undo = contents.undo | {_next_id(contents): inverse}
    return _pruned(replace(after, undo=undo, redo=_without(contents.redo, step)))


def own_step(contents: Contents, run: str) -> int | None:
    """This run's latest step, unless undoing it would disturb what another has done since."""
    own = max((key for key, step in contents.undo.items() if step.run == run), default=None)
    if own is None:
        return None
    mine, later = contents.undo[own], [step for key, step in contents.undo.items() if key > own]
    films = {str(entry) for entry in mine.entries.values() if entry} if later else set()
    for theirs in later:
        both_set = mine.settings is not None and theirs.settings is not None
        both_ruled = mine.rules is not None and theirs.rules is not None
        said_again = any(str(contents.entries.get(key)) in films for key in theirs.entries)
        if both_set or both_ruled or said_again or mine.entries.keys() & theirs.entries.keys():
            return None
    return own


def next_key(contents: Contents) -> int:
    """A key that no entry has, nor would have again after an undo or a redo."""
    steps = [*contents.undo.values(), *contents.redo.values()]
    highest = [max(step.entries, default=0) for step in steps]
    return max(max(contents.entries, default=0), *highest, 0) + 1


def _applied(contents: Contents, step: Step) -> tuple[Contents, Step]:
    """The contents after a step, and the step that would reverse it."""
    entries = {key: entry for key, entry in (contents.entries | step.entries).items() if entry}
    before = {key: contents.entries.get(key) for key in step.entries}
    after, inverse = replace(contents, entries=entries), replace(step, entries=before)
    if step.settings is not None:
        after = replace(after, settings=step.settings)
        inverse = replace(inverse, settings=contents.settings)
    if step.rules is not None:
        after, inverse = replace(after, rules=step.rules), replace(inverse, rules=contents.rules)
    if step.imported:
        imported = {key: said for key, said in (contents.imported | step.imported).items() if said}
        previous = {key: contents.imported.get(key, "") for key in step.imported}
        after, inverse = replace(after, imported=imported), replace(inverse, imported=previous)
    return after, inverse


def _still_redoable(redo: Steps, change: Step) -> Steps:
    """A new change has the last word on its own films, settings and rules. The rest stay."""
    films = {(entry.title, entry.year) for entry in change.entries.values() if entry}
    kept = {}
    for number, step in redo.items():
        entries = {
            key: entry
            for key, entry in step.entries.items()
            if key not in change.entries and not (entry and (entry.title, entry.year) in films)
        }
        settings = step.settings if change.settings is None else None
        rules = step.rules if change.rules is None else None
        if len(entries) < len(step.entries) or (settings, rules) != (step.settings, step.rules):
            step = replace(step, entries=entries, settings=settings, rules=rules)
        if not step.imported.keys().isdisjoint(change.imported):
            imported = {k: said for k, said in step.imported.items() if k not in change.imported}
            step = replace(step, imported=imported)
        if entries or settings is not None or rules is not None:
            kept[number] = step
    return kept


def _next_id(contents: Contents) -> int:
    return max([0, *contents.undo, *contents.redo]) + 1


def _without(steps: Steps, unwanted: int) -> Steps:
    return {key: step for key, step in steps.items() if key != unwanted}


def _pruned(contents: Contents) -> Contents:
    undo = dict(list(contents.undo.items())[-UNDO_STEPS:])
    # An undone import would otherwise slow every save for ever.
    oldest = min(undo) if len(undo) == UNDO_STEPS else 0
    redo = {key: step for key, step in list(contents.redo.items())[-UNDO_STEPS:] if key > oldest}
    return replace(contents, undo=undo, redo=redo)
