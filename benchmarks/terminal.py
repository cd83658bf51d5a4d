"""Drive a program in a real pseudo-terminal, and time what it paints. Unix only."""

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


class Terminal:
    def __init__(self, command, columns=130, rows=40, **environment):
        self._keyboard, display = pty.openpty()
        self.resize(columns, rows)
        self.output = b""
        self.started = time.perf_counter()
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
        return time.perf_counter() - self.started

    def settle(self, quiet=QUIET):
        """Seconds from the last keys until the last byte that they caused."""
        ended = self.started
        while self._read(quiet if self.output else 1):
            ended = time.perf_counter()
        return ended - self.started

    def finish(self):
        """The exit status, once the program has ended by itself."""
        while self._read(10):
            pass
        return self.process.wait(10)

    def resident_megabytes(self):
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _read(self, seconds):
        if not select.select([self._keyboard], [], [], max(seconds, 0))[0]:
            return False
        try:
            chunk = os.read(self._keyboard, 1 << 16)
        except OSError:  # the program has closed its end
            return False
        self.output += chunk
        return bool(chunk)
