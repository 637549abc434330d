"""From a `TrainingSetup` to a running trainer. RLlib and PyTorch are imported only when a trainer is created."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from traffic_rl.training.algorithm_spec import AlgorithmSpec
from traffic_rl.training.history import History, read_checkpoint
from traffic_rl.training.loop import TrainingLoop
from traffic_rl.training.scenario_bundle import BundleScenarioSampler
from traffic_rl.training.scenario_sampler import ListScenarioSampler, RandomScenarioSampler, ScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.setup import TrainingSetup
from traffic_rl.training.trainer import Trainer


@contextmanager
def open_training_loop(setup: TrainingSetup, output_directory: Path, worker_count: int) -> Iterator[TrainingLoop]:
    """Start the trainer that `setup` describes, and stop it on exit. Ray must be initialized.

    Args:
        setup: The training run.
        output_directory: Receives the policy, the checkpoint and progress.csv. A checkpoint there is resumed.
        worker_count: The number of remote env runners. With 0, this process samples.
    """
    checkpoint = read_checkpoint(output_directory)
    history = checkpoint.history if checkpoint else History()
    if setup.validation_seed_count:
        history.validation_seed_count = setup.validation_seed_count
    scenario_sampler = _create_scenario_sampler(setup, worker_count)
    seed_sequence = [setup.seed, len(history.rows)]  # A resumed run must not repeat its first episodes.
    trainer = create_trainer(
        setup.algorithm, scenario_sampler, setup.settings, worker_count, seed_sequence, history.decision_count
    )
    with closing(trainer):
        if checkpoint:
            trainer.set_state(checkpoint.state)
        elif setup.algorithm.initial_policy:
            trainer.set_state(setup.algorithm.initial_policy.weights)
        yield TrainingLoop(
            setup,
            trainer,
            history,
            output_directory,
            validation_scenario_count=scenario_sampler.validation_scenario_count,
            worker_count=worker_count,
        )


def create_trainer(
    algorithm: AlgorithmSpec,
    scenario_sampler: ScenarioSampler,
    settings: Settings,
    worker_count: int,
    seed_sequence: Sequence[int],
    decision_count: int = 0,
) -> Trainer:
    """Return the trainer for `algorithm`, with randomly initialized weights. Ray must be initialized.

    Args:
        algorithm: Selects the trainer. Its initial policy is not loaded here.
        scenario_sampler: The source of scenarios. It is sent to every worker.
        settings: The hyperparameters.
        worker_count: The number of remote env runners. With 0, this process samples.
        seed_sequence: Seeds the workers. Its first element also seeds the initial weights.
        decision_count: The number of decisions that earlier runs have learned from.
    """
    settings = algorithm.apply_reward_weights(settings)
    if algorithm.uses_array_runner:
        from traffic_rl.training.ppo.trainer import PPOTrainer

        return PPOTrainer(scenario_sampler, settings, worker_count, seed_sequence, decision_count)
    from traffic_rl.training.multi_agent_trainer import MultiAgentTrainer

    return MultiAgentTrainer(algorithm, scenario_sampler, settings, worker_count, seed_sequence)


def _create_scenario_sampler(setup: TrainingSetup, worker_count: int) -> ScenarioSampler:
    if setup.generated_network_count:
        return RandomScenarioSampler(setup.generated_network_count)
    if worker_count:
        return BundleScenarioSampler(setup.layouts)
    return ListScenarioSampler(setup.layouts)
