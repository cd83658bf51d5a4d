"""Reduce the many ways of writing a title to one."""

import re
import unicodedata

ARTICLES = frozenset({"the", "a", "an"})
NUMBER_WORDS = {
    word: str(number)
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
    )
}
_NUMERALS = {
    numeral: str(number)
    for number, numeral in enumerate("i ii iii iv v vi vii viii ix x".split(), 1)  # noqa: SIM905
}
_INSTALMENTS = frozenset({"part", "pt", "episode", "ep", "vol", "volume", "chapter"})
_SPELLINGS = {"doctor": "dr", "mister": "mr", "versus": "vs", "saint": "st", "n": "and"}
_LETTERS = str.maketrans(
    {"&": " and ", "+": " and ", "×": " x ", "²": " 2 ", "³": " 3 ", "½": " 1/2 ", "⅓": " 1/3 "}
    | {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "ı": "i", "đ": "d", "ð": "d", "þ": "th"}
    | dict.fromkeys("'’‘`´ʼ", "")
)
_SYMBOL = re.compile("[&+'`]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_TRAILING_ARTICLE = re.compile(
    r"(.+?), (The|An?|L[ae]s?|L'|Il|El|Los?|I|Gli|Der|Die|Das|Det|Den|De|Het|Une?|Una|Eine?|Os?)"
    r"((?::| -) .*)?",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(r": | [-–—] |, or | or: | \(")


def with_article_first(title: str) -> str:
    """`Matrix, The` is `The Matrix`."""
    if ", " not in title or not (found := _TRAILING_ARTICLE.fullmatch(title)):
        return title
    name, article, subtitle = found.groups("")
    return f"{article}{'' if article.endswith(chr(39)) else ' '}{name}{subtitle}"


def words(text: str) -> list[str]:
    """Lower-case words, without accents or punctuation."""
    text = text.casefold()
    if not text.isascii() or _SYMBOL.search(text):  # most text has no need, and this is slow
        text = text.translate(_LETTERS)
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _WORD.findall(text)


def title_words(title: str) -> list[str]:
    """The words that identify a title: `The Godfather: Part II` is `godfather 2`."""
    return identifying(words(title))


def identifying(written: list[str]) -> list[str]:
    if len(written) > 1 and written[0] in ARTICLES:
        written = written[1:]
    result: list[str] = []
    for word in written:
        word = _SPELLINGS.get(word) or NUMBER_WORDS.get(word, word)
        if result:  # X and V for Vendetta do not open with numbers
            word = _NUMERALS.get(word, word)
            if word.isdigit() and result[-1] in _INSTALMENTS:
                result.pop()
        result.append(word)
    return result


def title_key(title: str) -> str:
    """Equal for two spellings of one title. Spaces go too: people type `spiderman`."""
    return "".join(title_words(title)) or title.strip()


def title_parts(title: str) -> list[str]:
    """What a title with a subtitle is called for short: each of its beginnings and endings."""
    return [
        part
        for cut in _SUBTITLE.finditer(title)
        for part in (title[: cut.start()], title[cut.end() :])
    ]
