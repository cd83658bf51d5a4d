"""A film's pages on the web. The app itself stays offline: it only hands over an address."""

from urllib.parse import quote_plus

from recsys_tui.chat.command import Context, Need, Outcome, said
from recsys_tui.nlu.intent import Intent

CANNOT_KNOW = "I work offline, so I cannot know what is streaming."
LOOK_IT_UP = "Press v on a pick, or say “/where 1”, to look it up."


def page(context: Context, intent: Intent) -> Outcome:
    return _opened(context, intent.film.link)


def trailer(context: Context, intent: Intent) -> Outcome:
    film = intent.film
    words = quote_plus(f"{film.title} {film.year or ''} trailer")
    return _opened(context, film.trailer or f"https://www.youtube.com/results?search_query={words}")


def where(context: Context, intent: Intent) -> Outcome:
    return _opened(context, _where_link(intent))


def streaming(_: Context, intent: Intent) -> Outcome:
    how = f"Press v on {intent.film.title}, or say “/where it”, to look it up at"
    return said(CANNOT_KNOW, f"{how} {_where_link(intent)}")


def _where_link(intent: Intent) -> str:
    return f"https://www.justwatch.com/us/search?q={quote_plus(intent.film.title)}"


def _opened(context: Context, link: str) -> Outcome:
    opened = Need.COMPUTER in context.has and _in_browser(link)
    return said(f"Opened {link}" if opened else f"No browser here. The page is {link}")


def _in_browser(link: str) -> bool:
    import webbrowser

    try:
        # A text browser would take over the terminal that the app is drawing on.
        return type(webbrowser.get()) is not webbrowser.GenericBrowser and webbrowser.open(link)
    except webbrowser.Error:
        return False
