"""The input batch of the RLlib module. Environment runners fill it without importing PyTorch."""

from typing import Final, TypedDict


class PolicyBatch[ArrayT](TypedDict):
    """A batch of observations, in which each sample is one signal at one decision. Padding is zero."""

    lanes: ArrayT
    """Shape (samples, lanes, LANE_FEATURES)."""
    service: ArrayT
    """Shape (samples, stages, lanes, 2), as in `SignalLayout`."""
    stages: ArrayT
    """Shape (samples, stages, STAGE_FEATURES)."""
    mask: ArrayT
    """Shape (samples, stages): the action mask."""
    privileged_features: ArrayT
    """Shape (samples, lanes, PRIVILEGED_FEATURE_COUNT). Only the critic reads them."""


POLICY_BATCH_KEYS: Final = ("lanes", "service", "stages", "mask", "privileged_features")
ILLEGAL_LOGIT = -1e9
"""The logit of a masked stage. It is finite because the entropy has no gradient at minus infinity."""
