"""The input of every controller."""

from typing import NamedTuple

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.sensors.coverage import BANDED, CHANNEL_COUNT


class SignalObservation(NamedTuple):
    """Everything that a controller may know at a decision. Times are simulation steps since the episode's start.

    The arrays are not copies. Do not modify them, and copy any that are needed after the next `Episode.step`.
    """

    step: int
    measures: FloatArray
    """Shape (zones, MEASURES). The sensors' output, with their faults."""
    action_mask: BoolArray
    """Shape (signals, stages). The legal requests; each signal has at least one."""
    stage: IntArray
    """Shape (signals,). The stage that is green, or that the running transition leads to."""
    active_stage_mask: BoolArray
    """Shape (signals, stages). The stages of the active program."""
    green_start_step: IntArray
    """Shape (signals,). The step from which `stage` is fully green."""
    earliest_switch_step: IntArray
    """Shape (signals,). The first step at which the signal may switch again."""
    latest_hold_step: FloatArray
    """Shape (signals,). The last decision at which `stage` may be held."""
    service_deadline_step: FloatArray
    """Shape (signals, stages). The step by which the most urgent of each stage's red links must turn green."""

    @property
    def reading(self) -> FloatArray:
        """Shape (zones, bands + exit bands, channels). The banded part of `measures`."""
        return self.measures[:, :BANDED].reshape(len(self.measures), -1, CHANNEL_COUNT)
