"""Stop signals as exceptions, so that ``with`` blocks end child processes and remove temporary files."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_CLEANUP_TIMEOUT_S = 3


@contextmanager
def raise_on_stop_signals() -> Iterator[None]:
    """Raise `KeyboardInterrupt` on SIGINT, and `SystemExit` on SIGTERM and SIGHUP, unless the caller handles them.

    A signal within `_CLEANUP_TIMEOUT_S` of the previous one is ignored, because it would abort the cleanup.
    """
    raised_at_s = -math.inf

    def handle_signal(signal_number: int, _frame: FrameType | None) -> None:
        nonlocal raised_at_s
        if time.monotonic() - raised_at_s > _CLEANUP_TIMEOUT_S:
            raised_at_s = time.monotonic()
            raise KeyboardInterrupt if signal_number == signal.SIGINT else SystemExit(128 + signal_number)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(signal_number) in (signal.SIG_DFL, signal.default_int_handler):
                    stack.callback(signal.signal, signal_number, signal.signal(signal_number, handle_signal))
        yield
