"""Run slow work in a thread, reporting through messages."""

import threading
import time
from dataclasses import dataclass

from textual.message import Message
from textual.message_pump import MessagePump

from recsys_tui.chat.lines import Line, Span, bar, dim, line, spans
from recsys_tui.chat.reply import Job, JobResult
from recsys_tui.errors import UserError

REPORT_SECONDS = 0.1


@dataclass
class Progressed(Message):
    line: Line


@dataclass
class Finished(Message):
    result: JobResult


class JobRunner:
    def __init__(self, job: Job, listener: MessagePump) -> None:
        self._job, self._listener = job, listener
        self._stopping = threading.Event()
        self._reported = ("", 0.0)

    def run(self) -> None:
        self._listener.post_message(Finished(self._job.result(self._progress)))

    def stop(self) -> None:
        self._stopping.set()

    def _progress(self, stage: str, fraction: float | None) -> None:
        if self._stopping.is_set():
            raise UserError("Stopped. Nothing was changed.")
        if stage != self._reported[0] or time.monotonic() > self._reported[1] + REPORT_SECONDS:
            self._reported = (stage, time.monotonic())
            done = spans(bar(fraction, 20, "accent"), dim(f" {fraction:4.0%} ")) if fraction else ()
            right = spans(done, Span(" esc stops", "hint"))
            self._listener.post_message(Progressed(line(f"{stage}…", right=right)))
