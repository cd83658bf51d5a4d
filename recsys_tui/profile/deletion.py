"""Delete a profile, with every copy of it that the program has made."""

from recsys_tui.errors import UserError
from recsys_tui.files import resolved
from recsys_tui.profile.naming import canonical, profile_path
from recsys_tui.profile.profile import reporting
from recsys_tui.profile.storage import FileStorage


def warning(name: str) -> str:
    """What to ask first."""
    if not FileStorage(profile_path(name)).files():
        raise UserError(f"No profile is called “{canonical(name)}”.")
    return (
        f"Delete the profile “{canonical(name)}”, with its ratings, spare copies, typed messages "
        "and undo? This cannot be undone."
    )


def delete(name: str) -> str:
    """Returns what to tell the person."""
    storage = FileStorage(profile_path(name))
    with reporting(f"Could not delete {storage.path}"), storage.locked():
        target = resolved(storage.path) if storage.path.is_symlink() else None
        for path in storage.files():
            path.unlink()
    kept = f" It was a link to {target}, which is left as it is." if target else ""
    return f"Deleted the profile “{canonical(name)}”.{kept}"
