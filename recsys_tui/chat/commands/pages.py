"""Opening pages, and arranging the one on top."""

from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.views.detail_pages import FilmPage, NeighboursPage, TastePage, ViewerPage
from recsys_tui.chat.views.list_pages import RATINGS, WATCHLIST
from recsys_tui.chat.views.page_source import View
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent


def film(context: Context, intent: Intent) -> Outcome:
    return context.opening(FilmPage(intent.film), by_link=True)


def taste(context: Context, _: Intent) -> Outcome:
    return context.opening(TastePage())


def neighbours(context: Context, intent: Intent) -> Outcome:
    name = intent.text.casefold() or context.person.taste.similarity
    context.person.taste.neighbours(0, name)  # refuses an unknown name before the page opens
    return context.opening(NeighboursPage(name))


def viewer(context: Context, intent: Intent) -> Outcome:
    number = intent.number or 0
    if not context.person.taste.compare(number):
        raise UserError(f"This library has no viewer {number}. “who is like me” lists yours.")
    return context.opening(ViewerPage(number))


def ratings(context: Context, _: Intent) -> Outcome:
    return context.opening(RATINGS)


def watchlist(context: Context, _: Intent) -> Outcome:
    return context.opening(WATCHLIST)


def back(context: Context, _: Intent) -> Outcome:
    return Outcome(state=context.state._replace(pages=context.state.pages[:-1]))


def sort(context: Context, _: Intent) -> Outcome:
    top = context.state.pages[-1]
    view = View.of(context.person, top.view.order + 1, top.view.filter)
    return Outcome(state=context.state.with_top_page(top._replace(view=view)))


def narrow(context: Context, intent: Intent) -> Outcome:
    top = context.state.pages[-1]
    view = top.view._replace(filter=intent.text)
    return Outcome(state=context.state.with_top_page(top._replace(view=view)))
