"""Pages about a film, the person's taste, and the viewers like them."""

from dataclasses import replace

from recsys_tui.chat.commands import command
from recsys_tui.chat.describe import charts, films, reasons
from recsys_tui.chat.describe.rows import row
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import BLANK, Line, dim, expected, given, heading, line, named, spans
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.reply import Page, Reply, Subject, View, said
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.library import Film
from recsys_tui.profile import Entry
from recsys_tui.taste import SIMILARITIES

LISTED = 30


@command("card", "{film}", "Open a film's card", key="enter")
def card(session: Session, intent: Intent) -> Reply:
    film = intent.film
    similar = [each.row for each in session.taste.similar(film, LISTED)]

    def page(view: View) -> Page:
        why = reasons.working(session, reasons.explain(session, film))
        lines = [*preview(session, film), BLANK, heading("Why"), *why, *films.provenance(film)]
        return Page(
            str(film), lines, film, "Similar films", Listing(film.library, similar, view.query)
        )

    return Reply(page=page)


@command("browser", "{film}", "Open a film's web page", key="b")
def browser(_: Session, intent: Intent) -> Reply:
    import webbrowser

    link = intent.film.link
    try:
        # A text browser would take over the terminal that the app is drawing on.
        opened = type(webbrowser.get()) is not webbrowser.GenericBrowser and webbrowser.open(link)
    except webbrowser.Error:
        opened = False
    return said(f"Opened {link}" if opened else f"No browser here. The page is {link}")


@command("taste", "", "Chart your taste", key="f2")
def taste(session: Session, _: Intent) -> Reply:
    def page(view: View) -> Page:
        gaps = {film: (mine, mean) for film, mine, mean in session.taste.contrarian(LISTED)}

        def opinion(film: Film) -> Line:
            mine, mean = gaps[film]
            return line(named(film), right=spans(given(mine), dim(" others "), expected(mean)))

        listing = Listing(session.library, [film.row for film in gaps], view.query)
        title = "Your most contrarian opinions"
        return Page("Your taste", list(charts.taste(session)), None, title, listing, opinion)

    return Reply(page=page)


@command(
    "neighbours",
    "[{text}]",
    "The viewers most like you, by any similarity",
    key="f3",
    aliases=("neighbors",),
)
def neighbours(session: Session, intent: Intent) -> Reply:
    names, first = list(SIMILARITIES), intent.text.casefold() or session.taste.similarity
    session.taste.neighbours(0, first)  # refuses an unknown name now, not while drawing

    def page(view: View) -> Page:
        name = names[(names.index(first) + view.order) % len(names)]
        return Page(
            "Viewers like you",
            heading=f"Closest by {name}",
            subjects=session.taste.neighbours(100, name),
            empty="Nobody yet. Rate a few more films to find viewers like you.",
            has_orders=True,
        )

    return Reply(page=page)


@command("viewer", "{digits}", "Compare yourself with one viewer")
def viewer(session: Session, intent: Intent) -> Reply:
    number = int(intent.text)
    if not session.taste.compare(number):
        raise UserError(f"This library has no viewer {number}. “who is like me” lists yours.")

    def page(view: View) -> Page:
        compared = session.taste.compare(number)
        assert compared
        loved = dict(compared.loved)

        def favourite(film: Film) -> Line:
            usual = row(session, film)
            return usual._replace(
                right=spans(dim("they "), given(loved[film]), dim(", you"), usual.right)
            )

        listing = Listing(session.library, [film.row for film in loved], view.query)
        lines, title = list(charts.comparison(compared)), "They loved, you have not seen"
        return Page(f"Viewer {number}", lines, None, title, listing, favourite)

    return Reply(page=page)


def preview(session: Session, subject: Subject) -> list[Line]:
    """What stands beside a list, for its highlighted row."""
    if isinstance(subject, Film):
        verdict = films.verdict(session, subject)
        return [*films.facts(subject), BLANK, verdict, BLANK, *films.histogram(subject)]
    if isinstance(subject, Entry):
        note = "No film in this library is surely this one. It is kept, and exported with the rest."
        return [row(session, subject), BLANK, line(dim(note))]
    compared = session.taste.compare(subject.viewer)
    return list(charts.comparison(replace(compared, neighbour=subject))) if compared else []
