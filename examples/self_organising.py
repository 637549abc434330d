"""Self-organising signals: traffic-rl evaluate cologne8 --controllers examples/self_organising.py:SelfOrganising"""

import numpy as np

from traffic_rl.env.flat import unflatten
from traffic_rl.env.observation import CURRENT, MOVING, VEHICLES, VEHICLES_UNIT


class SelfOrganising:
    def reset(self, env):
        self.layout, self.demand = env.layout, 0.0  # The vehicle-seconds at red, by signal and lane.

    def select_actions(self, observations, infos):
        vectors, masks = (np.array([o[key] for o in observations.values()]) for key in ("observation", "action_mask"))
        lanes, service, stages = unflatten(vectors, self.layout.lanes, self.layout.stages)
        green = np.einsum("as,aslc->al", stages[..., CURRENT], service)
        self.demand = (self.demand + lanes[..., VEHICLES] * VEHICLES_UNIT * self.layout.interval_s) * (1 - green)
        threshold = 10 + 60 * (green * np.expm1(lanes[..., [MOVING, MOVING + 3]]).sum(2)).sum(1)  # Keeps platoons.
        scores = np.einsum("aslc,al->as", service, self.demand) + stages[..., CURRENT] * threshold[:, None]
        return dict(zip(observations, np.where(masks, scores, -np.inf).argmax(1), strict=True))
