"""A run of rating cards."""

from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.reply import Reply, said
from recsys_tui.library import Film
from recsys_tui.profile import Entry
from recsys_tui.taste import next_card


class CardRun:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._session = conversation, conversation.session
        self.answered: list[tuple[Film, Entry]] = []
        """Each earlier card, with its entry as it was before the answer."""
        self.film = self._next()

    @property
    def rated(self) -> int:
        return sum(bool(self._session.diary.entry(film).stars) for film, _ in self.answered)

    def answer(self, intent: Intent | None) -> Reply:
        """Store an opinion of the card, or with None take it as not seen, and turn to the next."""
        assert self.film
        before = self._session.diary.entry(self.film)
        reply = self._conversation.act(intent) if intent else said(f"{self.film}: not seen")
        if not reply.failed:
            self.answered.append((self.film, before))
            if not self._session.diary.entry(self.film).seen:
                self._session.not_seen.add(self.film.row)
            self.film = self._next()
        return reply

    def back(self) -> Reply:
        """Take back the last answer, and show its card again."""
        if not self.answered:
            return Reply()
        film, before = self.answered[-1]

        def take_back() -> Reply:
            with self._session.profile.changing(f"going back to {film}") as change:
                if self._session.diary.entry(film) != before:
                    self._session.diary.put(change, film, before)
            self.answered.pop()
            self._session.not_seen.discard(film.row)
            self.film = film
            return said(f"Took back your answer for {film}.")

        return self._conversation.attempt(take_back)

    def _next(self) -> Film | None:
        return next_card(self._session.taste, self._session.not_seen)
