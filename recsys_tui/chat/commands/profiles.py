"""Switching, deleting and restoring profiles."""

from dataclasses import replace

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import accent, line
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Profile, deletion, recovery
from recsys_tui.profile.naming import canonical
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.text import counted, listed


def switch(context: Context, intent: Intent) -> Outcome:
    person = context.person
    if not intent.text:
        others = listed(name for name in person.profiles() if name != person.profile.name)
        also = f"There is also {others}. " if others else ""
        return said(
            f"This is “{person.profile.name}”. {also}“/profile NAME” switches or starts one."
        )
    chosen = person.switched(Profile(intent.text, person.profile.run))
    is_new = chosen.profile.name not in person.profiles()
    try:
        with chosen.changing("starting the profile"):
            size = "a new profile" if is_new else counted(len(chosen.profile.entries), "film")
        outcome = said(f"Now using “{chosen.profile.name}”: {size}.")
    except DamagedProfileError as error:
        outcome = said(f"Now using “{chosen.profile.name}”.", str(error))
    return outcome.plus(recovery_offer(chosen))._replace(person=chosen)


def delete(context: Context, intent: Intent) -> Outcome:
    person, own = context.person, context.person.profile
    assert own.path
    name = intent.text or own.path.stem
    if not intent.confirmed:
        choice = Choice(line("Delete it"), (replace(intent, text=name, confirmed=True),))
        return Outcome(questions=[Question(line(deletion.warning(name)), [choice])])
    outcome = said(deletion.delete(name))
    if canonical(name) == own.name:
        return outcome._replace(person=person.switched(Profile(name, own.run)))
    query = context.state.query.without(canonical(name))
    return outcome._replace(state=context.state._replace(query=query))


def restore(context: Context, intent: Intent) -> Outcome:
    if intent.text.casefold() == "never":
        recovery.dismiss(context.person.profile)
        return said("The copy stays beside the profile, and will not be offered again.")
    return said(f"Restored {counted(recovery.restore(context.person.profile), 'film')}.")


def recovery_offer(person: Person) -> Outcome:
    return Outcome([line(accent(recovery.OFFER))] if recovery.waiting_copy(person.profile) else [])
