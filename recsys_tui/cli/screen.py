"""Start the full-screen chat."""

from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.handlers.helping import greeting
from recsys_tui.chat.handlers.preferences import rescue_offer
from recsys_tui.chat.reply import Reply, failure
from recsys_tui.chat.session import Session
from recsys_tui.cli.opening import open_library
from recsys_tui.profile import Diary, Profile
from recsys_tui.profile.profile import DamagedProfileError
from recsys_tui.ui.app import PickerApp


def make_app(name: str = "default") -> PickerApp:
    """Trouble that leaves the app usable is reported inside it."""
    profile, troubles = Profile(name), []
    try:
        profile.refresh()
    except DamagedProfileError as error:
        troubles.append(str(error))
    library, warnings = open_library()
    session = Session(Diary(profile, library))
    notices = sum(map(failure, troubles + warnings), Reply()) + rescue_offer(profile)
    return PickerApp(Conversation(session), greeting(session) + notices)


def run_chat(name: str) -> int:
    app = make_app(name)
    app.run()
    return app.return_code or 0
