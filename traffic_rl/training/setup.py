"""The validated description of a training run, which `train` and each trial of `tune` pass to `open_training_loop`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from traffic_rl.env.layout import SignalLayout
from traffic_rl.provenance import Provenance, build_provenance
from traffic_rl.signals.timing import Timing
from traffic_rl.training.algorithm_spec import AlgorithmSpec
from traffic_rl.training.budget import Budget
from traffic_rl.training.settings import Settings


@dataclass(frozen=True, kw_only=True)
class TrainingSetup:
    """What is trained, on which scenarios and for how long. `build_training_setup` describes the fields."""

    algorithm: AlgorithmSpec
    layouts: Sequence[SignalLayout]
    generated_network_count: int | None
    settings: Settings
    budget: Budget
    seed: int
    validation_seed_count: int | None
    provenance: Provenance
    """Saved with each policy."""

    @property
    def cloning_batch_count(self) -> int:
        """The number of batches of behavior cloning that precede reinforcement learning."""
        return self.algorithm.count_cloning_batches(bool(self.generated_network_count))


def build_training_setup(
    algorithm: AlgorithmSpec,
    layouts: Sequence[SignalLayout],
    *,
    start: str | Path,
    budget: Budget,
    seed: int,
    settings: Settings | None = None,
    generated_network_count: int | None = None,
    validation_seed_count: int | None = None,
) -> TrainingSetup:
    """Return the setup of a training run, with its provenance.

    Args:
        algorithm: The algorithm and the initial policy.
        layouts: The training and validation scenarios. Empty for generated networks.
        start: The source of the initial policy, for the provenance.
        budget: The wall time or the number of steps, including those of the runs that this one resumes.
        seed: Seeds the initial weights, the episodes and the exploration.
        settings: The hyperparameters. By default, the algorithm's.
        generated_network_count: The number of random networks to train on, instead of `layouts`.
        validation_seed_count: Seeds per validation scenario. By default, as many as the budget allows.

    Raises:
        InputError: `settings` changes a setting that `algorithm` ignores.
    """
    settings = settings or algorithm.get_default_settings(bool(generated_network_count))
    provenance = build_provenance(
        [layout.scenario for layout in layouts],
        layouts[0].timing if layouts else Timing(),
        algo=algorithm.name,
        per_signal=bool(algorithm.signal_ids),
        generated=generated_network_count,
        start=str(start),
        seed=seed,
        learner=algorithm.describe_settings(settings),
        components=algorithm.components.describe(),
        code=algorithm.components.describe_code(),
        **budget.to_provenance(),
    )
    return TrainingSetup(
        algorithm=algorithm,
        layouts=layouts,
        generated_network_count=generated_network_count,
        settings=settings,
        budget=budget,
        seed=seed,
        validation_seed_count=validation_seed_count,
        provenance=provenance,
    )
