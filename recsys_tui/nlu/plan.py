"""What a message has asked for so far. A later clause can add to it, or take some back."""

from collections.abc import Collection
from dataclasses import replace

from recsys_tui.nlu.intent import Intent, Mention, Stars

MIDDLE = 3
SUPERSEDES = {
    "rate": ("seen", "rate", "howmany", "predict", "card", "skip"),
    "predict": ("unseen",),
    "howmany": ("howmany", "predict", "card"),
    "save": ("unseen", "predict", "card"),
    "decline": ("unseen", "predict"),
    "unrate": ("rate",),
    "forget": ("unseen", "unrate", "rate"),
    "unseen": ("seen", "rate", "howmany"),
}
"""What a command makes needless, if the same message asked it of the same film."""


class Plan:
    def __init__(self, *, is_scored: bool) -> None:
        self._is_scored = is_scored
        self.intents: list[Intent] = []
        self.steps = 0
        """How often it has been told something, which shows the clauses that said nothing."""

    def about(self, film: Mention, commands: Collection[str]) -> list[Intent]:
        """The person's own intents for a film."""
        same = (each for each in self.intents if each.command in commands and not each.names)
        return [each for each in same if _key(film) in map(_key, each.mentions)]

    def last_stars(self) -> Stars | None:
        return next((each.stars for each in reversed(self.intents) if each.stars), None)

    def last_mark(self) -> str | None:
        """`Add Heat, and Ran too`."""
        marks = (each.command for each in self.intents[-1:])
        return next((each for each in marks if each in ("save", "seen", "decline")), None)

    def add(self, intent: Intent) -> None:
        opposite = {"unrate": ["unseen"], "lower": ["unseen"], "unseen": ["unrate"]}.get(
            intent.command, []
        )
        if any(self.about(film, opposite) for film in intent.mentions):
            intent = replace(intent, command="forget")  # "remove the rating, I never saw it"
        for film in () if intent.names else intent.mentions:
            for earlier in self.about(film, SUPERSEDES.get(intent.command, ())):
                self.intents.remove(earlier)
                intent = replace(intent, day=earlier.day or intent.day)
        self.intents.append(intent)
        self.steps += 1

    def add_feeling(self, intent: Intent, *, contrasts: bool) -> None:
        """It gives way to a number. It can strengthen an earlier feeling; if opposed, we ask."""
        (film,), new = intent.mentions, intent.stars and intent.stars.value
        rated = self.about(film, ["rate"])
        old = rated[-1].stars and rated[-1].stars.value if rated else None
        if not rated:
            self.add(intent)
        elif old and new and not self._is_scored:
            if MIDDLE < old < new or MIDDLE > old > new or (contrasts and new == MIDDLE):
                self.add(replace(intent, doubtful=intent.doubtful and rated[-1].doubtful))
            elif (old - MIDDLE) * (new - MIDDLE) < 0 and not intent.doubtful:
                self.intents.remove(rated[-1])
                self.add(Intent("howmany", (film,), day=rated[-1].day))
        self.steps += 1

    def take_back(self, meant: Mention | None = None) -> None:
        """Drop the last intent, or move it to the film that was meant."""
        last = self.intents.pop()
        self.intents += [replace(last, mentions=(meant,))] if meant else []
        self.steps += 1


def _key(film: Mention) -> object:
    return film.films[0].row if film.films else film.text
