"""The records that sumo-rl's interface exchanges with the process that simulates. They do not import sumo-rl."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from traffic_rl.arrays import FloatArray

DEFAULT_REWARD = "diff-waiting-time"
DEFAULT_MAX_GREEN_S = 50


@dataclass(frozen=True, kw_only=True)
class SumoRlConfig:
    """The keywords of sumo-rl's constructor that take effect during an episode."""

    settings: Mapping[str, str] = field(default_factory=dict)
    """SUMO options that override all others."""
    is_fixed: bool = False
    """Whether SUMO runs the signals' programs, and actions are ignored."""
    max_green_s: float = DEFAULT_MAX_GREEN_S
    enforces_max_green: bool = False
    has_system_info: bool = True
    has_agent_info: bool = True
    reward_size: int | None = None
    """The length of each signal's reward vector. None if rewards are scalars."""


class SumoRlStep(NamedTuple):
    """What sumo-rl's interface reports after a reset or a step, besides the observations."""

    system_info: dict[str, float]
    agent_infos: list[dict[str, float]]
    """One for each signal. Its keys start with the signal's id."""
    total_info: dict[str, float]
    """Sums of `agent_infos` over the signals."""
    green_phases: list[int]
    reward_vectors: FloatArray | None
    """Shape (signals, `SumoRlConfig.reward_size`). None after a reset, and if rewards are scalars."""
