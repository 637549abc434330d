"""Access to the objects of a running episode, which may be in another process and are replaced at each reset."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from gymnasium import Space

from traffic_rl.env.episode_driver import EpisodeDriver

_DATA_TYPES = (type(None), int, float, str, list, tuple, dict, set, np.ndarray, np.generic, Space)

type DriverCall = Callable[..., Any]
"""`ProcessHost.call_driver`, or a function that forwards to it."""


class EpisodeProxy:
    """Forwards attribute reads and calls to an object of the running episode. Data is returned by value.

    Args:
        call_driver: Calls a function in the process that simulates.
        signal_id: Selects that signal's ``TrafficSignal`` as the root object. None selects the SUMO connection.
        path: The attribute names from the root to the object.
        constants: Attributes that are the same in every episode, and so are available without one.
    """

    __slots__ = ("_call_driver", "_constants", "_path", "_signal_id")  # An assignment could not be forwarded.

    def __init__(
        self,
        call_driver: DriverCall,
        signal_id: str | None,
        path: tuple[str, ...] = (),
        constants: Mapping[str, object] | None = None,
    ) -> None:
        self._call_driver = call_driver
        self._signal_id = signal_id
        self._path = path
        self._constants = constants or {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in self.__slots__:  # `copy` and `pickle` probe an uninitialized instance.
            raise AttributeError(name)
        if name in self._constants:
            return self._constants[name]
        path = (*self._path, name)
        is_data, value = self._call_driver(_read_member, self._signal_id, path)
        return value if is_data else EpisodeProxy(self._call_driver, self._signal_id, path)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self._call_driver(_call_member, self._signal_id, self._path, arguments, keywords)


def _find_member(driver: EpisodeDriver, signal_id: str | None, path: tuple[str, ...]) -> Any:
    view = driver.get_sumo_rl_view()
    return reduce(getattr, path, view.sumo if signal_id is None else view.traffic_signals[signal_id])


def _read_member(driver: EpisodeDriver, signal_id: str | None, path: tuple[str, ...]) -> tuple[bool, object]:
    """Return whether the member is data, and its value if so."""
    member = _find_member(driver, signal_id, path)
    return (True, member) if isinstance(member, _DATA_TYPES) else (False, None)


def _call_member(
    driver: EpisodeDriver,
    signal_id: str | None,
    path: tuple[str, ...],
    arguments: tuple[object, ...],
    keywords: Mapping[str, object],
) -> object:
    return _find_member(driver, signal_id, path)(*arguments, **keywords)
