"""Open the library and the profile for a command, reporting what is wrong with either."""

import click

from recsys_tui.catalog.catalog import BUNDLED
from recsys_tui.errors import UserError
from recsys_tui.library import Library
from recsys_tui.profile import MatchedProfile, Profile, recovery
from recsys_tui.profile.profile import DamagedProfileError


def open_library() -> tuple[Library, list[str]]:
    """The library in use or, with a warning, the bundled one if that cannot be opened."""
    try:
        library = Library.open()
        return library, library.notices()
    except UserError as error:
        return Library.open(BUNDLED), [f"{error} Until then, the bundled library is in use."]


def open_profile(name: str) -> tuple[Profile, Library]:
    profile = Profile(name)
    try:
        profile.refresh()
    except DamagedProfileError as error:
        raise UserError(" ".join([str(error), *_offer(profile)])) from error
    library, warnings = open_library()
    for warning in warnings + _offer(profile):
        click.echo(warning, err=True)
    return profile, library


def open_matches(name: str) -> MatchedProfile:
    return MatchedProfile(*open_profile(name))


def _offer(profile: Profile) -> list[str]:
    waiting = recovery.waiting_copy(profile)
    return [f"{recovery.OFFER} Send either with `recsys-tui say`."] if waiting else []
