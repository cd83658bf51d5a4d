"""Where state lives, and how it gets there whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

LOCK_SECONDS = 30


def home() -> Path:
    chosen = os.environ.get("RECSYS_TUI_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("recsys-tui", False)


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file with a private one. A kill or a full disk leaves the old content."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Be the only process at work on `path`. Raises `OSError` if that cannot be arranged."""
    from filelock import FileLock  # only writers pay for the import

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f"{path.name}.lock"), mode=0o600)
    with lock.acquire(timeout=seconds, poll_interval=0.005):
        yield
