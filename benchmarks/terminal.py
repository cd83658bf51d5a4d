"""Drive a program in a real pseudo-terminal, and time what it paints. Unix only.

On Linux, times leave out what the program spent queueing for a core, so other work matters less.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

QUIET = 0.08
"""Output has ended once there has been none for this long."""


def queued(pid):
    """Seconds that a process's main thread has been ready to run, with no core free."""
    return int(_proc(pid, "schedstat", "0 0").split()[1]) / 1e9


def _proc(pid, name, otherwise):
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return otherwise


class Terminal:
    def __init__(self, command, columns=130, rows=40, **environment):
        self._keyboard, display = pty.openpty()
        self.resize(columns, rows)
        self.output = b""
        self.started, self._queued = time.perf_counter(), 0
        self.process = subprocess.Popen(
            command,
            stdin=display,
            stdout=display,
            stderr=display,
            env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
        )
        os.close(display)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    def hang_up(self):
        """Close the terminal. The program is in a session of its own, so it gets no signal."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._keyboard)

    def resize(self, columns, rows):
        fcntl.ioctl(self._keyboard, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        """Type, forgetting earlier output and restarting the clock."""
        self._queued = queued(self.process.pid)
        self.output, self.started = b"", time.perf_counter()
        data = keys.encode()
        while data:
            data = data[os.write(self._keyboard, data[:1024]) :]

    def until(self, text, seconds=60):
        """Seconds from the start, or from the last keys, until `text` was painted."""
        deadline = time.perf_counter() + seconds
        while text.encode() not in self.output:
            if not self._read(deadline - time.perf_counter()):
                raise TimeoutError(f"{text!r} never appeared in {self.output[-2000:]!r}")
        return self._elapsed()

    def settle(self, quiet=QUIET):
        """Seconds from the last keys until the last byte that they caused."""
        elapsed = painted = 0
        while self._read(quiet if self.output else 1) or self._is_running():
            elapsed = self._elapsed() if len(self.output) > painted else elapsed
            painted = len(self.output)
        return elapsed

    def finish(self):
        """The exit status, once the program has ended by itself."""
        while self._read(10):
            pass
        return self.process.wait(10)

    def resident_megabytes(self):
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        fields = self._status()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _elapsed(self):
        return time.perf_counter() - self.started - (queued(self.process.pid) - self._queued)

    def _is_running(self):
        return self._status()[0] == "R"

    def _status(self):
        return _proc(self.process.pid, "stat", "?").rpartition(")")[2].split()

    def _read(self, seconds):
        if not select.select([self._keyboard], [], [], max(seconds, 0))[0]:
            return False
        try:
            chunk = os.read(self._keyboard, 1 << 16)
        except OSError:  # the program has closed its end
            return False
        self.output += chunk
        return bool(chunk)
