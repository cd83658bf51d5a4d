"""From classified clauses to what the whole message asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from recsys_tui.nlu import circumstances, references, relevance, series
from recsys_tui.nlu.anaphora import Referents
from recsys_tui.nlu.clauses import ASIDES, EDITS, ME, OPINIONS, OTHER, REQUESTS, SOCIAL, Clause
from recsys_tui.nlu.doubt import in_doubt
from recsys_tui.nlu.fallback import SMALL_TALK, fallback
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention, Reading, Stars
from recsys_tui.nlu.lasting import lasting_rule
from recsys_tui.nlu.plan import Plan
from recsys_tui.nlu.refusals import REFUSALS
from recsys_tui.nlu.request_reader import RequestReader
from recsys_tui.nlu.tagging import FILM, KIND, NUMBER, PERSON, PROFILE, STARS, Message
from recsys_tui.nlu.tokens import NEGATIONS
from recsys_tui.text import word_set

DISLIKE = 2.5
ON_ONE_FILM = word_set("why whynot card where trailer order howmany watching")
ON_FILMS = ON_ONE_FILM | word_set("predict compare rank unseen skip")
ALONE = word_set("undo redo quit other reset help how cards complaint")
"""These would surprise beside anything else."""
BESIDE_THE_POINT = word_set("card predict streaming unseen more order skip search newest")
"""In a message that asks for picks."""
TAKE_A_WISH = word_set("surprise newest follow age order")
UNDO_A_WISH = word_set("unfilter allow unfollow")
TAKE_WORDS = word_set("superlative diary unfilter other")
LIKES = word_set("love loves like likes adore adores enjoy enjoys obsessed into favourite favorite")
ON_A_LIST = {"save": "enlist", "unsave": "unlist", "forget": "unlist"}
COMMAND_OF = {"score": "rate", "feel": "rate", "same": "rate", "want": "save"}
COMMAND_OF |= {"where": "streaming", "unfollow": "allow", "audience": "age"}
_KEEPING = word_set("stay stays keep keeps")
_TO_STARS = {("to", STARS), ("to", NUMBER)}


class Interpreter:
    def __init__(self, message: Message, clauses: Sequence[Clause]) -> None:
        self._message, self._clauses = message, clauses
        self._kinds = {clause.intent for clause in clauses}
        self._referents = Referents(message, clauses)
        self._request = RequestReader(message)
        self._plan = Plan(is_scored="score" in self._kinds)

    def intents(self) -> Reading:
        if moved := self._moved():
            return (moved,)
        idle = []
        for clause in self._clauses:
            steps = self._plan.steps
            self._referents.note(clause, self._reader(clause)(clause))
            if self._plan.steps == steps and clause.intent not in REQUESTS | SOCIAL:
                idle.append(clause)
        intents, request = _merged(self._plan.intents), self._request.intent()
        if (self._request.asked or self._invites_picks(request)) and "surprise" not in self._kinds:
            unheard = [clause for clause in idle if not self._request.has_heard(clause)]
            if "more" in self._kinds and not (request.mentions or request.wish.terms):
                return tuple(intents)  # "not these, what else is there?"
            unused = relevance.unused(self._message, unheard, intents)
            if "unfilter" in self._kinds:  # only that is lifted, and it need not have been on
                request = replace(request, wish=replace(request.wish, refines=True))
                intents = [replace(each, in_passing=True) for each in intents]
            return (*filter(self._goes_with_request, intents), request, *unused)
        intents = [intent for intent in intents if not _needs_to_be_alone(intent)] or intents
        if not intents:
            return fallback(self._message, self._clauses, request, self._referents.last)
        unused = relevance.unused(self._message, idle, intents)
        return (*(_with_wish(each, request) for each in intents), *unused)

    def _moved(self) -> Intent | None:
        """`Not Heat, I meant Ran`, when Heat is no longer the last film spoken of."""
        meant = [film for each in self._clauses if each.intent == "other" for film in _meant(each)]
        pairs = pairwise(self._message.items)
        wrong = [b.mention for a, b in pairs if a.tag == "not" and b.mention and b.mention.films]
        is_alone = self._kinds.isdisjoint(REQUESTS | EDITS | {"score"})
        if (
            len(meant) == len(wrong) == 1
            and is_alone
            and wrong[0].film != self._message.discourse.topic
        ):
            return Intent("match", (*wrong, *meant), doubtful=True)
        return None

    def _reader(self, clause: Clause) -> Callable[[Clause], list[Mention]]:
        """Each acts on a clause, and returns the films that it was about."""
        if clause.intent in OPINIONS | EDITS:
            return {ME: self._edit, OTHER: self._someone_elses}.get(clause.speaker, self._aside)
        if clause.intent in ON_FILMS:
            return self._question
        if clause.intent in REQUESTS:
            return self._wish
        return self._aside if clause.intent in ASIDES else self._command

    def _edit(self, clause: Clause) -> list[Mention]:
        message, stars = self._message, self._stars(clause)
        films = self._referents.subjects(clause, stores=True)
        command = COMMAND_OF.get(clause.intent, clause.intent)
        if command in ("raise", "lower") and not _TO_STARS.isdisjoint(pairwise(clause.tags)):
            command = "rate"  # "down to 3" is no step
        command = self._plan.last_mark() or command if clause.intent == "same" else command
        liked = (stars.value or 5) > DISLIKE if stars else command != "decline"
        self._request.hear(clause, liked=liked, stored=films)
        listed = circumstances.list_named(message, clause) if command in ON_A_LIST else ""
        command = ON_A_LIST[command] if listed else command
        command = "howmany" if command == "rate" and not stars else command
        day, others = circumstances.viewing(message, clause)
        doubtful = command != "howmany" and in_doubt(clause)
        doubtful |= self._referents.is_lost and any(film.numbered for film in films)
        for film in films:
            new = Intent(command, (film,), stars, text=listed, day=day, doubtful=doubtful)
            if clause.intent in ("feel", "seen"):
                self._plan.add_feeling(new, contrasts=clause.tags[0] == "but")
            else:
                self._plan.add(new)
            for name in others if command != "howmany" else ():
                self._plan.add(replace(new, names=(name,)))
        return films

    def _someone_elses(self, clause: Clause) -> list[Mention]:
        """`I give it 4 and Sam 3` is for both. `Sam loved Heat` alone is hearsay."""
        is_unclear = clause.intent == "feel" and not (clause.stance or _is_their_taste(clause))
        films = references.linked(clause) if is_unclear else self._aside(clause)
        self._request.examples.pass_over(films * is_unclear)  # "it gave her nightmares"
        if PROFILE not in clause.tags:
            if clause.intent == "seen" and not self._plan.intents:  # so it is no pick for tonight
                self._question(clause._replace(intent="skip"))
            elif films and self._is_choosing() and _is_their_taste(clause):
                self._request.asked = True
                self._plan.add(Intent("unused"))
            return films
        names, stars = self._request.profiles(clause), self._stars(clause)
        for film in (films or self._referents.last) if stars else ():
            for own in self._plan.about(film, ("rate", "seen")):
                self._plan.add(replace(own, command="rate", stars=stars, names=names))
        if not any(each.command in ("rate", "seen") for each in self._plan.intents):
            self._plan.add(Intent("theirs", names=names))
        return films or self._referents.last

    def _is_choosing(self) -> bool:
        """Picks are showing, and the message has no opinion of the person's own."""
        has_own = any(each.intent in OPINIONS and each.speaker == ME for each in self._clauses)
        return bool(self._message.discourse.picks) and not has_own

    def _aside(self, clause: Clause) -> list[Mention]:
        if relevance.is_background(self._message, clause, self._clauses):
            self._request.hear(clause, liked=(clause.stance or 5) > DISLIKE)
        if clause.intent == "hearsay" and NUMBER in clause.tags[:3] and FILM not in clause.tags:
            return references.numbered(self._message, clause.items)  # "2 and 4 look good"
        return references.linked(clause)

    def _wish(self, clause: Clause) -> list[Mention]:
        message, clauses = self._message, self._clauses
        is_guess = relevance.is_doubtful_refusal(message, clause)
        if antecedent := self._refused_by_pronoun(clause):
            self._request.asked = True
            self._request.rule_out(antecedent)
            self._add_rule(clause._replace(items=[*antecedent.items, *clause.items]))
        elif is_guess and len(clauses) == 1:  # the heading will show how it was taken
            self._request.ask(clause._replace(intent="picks"), [])
        elif is_guess or relevance.is_unusable(message, clause, clauses):
            for notice in relevance.unused(message, [clause], []):
                self._plan.add(notice)
        elif self._add_rule(clause) != "ban":
            self._request.ask(clause, self._referents.last)
        return references.linked(clause)

    def _refused_by_pronoun(self, clause: Clause) -> Clause | None:
        """The clause before, in `she hates Adam Sandler, so nothing with him`."""
        earlier = self._clauses[: self._clauses.index(clause)]
        refers = earlier and clause.intent in REFUSALS and not clause.has_terms
        return earlier[-1] if refers and {KIND, PERSON} & {*earlier[-1].tags} else None

    def _add_rule(self, clause: Clause) -> str | None:
        """If it states a lasting one, whose command is returned."""
        if rule := lasting_rule(self._message, clause, self._kinds):
            self._plan.add(rule)
        return rule.command if rule else None

    def _question(self, clause: Clause) -> list[Mention]:
        if clause.intent == "skip":
            whole = series.whole(self._message, clause) if clause.is_of_a_series else []
            self._request.examples.pass_over(whole or references.linked(clause))
        elif clause.intent not in ("why", "whynot"):
            self._request.hear(clause)
        is_of_one = FILM in clause.tags or series.by_ordinal(self._message, clause)
        if PERSON in clause.tags and not is_of_one:
            if clause.intent == "order":
                self._plan.add(Intent("order"))
            return []
        films = self._referents.subjects(clause, stores=False)
        is_named = FILM in clause.tags or clause.intent == "unseen"  # which takes back a rating
        if films and (is_named or not self._message.is_chatty):
            asked = films[:1] if clause.intent in ON_ONE_FILM else films
            text = " ".join(self._message.chart.words) * (clause.intent == "compare")
            command = COMMAND_OF.get(clause.intent, clause.intent)
            self._plan.add(Intent(command, tuple(asked), text=text))
        return films

    def _command(self, clause: Clause) -> list[Mention]:
        intent, films, planned = clause.intent, references.linked(clause), self._plan.intents
        corrects = intent == "undo" or (intent == "other" and films)
        if intent == "other" and planned and _KEEPING.intersection(self._message.chart.words):
            self._plan.add(Intent("howmany", tuple(_meant(clause))) if films else Intent("unused"))
            return films  # "Heat stays at five, I meant Ran"
        if corrects and planned and planned[-1].command == "unseen":  # the film taken by mistake
            if intent == "undo" and self._is_one_of_several(planned[-1].mentions[0]):
                self._plan.add(replace(planned[-1], command="forget", doubtful=True))
                return films
            if intent == "undo" or self._message.discourse.topic in planned[-1].mentions[0].films:
                self._plan.take_back()
        elif corrects and planned and planned[-1].mentions:  # "liked Coco, scratch that, loved it"
            self._plan.take_back(*_meant(clause) * (intent == "other"))
            return films
        wish = read_wish(self._message, _wished(clause), by_rule=True)
        if intent not in ALONE | UNDO_A_WISH:
            self._request.hear(clause)
        words = self._message.chart.words[clause.span.start : clause.span.stop]
        mentions = {"swap": films, "other": _meant(clause), "unfilter": films[-1:]}.get(intent, ())
        if intent == "other" and not films and (topic := self._message.discourse.topic):
            mentions = series.related(self._message, clause, topic) or ()  # "I meant part two"
        number = next((int(item.number) for item in clause.items if item.tag == NUMBER), None)
        text = " ".join(words) if intent in TAKE_WORDS else ""
        command = COMMAND_OF.get(intent, intent)
        self._plan.add(Intent(command, tuple(mentions), wish=wish, number=number, text=text))
        return films

    def _is_one_of_several(self, film: Mention) -> bool:
        """An undo would take back all that the last message stored."""
        stored = self._message.discourse.topics
        return len(stored) > 1 and bool(film.films) and film.film in stored

    def _stars(self, clause: Clause) -> Stars | None:
        if clause.intent == "same":
            return self._plan.last_stars() if NEGATIONS.isdisjoint(clause.tags) else None
        return circumstances.stars_given(self._message, clause)

    def _invites_picks(self, request: Intent) -> bool:
        """`Hi, I love Heat` asks for nothing, but where no picks are showing it expects some."""
        if self._message.is_chatty and request.wish.described:
            return True
        is_personal = any(each.is_personal for each in self._clauses)
        is_opening = "hello" in self._kinds or ("feel" in self._kinds and is_personal)
        is_talk = len(self._message.chart.words) > SMALL_TALK and "score" not in self._kinds
        is_opening |= is_talk and self._kinds <= OPINIONS | ASIDES
        return is_opening and bool(request.mentions) and not self._message.discourse.picks

    def _goes_with_request(self, intent: Intent) -> bool:
        """A long post is not held up by a question about some aside."""
        asks = intent.doubtful or intent.command == "howmany"
        is_held_up = asks and self._message.is_chatty
        is_odd = _needs_to_be_alone(intent) and intent.command != "reset"
        return not (intent.command in BESIDE_THE_POINT or is_odd or is_held_up)


def _wished(clause: Clause) -> Sequence[int]:
    """`I don't mind gore` is of gore itself."""
    is_lifting = clause.intent in ("allow", "unfilter") and {KIND, PERSON} & {*clause.tags}
    return [i.start for i in clause.items if i.tag.isupper()] if is_lifting else clause.span


def _meant(clause: Clause) -> list[Mention]:
    """The last film that no `not` rules out."""
    pairs = zip(["", *clause.tags], clause.items, strict=False)
    return [item.mention for before, item in pairs if item.mention and before != "not"][-1:]


def _is_their_taste(clause: Clause) -> bool:
    """`They love Moana`, while choosing a film, says what would go down well."""
    likes = not LIKES.isdisjoint(clause.tags) or clause.tags[:2] == ["they", "loved"]
    return likes and NEGATIONS.isdisjoint(clause.tags)


def _merged(planned: Sequence[Intent]) -> list[Intent]:
    """Each once. `Drop the 70s, any decade is fine` lifts one filter, and a reset lifts all."""
    intents = list(dict.fromkeys(planned))
    if any(each.command == "reset" for each in intents):
        return [each for each in intents if each.command not in ("more", "unfilter")]
    if len(lifted := [each for each in intents if each.command == "unfilter"]) < 2:
        return intents
    wish = replace(lifted[0].wish, filters=tuple(f for each in lifted for f in each.wish.filters))
    whole = replace(lifted[0], wish=wish, text=" ".join(each.text for each in lifted))
    return [whole, *(each for each in intents if each not in lifted)]


def _needs_to_be_alone(intent: Intent) -> bool:
    return intent.command in ALONE and not intent.mentions


def _with_wish(intent: Intent, request: Intent) -> Intent:
    if intent.command == "more" and request.wish.filters:
        return request
    if intent.command == "search":
        said = [*(each.gist for each in request.wish.described), *map(str, request.wish.filters)]
        return replace(intent, text=" ".join(said))
    return replace(intent, wish=request.wish) if intent.command in TAKE_A_WISH else intent
