"""Which films a clause speaks of. A film that the library lacks must not become another."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.catalog.normalize import title_key
from recsys_tui.nlu import numbers
from recsys_tui.nlu.clauses import LIST_JOINTS, Clause
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, PERSON, STARS, WORDS, Item, Message
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.recommender.filters import WELL_KNOWN

SURE_LINK = 0.7
_INSIDE_TITLES = frozenset(
    {"of", "the", "a", "in", "and", "to", "on", "for", "at", "from", "my", ":", ","}
)
_COMPARING = frozenset(
    {"than", "is", "was", "isnt", "unlike", "like", "compared", "but", "not", "me", STARS}
)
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
        if len(run) == len(films):
            found += [_hedged(item, message) if stores else _mention(item) for item in films]
        elif films and not (stores and _is_one_title(message, run)):
            found += [_hedged(item, message) if stores else _mention(item) for item in films]
            if stores:
                found += [_unlisted(message, [item]) for item in run if _is_listed_name(run, item)]
        elif films or not has_link:
            found.append(_unlisted(message, run))
            has_link = True
    return found + _sequels(message, items, found)


def unlisted_rating(message: Message) -> Intent | None:
    """For a whole message that is something like a title, but none of ours, and its stars."""
    *name, last = message.items
    odd = [item for item in name[1:] if item.tag.islower() and _is_capital_word(message, item)]
    odd += [item for item in name if item.tag in _UNKNOWN]
    odd += [item for item in name[:1] if odd and _is_capital_word(message, item)]
    years = [item for item in name if any(numbers.year(message.chart, item.start))]
    fits = all(
        item in odd + years or item.tag == FILM or item.tag in _INSIDE_TITLES for item in name
    )
    if not (last.stars and odd and fits) or message.chart.words[0] in lexicon().classes.keys() - {
        "love"
    }:
        return None
    title = TitleResolver(message.discourse.catalog).mention(message.chart.typed(0, last.start))
    if not title.sure:  # a title inside it may be the one
        inside = [
            film
            for item in name
            if item.mention and item.mention.sure
            for film in item.mention.films[:1]
        ]
        title = replace(title, films=tuple(dict.fromkeys([*title.films, *inside])))
    return Intent("rate", (title,), last.stars)


def plain_words(message: Message, clause: Clause) -> list[Mention]:
    """A famous title that is all everyday words, as in `hated Up`."""
    classes = lexicon().classes
    rest = [
        i
        for i in clause.items
        if i.tag not in classes
        and i.tag not in {*LIST_JOINTS, *STOPS, NUMBER, STARS, "but", "only", "a"}
    ]
    if not 0 < len(rest) < 5 or any(item.tag == PERSON for item in message.items):
        return []
    found = TitleResolver(message.discourse.catalog).exact(
        message.chart.typed(rest[0].start, rest[-1].end)
    )
    is_whole = (
        found and found.films and title_key(found.text).startswith(title_key(found.film.title))
    )
    return [found] if found and is_whole and found.film.fame >= FAMOUS else []


def _joined_title(items: Sequence[Item]) -> Sequence[Item]:
    """`The Spider and the Fly` is likelier a film that we lack than two films, one obscure."""
    films = [item for item in items if item.mention]
    if len(films) != 2 or [
        item.tag for item in items[items.index(films[0]) + 1 : items.index(films[1])]
    ] != ["and"]:
        return ()
    first, second = map(_mention, films)
    is_obscure = any(each.films and each.film.fame < FAMOUS for each in (first, second))
    return (
        films if is_obscure and second.text.startswith("the ") and not second.text.islower() else ()
    )


def _first_list(items: Sequence[Item]) -> Sequence[Item]:
    """In `Casino 4, not as good as Heat`, the second film is only for comparison."""
    tags = [item.tag for item in items]
    start = tags.index(FILM) if FILM in tags else len(tags)
    return items[: next((i for i in range(start, len(tags)) if tags[i] in _COMPARING), len(tags))]


def _runs(message: Message, items: Sequence[Item]) -> list[list[Item]]:
    """Stretches of titles and unknown words, with only small words between them."""
    runs: list[list[Item]] = [[]]
    between: list[Item] = []
    for item in items:
        if item.tag in (FILM, *_UNKNOWN) or (
            runs[-1] and not between and _is_capital_word(message, item)
        ):
            both_films = runs[-1] and item.tag == runs[-1][-1].tag == FILM
            if (
                both_films
                or not all(each.tag in _INSIDE_TITLES for each in between)
                or len(between) > 2
            ):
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
            joints = next(
                (i for i, each in enumerate(side) if each.tag not in _INSIDE_TITLES), None
            )
            if (
                joints is None
                or side[joints].mention
                or _is_capital(message, side[joints]) != titled
            ):
                continue
            is_listed = joints and all(each.tag in LIST_JOINTS for each in side[:joints])
            if not joints or (
                side[0].tag in ("of", ":", "and", "the")
                and not (is_listed and _is_well_known(item))
            ):
                return True
    return False


def _is_listed_name(run: Sequence[Item], item: Item) -> bool:
    place = run.index(item)
    beside = [run[i].tag for i in (place - 1, place + 1) if 0 <= i < len(run)]
    return item.tag == NAME and all(tag in LIST_JOINTS for tag in beside)


def _sequels(message: Message, items: Sequence[Item], found: list[Mention]) -> list[Mention]:
    """`Rocky 1 and 2`."""
    tags = [item.tag for item in items]
    if (
        len(found) != 1
        or FILM not in tags
        or not found[0].text[-1].isdecimal()
        or found[0].numbered
    ):
        return []
    name, rest = found[0].text.rstrip("0123456789"), items[tags.index(FILM) + 1 :]
    if (
        not all(item.tag == NUMBER or item.tag in LIST_JOINTS or item.tag == "." for item in rest)
        or not rest
        or rest[0].tag == NUMBER
    ):
        return []
    resolver = TitleResolver(message.discourse.catalog)
    return [resolver.mention(f"{name}{item.number:g}") for item in rest if item.tag == NUMBER]


def _mention(item: Item) -> Mention:
    assert item.mention
    return item.mention


def _hedged(item: Item, message: Message) -> Mention:
    """Unsure if it may be no title, or if words beside it may point to a namesake."""
    items = message.items
    mention, place = _mention(item), items.index(item)
    # In "loved I Am Thor", the capital before it is part of a longer title.
    is_tail = (
        place > 1
        and items[place - 2].tag not in STOPS
        and _is_capital_word(message, items[place - 1])
    )
    is_tail &= not message.chart.text.istitle()
    is_faint = item.chance < SURE_LINK and not (mention.films and mention.film.fame >= FAMOUS)
    beside = {each.tag for each in items[max(place - 1, 0) : place + 2]}
    beside |= {each.tag for each in items[max(place - 2, 0) : place]} & {"remake"}
    is_hinted = (
        len(mention.films) > 1 and item.chance < 1 and beside & {KIND, PERSON, "remake", *_UNKNOWN}
    )
    return replace(mention, sure=False) if is_faint or is_hinted or is_tail else mention


def _unlisted(message: Message, run: Sequence[Item]) -> Mention:
    chart, start, end = message.chart, run[0].start, run[-1].end
    start -= start > 0 and chart.words[start - 1] in ("the", "a")
    end += chart.word(end).isdecimal() and len(chart.word(end)) == len("2026")
    mention = TitleResolver(message.discourse.catalog).mention(chart.typed(start, end))
    # The linker passed it over, so "the pizza was great" needs more than a film called Pizza.
    return replace(mention, sure=False) if mention.sure and mention.film.fame < FAMOUS else mention


def _is_well_known(item: Item) -> bool:
    return bool(item.mention and item.mention.films and item.mention.film.fame >= WELL_KNOWN)


def _is_capital(message: Message, item: Item) -> bool:
    chart = message.chart
    return any(chart.text[token.start].isupper() for token in chart.tokens[item.start : item.end])


def _is_capital_word(message: Message, item: Item) -> bool:
    is_word = item.tag == KIND or (
        item.tag.islower() and item.tag not in ("i", "im", "ive", "id", "ill")
    )
    return is_word and message.chart.typed(item.start, item.end).istitle()
