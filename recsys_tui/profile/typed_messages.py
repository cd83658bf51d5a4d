"""The messages that a person has typed, for Up and Down."""

from contextlib import suppress

from recsys_tui.files import write_atomically
from recsys_tui.profile.profile import Profile
from recsys_tui.profile.storage import FileStorage
from recsys_tui.text import clean

KEPT, LONGEST = 200, 500


class TypedMessages:
    """A convenience, kept apart from the profile: failing to read or save it is no error."""

    def __init__(self, profile: Profile) -> None:
        self._profile: Profile | None = None
        self.follow(profile)

    def follow(self, profile: Profile) -> None:
        """Use this profile's messages from now on."""
        if profile is not self._profile:
            assert isinstance(profile.storage, FileStorage)
            self._profile, self.path = profile, profile.storage.typed_messages
            self._messages = self._saved()
            self._place, self._draft = len(self._messages), ""

    def add(self, message: str) -> None:
        if len(message) <= LONGEST and [message] != self._messages[-1:]:
            self._messages = [*self._saved(), message][-KEPT:]
            with suppress(OSError):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self.path, "\n".join(self._messages).encode(), durable=False)
        self._place = len(self._messages)

    def _saved(self) -> list[str]:
        with suppress(OSError):
            text = self.path.read_text(encoding="utf-8", errors="replace")
            return [clean(message) for message in text.splitlines()]
        return []

    def walk(self, step: int, current: str) -> str:
        """An earlier or later message. Past the latest is whatever was being typed."""
        if self._place == len(self._messages):
            self._draft = current
        self._place = max(0, min(self._place + step, len(self._messages)))
        return [*self._messages, self._draft][self._place]
