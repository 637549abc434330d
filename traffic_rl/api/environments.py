"""A scenario as an environment for PettingZoo, Gymnasium or RLlib. See docs/environments.md.

Each function passes its arguments on as `locals()`, which has the format of RLlib's ``env_config``.
"""

# `inspect.signature` evaluates annotations, and `SignalMultiAgentEnv` is imported only for type checking.
from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from traffic_rl.env.config import ENVIRONMENT_OPTIONS
from traffic_rl.env.options import validate_option_names
from traffic_rl.env.parallel import SignalParallelEnv
from traffic_rl.env.rendering import build_render_metadata
from traffic_rl.env.reward import RewardWeights
from traffic_rl.env.single import SignalGymEnv
from traffic_rl.env.sumo_rl_options import SUMO_RL_KEYWORDS, SumoRlKeywords, has_sumo_rl_keywords, load_sumo_rl_setup
from traffic_rl.env.sumo_rl_parallel import SumoRlParallelEnv
from traffic_rl.env.sumo_rl_single import SumoRlEnv
from traffic_rl.errors import InputError, reject_unknown_keywords
from traffic_rl.evaluation.trip_metrics import compute_trip_metrics, parse_measured_env_config
from traffic_rl.sensors.faults import SensorFaults

if TYPE_CHECKING:
    from traffic_rl.training.multi_agent import SignalMultiAgentEnv

type RewardFunction = str | Callable[..., object]
type RewardOption = RewardWeights | RewardFunction | Mapping[str, RewardFunction] | Sequence[RewardFunction]
type ObservationOption = Callable[..., object] | Mapping[str, Callable[..., object]]
type FaultsOption = SensorFaults | Mapping[str, object]


def parallel_env(
    scenario: str | Path | None = None,
    *,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str | None = None,
    demand_scale: float | None = None,
    signals: str | Sequence[str] | None = None,
    decision_interval: float | None = None,
    yellow: float | None = None,
    all_red: float | None = None,
    min_green: float | None = None,
    max_wait: float | None = None,
    order: str | None = None,
    reward: RewardOption | None = None,
    observation: ObservationOption | None = None,
    faults: FaultsOption | None = None,
    isolated: bool = False,
    render_mode: str | None = None,
    reward_fn: RewardOption | None = None,
    observation_class: ObservationOption | None = None,
    **sumo_rl_keywords: Unpack[SumoRlKeywords],
) -> SignalParallelEnv:
    """Create a PettingZoo parallel environment. For every option, None selects the default.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        begin: Start time, in seconds or as ``H:M:S``. The default is the scenario's.
        end: End time, in the same format. The default is the scenario's.
        warm_up: Initial period that evaluation excludes from its metrics. Rewards and observations ignore it.
        demand_scale: Factor on the traffic demand. The default is 1.
        signals: Ids of the signals to control. The default is every signal that can be controlled.
        decision_interval: Seconds per step. The default is 1.
        yellow: Yellow time in seconds. The default is each plan's.
        all_red: All-red time in seconds. The default is each plan's.
        min_green: Minimum green in seconds. The default is 5.
        max_wait: Maximum red in seconds. The default is 120, or the plan's longest red if that is longer.
        order: ``"free"`` (the default) allows any order of stages, and ``"cyclic"`` only the plan's.
        reward: `RewardWeights` for the default reward, or a class with a ``reward()`` method. Alternatively a sumo-rl
            reward name or function, a dict of those by signal id, or a list of them.
        observation: A class with ``space()`` and ``observe()`` methods. Alternatively a sumo-rl ``ObservationFunction``
            class, or a dict of those by signal id.
        faults: Sensor faults: a dict with any of ``missed``, ``late_s``, ``stuck_on`` and ``stuck_off``.
        isolated: Simulate each episode in a new process, so that a crash of SUMO cannot terminate this one.
        render_mode: ``"rgb_array"`` makes ``render()`` return a frame. ``"human"`` displays each step in a window.
        reward_fn: sumo-rl's name for `reward`.
        observation_class: sumo-rl's name for `observation`.
        sumo_rl_keywords: The other keywords of `SumoEnvironment`. ``net_file`` and ``route_file`` replace `scenario`,
            and select sumo-rl's defaults.

    Returns:
        An environment with one agent for each controlled signal. No simulation runs until its first reset.

    Raises:
        InputError: The scenario or an option is invalid.
    """
    keywords = _flatten_keywords(locals())
    if not has_sumo_rl_keywords(keywords):
        return SignalParallelEnv(parse_measured_env_config(keywords))
    if keywords.get("single_agent"):
        raise InputError("A parallel environment does not take single_agent=True. Use gym_env or SumoEnvironment.")
    return _build_sumo_rl_env(keywords, is_single_agent=False)


def gym_env(
    scenario: str | Path | None = None,
    *,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str | None = None,
    demand_scale: float | None = None,
    signals: str | Sequence[str] | None = None,
    decision_interval: float | None = None,
    yellow: float | None = None,
    all_red: float | None = None,
    min_green: float | None = None,
    max_wait: float | None = None,
    order: str | None = None,
    reward: RewardOption | None = None,
    observation: ObservationOption | None = None,
    faults: FaultsOption | None = None,
    isolated: bool = False,
    render_mode: str | None = None,
    reward_fn: RewardOption | None = None,
    observation_class: ObservationOption | None = None,
    **sumo_rl_keywords: Unpack[SumoRlKeywords],
) -> SignalGymEnv | SumoRlEnv:
    """Create a Gymnasium environment. ``gymnasium.make("traffic_rl:TrafficSignal-v0", scenario=...)`` calls this.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        signals: The id of the signal to control. It is required if the scenario has several.
        begin, end, warm_up, demand_scale: The scenario options of `parallel_env`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options of `parallel_env`.
        reward, observation, faults, isolated, render_mode, reward_fn, observation_class: As for `parallel_env`.
        sumo_rl_keywords: As for `parallel_env`.

    Returns:
        An environment for one signal. Any other signals run their programs.
    """
    keywords = _flatten_keywords(locals())
    if not has_sumo_rl_keywords(keywords):
        return SignalGymEnv(parse_measured_env_config(keywords))
    if not keywords.get("single_agent", True):
        raise InputError("gym_env does not take single_agent=False. Use parallel_env or SumoEnvironment.")
    return SumoRlEnv(_build_sumo_rl_env(keywords, is_single_agent=True))


# `gymnasium.make` reads this attribute of its entry point, to offer the mode "rgb_array_list".
vars(gym_env)["metadata"] = build_render_metadata()


@reject_unknown_keywords
def rllib_env(
    scenario: str | Path,
    *,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str | None = None,
    demand_scale: float | None = None,
    signals: str | Sequence[str] | None = None,
    decision_interval: float | None = None,
    yellow: float | None = None,
    all_red: float | None = None,
    min_green: float | None = None,
    max_wait: float | None = None,
    order: str | None = None,
    reward: RewardOption | None = None,
    observation: ObservationOption | None = None,
    faults: FaultsOption | None = None,
    isolated: bool = False,
    render_mode: str | None = None,
    reward_fn: RewardOption | None = None,
    observation_class: ObservationOption | None = None,
) -> SignalMultiAgentEnv:
    """Create an RLlib ``MultiAgentEnv``. This imports Ray but does not start it.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        signals: Ids of the signals to control. The default is every signal that can be controlled.
        begin, end, warm_up, demand_scale: The scenario options of `parallel_env`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options of `parallel_env`.
        reward, observation, faults, isolated, render_mode, reward_fn, observation_class: As for `parallel_env`.

    Returns:
        An environment with one agent for each controlled signal, in a fixed order.
    """
    env_config = dict(locals())  # Before the import, which adds a local variable.
    from traffic_rl.training.multi_agent import SignalMultiAgentEnv

    return SignalMultiAgentEnv(env_config)


def _flatten_keywords(arguments: Mapping[str, object]) -> dict[str, object]:
    """Return a function's `arguments` with the items of ``sumo_rl_keywords``, and without the values that are None."""
    keywords = dict(arguments)
    keywords |= cast("Mapping[str, object]", keywords.pop("sumo_rl_keywords"))
    validate_option_names(keywords.keys() - {"scenario"}, ENVIRONMENT_OPTIONS + SUMO_RL_KEYWORDS)
    if keywords["scenario"] is None and keywords.get("net_file") is None:
        raise InputError("Give a scenario, or both net_file= and route_file=.")
    return {name: value for name, value in keywords.items() if value is not None}


def _build_sumo_rl_env(keywords: Mapping[str, object], is_single_agent: bool) -> SumoRlParallelEnv:
    setup = replace(load_sumo_rl_setup(keywords), is_single_agent=is_single_agent)
    if not setup.has_tripinfo_options:  # The metrics are read from a tripinfo of their own.
        setup = replace(setup, config=replace(setup.config, compute_trip_metrics=compute_trip_metrics))
    return SumoRlParallelEnv(setup)
