"""The offer of a namesake, which stands until the next message."""

from dataclasses import replace

from recsys_tui.chat.commands import COMMANDS, edited
from recsys_tui.chat.describe.rows import standing
from recsys_tui.chat.intent import Mention
from recsys_tui.chat.lines import Line, Span, dim, line, named
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.session import Offer, Session
from recsys_tui.errors import UserError
from recsys_tui.library import Film


def offer_lines(session: Session) -> list[Line]:
    others = session.offer.others[:1] if session.offer else ()
    return [line(dim(f"Say “other” if you meant {f}."), right=Span("^o", "hint")) for f in others]


def switch(session: Session, meant: tuple[Film, ...]) -> Reply:
    """Do for the film that was meant, or else for the next namesake, what was just done."""
    if not (offer := session.offer) or not (meant or offer.others):
        raise UserError("The last reply offered no other film.")
    right, *rest = meant or offer.others
    onward = offer._replace(film=right, others=(*rest, offer.film))
    if offer.before:
        onward = onward._replace(before=session.diary.entry(right))
        reply = _move(session, offer, right)
    else:
        intent = replace(offer.intents[0], mentions=(Mention.of(right),))
        reply = COMMANDS[intent.command].run(session, intent)
    session.offer, session.topic = onward, session.topic._replace(film=right)
    return reply


def _move(session: Session, offer: Offer, right: Film) -> Reply:
    diary, wrong = session.diary, offer.film
    assert offer.before
    with session.profile.changing(f"switching from {wrong} to {right}") as change:
        if diary.entry(wrong) != edited(offer.before, offer.intents):
            raise UserError(f"{wrong} has been changed since, so it was left alone.")
        diary.put(change, wrong, offer.before)
        diary.put(change, right, edited(diary.entry(right), offer.intents))
    now = line(named(right), " ", standing(diary.entry(right)))
    return Reply([now, line(dim(f"{wrong} is as it was before."))])
