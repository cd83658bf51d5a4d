"""Where a profile's bytes are kept: in a file that a kill or a full disk cannot damage."""

import glob
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from recsys_tui.files import locked, resolved, write_atomically


class MemoryStorage:
    path: Path | None = None

    def __init__(self) -> None:
        self._content: bytes | None = None

    def read(self) -> bytes | None:
        return self._content

    def write(self, content: bytes) -> None:
        self._content = content

    def keep_copy(self, content: bytes, version: int) -> None:
        """There is no earlier release to go back to."""

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()


class FileStorage:
    """Beside the file is a spare, made at each save. Hold the lock to change either."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.spare = path.with_name(f"{path.name}.last-good")
        self.typed_messages = path.with_suffix(".history")

    def read(self) -> bytes | None:
        """None for a profile that was never saved. Raises `ValueError` for one that is lost."""
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            if self.spare.exists():
                raise ValueError("its file is missing") from None
            return None

    def write(self, content: bytes) -> None:
        write_atomically(self.path, content)
        with suppress(OSError):  # the change is saved by now, and the previous spare is still good
            write_atomically(self.spare, content, durable=False)
        for draft in self._beside("*.tmp"):  # left by a writer that was killed
            draft.unlink(missing_ok=True)

    def keep_copy(self, content: bytes, version: int) -> None:
        """Keep the file as an earlier release wrote it, and never in place of another such copy."""
        copy = self.path.with_name(f"{self.path.name}.format-{version}")
        if copy.exists() and copy.read_bytes() != content:
            copy = copy.with_name(f"{copy.name}-{_stamp()}")
        write_atomically(copy, content)

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.path)

    def set_aside(self) -> Path | None:
        """Keep the spare to be offered, and rename any unreadable file, returning its new path."""
        stamp = _stamp()
        # The spare moves first, or the next save would replace it with a near-empty profile.
        with suppress(FileNotFoundError):
            self.spare.rename(f"{self.path}.rescued-{stamp}")
        target = resolved(self.path)
        return target.rename(f"{target}.damaged-{stamp}") if target.exists() else None

    def rescued(self) -> Path | None:
        """The last good copy of a damaged profile, until it has been restored or dismissed."""
        return max(self._beside("rescued-*[0-9]"), default=None)

    def files(self) -> list[Path]:
        """Everything that holds something of this profile. The spare is ahead of the file."""
        copies = [path for path in self._beside("*") if path.suffix != ".lock"]
        own = (self.typed_messages, self.path)
        return copies + [path for path in own if path.is_symlink() or path.exists()]

    def _beside(self, pattern: str) -> list[Path]:
        return list(self.path.parent.glob(f"{glob.escape(self.path.name)}.{pattern}"))


def _stamp() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9:09d}"
