"""The random distributions that the generators share."""

import math
import random
from collections.abc import Mapping


class RandomSampler(random.Random):
    """A seeded random number generator with further distributions."""

    def sample_bernoulli(self, probability: float) -> bool:
        """Return True with `probability`."""
        return self.random() < probability

    def sample_weighted[Value](self, weights: Mapping[Value, float]) -> Value:
        """Return a key of `weights`, with a probability proportional to its weight."""
        return self.choices(list(weights), list(weights.values()))[0]

    def sample_log_uniform(self, minimum: float, maximum: float) -> float:
        """Return a value from `minimum` to `maximum` whose logarithm is uniformly distributed."""
        return math.exp(self.uniform(math.log(minimum), math.log(maximum)))

    def sample_default_or_uniform(self, default: float, probability: float, minimum: float, maximum: float) -> float:
        """Return `default` with `probability`, and otherwise a uniform sample, rounded to two decimals."""
        return default if self.sample_bernoulli(probability) else round(self.uniform(minimum, maximum), 2)
