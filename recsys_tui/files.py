"""Where state lives, and how it gets there whole."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

LOCK_SECONDS = 30
RENAME_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5)


def home() -> Path:
    chosen = os.environ.get("RECSYS_TUI_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("recsys-tui", False)


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file with a private one. A kill or a full disk leaves the old content."""
    path = resolved(path)  # a link stays a link
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if durable:
        _sync_folder(path.parent)


def resolved(path: Path) -> Path:
    """Where a path leads, which need not exist. Raises `OSError` for a loop of links."""
    with suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


@contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Be the only process at work on `path`. Raises `OSError` if that cannot be arranged."""
    from filelock import FileLock  # only writers pay for the import

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f"{path.name}.lock"), mode=0o600)
    with lock.acquire(timeout=seconds, poll_interval=0.005):
        yield


def _rename(draft: Path, path: Path) -> None:
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):  # Windows refuses while another program reads the file
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows and some network disks cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
