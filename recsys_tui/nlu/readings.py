"""A reading of a message, and what is done to it once the whole message is known."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from recsys_tui.catalog import Film
from recsys_tui.library import Library
from recsys_tui.nlu.intent import Intent, Mention

UNKNOWN = "unknown"
"""The command for words that fit no phrase."""


@dataclass(frozen=True)
class Discourse:
    """What a message can refer back to."""

    library: Library
    picks: Sequence[Film] = ()
    """The numbered picks, while they are showing."""
    subject: Film | None = None
    """The film last spoken of."""
    subject_rated: bool = False
    profiles: Collection[str] = ()
    today: datetime.date = field(default_factory=datetime.date.today)


class Reading(NamedTuple):
    cost: float
    intents: tuple[Intent, ...]
    offered: bool = False
    """It is worth asking about, even if it has gaps."""

    @property
    def gist(self) -> object:
        """Equal for readings that would do the same thing."""
        return tuple(
            (intent.command, mention.films[:1] or mention.text, intent.stars and intent.stars.value)
            for intent in self.intents
            for mention in intent.mentions
            or [Mention(repr((intent.text, intent.number, intent.names)))]
        )

    def finished(self, context: Discourse, edits: Collection[str], *, wavers: bool) -> "Reading":
        """With pronouns resolved, an intent for each stored opinion, and any doubts marked.

        `wavers` says that the message has words of correction, such as "I mean".
        """
        intents = list(_resolved(self.intents, context, edits))
        subjects = {intent.mentions[0].text if intent.mentions else None for intent in intents}
        # Words that were not understood may change what the others mean.
        risky = any(intent.command == UNKNOWN or intent.wish.unknown for intent in intents)
        wordy = any(mention.wordy for intent in intents for mention in intent.mentions)
        doubt = len(subjects) > 1 and (risky or wordy or wavers)
        if any(intent.command in edits for intent in intents):
            intents = [Intent("remark", text=i.said) if _is_remark(i) else i for i in intents]
        return self._replace(
            intents=tuple(
                replace(each, doubtful=each.command in edits and (each.doubtful or doubt))
                for each in intents
            )
        )


def has_gap(intent: Intent) -> bool:
    """Whether a film was not found, or a word not understood."""
    lacking = any(
        not (m.sure or m.pronoun) and (m.unlisted or not m.films) for m in intent.mentions
    )
    return lacking or intent.command == UNKNOWN or bool(intent.wish.unknown)


def _is_remark(intent: Intent) -> bool:
    """After a rating, "a bit slow" is about that film, and no request for slow ones."""
    return intent.command == "picks" and not (
        intent.wish.asks or intent.mentions or intent.wish.unknown
    )


def _resolved(
    intents: tuple[Intent, ...], context: Discourse, edits: Collection[str]
) -> Iterator[Intent]:
    earlier: Mention | None = None
    stars = None
    for intent in intents:
        stores = intent.command in edits
        mentions = tuple(
            (earlier or _subject(mention, context, stores)) if mention.pronoun else mention
            for mention in intent.mentions
        )
        if intent.command == "rate" and not intent.stars:  # "alien 5, same for heat"
            intent = replace(intent, stars=stars) if stars else Intent("predict")
        earlier, stars = mentions[-1] if mentions else earlier, intent.stars
        for some in [(mention,) for mention in mentions] if stores else [mentions]:
            yield replace(intent, mentions=some)


def _subject(pronoun: Mention, context: Discourse, stores: bool) -> Mention:
    """What "it" means: the film last spoken of, or else the film called It."""
    films = (*filter(None, [context.subject]), *pronoun.films[:2])
    # Straight after one rating, another is more likely a new film's than a change of heart.
    again = stores and context.subject_rated and not pronoun.sure
    if context.subject and not again:
        return Mention.of(context.subject)
    return Mention(pronoun.text, films, pronoun=True)
