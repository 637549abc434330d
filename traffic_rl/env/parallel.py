"""The PettingZoo adapter. The Gymnasium and RLlib adapters are built on it."""

import operator
import warnings
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING, Any, NotRequired, SupportsIndex, TypedDict, override

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.env.config import EnvConfig
from traffic_rl.env.episode_driver import EpisodeDriver, StepResult
from traffic_rl.env.process_host import ProcessHost
from traffic_rl.env.rendering import RGB_ARRAY_MODE, Renderer, build_render_metadata
from traffic_rl.env.snapshot import Snapshot
from traffic_rl.env.state import build_state, build_state_space
from traffic_rl.errors import InputError, SimulationError, format_suggestion
from traffic_rl.seeds import TRAINING_SEEDS
from traffic_rl.simulation.simulator import MAX_SEED

if TYPE_CHECKING:
    from traffic_rl.env.frames import Frame

_HOLD_ACTION = -1  # No stage has this index, so the interlock holds the current stage.


class AgentInfo(TypedDict):
    """An agent's info dict. docs/environments.md describes the keys."""

    action_mask: IntArray
    stage: int
    time_s: float
    seed: int
    gridlocked: bool
    crashed: bool
    error: str
    metrics: NotRequired[dict[str, float]]


type AgentDict[T] = dict[str, T]
type AgentObservation = Any
"""An element of the user's observation space, whose type is known only at run time."""
type ResetReturn = tuple[AgentDict[AgentObservation], AgentDict[AgentInfo]]
type StepReturn = tuple[
    AgentDict[AgentObservation], AgentDict[float], AgentDict[bool], AgentDict[bool], AgentDict[AgentInfo]
]


def sample_training_seed(rng: np.random.Generator) -> int:
    """Return a SUMO seed from the range that evaluation never uses."""
    return int(rng.integers(TRAINING_SEEDS.start, TRAINING_SEEDS.stop))


def validate_seed(seed: object) -> int:
    """Return `seed` as an int, or raise `InputError` if it is not a non-negative integer."""
    if not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InputError(f"The seed is {seed!r}. Give a non-negative integer.")
    return int(seed)


def select_sumo_seed(seed: int | None, rng: np.random.Generator) -> int:
    """Return `seed` if SUMO accepts it. If it is None or above `MAX_SEED`, sample a training seed from `rng`."""
    return sample_training_seed(rng) if seed is None or seed > MAX_SEED else seed


class SignalParallelEnv(ParallelEnv):
    """An environment with one agent for each controlled signal, named by its id. See docs/environments.md."""

    metadata = {"name": "traffic-rl", "is_parallelizable": True, **build_render_metadata()}  # noqa: RUF012

    def __init__(self, config: EnvConfig) -> None:
        self.layout = config.layout
        self.possible_agents = list(self.layout.ids)
        self.agents: list[str] = []
        self._signal_indices = {agent: index for index, agent in enumerate(self.layout.ids)}
        self._seed_rng = np.random.default_rng()
        self._host = ProcessHost(config)
        self._renderer = Renderer(self.layout, config.render_mode)
        self.render_mode = config.render_mode
        self.metadata = self.metadata | self._renderer.metadata
        self._last_result: StepResult | None = None
        if isinstance(config.observation, dict):
            observation_spaces = self._read_sumo_rl_spaces()
        else:
            observation_spaces = [
                config.observation.space(self.layout, index) for index in self._signal_indices.values()
            ]
        self.observation_spaces = self._to_agent_dict(observation_spaces)
        self.action_spaces: AgentDict[spaces.Space[np.int64]] = {
            agent: spaces.Discrete(self.layout.stages) for agent in self.layout.ids
        }

    @cached_property
    def state_space(self) -> spaces.Box:
        """The space of `state`."""
        return build_state_space(self.observation_spaces.values())

    @property
    def time_loss_s(self) -> float:
        """The latest step's time loss over all signals. It is 0 without `EnvConfig.loss_weights`."""
        return self._get_last_result().time_loss_s

    @override
    def observation_space(self, agent: str) -> spaces.Space[object]:
        return self.observation_spaces[agent]

    @override
    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    @override
    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> ResetReturn:
        """Start a new episode.

        Args:
            seed: A non-negative integer, which is SUMO's seed up to `MAX_SEED`. It also determines the training seeds
                that are sampled for a larger value, and for later resets without a seed.
            options: Ignored.

        Returns:
            The observations and the infos, by agent.
        """
        if seed is not None:
            seed = validate_seed(seed)
            self._seed_rng = np.random.default_rng(seed)
        self._renderer.open_window()
        self._seed = select_sumo_seed(seed, self._seed_rng)
        self._last_result = self._host.start_simulation(EpisodeDriver.reset, self._seed)
        self.agents = list(self.possible_agents)
        self._renderer.update_window(self._read_snapshot)
        return self._to_agent_dict(self._last_result.observations), self._build_infos(self._last_result)

    @override
    def step(self, actions: Mapping[str, SupportsIndex]) -> StepReturn:
        """Simulate one decision interval.

        Args:
            actions: The requested stage, by agent. An agent that is omitted, or that requests an illegal stage, holds
                its stage while that is legal.

        Returns:
            The observations, rewards, terminations, truncations and infos, by agent.
        """
        if not (self.agents and self._host.is_open):
            raise InputError("No episode is running. Call reset() before step().")
        stages = self.parse_actions(actions)
        try:
            result = self._host.call_driver(EpisodeDriver.step, stages)
        except SimulationError as error:
            result = deepcopy(self._get_last_result())._replace(
                rewards=[0.0] * len(stages), is_truncated=True, error=str(error), time_loss_s=0.0
            )
        self._last_result = result
        self._renderer.update_window(self._read_snapshot)
        if result.is_truncated:
            self.agents = []
        # Every end is a truncation. Rewards are negative, so a termination would reward causing a gridlock.
        terminations = dict.fromkeys(self._signal_indices, False)
        truncations = dict.fromkeys(self._signal_indices, result.is_truncated)
        observations = self._to_agent_dict(result.observations)
        return observations, self._to_agent_dict(result.rewards), terminations, truncations, self._build_infos(result)

    @override
    def state(self) -> FloatArray:
        """Return the latest observations, flattened and concatenated in the order of `possible_agents`."""
        return build_state(self.observation_spaces.values(), self._get_last_result().observations)

    def action_masks(self) -> AgentDict[BoolArray]:
        """Return the legal actions of the next step by agent, each of shape (stages,)."""
        return self._to_agent_dict(self._get_last_result().action_masks.astype(bool))

    @override
    def render(self) -> Frame | None:
        """Return the current frame in the mode ``"rgb_array"``. In ``"human"``, `reset` and `step` display it."""
        if self.render_mode is None:
            warnings.warn("render() has no effect, because the environment has no render_mode=.", stacklevel=2)
        return self._renderer.draw_frame(self._read_snapshot()) if self.render_mode == RGB_ARRAY_MODE else None

    @override
    def close(self) -> None:
        self.agents = []
        self._host.close()
        self._renderer.close()

    def parse_actions(self, actions: Mapping[str, SupportsIndex]) -> IntArray:
        """Return the requested stages, shape (signals,)."""
        stages = np.full(len(self._signal_indices), _HOLD_ACTION)
        for agent, action in actions.items():
            if agent not in self._signal_indices:
                suggestion = format_suggestion(str(agent), self.possible_agents)
                raise InputError(f"There is no agent {agent!r}.{suggestion} The agents are in possible_agents.")
            try:
                stages[self._signal_indices[agent]] = operator.index(action)
            except TypeError, OverflowError:
                raise InputError(f"The action of '{agent}' is {action!r}. Give the index of a stage.") from None
        return stages

    def _read_sumo_rl_spaces(self) -> list[spaces.Space[object]]:
        observation_spaces = self._host.start_simulation(EpisodeDriver.read_sumo_rl_spaces)
        self._host.close()
        return observation_spaces

    def _read_snapshot(self) -> Snapshot:
        """Return the state to render. After a crash of SUMO or `close`, it has no road users and no signal states."""
        time_s = self._get_last_result().time_s
        return (
            self._host.call_driver(EpisodeDriver.read_snapshot) if self._host.is_open else Snapshot(time_s, [], [], {})
        )

    def _get_last_result(self) -> StepResult:
        if self._last_result is None:
            raise InputError("No episode has started. Call reset() first.")
        return self._last_result

    def _to_agent_dict[T](self, values: Iterable[T]) -> AgentDict[T]:
        return dict(zip(self._signal_indices, values, strict=True))

    def _build_infos(self, result: StepResult) -> AgentDict[AgentInfo]:
        infos: AgentDict[AgentInfo] = {
            agent: {
                "action_mask": action_mask,
                "stage": stage,
                "time_s": result.time_s,
                "seed": self._seed,
                "gridlocked": result.is_gridlocked,
                "crashed": bool(result.error),
                "error": result.error,
            }
            for agent, action_mask, stage in zip(self._signal_indices, result.action_masks, result.stages, strict=True)
        }
        if result.metrics is not None:
            for info in infos.values():
                info["metrics"] = dict(result.metrics)
        return infos
