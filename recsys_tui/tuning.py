"""Every process-wide setting that is changed for speed. The Python API leaves none changed."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, partial
from importlib import import_module


def for_launch() -> None:
    atexit.register(gc.freeze)  # or Python searches every object for cycles on its way out
    gc.set_threshold(1_000_000)  # the default spends a tenth of a launch collecting nothing
    sys.setswitchinterval(0.0002)  # or a key, or numpy in a thread, waits 5 ms for each turn
    # Textual reads this on import. At its default of 60, a reply can wait 17 ms for a frame.
    os.environ.setdefault("TEXTUAL_FPS", "240")


def with_roomy_stack(run: Callable[[], None]) -> None:
    """CPython maps and unmaps 16 kB of frames whenever a call crosses the end of a block.

    Deep imports and layouts cross it thousands of times. One large frame gets a large block.
    """

    def roomy() -> None:
        run()

    roomy.__code__ = roomy.__code__.replace(co_stacksize=1 << 16)
    roomy()


def for_small_arrays() -> None:
    """Load numpy with one thread: a pool takes longer to start than our sums take."""
    if (name := "OPENBLAS_NUM_THREADS") not in os.environ:
        os.environ[name] = "1"
        import_module("numpy")
        del os.environ[name]  # a library build, in a process of its own, does want the threads


@cache
def one_thread() -> Callable[[], AbstractContextManager[object]]:
    """Where numpy is loaded already, its idle threads spin and double a reply's CPU time."""
    from threadpoolctl import ThreadpoolController

    return partial(ThreadpoolController().limit, limits=1, user_api="blas")


def for_typing() -> None:
    """Once launched, collect often and briefly, so that no key waits."""
    gc.freeze()
    gc.set_threshold(5000)


def for_bulk_work() -> None:
    """Rows make no cycles, and searching them for one takes a fifth of the time."""
    gc.set_threshold(0)
