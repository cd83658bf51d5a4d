"""Open the library and the profile for a command, reporting what is wrong with either."""

import click

from recsys_tui.errors import UserError
from recsys_tui.library import Library
from recsys_tui.profile import Diary, Profile, rescue
from recsys_tui.profile.profile import DamagedProfileError


def open_library() -> tuple[Library, list[str]]:
    """The library in use or, with a warning, the bundled one if that cannot be opened."""
    try:
        return Library.open(), []
    except UserError as error:
        return Library.open("bundled"), [f"{error} Until then, the bundled library is in use."]


def open_diary(name: str) -> Diary:
    profile = Profile(name)
    try:
        profile.refresh()
    except DamagedProfileError as error:
        raise UserError(" ".join([str(error), *_offer(profile)])) from error
    library, warnings = open_library()
    for warning in warnings + _offer(profile):
        click.echo(warning, err=True)
    return Diary(profile, library)


def _offer(profile: Profile) -> list[str]:
    return [f"{rescue.OFFER} Send either with `recsys-tui say`."] if profile.rescued() else []
