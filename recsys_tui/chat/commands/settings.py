"""The settings that a profile keeps."""

from collections.abc import Mapping

from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.lines import dim, line
from recsys_tui.chat.person import SETTINGS
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Wish
from recsys_tui.recommender.user_similarity import SIMILARITIES
from recsys_tui.text import listed

_SHOW_PICKS = (Intent("picks", wish=Wish(refines=True)),)


def choose(context: Context, intent: Intent) -> Outcome:
    """Set the setting that the command is named for, or offer its options."""
    name = intent.command
    if intent.text:
        return _set(context, {name: intent.text.casefold()})._replace(then=_SHOW_PICKS)
    choices = [
        Choice(line(f"{option:11}", dim(note)), (Intent(name, text=option),))
        for option, note in SETTINGS[name].options.items()
    ]
    prompt = line(f"{name.capitalize()} is {context.person.setting(name)}. Choose:")
    return Outcome(questions=[Question(prompt, choices)])


def method(context: Context, intent: Intent) -> Outcome:
    if not (names := intent.text.casefold().split()):
        return choose(context, intent)
    chosen = {"similarity" if name in SIMILARITIES else "method": name for name in names}
    if chosen.keys() == {"similarity"} and context.person.taste.method != "average":
        chosen["method"] = "total"  # a similarity given as a method means scoring by it
    return _set(context, chosen)._replace(then=_SHOW_PICKS)


def theme(context: Context, intent: Intent) -> Outcome:
    opposite = "light" if context.person.setting("theme") == "dark" else "dark"
    return _set(context, {"theme": intent.text.casefold() or opposite})


def _set(context: Context, values: Mapping[str, str]) -> Outcome:
    for name, value in values.items():
        if value not in (options := SETTINGS[name].options):
            raise UserError(f"“{value}” is not a {name} setting. Choose {listed(options, 'or')}.")
    summary = listed(f"{name} to {value}" for name, value in values.items())
    with context.person.changing(f"setting {summary}") as change:
        change.settings |= values
    return Outcome([line(f"Set {summary}.")])
