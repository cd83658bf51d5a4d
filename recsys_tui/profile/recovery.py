"""Bring back the last good copy of a profile that was damaged or lost."""

from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.profile import schema
from recsys_tui.profile.profile import Profile, reporting
from recsys_tui.profile.storage import FileStorage

OFFER = (
    "A last good copy of this profile is waiting. /restore brings it back; /restore never declines."
)


def waiting_copy(profile: Profile) -> Path | None:
    return profile.storage.rescued() if isinstance(profile.storage, FileStorage) else None


def restore(profile: Profile) -> int:
    """Add the copy's entries to whatever has been said since, and return how many there were."""
    if not (copy := waiting_copy(profile)):
        raise UserError("There is no copy waiting to be restored.")
    try:
        contents = schema.parse(copy.read_bytes()).contents
    except (OSError, ValueError) as error:
        dismiss(profile)
        raise UserError(
            f"The last copy cannot be read either. It is kept beside {profile.path}."
        ) from error

    with profile.changing("restoring the last good copy") as change:
        since = {(entry.title, entry.year): key for key, entry in profile.entries.items()}
        for entry in contents.entries.values():
            key = since.pop((entry.title, entry.year), None)  # a namesake gets an entry of its own
            change.put(profile.entries[key].merged(entry) if key else entry, key)
        change.settings = contents.settings | change.settings
        change.rules = [*contents.rules, *change.rules]
        change.imported = {**contents.imported, **profile.imported}
    dismiss(profile)
    return len(contents.entries)


def dismiss(profile: Profile) -> None:
    """Stop offering the copy, but keep its file."""
    if copy := waiting_copy(profile):
        with reporting(f"Could not rename {copy}"):
            copy.rename(f"{copy}.kept")
