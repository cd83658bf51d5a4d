"""From classified clauses to what the whole message asks for."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.nlu import circumstances, references
from recsys_tui.nlu.anaphora import Referents
from recsys_tui.nlu.clauses import (
    ME,
    NEGATIONS,
    OPINIONS,
    OTHER,
    REQUESTS,
    SOCIAL,
    Clause,
)
from recsys_tui.nlu.doubt import SURE, in_doubt
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention, Reading, Stars
from recsys_tui.nlu.request_reader import RequestReader
from recsys_tui.nlu.revision import ASIDES, LASTING, revised
from recsys_tui.nlu.tagging import FILM, NUMBER, PERSON, PROFILE, Message
from recsys_tui.recommender.filters import Having, InSeries

DISLIKE, MIDDLE = 2.5, 3
EDITS = frozenset({"like", "save", "unsave", "decline", "unrate", "forget", "raise", "lower"})
ON_ONE_FILM = frozenset(
    {"why", "whynot", "card", "where", "trailer", "order", "howmany", "watching"}
)
ON_FILMS = ON_ONE_FILM | {"predict", "compare", "rank", "unseen"}
ALONE = frozenset({"undo", "redo", "quit", "other", "reset", "help", "cards"})
"""These would surprise beside anything else."""
BESIDE_THE_POINT = frozenset({"card", "predict", "streaming", "unseen", "more", "howmany", "order"})
"""In a message that asks for picks."""
TAKE_A_WISH = frozenset({"surprise", "unfilter", "newest", "follow", "allow", "age", "order"})
TAKE_WORDS = frozenset({"superlative", "diary"})
ON_A_LIST = {"save": "enlist", "unsave": "unlist", "forget": "unlist"}
RECOMMENDING = frozenset({"recommend", "recommendations", "suggest", "suggestions"})
FAVOURITE = frozenset({"favorite", "favourite", "favorites", "favourites"})
GREETINGS = frozenset({"hi", "hello", "hey"})
PERSONAL = frozenset({"i", "im", "ive", "we", "my", "she", "he", "because", "cause"})
CORRECTING = frozenset({"actually", "no", "wait", "make", "more", "sorry", "call", "maybe", "now"})
COMMAND_OF = {
    "score": "rate",
    "feel": "rate",
    "same": "rate",
    "where": "streaming",
    "unfollow": "allow",
    "audience": "age",
}
SUPERSEDES = {
    "rate": ("seen", "rate", "howmany", "predict", "card"),
    "save": ("unseen", "predict", "card"),
    "decline": ("unseen", "predict"),
    "unrate": ("unseen", "rate"),
}
"""What a command makes needless, if the same message asked it of the same film."""


class Interpreter:
    def __init__(self, message: Message, clauses: Sequence[Clause]) -> None:
        self._message = message
        self._clauses = [revised(message, clause, clauses) for clause in clauses]
        self._referents = Referents(message, self._clauses)
        self._request = RequestReader(message)
        self._intents: list[Intent] = []

    def intents(self) -> Reading:
        for clause in self._clauses:
            self._referents.note(clause, self._take(clause))
        intents, request = list(dict.fromkeys(self._intents)), self._request.intent()
        if self._request.asked or self._invites_picks(intents, request):
            # A request is not held up by a question about some aside.
            kept = (i for i in intents if i.command not in BESIDE_THE_POINT | ALONE)
            return (*(intent for intent in kept if not intent.doubtful), request)
        if any(intent.command == "reset" for intent in intents):
            intents = [intent for intent in intents if intent.command != "more"]
        intents = [
            intent for intent in intents if intent.command not in ALONE or intent.mentions
        ] or intents
        return tuple(_with_wish(each, request) for each in intents) or (self._otherwise(request),)

    def _invites_picks(self, intents: Sequence[Intent], request: Intent) -> bool:
        message, kinds = self._message, {clause.intent for clause in self._clauses}
        words = set(message.chart.words)
        if message.is_chatty and request.wish.described:
            return True
        if words & RECOMMENDING and words & {"you", "any"}:
            return kinds.isdisjoint({"why", "whynot", "decline", "thanks", "predict"})
        # "Hi, I love Heat" asks for nothing, but where no picks are showing it expects some.
        is_opening = not message.discourse.picks and not any(each.doubtful for each in intents)
        is_taste = "feel" in kinds and any(each.is_first_person for each in self._clauses)
        is_taste |= "feel" in kinds and bool(words & FAVOURITE)
        return is_opening and bool(request.mentions) and (is_taste or bool(words & GREETINGS))

    def _take(self, clause: Clause) -> list[Mention]:
        """Act on a clause, and return the films that it was about."""
        intent, films = clause.intent, references.linked(clause)
        if intent == "same" and not any(each.stars for each in self._intents):
            return films
        if (
            intent == "undo" and self._intents and self._intents[-1].mentions
        ):  # "liked Coco, scratch that, loved it"
            self._intents.pop()
            return films
        if intent in EDITS or (intent in OPINIONS and clause.speaker == ME):
            return self._store(clause)
        if intent == "hearsay" and not films and clause.tags[0] == NUMBER:  # "2 and 4 look good"
            return references.numbered(self._message, clause.items)
        if intent in ("ban", "favour") and (rule := self._rule(clause)):
            self._intents.append(rule)
            if intent == "ban":
                return films
        if intent in REQUESTS:
            self._request.ask(clause, self._referents.last)
            return films
        if intent not in SOCIAL | ALONE and not self._is_excuse(clause):
            self._request.hear(clause, liked=(clause.stance or 5) > DISLIKE)
        if intent in ON_FILMS and (films or PERSON not in clause.tags):
            return self._ask_about(clause)
        if intent in ON_FILMS:  # about a series or a person, and no one film
            self._intents += [Intent("order")] * (intent == "order")
        elif clause.speaker == OTHER and PROFILE in clause.tags:
            return self._store_theirs(clause)
        elif intent == "other" and films and self._intents and self._intents[-1].mentions:
            self._intents[-1] = replace(self._intents[-1], mentions=tuple(films[-1:]))
        elif intent not in OPINIONS | ASIDES:
            self._intents.append(self._plain(clause))
        return films

    def _is_excuse(self, clause: Clause) -> bool:
        """In `under two hours, she has an early start`, the reason is nothing to search for."""
        opener = self._message.chart.word(clause.span.start)
        is_personal = clause.intent == "remark" and opener in PERSONAL and FILM not in clause.tags
        return is_personal and self._request.asked and not self._message.is_chatty

    def _rule(self, clause: Clause) -> Intent | None:
        """A liking or a ban lasts where it is said plainly, and not in passing."""
        negated = self._request.negated(clause)
        wish = read_wish(self._message, clause.span, negated)
        others = {each.intent for each in self._clauses} - {clause.intent, *SOCIAL}
        is_lasting = not LASTING.isdisjoint(clause.tags)
        if (
            (clause.chance < SURE and not is_lasting)
            or FILM in clause.tags
            or (others & REQUESTS - {"ban", "favour"} and not is_lasting)
        ):
            return None
        if self._message.is_chatty or (
            wish.described and (wish.filters or clause.intent == "favour")
        ):
            return None
        is_subject = all(
            isinstance(each, Having | InSeries) and not each.negated for each in wish.filters
        )
        if not wish.terms or (clause.intent == "favour" and not is_subject):
            return None
        return Intent(clause.intent, wish=replace(wish, refines=not is_lasting))

    def _store_theirs(self, clause: Clause) -> list[Mention]:
        """`I give it 4 and Sam 3` is for both. `Sam loved Heat` alone is hearsay."""
        names, stars = self._request.profiles(clause), self._stars(clause)
        films = references.linked(clause) or self._referents.last
        own = [
            each for each in self._intents if each.command in ("rate", "seen") and not each.names
        ]
        shared = [each for each in own if any(_is_about(each, film) for film in films)]
        if stars and shared:
            self._intents += [
                replace(each, command="rate", stars=stars, names=names) for each in shared
            ]
        elif not own:
            self._intents.append(Intent("theirs", names=names))
        return films

    def _plain(self, clause: Clause) -> Intent:
        films = references.linked(clause)[-1:] if clause.intent in ("other", "unfilter") else ()
        number = next((int(item.number) for item in clause.items if item.tag == NUMBER), None)
        words = " ".join(self._message.chart.words[clause.span.start : clause.span.stop])
        return Intent(
            COMMAND_OF.get(clause.intent, clause.intent),
            tuple(films),
            number=number,
            text=words * (clause.intent in TAKE_WORDS),
        )

    def _ask_about(self, clause: Clause) -> list[Mention]:
        films = self._referents.subjects(clause, stores=False)
        if clause.intent == "unseen":  # "I saw it advertised, but haven't watched it"
            said = [each for each in self._intents if each.command in ("seen", "rate")]
            wrong = [each for each in said if any(_is_about(each, film) for film in films)]
            self._intents = [each for each in self._intents if each not in wrong]
        is_idle = self._message.is_chatty and FILM not in clause.tags
        if films and not is_idle:
            asked = films[:1] if clause.intent in ON_ONE_FILM else films
            self._intents.append(Intent(COMMAND_OF.get(clause.intent, clause.intent), tuple(asked)))
        return films

    def _store(self, clause: Clause) -> list[Mention]:
        stars, command = self._stars(clause), COMMAND_OF.get(clause.intent, clause.intent)
        films = self._referents.subjects(clause, stores=True)
        liked = (stars.value or 5) > DISLIKE if stars else command != "decline"
        self._request.hear(clause, liked=liked, stored=films)
        if command == "rate" and not stars:
            self._intents += [Intent("howmany", (film,)) for film in films if FILM in clause.tags]
            return films
        message, is_opinion = self._message, clause.intent in OPINIONS
        seen_on = circumstances.day_seen(message, clause) if is_opinion else None
        others = circumstances.companions(message, clause) if is_opinion else ()
        if listed := circumstances.list_named(message, clause) * (command in ON_A_LIST):
            command = ON_A_LIST[command]
        for film in films:
            earlier = [each for each in self._intents if _is_about(each, film) and not each.names]
            day = next((each.day for each in earlier if each.day), seen_on)
            if clause.intent in ("feel", "seen") and self._stands(earlier, stars):
                continue
            is_second = clause.intent == "score" and any(each.stars for each in earlier)
            if (
                is_second
                and FILM not in clause.tags
                and not clause.has_pronoun
                and CORRECTING.isdisjoint(clause.tags)
                and any(c.intent == "score" and FILM in c.tags for c in self._clauses)
            ):
                continue  # stars for something that was not understood
            needless = [each for each in earlier if each.command in SUPERSEDES.get(command, ())]
            self._intents = [intent for intent in self._intents if intent not in needless]
            new = Intent(
                command,
                (film,),
                stars,
                text=listed,
                day=day,
                doubtful=in_doubt(clause, self._clauses),
            )
            self._intents += [new, *(replace(new, names=(name,)) for name in others)]
        return films

    def _stands(self, earlier: Sequence[Intent], feeling: Stars | None) -> bool:
        """A later feeling can only strengthen the first: `loved it, the ending was weak` is 5."""
        given = [each.stars.value or MIDDLE for each in earlier if each.stars]
        if not (given and feeling and feeling.value) or any(
            c.intent == "score" for c in self._clauses
        ):
            return bool(given)
        return not (MIDDLE < given[-1] < feeling.value or MIDDLE > given[-1] > feeling.value)

    def _stars(self, clause: Clause) -> Stars | None:
        if clause.intent == "same":
            last = next((each.stars for each in reversed(self._intents) if each.stars), None)
            return last if NEGATIONS.isdisjoint(clause.tags) else None
        return circumstances.stars_given(self._message, clause)

    def _otherwise(self, request: Intent) -> Intent:
        """For a message with no command in it."""
        wish, kinds = request.wish, {clause.intent for clause in self._clauses}
        films = tuple(film for clause in self._clauses for film in references.linked(clause))
        is_plot = any(len(each.gist.split()) > 3 for each in wish.described)
        if films and kinds & (OPINIONS | {"hearsay"}) and not is_plot:
            return Intent("predict", films)
        if len(films) == 1 and not wish.terms:
            return Intent("card", films)
        if films or wish.terms or kinds.isdisjoint({*SOCIAL, "score"}):
            return request
        return Intent("thanks" if kinds & {"thanks", "feel"} else "hello")


def _with_wish(intent: Intent, request: Intent) -> Intent:
    if intent.command == "more" and request.wish.filters:
        return request
    if intent.command == "search":
        said = [*(each.gist for each in request.wish.described), *map(str, request.wish.filters)]
        return replace(intent, text=" ".join(said))
    return replace(intent, wish=request.wish) if intent.command in TAKE_A_WISH else intent


def _is_about(intent: Intent, film: Mention) -> bool:
    return any(
        (each.films[:1] or each.text) == (film.films[:1] or film.text) for each in intent.mentions
    )
