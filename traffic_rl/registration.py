"""Registers the Gymnasium id without importing Gymnasium, which would make ``import traffic_rl`` slow.

``gymnasium.make("traffic_rl:TrafficSignal-v0")`` relies on the import of `traffic_rl` to register the id. If that
import came before Gymnasium's, it does not run again, so an import hook registers the id after Gymnasium has loaded.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import override

GYMNASIUM_ID = "TrafficSignal-v0"
_GYMNASIUM_MODULE = "gymnasium"
_ENTRY_POINT = "traffic_rl.api.environments:gym_env"


def register_with_gymnasium() -> None:
    """Register `GYMNASIUM_ID` now if Gymnasium is imported, and otherwise as soon as it is."""
    if _GYMNASIUM_MODULE in sys.modules:
        _register_id()
    else:
        sys.meta_path.insert(0, _GymnasiumFinder())


def _register_id() -> None:
    import gymnasium

    if GYMNASIUM_ID not in gymnasium.registry:
        gymnasium.register(GYMNASIUM_ID, _ENTRY_POINT)


class _RegisteringLoader(SourceFileLoader):
    @override
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register_id()


class _GymnasiumFinder:
    """A meta path finder that gives Gymnasium a `_RegisteringLoader`, and ignores every other module."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != _GYMNASIUM_MODULE:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = _RegisteringLoader(name, spec.loader.path)
                return spec
        return None
