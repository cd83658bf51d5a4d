"""The forms that are read by rule, with no model: slash commands, and a title with its stars."""

import re
from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog.normalize import title_key, words
from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention, Reading, Stars
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import KIND, PERSON, tagged
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import EMOJI, STOPS, tokenise
from recsys_tui.profile.naming import DEFAULT, canonical
from recsys_tui.recommender.filters import WELL_KNOWN

LONGEST_TERSE = 45
_JOINT = re.compile(r"\s*[,;]\s*(?:and |or )?|\s+(?:and|or|vs\.?|&)\s+", re.IGNORECASE)
_NOTE = re.compile(r"(?i)(?:(?:add|make) a )?note (?:on|for|to|about) (.+?)(?::| saying)(.*)")
_SELF = frozenset({"me", "i", "myself", "us"})


def slash_command(name: str, takes: str, text: str, discourse: Discourse) -> Reading | None:
    """`text` is what follows the command's name. None if it is not what the command takes."""
    if not text:
        return None if takes.startswith("{") else (Intent(name),)
    chart = Chart(text, tokenise(text))
    match takes.strip("[]"):
        case "{text}":
            return (Intent(name, text=text),)
        case "{digits}" if text.isascii() and text.isdecimal() and len(text) < 8:
            return (Intent(name, number=int(text)),)
        case "{company}":
            names = (canonical(each) for each in _JOINT.split(text))
            return (Intent(name, names=tuple(each for each in names if each not in _SELF)),)
        case "{wish}":
            wish = read_wish(tagged(chart, discourse, []), range(len(chart.words)), by_rule=True)
            return (Intent(name, wish=wish),)
        case "{film} {stars}" if rated := list(_rated(chart)):
            options = [(_film(title, discourse), stars) for title, stars in rated]
            film, stars = next((each for each in options if each[0].sure), options[0])
            return (Intent(name, (film,), stars),)
        case "{film}":
            return (Intent(name, (_film(text, discourse),)),)
        case "{films}":
            return (Intent(name, tuple(_films(text, discourse))),)
        case "{film}: [{text}" if ":" in text:
            colons = [found.start() for found in re.finditer(":", text)][:4]
            splits = [(text[:colon], text[colon + 1 :].strip()) for colon in colons]
            exact = TitleResolver(discourse.catalog).exact
            title, note = next((each for each in reversed(splits) if exact(each[0])), splits[0])
            return (Intent(name, (_film(title, discourse),), text=note),)
        case "{films} to {name}" | "{films} from {name}":
            titles, _, list_name = text.rpartition(f" {takes.split()[1]} ")
            films = _films(titles, discourse)
            return tuple(Intent(name, (film,), text=list_name) for film in films) or None
        case "{name} to {name}" if " to " in text:
            return (Intent(name, names=tuple(text.split(" to ", 1))),)
        case "{film} [to {film}":
            cuts = [(text[: cut.start()], text[cut.end() :]) for cut in re.finditer(" to ", text)]
            readings = [[_film(part, discourse) for part in parts] for parts in [(text,), *cuts]]
            whole = (films for films in readings if films[-1].films and not films[-1].unlisted)
            return (Intent(name, tuple(next(whole, readings[-1]))),)
    return None


def terse(chart: Chart, discourse: Discourse) -> list[Reading]:
    """For a whole message that is a title, a title and its stars, or a plain command."""
    is_short = len(chart.words) <= LONGEST_TERSE and chart.words[-1] != "?"
    readings = _title_readings(chart, discourse) if is_short else []
    if readings and readings[0][0].stars and len(chart.words) > 2:
        return readings  # "Search Party 4"
    command = _command(chart, discourse)
    return [command] if command else readings


def _command(chart: Chart, discourse: Discourse) -> Reading | None:
    size, first = len(chart.words), chart.words[0]
    for name, pattern in lexicon().commands.items():
        if (slots := dict(chart.match(pattern, 0)).get(size)) is not None:
            said = tuple(value for _, value in slots)
            if said[:1] != ("watch",):  # the watch list is no named list
                return (Intent(name, text="".join(said[:1]), names=said * (len(said) > 1)),)
    if size == 1 and first.isdecimal() and len(first) < 3 and discourse.picks:
        return (Intent("card", (discourse.pick(int(first)),)),)
    profile = canonical(chart.typed(2, size)) if chart.words[:2] == ["switch", "to"] else ""
    if profile in {*discourse.profiles, DEFAULT}:
        return (Intent("profile", text=profile),)
    if not (noted := _NOTE.fullmatch(chart.text)):
        return None
    return slash_command("note", "{film}: [{text}]", ":".join(noted.groups()), discourse)


def _title_readings(chart: Chart, discourse: Discourse) -> list[Reading]:
    titled = ((_plain_title(title, discourse), stars) for title, stars in _rated(chart))
    ratings = [Intent("rate", (film,), stars) for film, stars in titled if film]
    # Drawn stars are in no title, nor is a thumb.
    may_be_title = chart.words[-1][0].isalnum() or chart.words[-1] in STOPS
    may_be_title &= EMOJI.keys().isdisjoint(chart.text)
    whole = _plain_title(chart.text, discourse) if may_be_title else None
    whole = None if whole and ratings and is_nickname(whole) else whole
    if ratings and not whole and chart.words[-1] == "2" and ratings[0].mentions[0].sure:
        catalog = discourse.catalog  # "Ghost Rider 2" may be the sequel, whatever that is called
        sequels = np.flatnonzero(catalog.follows == ratings[0].film.row)[:1].tolist()
        return [(ratings[0],), *((Intent("card", (Mention.of(catalog[row]),)),) for row in sequels)]
    if not whole:
        return [(ratings[0],)] if ratings else []
    card = Intent("card", (whole,))
    if ratings and ratings[0].stars and ratings[0].stars.value:
        return [(ratings[0],), (card,)]
    return [(card,)] if _is_no_request(chart, whole, discourse) else []


def is_nickname(mention: Mention) -> bool:
    """Alien Resurrection is known as "Alien 4", but that is far more often a rating."""
    last = title_key(mention.text)[-1:]
    return last.isdecimal() and not any(last in title_key(film.title) for film in mention.films[:1])


def _rated(chart: Chart) -> Iterator[tuple[str, Stars]]:
    """Each way to cut a text into some words and a rating, the longest rating first."""
    size = len(chart.words) - (chart.words[-1:] in (["."], ["!"]))
    for start in range(1, size):
        if stars := dict(numbers.stars(chart, start)).get(size):
            yield chart.typed(0, start), stars


def _plain_title(text: str, discourse: Discourse) -> Mention | None:
    """A film's exact name, unless it is as likely to be just words: `next 5`, `the pizza`."""
    mention = TitleResolver(discourse.catalog).exact(text)
    if not mention or mention.unlisted:
        return None
    typed, film = words(text), mention.film
    if str(film.year) in typed and len(typed) > 1:
        return mention
    if typed in (["it"], []) or (len(typed) == 1 and typed[0].isdecimal() and len(typed[0]) < 3):
        return None
    is_wordy = all(word in lexicon().everyday or word.isdecimal() for word in typed)
    as_written = len(typed) <= len(words(film.title)) or typed[-1].isdecimal()
    return mention if (film.fame >= WELL_KNOWN or (not is_wordy and as_written)) else None


def _is_no_request(chart: Chart, title: Mention, discourse: Discourse) -> bool:
    """`Hitchcock`, `zombies` and `French New Wave` ask for picks, whatever film has the name."""
    tags = {item.tag for item in tagged(chart, discourse, []).items} - STOPS
    as_written = words(chart.text) == words(title.film.title) or str(title.film.year) in chart.words
    if chart.words[0] in ("a", "an") and not as_written:
        return False  # "a scary movie"
    if tags <= {KIND, PERSON, "a", "the"}:
        return title.sure and as_written and title.film.fame >= WELL_KNOWN
    return as_written or title.film.fame >= WELL_KNOWN / 4


def _film(text: str, discourse: Discourse) -> Mention:
    chart = Chart(text, tokenise(text))
    if words(text) in (["it"], ["that"], ["this"]) and discourse.topic:
        return discourse.pronoun()
    if text.isascii() and text.strip().isdecimal() and len(text.strip()) < 3:
        return discourse.pick(int(text))
    if slots := dict(chart.match(lexicon().pick, 0)).get(len(chart.words)):
        return discourse.pick(int(slots[0][1]))
    return TitleResolver(discourse.catalog).mention(text)


def _films(text: str, discourse: Discourse) -> Iterator[Mention]:
    """Cut a list, taking the longest exact title each time: "and" may be part of one."""
    resolver = TitleResolver(discourse.catalog)
    while text:
        cuts = [*(cut.span() for cut in _JOINT.finditer(text)), (len(text), len(text))][:6]
        end, rest = next((cut for cut in reversed(cuts) if resolver.exact(text[: cut[0]])), cuts[0])
        if end:
            yield _film(text[:end], discourse)
        text = text[rest:]
