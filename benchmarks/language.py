"""How many model-labelled messages the chat understands, and whether it stores a wrong rating.

    python benchmarks/language.py [SET]

Each message goes to a fresh conversation. It is understood if what is stored, and each filter's
value and sign, are as its label says. Where the chat asks, it counts only if one answer gives that.
Naming a set lists its misses, but never the held-out set's, which must stay unseen.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from recsys_tui import Library
from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.vocabulary import read_table
from recsys_tui.chat import reading
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.chat.state import State
from recsys_tui.nlu.intent import Intent, Mention, Stars
from recsys_tui.profile import Profile
from recsys_tui.profile.storage import MemoryStorage
from recsys_tui.recommender.filters import UNBOUNDED, Flagged, Having, SuitsAge, Within

MESSAGES = Path(__file__).parent.parent / "tests" / "chat"
SHOWING = "Gattaca (1997), Dark City (1998), Fargo (1996), Memento (2000), Spirited Away (2001)"
STORES = {
    "seen": lambda entry: entry.seen and not entry.stars,
    "watchlist": lambda entry: entry.watchlist,
    "decline": lambda entry: entry.declined,
    "unlist": lambda entry: not entry.watchlist,
    "unrate": lambda entry: not entry.stars,
}
COMMANDS = {"queue": {"watchlist"}, "about": {"card", "predict", "unseen", "streaming"}}
MEASURES = {"runtimes": "runtime", "years": "years", "fame": "renown"}
FLAGS = {"for kids": "kids", "on your watchlist": "watchlist", "a rewatch": "rewatch"}
FLAGS |= {"a sequel": "sequels", "in a series": "sequels"}
RENOWN = {"famous": True, "acclaimed": True, "hidden gems": False}
ALSO = {"rom-com": ["romance", "comedy"], "anime": ["animation"], "detective": ["mystery"]}
ALSO |= {"comedy": ["mood=funny"], "romance": ["mood=romantic"], "Japan": ["japanese"]}


class Verdict(NamedTuple):
    message: str
    meaning: str
    understood: bool
    asked: bool
    wrong_rating: bool
    reply: str


class WithSam(Person):
    def profiles(self):
        return ["sam"]


def labelled(path):
    return [(row["message"], row["meaning"]) for row in read_table(path)]


class Judge:
    def __init__(self, library):
        self.library = library

    def films(self, text):
        """The films of a label, with None for one that the library lacks."""
        named = re.findall(r"(?:^|, )(.+?) \((\d{4})\)", text)
        found = (self.library.candidates(title, int(year)) for title, year in named)
        return [films[0] if films else None for films in found]

    def __call__(self, message, meaning):
        acts = [act.partition(" ")[::2] for act in meaning.split(" ; ")]
        chat, reply = self.say(acts, message)
        stored = chat.person.matches.matched.items()
        wrong = any(e.stars and not self.is_labelled(acts, row, e) for row, e in stored)
        understood, asked = self.is_done(acts, chat, message), False
        paths = [[]] if reply.asks and not understood else []
        while paths and not understood:
            answers = paths.pop()
            chat, last = self.say(acts, message, *answers)
            understood = asked = bool(answers) and self.is_done(acts, chat, message)
            if last.asks and len(answers) < 3:
                paths += [[*answers, str(n + 1)] for n in range(len(last.question.choices))]
        return Verdict(message, meaning, understood, asked, wrong, reply.text)

    def say(self, acts, *messages):
        """With five picks showing, and with whatever the message is to remove."""
        person = WithSam(Profile(storage=MemoryStorage()), self.library)
        chat = Conversation(person, state=State(numbered=tuple(self.films(SHOWING))))
        for verb, rest in acts:
            for film in filter(None, self.films(rest) if verb in ("unlist", "unrate") else ()):
                stars = Stars(3) if verb == "unrate" else None
                chat.act(Intent("rate" if stars else "save", (Mention.of(film),), stars))
        return chat, [chat.say(message) for message in messages][-1]

    def is_labelled(self, acts, row, entry):
        for verb, rest in acts:
            if self.library[row] in self.films(rest):
                if verb == "rate" and entry.stars and _within(entry.stars, rest):
                    return True
                if verb in STORES and (verb in ("unlist", "unrate") or STORES[verb](entry)):
                    return True
        return False

    def is_done(self, acts, chat, message):
        """Every act is done, and nothing else is stored."""
        stored = chat.person.matches.matched.items()
        clean = all(self.is_labelled(acts, row, entry) for row, entry in stored)
        return clean and all(self.did(verb, rest, chat, message) for verb, rest in acts)

    def did(self, verb, rest, chat, message):
        matches, films = chat.person.matches, self.films(rest)
        if verb == "nothing":
            return not matches.unmatched
        if verb == "rate" or verb in STORES:
            entries = [matches.entry(film) for film in films if film] or matches.unmatched.values()
            holds = STORES.get(verb, lambda entry: entry.stars and _within(entry.stars, rest))
            return bool(entries) and all(map(holds, entries))
        state = State(numbered=tuple(self.films(SHOWING)))
        intents = [each for one in reading.readings(chat.person, state, message) for each in one]
        if verb == "picks":
            wanted, _, like = re.sub(r"(^|, )like ", "|", rest, count=1).partition("|")
            terms = {*wanted.split(", "), *re.findall(r"\), (?!like)([^()]+?)(?=,|$)", like)}
            query, like = chat.state.query, self.films(like.replace(", like ", ", "))
            asks = any(each.command in ("picks", "unfilter") for each in intents)
            return asks and query.like == like and _has_terms(query.filters, terms - {""})
        same = [each for each in intents if each.command in COMMANDS.get(verb, {verb})]
        return any(_is_about(each, films) for each in same)


def misread_titles(library, films):
    """Films that, typed with their year and a rating, are neither rated nor offered."""
    person = Person(Profile(storage=MemoryStorage()), library)
    for film in films:
        readings = reading.readings(person, State(), f"{film} 4")
        ratings = [each[0] for each in readings if len(each) == 1 and each[0].stars]
        meant = [i.mentions[0] for i in ratings if i.stars.value == 4]
        # MovieLens lists a few films twice under one title and year; the reply offers the twin.
        if not any(film in m.films and (not m.sure or str(m.film) == str(film)) for m in meant):
            yield film


def _within(stars, label):
    low, _, high = label.rpartition(" ")[2].partition("-")
    return float(low) <= stars <= float(high or low)


def _is_about(intent, films):
    return len(films) == len(intent.mentions) and all(
        film in (mention.films[:1] if mention.sure else mention.films) if film else mention.unlisted
        for film, mention in zip(films, intent.mentions, strict=True)
    )


def _has_terms(filters, wanted):
    """Each label is met by some filter, and each filter is labelled. `a=b/c` takes either value."""
    options = [
        {f"{name}={value}" for value in values.split("/")} if values else {name}
        for name, _, values in (term.partition("=") for term in wanted)
    ]
    found = [set(_labels(each)) for each in filters]
    labelled = set().union(*options)
    return all(any(o & f for f in found) for o in options) and all(f & labelled for f in found)


def _labels(each):
    """Every label that a filter meets."""
    sign = "-" * each.negated
    if isinstance(each, Having):
        for kind, name in each.features:
            own = f"mood={name}" if kind is FeatureKind.MOOD else name.lower()
            names = [f"person={word}" for word in name.split()] if each.is_name else [own]
            yield from (sign + label for label in (*names, *ALSO.get(name, ())))
    elif isinstance(each, SuitsAge):
        yield f"{sign}kids"
    elif isinstance(each, Flagged) and each.flag in RENOWN:
        yield f"renown={'up' if RENOWN[each.flag] != each.negated else 'down'}"
    elif isinstance(each, Flagged):
        yield sign + FLAGS.get(each.flag, each.flag)
    elif isinstance(each, Within) and (name := MEASURES.get(each.measure)) and not sign:
        if not each.low or each.high == UNBOUNDED:
            yield f"{name}={'up' if each.low else 'down'}"
        # "Over two hours" may start at 120 minutes or at 121.
        lows = [f"{each.low + i:.0f}" for i in (-1, 0, 1)] if each.low else [""]
        highs = [f"{each.high + i:.0f}" for i in (-1, 0, 1)] if each.high != UNBOUNDED else [""]
        yield from (f"{name}={low}..{high}" for low in lows for high in highs)


def main():
    judge = Judge(Library.open())
    for name in sys.argv[1:] or ["messages", "messages-traps", "messages-held-out"]:
        verdicts = [judge(*each) for each in labelled(MESSAGES / f"{name}.psv")]
        if sys.argv[1:] and "held-out" not in name:
            for each in verdicts:
                if each.wrong_rating or not each.understood:
                    kind = "WRONG" if each.wrong_rating else "missed"
                    print(f"{kind}: {each.message} | {each.meaning} | {each.reply[:80]!r}")
        understood, asked, wrong = (sum(v[field] for v in verdicts) for field in (2, 3, 4))
        print(
            f"{name}: {understood} of {len(verdicts)} understood"
            f" ({understood / len(verdicts):.1%}),"
            f" {asked} of them after a question; {wrong} wrong ratings stored"
        )


if __name__ == "__main__":
    main()
