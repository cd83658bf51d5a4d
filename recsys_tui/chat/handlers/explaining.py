"""Questions about particular films."""

from recsys_tui.chat.commands import command
from recsys_tui.chat.describe import films, reasons
from recsys_tui.chat.describe.rows import standing
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import BLANK, Span, dim, line, named
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.text import listed

TOSS_UP = 0.1
"""Predicted stars this close are no reason to prefer either film."""


@command("why", "{film}", "Show what is behind a film's score", key="y")
def why(session: Session, intent: Intent) -> Reply:
    film = intent.film
    working = reasons.working(session, reasons.explain(session, film))
    return Reply([films.headline(film), films.verdict(session, film), *working])


@command("whynot", "{film}", "Show a film's rank, and what holds it back")
def why_not(session: Session, intent: Intent) -> Reply:
    film = intent.film
    explanation = reasons.explain(session, film)
    shown = [pick.film for pick in session.picks]
    if film in shown:
        summary = [line(f"It is there: pick {shown.index(film) + 1}.")]
    else:
        filters = [f for f in session.request.filters if not f.mask(session.diary)[film.row]]
        causes = [f"it fails the filter “{each}”" for each in filters] + explanation.held_back
        summary = [line(f"By score alone it is number {explanation.rank:,}.")]
        summary += [line(Span("· ", "bad"), cause) for cause in causes]
    working = reasons.working(session, explanation)
    return Reply([films.headline(film), films.verdict(session, film), *summary, *working])


@command("predict", "{films}", "Predict your rating")
def predict(session: Session, intent: Intent) -> Reply:
    lines = []
    for pick in session.taste.rank(intent.films):
        lines += [films.headline(pick.film), films.verdict(session, pick.film)]
        if not session.diary.entry(pick.film).seen:
            lines.append(line(dim(pick.reason)))
    return Reply(lines)


@command("unseen")
def unseen(session: Session, intent: Intent) -> Reply:
    reply = predict(session, intent)
    for film in intent.films:
        if (entry := session.diary.entry(film)).seen:
            reply.lines.append(
                line("You have it as ", standing(entry), f". “forget {film}” clears that.")
            )
    return reply + Reply([line(dim("Nothing was stored."))])


@command("compare", "{films}", "Choose between films")
def compare(session: Session, intent: Intent) -> Reply:
    if len(intent.films) < 2:
        raise UserError("Name two films to compare, as in “Heat or Casino”.")
    stars = {f: session.diary.entry(f).stars or session.taste.stars(f) for f in intent.films}
    best, second, *_ = sorted(stars, key=lambda film: -stars[film])
    if stars[best] - stars[second] < TOSS_UP:
        verdict = line("Too close to call, with a slight edge to ", named(best), ".")
    else:
        verdict = line("Go with ", named(best), ".")
    lines = [verdict, *predict(session, intent).lines, BLANK]
    for film, rival in (best, second), (second, best):
        rivals = rival.genres + rival.moods
        if own := [name for name in film.genres + film.moods if name not in rivals]:
            lines.append(line(dim(f"Only {film.title}: "), listed(own[:4])))
    return Reply(lines if lines[-1].spans else lines[:-1])
