"""Undo and redo."""

from collections.abc import Iterator

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import Span, line
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.chat.state import Topic
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Profile

FOR_OTHERS = ", also for "
"""In an undo step's label, before the other profiles that the same message changed."""


def undo(context: Context, intent: Intent) -> Outcome:
    profile, state = context.person.profile, context.state
    # Ctrl+Z is also the shell's key to suspend, so it may not have been meant as undo at all.
    if intent.by_key and profile.undo_steps and not profile.own_step:
        number, step = max(profile.undo_steps.items())
        when = f", on {step.day}" if step.day else ""
        prompt = line(f"The last change was not made here: it was {step.label}{when}. Undo it?")
        choice = Choice(line("Undo it"), (Intent("undo", number=number),))
        return Outcome(questions=[Question(prompt, [choice])])
    if not (label := profile.undo(intent.number)):
        return said("There is nothing to undo.")
    for other in _also_changed(context, label):
        if (steps := other.undo_steps) and _is_shared(steps[max(steps)].label, label):
            other.undo(max(steps))
    undone = line(f"Undid {label}.", right=Span("^y redo", "hint"))
    return Outcome([undone], state._replace(topic=Topic(state.topic.film)))


def redo(context: Context, _: Intent) -> Outcome:
    label = context.person.profile.redo()
    for other in _also_changed(context, label or ""):
        if _is_shared(other.redo_label, label or ""):
            other.redo()
    return said(f"Redid {label}." if label else "There is nothing to redo.")


def _also_changed(context: Context, label: str) -> Iterator[Profile]:
    names = label.partition(FOR_OTHERS)[2].replace(" and ", ", ").split(", ")
    for name in {*names} & {*context.person.profiles()} - {context.person.profile.name}:
        profile = Profile(name)
        profile.refresh()
        yield profile


def _is_shared(theirs: str, label: str) -> bool:
    """Otherwise they have changed something since, which is not ours to undo."""
    return theirs.partition(FOR_OTHERS)[2] == label.partition(FOR_OTHERS)[2]
