"""The hyperparameters of a training run."""

from dataclasses import dataclass, field

from traffic_rl.env.reward import RewardWeights
from traffic_rl.errors import InputError

_VALID_RANGES = {
    "learning_rate": (1e-7, 1),
    "discount": (0.5, 0.9999),
    "gae_lambda": (0, 1),
    "clip": (0.01, 1),
    "entropy": (0, 1),
    "value_weight": (0, 100),
    "batch_size": (64, 10**6),
    "epochs": (1, 100),
    "minibatch_size": (16, 10**6),
    "fault_rate": (0, 1),
    "exploration": (0, 1),
    "guidance": (0, 100),
    "stretch": (1, 100),
}


@dataclass(frozen=True)
class Settings:
    """Hyperparameters. `discount` and `gae_lambda` are per simulated second, so they suit any decision interval."""

    learning_rate: float = 1e-3
    """The initial learning rate. It decays linearly to 0 at the end of the time budget."""
    discount: float = 0.965
    gae_lambda: float = 0.87
    clip: float = 0.2
    """PPO's clipping range for the probability ratio."""
    entropy: float = 0.0
    """The coefficient of the entropy bonus."""
    exploration: float = 0.002
    """The weight of the cross-entropy from the uniform distribution over legal stages. Unlike an entropy bonus, it
    still has a gradient for a stage whose probability is near 0. It decays with the learning rate."""
    guidance: float = 0.0
    """The initial weight of the cross-entropy from `lookahead`'s choices. It decays to 0 over 1.5 million decisions."""
    value_weight: float = 0.5
    """The coefficient of the value loss."""
    batch_size: int = 16384
    """Decisions per update. Steps at which a signal has only one legal stage do not count."""
    minibatch_size: int = 1024
    epochs: int = 3
    fault_rate: float = 0.15
    """The fraction of training episodes that have a sensor fault."""
    reward: RewardWeights = field(default_factory=RewardWeights)
    stretch: float = 4.0
    """The ratio of the discount and lambda horizons at a saturated signal to those at an uncongested one."""

    def __post_init__(self) -> None:
        if not isinstance(self.reward, RewardWeights):
            raise InputError(
                f"The setting 'reward' is {self.reward!r}, but it holds only the weights of the built-in reward. "
                "Give RewardWeights, or pass your reward as train(..., reward=...)."
            )
        for name, (minimum, maximum) in _VALID_RANGES.items():
            value = getattr(self, name)
            if not minimum <= value <= maximum:
                raise InputError(f"The setting '{name}' is {value}. Give {minimum:g} to {maximum:g}.")
