"""Ask, where a message could mean more than one thing. Nothing is stored until it is answered."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.catalog import Film
from recsys_tui.catalog.normalize import words
from recsys_tui.chat.command import Context, Outcome, failure, said
from recsys_tui.chat.commands.links import CANNOT_KNOW, LOOK_IT_UP
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.chat.lines import Line, Span, accent, dim, given, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.recording import edited
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.chat.state import State, Topic
from recsys_tui.chat.views.rows import known_for
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.profile import Entry
from recsys_tui.text import listed


def needs_confirming(intent: Intent) -> bool:
    """Not where the film is unsure too: choosing it is confirmation enough."""
    return intent.doubtful and intent.mentions[0].sure


def which_reading(readings: Sequence[tuple[Intent, ...]], text: str) -> Outcome:
    choices = [
        Choice(_summary(intents), tuple(replace(intent, doubtful=False) for intent in intents))
        for intents in readings
    ]
    prompt = "Which did you mean?" if len(choices) > 1 else "Did you mean this?"
    return Outcome(questions=[Question(line(prompt), choices, text)])


def asking(question: Question) -> list[Line]:
    numbered = enumerate(question.choices, 1)
    choices = [line(accent(f"{number} "), each.label.spans, indent=1) for number, each in numbered]
    return [question.prompt, *choices, line(dim("Answer with a number, or “no”."))]


def chosen(question: Question, number: int) -> Choice | None:
    """The choice with this number, or this year."""
    by_year = {choice.film.year: choice for choice in question.choices if choice.film}
    return (dict(enumerate(question.choices, 1)) | by_year).get(number)


def worded(question: Question, text: str) -> int | None:
    """The number of the choice whose own words these are: `loved it`, for “★5 loved it”."""
    typed = [word for word in words(text) if word != "i"]
    labels = (words(str(choice.label)) for choice in question.choices)
    return next((n for n, label in enumerate(labels, 1) if typed[1:] and label[1:] == typed), None)


def past_question(state: State) -> State:
    """For a message that is no choice. It may still be about the film, or name the one meant."""
    if not state.questions:
        return state
    choices = state.questions[0].choices
    intents = [i for each in choices if isinstance(each.then, tuple) for i in each.then]
    films = {
        each.film if each.sure and each.films else None for i in intents for each in i.mentions
    }
    topic = Topic(next(iter(films))) if len(films) == 1 and None not in films else state.topic
    unnamed = intents[0] if intents and len(intents[0].mentions) == 1 else None
    return state._replace(questions=(), offer=None, topic=topic, unnamed=unnamed)


def unanswered(questions: Sequence[Question], stored: Sequence[Film] = ()) -> Outcome:
    titles = {"", *(film.title for film in stored)}
    open_ones = (q for q in questions if not any(each.film in stored for each in q.choices))
    unsaved = [f"“{each.unsaved_text}”" for each in open_ones if each.unsaved_text not in titles]
    return Outcome([line(dim(f"Nothing was stored for {listed(unsaved)}."))] if unsaved else [])


def settled(person: Person, intent: Intent) -> Intent:
    """A film that was kept unmatched before needs no second question."""
    command = COMMANDS[intent.command]
    if not (command.stores or command.takes_unmatched):
        return intent
    mention = intent.mentions[0]
    typed = mention.unlisted or (None if command.stores else Entry(mention.text))
    if not mention.sure and typed and person.matches.unmatched_key(typed):
        return replace(intent, mentions=(Mention.of(typed), *intent.mentions[1:]))
    return intent


def obstacle(context: Context, intent: Intent) -> Outcome | None:
    """What must be cleared up before an intent can be carried out."""
    if intent.stars and intent.stars.value is None:
        return failure(intent.stars.note)
    for index, mention in enumerate(intent.mentions):
        if not mention.sure:
            return _which_film(context, intent, index)
    return None


def _which_film(context: Context, intent: Intent, index: int) -> Outcome:
    mention, before, after = (
        intent.mentions[index],
        intent.mentions[:index],
        intent.mentions[index + 1 :],
    )

    def meaning(*chosen: Mention) -> tuple[Intent]:
        return (replace(intent, mentions=(*before, *chosen, *after)),)

    choices = [Choice(known_for(film), meaning(Mention.of(film)), film) for film in mention.films]
    unlisted, unsaved = mention.unlisted, mention.text if COMMANDS[intent.command].stores else ""
    if not unlisted:
        if not choices and intent.command == "streaming":
            return said(f"{CANNOT_KNOW} {LOOK_IT_UP}")
        if not choices:
            state = context.state._replace(unnamed=intent if mention.pronoun else None)
            return failure(_no_such_reference(context, mention))._replace(state=state)
        return Outcome(
            questions=[Question(line(f"Which “{mention.text}”? ", _aim(intent)), choices, unsaved)]
        )

    if unsaved and not edited(unlisted, [intent], context.person.today).is_blank:
        keep = line("Keep ", named(unlisted), " ", _aim(intent), " for a later library")
        choices.append(Choice(keep, meaning(Mention.of(unlisted))))
    elif before or after:
        choices.append(Choice(line("Go on without it"), meaning()))
    lacking = f"No film called “{mention.text}” is in this library."
    if not choices:
        state = context.state._replace(unnamed=intent)
        return failure(f"{lacking} Say “help” for examples.")._replace(state=state)
    prompt = line(lacking, " Did you mean:" if mention.films else "")
    return Outcome(questions=[Question(prompt, choices, unsaved)])


def _no_such_reference(context: Context, mention: Mention) -> str:
    if not mention.numbered:
        return "Which film? Name it, as in “alien 5”."
    showing = len(context.state.numbered)
    state = f"the last is {showing}" if showing else "no numbered picks are showing"
    return f"There is no {mention.text}: {state}."


def _aim(intent: Intent) -> Span:
    if intent.stars and intent.stars.value:
        return given(intent.stars.value)
    command = COMMANDS[intent.command]
    return dim(f"({command.footer or command.name})" if command.stores else "")


def _summary(intents: tuple[Intent, ...]) -> Line:
    parts: list[Span] = []
    for intent in intents:
        if not (intent.mentions or intent.wish.filters):
            continue
        subjects = [str(m.film) if m.sure and m.films else f"“{m.text}”" for m in intent.mentions]
        subjects += map(str, intent.wish.filters)
        verb = COMMANDS[intent.command].verb
        names = listed(subjects, "to" if intent.command == "match" else "and")
        stars = spans(" ", _aim(intent)) if intent.stars else ()
        parts += spans("; " * bool(parts), f"{verb or intent.command} {names}", stars)
    return line(*parts) if parts else line("show picks")
