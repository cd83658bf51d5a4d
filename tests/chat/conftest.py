import pytest

from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.reply import View
from recsys_tui.chat.session import Session
from recsys_tui.profile import Diary, Profile


class Chat:
    """A conversation whose picks are always showing, as on the screen."""

    def __init__(self, library):
        self.session = Session(Diary(Profile(), library))
        self.conversation = Conversation(self.session)

    def __call__(self, *messages):
        """Send each message, and return the text of the last reply."""
        for message in messages:
            self.session.number_picks()
            self.reply = self.conversation.say(message)
            if self.reply.job:
                finish = self.reply.job
                self.reply = self.conversation.attempt(lambda job=finish: job(lambda *_: None)())
        return "\n".join(map(str, self.reply.lines))

    def page(self, message, **view):
        self(message)
        return self.reply.page(View(**view))

    @property
    def picks(self):
        return [pick.film for pick in self.session.picks]


@pytest.fixture
def chat(library):
    return Chat(library)


@pytest.fixture
def fan(chat):
    chat("alien 5, blade runner 5, brazil 4.5, pretty woman 1")
    return chat
