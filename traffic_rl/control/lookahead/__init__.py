"""Model-predictive control: plan two switches ahead on a queue model, apply the first decision, and plan again."""

from traffic_rl.arrays import IntArray
from traffic_rl.control.lookahead.planner import LookaheadPlanner
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.policy.action_selection import select_masked_argmax

__all__ = ["LookaheadController", "LookaheadPlanner"]


class LookaheadController:
    """Requests the legal stage that starts the sequence with the least predicted delay."""

    def __init__(self, layout: SignalLayout, seed: int) -> None:
        self._planner = LookaheadPlanner(layout)

    def select_stages(self, observation: SignalObservation) -> IntArray:
        return select_masked_argmax(self._planner.compute_scores(observation), observation.action_mask)
