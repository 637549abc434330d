"""The records in which samples travel from the env runners to the learner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.policy.batch import PolicyBatch


class RolloutBatch(NamedTuple):
    """Training samples. The first axis of every array is the sample: one signal at one decision. Padding is zero."""

    lanes: FloatArray
    """Shape (samples, lanes, LANE_FEATURES)."""
    service: FloatArray
    """Shape (samples, stages, lanes, 2)."""
    stages: FloatArray
    """Shape (samples, stages, STAGE_FEATURES)."""
    mask: BoolArray
    """Shape (samples, stages): the action mask."""
    privileged_features: FloatArray
    """Shape (samples, lanes, PRIVILEGED_FEATURE_COUNT). Only the critic reads them."""
    actions: IntArray
    """Shape (samples,)."""
    log_probabilities: FloatArray
    """Shape (samples, stages), under the policy that was sampled."""
    advantages: FloatArray
    """Shape (samples,)."""
    value_targets: FloatArray
    """Shape (samples, lanes, VALUE_COUNT)."""
    value_loss_weights: FloatArray
    """Shape (samples, lanes, VALUE_COUNT)."""
    sample_weights: FloatArray
    """Shape (samples,): the inverse of the probability with which subsampling kept each sample."""
    expert_probabilities: FloatArray
    """Shape (samples, stages). Zero if the expert was disabled."""

    @property
    def sample_count(self) -> int:
        return len(self.actions)

    @property
    def observations(self) -> PolicyBatch[np.ndarray]:
        """The input of the RL module."""
        return PolicyBatch(
            lanes=self.lanes,
            service=self.service,
            stages=self.stages,
            mask=self.mask,
            privileged_features=self.privileged_features,
        )

    def select_samples(self, selection: slice) -> RolloutBatch:
        """Return views of the samples in `selection`."""
        return RolloutBatch._make(array[selection] for array in self)


class RolloutFragment(NamedTuple):
    """Consecutive steps of one episode."""

    batch: RolloutBatch
    step_count: int
    decision_count: int
    """The number of times that a signal had more than one legal stage."""
    simulated_s: float
    signal_s: float
    """Simulated seconds times signals."""
    lost_s: float
    """The time loss, summed over all signals."""
    reward_sum: float
    """The rewards, summed over all signals."""


def concatenate_fragments(fragments: Sequence[RolloutFragment], rng: np.random.Generator) -> RolloutBatch | None:
    """Return all samples shuffled, and padded to the largest lane and stage counts. Return None if there are none."""
    batches = [fragment.batch for fragment in fragments if fragment.batch.sample_count]
    if not batches:
        return None
    sample_counts = [batch.sample_count for batch in batches]
    target_indices = np.split(rng.permutation(sum(sample_counts)), np.cumsum(sample_counts)[:-1])
    return RolloutBatch._make(_merge_padded(arrays, target_indices) for arrays in zip(*batches, strict=True))


def _merge_padded(arrays: Sequence[np.ndarray], target_indices: Sequence[np.ndarray]) -> np.ndarray:
    """Return one zero-padded array that holds the rows of ``arrays[i]`` at ``target_indices[i]``."""
    padded_shape = np.max([array.shape[1:] for array in arrays], axis=0).astype(int)
    result = np.zeros((sum(map(len, arrays)), *padded_shape), arrays[0].dtype)
    for array, indices in zip(arrays, target_indices, strict=True):
        unpadded_region: tuple[np.ndarray | slice, ...] = (indices, *map(slice, array.shape[1:]))
        result[unpadded_region] = array
    return result
