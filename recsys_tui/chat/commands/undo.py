"""Undo and redo."""

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import Span, line
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.chat.state import Topic
from recsys_tui.nlu.intent import Intent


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
    undone = line(f"Undid {label}.", right=Span("^y redo", "hint"))
    return Outcome([undone], state._replace(topic=Topic(state.topic.film)))


def redo(context: Context, _: Intent) -> Outcome:
    label = context.person.profile.redo()
    return said(f"Redid {label}." if label else "There is nothing to redo.")
