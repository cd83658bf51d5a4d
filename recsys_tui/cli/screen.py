"""Start the full-screen chat."""

import datetime

from recsys_tui.chat.command import Need, failure
from recsys_tui.chat.commands.diary import how_was_it
from recsys_tui.chat.commands.profiles import recovery_offer
from recsys_tui.chat.commands.small_talk import greeting
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.cli.opening import open_library
from recsys_tui.profile import Profile
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.ui.app import PickerApp


def make_app(name: str = "default", today: datetime.date | None = None) -> PickerApp:
    """Trouble that leaves the app usable is reported inside it."""
    profile, troubles = Profile(name), []
    try:
        profile.refresh()
    except DamagedProfileError as error:
        troubles.append(str(error))
    library, warnings = open_library()
    person = Person(profile, library, today)
    opening = asked if (asked := how_was_it(person)).questions else greeting(person)
    for notice in (*map(failure, troubles + warnings), recovery_offer(person)):
        opening = opening.plus(notice)
    conversation = Conversation(person, has=set(Need))
    return PickerApp(conversation, conversation.greet(opening))


def run_chat(name: str) -> int:
    app = make_app(name)
    app.run()
    return app.return_code or 0
