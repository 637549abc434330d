"""Traffic signal control on SUMO: environments, training with RLlib, and paired-seed evaluation."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from traffic_rl.registration import register_with_gymnasium
from traffic_rl.scenario.sumo_tools import get_sumo_home

# sumo-rl cannot be imported without SUMO_HOME, and users import the base class of their observation from sumo-rl.
os.environ.setdefault("SUMO_HOME", str(get_sumo_home()))
register_with_gymnasium()

# The module of each public name. It is imported on first use, so that `import traffic_rl` is fast and starts nothing.
_PUBLIC_MODULES = {
    "InputError": "errors",
    "SumoEnvironment": "api.sumo_rl",
    "build": "api.build",
    "evaluate": "api.evaluate",
    "gym_env": "api.environments",
    "inspect": "api.inspect",
    "parallel_env": "api.environments",
    "rllib_env": "api.environments",
    "run": "api.run",
    "stress": "api.stress",
    "train": "api.train",
    "tune": "api.tune",
}
__all__ = [
    "InputError",
    "SumoEnvironment",
    "build",
    "evaluate",
    "gym_env",
    "inspect",
    "parallel_env",
    "rllib_env",
    "run",
    "stress",
    "train",
    "tune",
]

if TYPE_CHECKING:  # Type checkers and editors get the real signatures.
    from traffic_rl.api.build import build
    from traffic_rl.api.environments import gym_env, parallel_env, rllib_env
    from traffic_rl.api.evaluate import evaluate
    from traffic_rl.api.inspect import inspect
    from traffic_rl.api.run import run
    from traffic_rl.api.stress import stress
    from traffic_rl.api.sumo_rl import SumoEnvironment
    from traffic_rl.api.train import train
    from traffic_rl.api.tune import tune
    from traffic_rl.errors import InputError


def __getattr__(name: str) -> object:
    if name not in _PUBLIC_MODULES:
        raise AttributeError(f"module 'traffic_rl' has no attribute {name!r}")
    return getattr(import_module(f"traffic_rl.{_PUBLIC_MODULES[name]}"), name)
