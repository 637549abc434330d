"""Recognizes the models of other RL libraries, without importing those libraries or running a model's code."""

import zipfile
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.user_controller import build_user_spec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError
from traffic_rl.signals.timing import Timing
from traffic_rl.user_code import is_code_reference, load_code_reference

_RLLIB_ENTRY_POINT = "traffic_rl.training.rllib_controller:RllibController"
_SB3_ENTRY_POINT = "traffic_rl.training.sb3_controller:Sb3Controller"
_RLLIB_FILE_NAMES = ("rllib_checkpoint.json", "class_and_ctor_args.pkl")
_SB3_MEMBER_NAME = "policy.pth"
_SB3_PACKAGE = "stable_baselines3"


class ModelController(Protocol):
    """A user's controller that applies a model. Its class takes the model or its path."""

    sha256: str
    timing: Timing | None
    """The timing of the training environment, if the model records it."""

    def check_layout(self, layout: SignalLayout) -> None:
        """Raise `InputError` if the model cannot control the signals of `layout`."""


def load_model_controller(source: object) -> ModelController | None:
    """Return the controller for `source`, or None if it is no model of RLlib or Stable-Baselines3.

    Args:
        source: A path, a model, a `ModelController`, or a reference to one of the last two.
    """
    if isinstance(source, str | Path) and Path(source).exists():
        entry_point = _find_path_entry_point(Path(source))
    else:
        source = load_code_reference(source).resolve() if is_code_reference(source) else source
        class_names = {f"{base.__module__}:{base.__name__}" for base in type(source).__mro__}
        if not class_names.isdisjoint((_RLLIB_ENTRY_POINT, _SB3_ENTRY_POINT)):
            return source  # type: ignore[return-value]  # `isinstance` would have to import the class.
        is_sb3_model = f"{_SB3_PACKAGE}.common.base_class:BaseAlgorithm" in class_names
        entry_point = _SB3_ENTRY_POINT if is_sb3_model else None
    if entry_point is None:
        return None
    try:
        controller_class = resolve_name(entry_point)
    except ModuleNotFoundError as error:
        if error.name != _SB3_PACKAGE:
            raise
        raise InputError(f"{source} is a Stable-Baselines3 model. Install traffic-rl with its extra 'sb3'.") from None
    controller: ModelController = controller_class(source)
    return controller


def build_model_spec(label: str, controller: ModelController, layout: SignalLayout) -> ControllerSpec:
    """Check that `controller` fits `layout`, and return its spec."""
    if layout.signals:
        controller.check_layout(layout)
    return replace(build_user_spec(label, controller, layout), is_learned=True, sha256=controller.sha256)


def _find_path_entry_point(path: Path) -> str | None:
    if path.is_dir():
        return _RLLIB_ENTRY_POINT if any((path / name).is_file() for name in _RLLIB_FILE_NAMES) else None
    if path.suffix != ".zip":
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            member_names = archive.namelist()
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"Cannot read {path}: {error}. Give the file that the model's save() wrote.") from None
    if _SB3_MEMBER_NAME not in member_names:
        raise InputError(f"{path} is not a Stable-Baselines3 model, because it contains no {_SB3_MEMBER_NAME}.")
    return _SB3_ENTRY_POINT
