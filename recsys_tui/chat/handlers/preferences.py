"""Settings and profiles."""

from collections.abc import Mapping
from functools import partial

from recsys_tui.chat.commands import command
from recsys_tui.chat.handlers.choosing import shown
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Span, dim, line
from recsys_tui.chat.reply import Choice, Question, Reply, said
from recsys_tui.chat.session import Session
from recsys_tui.chat.settings import SETTINGS, setting
from recsys_tui.errors import UserError
from recsys_tui.profile import Diary, Profile, rescue
from recsys_tui.taste import METHODS, SIMILARITIES
from recsys_tui.text import counted, listed


@command("method", "[{text}]", "Choose how picks are scored: /method average pearson")
def method(session: Session, intent: Intent) -> Reply:
    names = intent.text.casefold().split()
    if not names:
        return _offer(session, "method", METHODS)
    chosen = {"similarity" if name in SIMILARITIES else "method": name for name in names}
    if chosen.keys() == {"similarity"} and session.taste.method != "average":
        chosen["method"] = "total"  # a similarity given as a method means scoring by it
    return _set(session, chosen)


@command("similarity", "[{text}]", "Choose how viewers are compared")
def similarity(session: Session, intent: Intent) -> Reply:
    return _choose(session, "similarity", intent, SIMILARITIES)


@command("gems", "[{text}]", "Set the dial from familiar films to hidden gems")
def gems(session: Session, intent: Intent) -> Reply:
    return _choose(session, "gems", intent, {})


@command("variety", "[{text}]", "Set the dial from a focused list to a varied one")
def variety(session: Session, intent: Intent) -> Reply:
    return _choose(session, "variety", intent, {})


@command("theme", "[{text}]", "Switch between dark and light", key="ctrl+t")
def theme(session: Session, intent: Intent) -> Reply:
    opposite = "light" if setting(session.profile, "theme") == "dark" else "dark"
    return _set(session, {"theme": intent.text.casefold() or opposite})


@command("profile", "[{text}]", "Switch to another profile, or start one")
def profile(session: Session, intent: Intent) -> Reply:
    if not intent.text:
        others = listed(name for name in Profile.names() if name != session.profile.name)
        also = f"There is also {others}. " if others else ""
        return said(
            f"This is “{session.profile.name}”. {also}“/profile NAME” switches or starts one."
        )
    chosen = Profile(intent.text)
    is_new = not chosen.path.exists()
    with chosen.changing("starting the profile"):
        pass
    session.open(Diary(chosen, session.library))
    size = "a new profile" if is_new else counted(len(chosen.entries), "film")
    return said(f"Now using “{chosen.name}”: {size}.") + rescue_offer(session.profile)


@command("restore", "[{text}]", "Bring back the last good copy of a damaged profile")
def restore(session: Session, intent: Intent) -> Reply:
    if intent.text.casefold() == "never":
        rescue.dismiss(session.profile)
        return said("The copy stays beside the profile, and will not be offered again.")
    return said(f"Restored {counted(rescue.restore(session.profile), 'film')}.")


def rescue_offer(profile: Profile) -> Reply:
    return Reply([line(Span(rescue.OFFER, "accent"))] if profile.rescued() else [])


def _choose(session: Session, name: str, intent: Intent, notes: Mapping[str, str]) -> Reply:
    return (
        _set(session, {name: intent.text.casefold()})
        if intent.text
        else _offer(session, name, notes)
    )


def _offer(session: Session, name: str, notes: Mapping[str, str]) -> Reply:
    choices = [
        Choice(
            line(f"{option:11}", dim(notes.get(option, ""))), partial(_set, session, {name: option})
        )
        for option in SETTINGS[name].options
    ]
    prompt = line(f"{name.capitalize()} is {setting(session.profile, name)}. Choose:")
    return Reply(questions=[Question(prompt, choices)])


def _set(session: Session, values: Mapping[str, str]) -> Reply:
    for name, value in values.items():
        if value not in (options := SETTINGS[name].options):
            raise UserError(f"“{value}” is not a {name} setting. Choose {listed(options, 'or')}.")
    summary = listed(f"{name} to {value}" for name, value in values.items())
    with session.profile.changing(f"setting {summary}") as change:
        change.settings |= values
    return said(f"Set {summary}.") + (Reply() if "theme" in values else shown(session))
