"""Which films a clause speaks of. A film that the library lacks must not become another."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from recsys_tui.catalog.normalize import words
from recsys_tui.nlu import numbers
from recsys_tui.nlu.clauses import Clause
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, PERSON, STARS, WORDS, Item, Message
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import ALWAYS_CAPITAL, LIST_JOINTS, STOPS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.recommender.filters import WELL_KNOWN
from recsys_tui.text import word_set

SURE_LINK = 0.7
_INSIDE_TITLES = word_set("of the a in and to on for at from my : ,")
_COMPARING = word_set("than is was isnt unlike like compared but not me") | {STARS}
_UNKNOWN = (NAME, WORDS)


def linked(clause: Clause) -> list[Mention]:
    return [item.mention for item in clause.items if item.mention]


def numbered(message: Message, items: Sequence[Item]) -> list[Mention]:
    """Bare numbers, as picks."""
    numbers = [item.number for item in items if item.tag == NUMBER]
    return [message.discourse.pick(int(number)) for number in numbers if number % 1 == 0]


def subjects(message: Message, clause: Clause, *, stores: bool) -> list[Mention]:
    """The films that a command is about, including any that the library seems to lack."""
    items, found = _first_list(clause.items) if stores else clause.items, []
    has_link = FILM in clause.tags
    if stores and (joined := _joined_title(items)):
        return [_unlisted(message, joined)]
    for run in _runs(message, items):
        films = [item for item in run if item.mention]
        if films and not (stores and _is_one_title(message, run)):
            found += [_hedged(item, message) if stores else _mention(item) for item in films]
            found += _listed_beside(message, run)
        elif films or not has_link:
            found.append(_unlisted(message, run, stores=stores))
            has_link = True
    return found


def unlisted_rating(message: Message) -> Intent | None:
    """For a whole message that is something like a title, but none of ours, and its stars."""
    *name, last = message.items
    odd = [item for item in name[1:] if item.tag.islower() and _is_capital_word(message, item)]
    odd += [item for item in name if item.tag in _UNKNOWN]
    odd += [item for item in name[:1] if odd and _is_capital_word(message, item)]
    years = [item for item in name if any(numbers.year(message.chart, item.start))]
    fits = all(item in odd + years or item.tag in (FILM, *_INSIDE_TITLES) for item in name)
    opener = message.chart.words[0]
    if not (last.stars and odd and fits) or (opener in lexicon().classes and opener != "love"):
        return None
    title = TitleResolver(message.discourse.catalog).mention(message.chart.typed(0, last.start))
    if not title.sure:  # a title inside it may be the one
        sure = (item.mention for item in name if item.mention and item.mention.sure)
        inside = [film for mention in sure for film in mention.films[:1]]
        title = replace(title, films=tuple(dict.fromkeys([*title.films, *inside])))
    return Intent("rate", (title,), last.stars)


def respectively(message: Message) -> tuple[Intent, ...]:
    """For a whole message such as `Heat and Ran, 4 and 5 respectively`."""
    films = [item.mention for item in message.items if item.mention]
    stars = [item.stars for item in message.items if item.stars]
    if "respectively" not in message.chart.words or len(films) != len(stars) or not films[1:]:
        return ()
    is_bare = (
        sum(item.tag not in (FILM, NUMBER, STARS, *LIST_JOINTS, *STOPS) for item in message.items)
        == 1
    )
    return tuple(
        Intent("rate", (f,), s, doubtful=not is_bare) for f, s in zip(films, stars, strict=True)
    )


def _joined_title(items: Sequence[Item]) -> Sequence[Item]:
    """`The Spider and the Fly` is likelier a film that we lack than two films, one obscure."""
    films = [item for item in items if item.mention]
    between = items[items.index(films[0]) + 1 : items.index(films[-1])] if films else ()
    if len(films) != 2 or [item.tag for item in between] != ["and"]:
        return ()
    first, second = map(_mention, films)
    is_obscure = any(each.films and each.film.fame < FAMOUS for each in (first, second))
    is_mid_title = second.text.startswith("the ") and not second.text.islower()
    return films if is_obscure and is_mid_title else ()


def _first_list(items: Sequence[Item]) -> Sequence[Item]:
    """In `Casino 4, not as good as Heat`, the second film is only for comparison."""
    tags = [item.tag for item in items]
    start = tags.index(FILM) if FILM in tags else len(tags)
    if tags[start - 1 : start] in (["after"], ["than"]) or "except" in tags[:start]:
        return ()
    return items[: next((i for i in range(start, len(tags)) if tags[i] in _COMPARING), len(tags))]


def _runs(message: Message, items: Sequence[Item]) -> list[list[Item]]:
    """Stretches of titles and unknown words, with only small words between them."""
    runs: list[list[Item]] = [[]]
    between: list[Item] = []
    for item in items:
        goes_on = runs[-1] and not between and _is_capital_word(message, item)
        if goes_on or item.tag in (FILM, *_UNKNOWN):
            both_films = runs[-1] and item.tag == runs[-1][-1].tag == FILM
            if both_films or between[2:] or any(i.tag not in _INSIDE_TITLES for i in between):
                runs.append([])
            runs[-1] += [*(between if runs[-1] else []), item]
            between = []
        else:
            between.append(item)
    return [run for run in runs if run]


def _is_one_title(message: Message, run: Sequence[Item]) -> bool:
    """Whether the words beside a title could make it a longer one: `Alien Xmas Party`."""
    for place, item in enumerate(run):
        if not item.mention or item.mention.numbered or item.chance == 1:
            continue
        titled = _is_capital(message, item)
        for side in (run[place + 1 :], run[:place][::-1]):
            joints = [i.tag for i in takewhile(lambda each: each.tag in _INSIDE_TITLES, side)]
            word = next(iter(side[len(joints) :]), None)
            if not word or word.mention or _is_capital(message, word) != titled:
                continue
            is_listed = LIST_JOINTS.issuperset(joints) and item.mention.is_well_known
            if not joints or (joints[0] in ("of", ":", "and", "the") and not is_listed):
                return True
    return False


def _listed_beside(message: Message, run: Sequence[Item]) -> Iterator[Mention]:
    """Unknown words in a list of films are one more, if they have a capital or name a known one."""
    for place, item in enumerate(run):
        beside = [run[i].tag for i in (place - 1, place + 1) if 0 <= i < len(run)]
        if item.tag in _UNKNOWN and all(tag in LIST_JOINTS for tag in beside):
            mention = _unlisted(message, [item])
            yield from [mention] * (item.tag == NAME or _names_a_known_film(mention))


def _names_a_known_film(mention: Mention) -> bool:
    said = {*words(mention.text)}
    return any(f.fame >= WELL_KNOWN and said <= {*words(f.title)} for f in mention.films[:1])


def _mention(item: Item) -> Mention:
    assert item.mention
    return item.mention


def _hedged(item: Item, message: Message) -> Mention:
    """Unsure if it may be no title, or if words beside it may point to a namesake."""
    items = message.items
    mention, place = _mention(item), _place(message, item)
    is_tail = _is_tail(message, item)
    is_faint = item.chance < SURE_LINK and not (mention.films and mention.film.fame >= FAMOUS)
    beside = {each.tag for each in items[max(place - 1, 0) : place + 2]}
    beside |= {each.tag for each in items[max(place - 2, 0) : place]} & {"remake"}
    hints = beside & {KIND, PERSON, "remake", *_UNKNOWN}
    is_hinted = hints and mention.films[1:] and item.chance < 1
    return replace(mention, sure=False) if is_faint or is_hinted or is_tail else mention


def _unlisted(message: Message, run: Sequence[Item], *, stores: bool = True) -> Mention:
    chart, start, end = message.chart, run[0].start, run[-1].end
    start -= start > 0 and chart.words[start - 1] in ("the", "a")
    end += chart.word(end).isdecimal() and len(chart.word(end)) == len("2026")
    mention = TitleResolver(message.discourse.catalog).mention(chart.typed(start, end))
    if not stores:  # "the dalmatians one"
        mention = message.discourse.preferred(mention)
    # The linker passed it over, so "the pizza was great" needs more than a film called Pizza.
    is_obscure = mention.sure and mention.film.fame < FAMOUS
    is_doubtful = stores and (is_obscure or _is_tail(message, run[0]))
    return replace(mention, sure=False) if is_doubtful else mention


def _is_tail(message: Message, item: Item) -> bool:
    """In `loved I Am Thor`, the capital before it is part of a longer title."""
    items, place = message.items, _place(message, item)
    is_inside = place > 1 and items[place - 2].tag not in STOPS and not message.chart.text.istitle()
    return is_inside and _is_capital_word(message, items[place - 1])


def _place(message: Message, item: Item) -> int:
    return bisect_left(message.items, item.start, key=lambda each: each.start)


def _is_capital(message: Message, item: Item) -> bool:
    chart = message.chart
    return any(chart.text[token.start].isupper() for token in chart.tokens[item.start : item.end])


def _is_capital_word(message: Message, item: Item) -> bool:
    is_word = item.tag == KIND or (item.tag.islower() and item.tag not in ALWAYS_CAPITAL)
    return is_word and message.chart.typed(item.start, item.end).istitle()
