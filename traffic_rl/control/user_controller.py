"""Runs a user's controller, which maps the observations and infos of `parallel_env` to a stage per agent."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex

from traffic_rl.arrays import IntArray
from traffic_rl.control.global_seeding import seed_global_generators
from traffic_rl.control.protocol import Controller, ControllerSpec
from traffic_rl.env.attached import AttachedEnv
from traffic_rl.env.config import EnvConfig, load_env_config
from traffic_rl.env.episode import Episode
from traffic_rl.env.episode_driver import build_sumo_settings
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.user_code import (
    CodeReference,
    build_user_error,
    import_libraries,
    load_code_reference,
    report_user_errors,
)

_EXPECTED_FORM = "Give a function select_actions(observations, infos), or an object or a class with that method."


class _Members(NamedTuple):
    """The members of a user's controller. All but `select_actions` are optional."""

    select_actions: Callable[[Mapping[str, object], Mapping[str, object]], Mapping[str, SupportsIndex]]
    reset: Callable[[AttachedEnv], object] | None
    observe_rewards: Callable[[Mapping[str, float]], object] | None
    env_options: Mapping[str, object]
    """Its ``observation``, and its ``reward`` if it observes rewards."""


def build_user_spec(label: str | None, controller: object, layout: SignalLayout) -> ControllerSpec:
    """Validate a user's controller, and return its spec.

    Args:
        label: None selects the name of the function, the object or its class.
        controller: A function, an object or a class, or a reference to one, as `load_code_reference` takes it.
        layout: The signals to control.

    Raises:
        InputError: `controller` cannot be loaded, or it or its observation has the wrong form.
    """
    code = load_code_reference(controller)
    label = label or code.name
    members = _create_members(label, code)
    config = _load_config(label, members, layout) if layout.signals else None
    return ControllerSpec(
        label,
        user_controller=UserControllerFactory(label, code),
        is_user_defined=True,
        sha256=code.sha256,
        libraries=code.libraries,
        sumo_settings=build_sumo_settings(config) if config else {},
        bypasses_sensors=config is not None and isinstance(config.observation, dict),
    )


@dataclass(frozen=True)
class UserControllerFactory:
    """An `EpisodeControllerFactory` for the controller that `code` refers to."""

    label: str
    code: CodeReference

    @contextmanager
    def __call__(self, episode: Episode) -> Iterator[Controller]:
        import_libraries(self.code.libraries)  # PyTorch is seeded only if it is already imported.
        with seed_global_generators(episode.seed):
            yield _UserController(self.label, _create_members(self.label, self.code), episode)


class _UserController:
    """Adapts a user's controller to the `Controller` protocol."""

    def __init__(self, label: str, members: _Members, episode: Episode) -> None:
        self._description = f"The controller '{label}'"
        self._members = members
        self._episode = episode
        config = _load_config(label, members, episode.layout)
        with report_user_errors(f"Resetting the controller '{label}' on seed {episode.seed}"):
            self._env = AttachedEnv(config, episode, computes_rewards=members.observe_rewards is not None)
            for index, action_space in enumerate(self._env.action_spaces.values()):
                action_space.seed(episode.seed * len(episode.layout.ids) + index)
            if members.reset:
                members.reset(self._env)

    def select_stages(self, observation: SignalObservation) -> IntArray:
        members = self._members
        try:
            observations, rewards, infos = self._env.observe_episode()
            if members.observe_rewards and observation.step:
                members.observe_rewards(rewards)
            actions = members.select_actions(observations, infos)
            if not isinstance(actions, Mapping):
                raise InputError(f"It returned {actions!r:.80}. Return a dict with a stage index for each agent.")
            return self._env.parse_actions(actions)
        except SimulationError:
            raise
        except (Exception, SystemExit) as error:
            context = f"on seed {self._episode.seed} at {self._episode.simulation.time_s:g} s"
            raise build_user_error(f"{self._description}, {context},", error) from None


def _create_members(label: str, code: CodeReference) -> _Members:
    """Resolve `code`, instantiate it if it is a class, and validate its members."""
    controller = code.resolve()
    if isinstance(controller, type) and hasattr(controller, "select_actions"):
        _check_arguments(controller, (), f"The class of the controller '{label}' must take no arguments")
        with report_user_errors(f"Creating the controller '{label}'"):
            controller = controller()
    select_actions = getattr(controller, "select_actions", controller)
    if not callable(select_actions) or isinstance(select_actions, type):
        raise InputError(f"The controller '{label}' is {controller!r:.80}. {_EXPECTED_FORM}")
    _check_arguments(select_actions, ({}, {}), f"The controller '{label}' must take (observations, infos)")
    reset = getattr(controller, "reset", None)
    if reset is not None:
        _check_arguments(reset, (None,), f"The method reset of the controller '{label}' must take (env)")
    observe_rewards = getattr(controller, "observe_rewards", None)
    option_names = ("observation", "reward") if observe_rewards else ("observation",)
    env_options = {name: getattr(controller, name, None) for name in option_names}
    return _Members(select_actions, reset, observe_rewards, env_options)


def _check_arguments(function: Callable[..., object], arguments: tuple[object, ...], requirement: str) -> None:
    """Raise `InputError` with `requirement` if `function` does not accept the positional `arguments`."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError as error:
        raise InputError(f"{requirement}: {error}.") from None
    except ValueError, NameError:  # It has no signature, or an annotation names an undefined type.
        pass


def _load_config(label: str, members: _Members, layout: SignalLayout) -> EnvConfig:
    with report_user_errors(f"Loading the observation of the controller '{label}'"):
        return load_env_config(layout, members.env_options)
