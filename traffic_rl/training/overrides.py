"""Context managers that change process-wide state for the duration of a block."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

type SignalHandler = Callable[[int, FrameType | None], object] | int | None


@contextmanager
def override_attribute(owner: object, name: str, value: object) -> Iterator[None]:
    """Set the attribute `name` of `owner` to `value`, and restore it on exit.

    Raises:
        AttributeError: `owner` has no such attribute, so the override would have no effect.
    """
    original_value = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original_value)


@contextmanager
def override_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set the environment `variables`. On exit, restore the whole environment, including what the block changed."""
    original_variables = dict(os.environ)
    try:
        os.environ.update(variables)
        yield
    finally:
        for name in os.environ.keys() - original_variables.keys():
            del os.environ[name]
        os.environ.update(original_variables)


@contextmanager
def override_signal_handler(signal_number: signal.Signals, handler: SignalHandler) -> Iterator[None]:
    """Install `handler`, and restore the previous one on exit. Outside the main thread, do nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    original_handler = signal.signal(signal_number, handler)
    try:
        yield
    finally:
        signal.signal(signal_number, original_handler)


@contextmanager
def discard_stderr() -> Iterator[None]:
    """Redirect file descriptor 2 to the null device, which also silences native code."""
    stderr_descriptor = 2
    with open(os.devnull, "w") as null_device, open(os.dup(stderr_descriptor), "w") as original_stderr:
        os.dup2(null_device.fileno(), stderr_descriptor)
        try:
            yield
        finally:
            os.dup2(original_stderr.fileno(), stderr_descriptor)
