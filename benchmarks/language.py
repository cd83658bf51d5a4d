"""How many model-labelled messages the chat understands, and whether it stores a wrong rating.

    python benchmarks/language.py [SET]

A message is understood if the chat does what its label says. Where the chat asks instead, it counts
only if the labelled meaning is among the choices, and such messages are reported apart as well.
Naming a set lists its misses, but never the held-out set's, which must stay unseen.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from recsys_tui import Library
from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.vocabulary import read_table
from recsys_tui.chat.commands import COMMANDS
from recsys_tui.nlu.parser import parse
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.recommender.filters import Flagged, Having, SuitsAge

EDITS = {name for name, command in COMMANDS.items() if command.stores}
MESSAGES = Path(__file__).parent.parent / "tests" / "chat"
SHOWING = "Gattaca (1997), Dark City (1998), Fargo (1996), Memento (2000), Spirited Away (2001)"
LABELS = {"save": "watchlist", "unsave": "unlist", "watchlist": "queue", "similar": "picks"}
LABELS |= {"card": "about", "predict": "about", "unseen": "about", "forget": "unrate"}
MEASURES = {"runtimes": "runtime", "years": "years", "fame": "renown"}
FLAGS = {"for kids": "kids", "on your watchlist": "watchlist", "a rewatch": "rewatch"}
FLAGS |= {"a sequel": "sequels", "in a series": "sequels", "famous": "renown"}
FLAGS |= {"hidden gems": "renown", "acclaimed": "renown"}
KINDS = {FeatureKind.MOOD: "mood", FeatureKind.DIRECTOR: "person", FeatureKind.ACTOR: "person"}
SPECIAL_MOODS = {"rom-com": {"romance", "comedy"}, "anime": {"animation"}}


class Verdict(NamedTuple):
    message: str
    meaning: str
    understood: bool
    asked: bool
    wrong_rating: bool
    read_as: str


def labelled(path):
    return [(row["message"], row["meaning"]) for row in read_table(path)]


class Judge:
    def __init__(self, library):
        self.library = library
        self.context = Discourse(library, self.films(SHOWING), profiles=["sam"])

    def films(self, text):
        """The films of a label, with None for one that the library lacks."""
        named = re.findall(r"(?:^|, )(.+?) \((\d{4})\)", text)
        found = (self.library.candidates(title, int(year)) for title, year in named)
        return [films[0] if films else None for films in found]

    def __call__(self, message, meaning):
        readings = parse(message, self.context)
        acts, best = meaning.split(" ; "), readings[0]
        unclear = [i for i in best if i.doubtful or not all(m.sure for m in i.mentions)]
        held = readings[1:] or any(i.doubtful for i in best)
        stored = [i for i in best if i.command in EDITS and i not in unclear and not held]
        final = {i.mentions[0].subject: i for i in stored if i.stars}.values()
        wrong = [i for i in final if i.stars.value and not any(self.fits(act, [i]) for act in acts)]
        if meaning == "nothing":
            understood = not stored
        else:
            understood = any(self.agrees(acts, reading) for reading in readings)
        asked = understood and meaning != "nothing" and bool(readings[1:] or unclear)
        read_as = " OR ".join(" ; ".join(map(_summary, r)) for r in readings)
        return Verdict(message, meaning, understood, asked, bool(wrong), read_as)

    def agrees(self, acts, intents):
        """Every act is done, and nothing else is stored or reported as not understood."""
        stores = [i for i in intents if i.command in EDITS or i.command == "unknown"]
        rated = [i.mentions for i in intents if i.stars]
        stores = [i for i in stores if not (i.command == "seen" and i.mentions in rated)]
        done = all(self.fits(act, intents) for act in acts)
        return done and all(any(self.fits(act, [i]) for act in acts) for i in stores)

    def fits(self, act, intents):
        verb, _, rest = act.partition(" ")
        same = [i for i in intents if LABELS.get(i.command, i.command) == verb]
        if verb == "picks":
            wanted, _, like = re.sub(r"(^|, )like ", "|", rest, count=1).partition("|")
            terms = set(wanted.split(", ")) | set(re.findall(r"\), (?!like)([^()]+?)(?=,|$)", like))
            films = self.films(like.replace(", like ", ", "))
            return any(_has_terms(i, terms - {""}) and _is_about(i, films) for i in same)
        if verb == "rate":
            low, _, high = rest.rpartition(" ")[2].partition("-")
            same = [i for i in same if float(low) <= (i.stars.value or 0) <= float(high or low)]
        return any(_is_about(intent, self.films(rest)) for intent in same)


def misread_titles(library, films):
    """Films that, typed with their year and a rating, are neither rated nor offered."""
    for film in films:
        readings = parse(f"{film} 4", Discourse(library))
        ratings = [r[0] for r in readings if len(r) == 1 and r[0].stars]
        meant = [i.mentions[0] for i in ratings if i.stars.value == 4]
        # MovieLens lists a few films twice under one title and year; the reply offers the twin.
        if not any(film in m.films and (not m.sure or str(m.film) == str(film)) for m in meant):
            yield film


def _is_about(intent, films):
    return len(films) == len(intent.mentions) and all(
        film in (mention.films[:1] if mention.sure else mention.films) if film else mention.unlisted
        for film, mention in zip(films, intent.mentions, strict=True)
    )


def _has_terms(intent, wanted):
    """A filter may be labelled in a few ways: "funny" is a genre or a mood."""
    options = [
        {f"-{name}" if each.negated else name for name in names}
        | ({"renown", "runtime", "years", "mood"} & names)
        for each in intent.wish.filters
        for names in _names(each)
    ]
    covered = set().union(*options)
    answered = (
        intent.wish.filters or intent.wish.described or intent.mentions or not intent.wish.unknown
    )
    return answered and wanted <= covered and all(o & wanted for o in options)


def _names(each):
    if isinstance(each, Having):
        for kind, name in each.features:
            also = {"mood"} if name in ("comedy", "romance") else SPECIAL_MOODS.get(name, set())
            yield {KINDS.get(kind, name.lower())} | also
    elif isinstance(each, Flagged):
        yield {FLAGS.get(each.flag, "kind")}
    elif isinstance(each, SuitsAge):
        yield {"kids"}
    else:
        yield {MEASURES.get(getattr(each, "measure", ""), "kind")}


def _summary(intent):
    films = [
        f"{m.films[0] if m.films else m.text!r}{'' if m.sure else '?'}" for m in intent.mentions
    ]
    filters = [getattr(each, "measure", None) or str(each) for each in intent.wish.filters]
    extras = [
        intent.stars and intent.stars.value,
        intent.text,
        [each.gist for each in intent.wish.described],
    ]
    doubt = "??" * intent.doubtful
    return " ".join(map(str, filter(None, [intent.command, *films, *filters, *extras, doubt])))


def main():
    judge = Judge(Library.open())
    for name in sys.argv[1:] or ["messages", "messages-traps", "messages-held-out"]:
        verdicts = [judge(*each) for each in labelled(MESSAGES / f"{name}.psv")]
        if sys.argv[1:] and "held-out" not in name:
            for verdict in verdicts:
                if verdict.wrong_rating or verdict.asked or not verdict.understood:
                    kind = (
                        "WRONG" if verdict.wrong_rating else "asked" if verdict.asked else "missed"
                    )
                    print(f"{kind}: {verdict.message} | {verdict.meaning} | {verdict.read_as}")
        understood, asked, wrong = (sum(v[field] for v in verdicts) for field in (2, 3, 4))
        print(
            f"{name}: {understood} of {len(verdicts)} understood"
            f" ({understood / len(verdicts):.1%}),"
            f" {asked} of them after a question; {wrong} wrong ratings stored"
        )


if __name__ == "__main__":
    main()
