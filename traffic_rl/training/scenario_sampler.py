"""Samplers of training and validation scenarios: the user's scenarios, or random networks."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from lxml import etree
from platformdirs import user_cache_path

from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario import generators
from traffic_rl.scenario.config import load_scenario
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.signals.timing import Timing

_MAX_VALIDATION_NETWORK_COUNT = 48
"""Network seeds below this are reserved for validation."""
_TRAINING_NETWORKS_PER_VALIDATION_NETWORK = 4
_FALLBACK_MAX_WAIT_S = 600

_DECISION_INTERVALS_S = (1, 2, 5, 10)
_DECISION_INTERVAL_PROBABILITIES = (0.79, 0.05, 0.08, 0.08)
_FIELD_TIMING_PROBABILITY = 0.15
_FIELD_YELLOW_S = 4.0
_FIELD_ALL_RED_S = 2.0
_FIELD_CYCLIC_PROBABILITY = 0.7
_DEFAULT_CYCLIC_PROBABILITY = 0.1

_FAULT_PROBABILITIES = (0.45, 0.25, 0.2, 0.1)
"""Stuck on, stuck off, missed detections, latency."""
_MISSED_FRACTION_RANGE = (0.05, 0.2)
_LATENCY_RANGE_S = (1, 3)


class ScenarioSampler(Protocol):
    """The source of the scenarios that a policy is trained and validated on."""

    @property
    def validation_scenario_count(self) -> int:
        """The number of scenarios in a validation."""

    def sample_scenario(self, rng: np.random.Generator) -> SignalLayout:
        """Return the layout of the next training episode."""

    def get_validation_layout(self, index: int) -> SignalLayout:
        """Return the layout of the validation scenario at `index`."""


@dataclass(frozen=True)
class ListScenarioSampler:
    """Samples uniformly from `layouts`, and validates on all of them."""

    layouts: Sequence[SignalLayout]

    @property
    def validation_scenario_count(self) -> int:
        return len(self.layouts)

    def sample_scenario(self, rng: np.random.Generator) -> SignalLayout:
        return self.layouts[int(rng.integers(len(self.layouts)))]

    def get_validation_layout(self, index: int) -> SignalLayout:
        return self.layouts[index]


@dataclass(frozen=True)
class RandomScenarioSampler:
    """Samples from `network_count` random networks, with random timing in each episode. Validation uses others."""

    network_count: int

    @property
    def validation_scenario_count(self) -> int:
        proportional_count = max(self.network_count // _TRAINING_NETWORKS_PER_VALIDATION_NETWORK, 1)
        return min(_MAX_VALIDATION_NETWORK_COUNT, proportional_count)

    def sample_scenario(self, rng: np.random.Generator) -> SignalLayout:
        while True:
            network_seed = _MAX_VALIDATION_NETWORK_COUNT + int(rng.integers(self.network_count))
            layout = _build_random_layout(network_seed, rng)
            if layout.signals:
                layout.gridlock_s /= 2  # A gridlocked network is the slowest to simulate, and gives no useful samples.
                return layout

    def get_validation_layout(self, index: int) -> SignalLayout:
        layout = _build_random_layout(index, np.random.default_rng(index))
        if layout.signals:
            return layout
        return SignalLayout(layout.scenario, Timing(max_wait=_FALLBACK_MAX_WAIT_S))


def sample_faults(layout: SignalLayout, rng: np.random.Generator, fault_rate: float) -> SensorFaults:
    """Return one kind of sensor fault with probability `fault_rate`, and otherwise no fault."""
    if rng.random() >= fault_rate:
        return SensorFaults()
    lanes = [zone.lane for zone in layout.zones]
    stuck_lane_count = max(1, len(layout.ids) // 2)
    stuck_lanes = frozenset(map(str, rng.choice(lanes, stuck_lane_count)))
    candidates = [
        SensorFaults(stuck_on=stuck_lanes),
        SensorFaults(stuck_off=stuck_lanes),
        SensorFaults(missed=rng.uniform(*_MISSED_FRACTION_RANGE)),
        SensorFaults(late_s=rng.uniform(*_LATENCY_RANGE_S)),
    ]
    return candidates[rng.choice(len(candidates), p=_FAULT_PROBABILITIES)]


def ensure_random_network(seed: int) -> Path:
    """Return the directory of the random network with `seed`, and generate it if it is not cached.

    The cache is per machine and keyed by the generators' source code. If it is not writable, a per-process one is used.
    """
    source_code = b"".join(path.read_bytes() for path in sorted(Path(generators.__file__).parent.glob("*.py")))
    cache_directory = user_cache_path("traffic-rl") / "generated" / hashlib.sha256(source_code).hexdigest()[:16]
    try:
        return _ensure_network(cache_directory, seed)
    except OSError, InputError, etree.SerialisationError:
        return _ensure_network(Path(_get_process_directory().name), seed)


def _build_random_layout(network_seed: int, rng: np.random.Generator) -> SignalLayout:
    timing = _sample_timing(rng)
    return SignalLayout(load_scenario(ensure_random_network(network_seed)), timing)


def _sample_timing(rng: np.random.Generator) -> Timing:
    uses_field_timing = rng.random() < _FIELD_TIMING_PROBABILITY
    decision_interval_s = float(rng.choice(_DECISION_INTERVALS_S, p=_DECISION_INTERVAL_PROBABILITIES))
    cyclic_probability = _FIELD_CYCLIC_PROBABILITY if uses_field_timing else _DEFAULT_CYCLIC_PROBABILITY
    is_cyclic = rng.random() < cyclic_probability
    return Timing(
        decision_interval=decision_interval_s,
        yellow=_FIELD_YELLOW_S if uses_field_timing else None,
        all_red=_FIELD_ALL_RED_S if uses_field_timing else None,
        order="cyclic" if is_cyclic else "free",
    )


@cache
def _get_process_directory() -> TemporaryDirectory:
    """Return a directory that is removed when this process exits."""
    return TemporaryDirectory()


def _ensure_network(cache_directory: Path, seed: int) -> Path:
    """Generate the network with `seed` in `cache_directory` unless it exists. Concurrent calls are safe."""
    network_directory = cache_directory / str(seed)
    if network_directory.exists():
        return network_directory
    cache_directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(parent=str(cache_directory)) as temporary_directory:
        staging_directory = Path(temporary_directory, "network")
        generators.write_random(staging_directory, seed)
        try:
            staging_directory.rename(network_directory)
        except OSError:
            if not network_directory.exists():  # Otherwise another worker renamed its copy first.
                raise
    return network_directory
