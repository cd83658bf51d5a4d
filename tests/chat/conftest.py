import pytest

from recsys_tui.chat.command import Need
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Profile


class LiveChat:
    """A conversation whose picks are always showing, as on the screen."""

    def __init__(self, library):
        self.conversation = Conversation(Person(Profile(), library), has=set(Need))
        self.reply = self.conversation.refresh()

    def __call__(self, *messages):
        """Send each message, and return the text of the last reply."""
        for message in messages:
            self.reply = self.conversation.say(message)
            if self.reply.job:
                self.reply = self.conversation.finish(self.reply.job.result())
        return self.text

    def act(self, *intents):
        self.reply = self.conversation.act(*intents)
        return self.text

    def listed(self, message, order=0, filter=""):
        """What the page that a message opens lists."""
        self(message)
        self.act(*[Intent("sort")] * order, Intent("narrow", text=filter))
        return [row.subject for row in self.reply.page.rows]

    @property
    def text(self):
        return "\n".join(map(str, self.reply.lines))

    @property
    def state(self):
        return self.conversation.state

    @property
    def profile(self):
        return self.conversation.person.profile

    @property
    def picks(self):
        return list(self.state.numbered)


@pytest.fixture
def open_chat(library):
    return lambda: LiveChat(library)


@pytest.fixture
def chat(open_chat):
    return open_chat()


@pytest.fixture
def fan(chat):
    chat("alien 5, blade runner 5, brazil 4.5, pretty woman 1")
    return chat
