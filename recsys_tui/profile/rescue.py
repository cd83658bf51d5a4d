"""Bring back the last good copy of a profile that was damaged."""

from recsys_tui.errors import UserError
from recsys_tui.profile.contents import Contents
from recsys_tui.profile.profile import Profile

OFFER = (
    "A last good copy of this profile is waiting. /restore brings it back; /restore never declines."
)


def restore(profile: Profile) -> int:
    """Add the copy's entries to whatever has been said since, and return how many there were."""
    if not (copy := profile.rescued()):
        raise UserError("There is no copy waiting to be restored.")
    try:
        contents = Contents.parse(copy.read_bytes())
    except (OSError, ValueError) as error:
        dismiss(profile)
        raise UserError(
            f"The last copy cannot be read either. It is kept beside {profile.path}."
        ) from error
    with profile.changing("restoring the last good copy") as change:
        since = {(entry.title, entry.year): key for key, entry in profile.entries.items()}
        for entry in contents.entries.values():
            key = since.get((entry.title, entry.year))
            change.put(profile.entries[key].merged(entry) if key else entry, key)
        change.settings = contents.settings | change.settings
    dismiss(profile)
    return len(contents.entries)


def dismiss(profile: Profile) -> None:
    """Stop offering the copy, but keep its file."""
    if copy := profile.rescued():
        try:
            copy.rename(f"{copy}.kept")
        except OSError as error:
            raise UserError(f"Could not rename {copy} ({error.strerror}).") from error
