"""RLlib's PPO, APPO and DQN on its multi-agent env runner, and the mapping from `Settings` to their configs."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import batched, chain
from typing import Any, NamedTuple, override

import numpy as np
from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from ray.rllib.algorithms.appo import APPO, APPOConfig
from ray.rllib.algorithms.appo.torch.appo_torch_learner import APPOTorchLearner
from ray.rllib.algorithms.dqn import DQN, DQNConfig
from ray.rllib.algorithms.ppo import PPO, PPOConfig
from ray.rllib.algorithms.ppo.torch.ppo_torch_learner import PPOTorchLearner
from ray.rllib.core.learner.learner import Learner
from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
from ray.rllib.env.multi_agent_episode import MultiAgentEpisode
from ray.rllib.utils.metrics import (
    ENV_RUNNER_RESULTS,
    LEARNER_RESULTS,
    NUM_ENV_STEPS_SAMPLED_LIFETIME,
    NUM_ENV_STEPS_TRAINED_LIFETIME,
)

from traffic_rl.training import ray_internals
from traffic_rl.training.env_runner_common import get_sampling_config
from traffic_rl.training.env_runner_group import FaultToleranceMixin, SamplingRounds
from traffic_rl.training.flat_modules import FlatScorer, QScorer, TargetScorer
from traffic_rl.training.learner_metrics import KLLoggingMixin
from traffic_rl.training.settings import Settings

_MIN_BATCH_STEP_COUNT = 4
_MAX_FRAGMENT_STEP_COUNT = 32
_APPO_SAMPLE_POLL_TIMEOUT_S = 0.02
_REPLAY_CAPACITY_DECISIONS = 100_000
_N_STEP_RANGE = (1, 4)
_TARGET_SYNC_INTERVAL = 50
"""The number of DQN updates between synchronizations of the target network."""


class SamplingGeometry(NamedTuple):
    """The sizes that convert `Settings`, in decisions and seconds, to RLlib's environment steps."""

    steps_per_batch: float
    env_runner_count: int
    step_s: float
    """Simulated seconds per environment step."""


class MultiAgentAlgorithm(NamedTuple):
    """The parts of an RLlib config that depend on the algorithm."""

    build_config: Callable[[Settings, SamplingGeometry], AlgorithmConfig]
    module_class: type[FlatScorer]


class _PPO(FaultToleranceMixin, PPO):
    pass


class _PPOLearner(KLLoggingMixin, PPOTorchLearner):
    pass


class _WorkerSamples(NamedTuple):
    fragments: list[list[MultiAgentEpisode]]
    """The results of consecutive ``sample`` calls."""
    metrics: object


class _APPO(FaultToleranceMixin, APPO):
    """In RLlib's training step, the age of a worker's weights depends on timing. `is_deterministic` fixes that age."""

    is_deterministic = False
    pause_sampling = False
    """With `is_deterministic`: whether to leave the workers idle after this step's batch."""
    _trained_step_count = 0

    @override
    def setup(self, config: APPOConfig) -> None:
        super().setup(config)
        self._sampling_rounds: SamplingRounds[_WorkerSamples] = SamplingRounds(self)

    @override
    def training_step(self) -> None:
        if not self.is_deterministic:
            super().training_step()
            return
        learner = ray_internals.get_local_learner(self)
        fragments_per_batch = math.ceil(self.config.total_train_batch_size / self.config.get_rollout_fragment_length())
        fragments_per_worker = math.ceil(fragments_per_batch / max(self.config.num_env_runners, 1))
        sample_call = partial(_sample_fragments, learner.module.get_state(inference_only=True), fragments_per_worker)
        samples = self._sampling_rounds.collect_round(sample_call)
        if not self.pause_sampling:
            self._sampling_rounds.start_round(sample_call)
        self.metrics.aggregate([worker_samples.metrics for worker_samples in samples], key=ENV_RUNNER_RESULTS)
        fragments = [fragment for worker_samples in samples for fragment in worker_samples.fragments]
        for batch_fragments in batched(fragments, fragments_per_batch, strict=False):
            self._update_synchronously(learner, list(chain.from_iterable(batch_fragments)))

    def _update_synchronously(self, learner: Learner, episodes: list[MultiAgentEpisode]) -> None:
        """Make the update that APPO's learner would queue for its thread."""
        self._trained_step_count += sum(episode.env_steps() for episode in episodes)
        timestep_keys = (NUM_ENV_STEPS_SAMPLED_LIFETIME, NUM_ENV_STEPS_TRAINED_LIFETIME)
        results = Learner.update(
            learner,
            episodes=episodes,
            timesteps=dict.fromkeys(timestep_keys, self._trained_step_count),
            num_epochs=self.config.num_epochs,
            minibatch_size=self.config.minibatch_size,
            shuffle_batch_per_epoch=self.config.shuffle_batch_per_epoch,
        )
        self.metrics.aggregate([results], key=LEARNER_RESULTS)


def _sample_fragments(
    module_state: Mapping[str, object], fragment_count: int, env_runner: MultiAgentEnvRunner
) -> _WorkerSamples:
    env_runner.module.set_state(module_state)
    return _WorkerSamples([env_runner.sample() for _ in range(fragment_count)], env_runner.get_metrics())


class _DQN(FaultToleranceMixin, DQN):
    """Makes `epochs` updates per `batch_size` decisions. RLlib's ratio counts environment steps, and is rounded."""

    _pending_decision_count = 0.0
    """Decisions per policy that are sampled, and not yet matched by updates."""
    _update_count = 0

    @override
    def setup(self, config: DQNConfig) -> None:
        super().setup(config)
        self.local_replay_buffer.rng = np.random.default_rng(config.seed)  # RLlib leaves it unseeded.

    @override
    def training_step(self) -> None:
        settings = get_sampling_config(self.config.env_config).settings
        while self._pending_decision_count < settings.batch_size:
            episodes, metrics = ray_internals.sample_episodes(self.env_runner_group)
            if not episodes:  # All workers failed. RLlib restores them before the next step.
                return
            self.metrics.aggregate(metrics, key=ENV_RUNNER_RESULTS)
            self.local_replay_buffer.add(episodes)
            decision_count = sum(episode.agent_steps() for episode in episodes)
            self._pending_decision_count += decision_count / len(self.config.policies)
        batch_count, self._pending_decision_count = divmod(self._pending_decision_count, settings.batch_size)
        results = [self._update_from_replay(settings.minibatch_size) for _ in range(int(batch_count) * settings.epochs)]
        self.metrics.aggregate(results[-1], key=LEARNER_RESULTS)
        self.env_runner_group.sync_weights(from_worker_or_learner_group=self.learner_group, inference_only=True)

    def _update_from_replay(self, minibatch_size: int) -> object:
        """Make one update, and return the learner's metrics."""
        minibatch = self.local_replay_buffer.sample(
            num_items=minibatch_size,
            n_step=self.config.n_step,
            lookback=0,
            gamma=self.config.gamma,
            sample_episodes=True,
            modules_to_sample=sorted(self.config.policies),  # By default, they are in the order of a set.
        )
        self._update_count += 1
        # The learner uses this counter only to schedule the target network's updates.
        timesteps = {NUM_ENV_STEPS_SAMPLED_LIFETIME: self._update_count}
        return self.learner_group.update(episodes=minibatch, timesteps=timesteps)


class _DQNConfig(DQNConfig):
    """RLlib rejects a fragment length with a range of n-steps, and with a fixed n it hangs on shorter episodes."""

    fragment_step_count = _MAX_FRAGMENT_STEP_COUNT

    @override
    def get_rollout_fragment_length(self, worker_index: int = 0) -> int:
        return self.fragment_step_count


class _APPOLearner(KLLoggingMixin, APPOTorchLearner):
    """Raises an exception of the learner thread in `update`. RLlib would wait indefinitely for the dead thread."""

    _thread_failure: Exception | None = None

    @override
    def build(self) -> None:
        super().build()
        ray_internals.wrap_learner_thread_update(self, self._capture_failure)

    @override
    def update(self, *args: object, **kwargs: object) -> Any:
        results = super().update(*args, **kwargs)
        if self._thread_failure:
            raise self._thread_failure
        return results

    def _capture_failure(self, update: Callable[..., object]) -> Callable[..., None]:
        def run_update(**arguments: object) -> None:
            try:
                update(**arguments)
            except Exception as error:
                self._thread_failure = error

        return run_update


def _build_ppo_config(settings: Settings, geometry: SamplingGeometry) -> AlgorithmConfig:
    step_count = max(round(geometry.steps_per_batch), _MIN_BATCH_STEP_COUNT)
    config = PPOConfig(_PPO).learners(learner_class=_PPOLearner)
    return config.training(
        train_batch_size_per_learner=max(step_count, geometry.env_runner_count),
        minibatch_size=min(settings.minibatch_size, step_count),
        num_epochs=settings.epochs,
        lambda_=settings.gae_lambda**geometry.step_s,
        clip_param=settings.clip,
        entropy_coeff=settings.entropy,
        vf_loss_coeff=settings.value_weight,
        vf_clip_param=np.inf,  # The default gives no gradient for a value error above 3.2.
        use_kl_loss=False,  # Its adaptive coefficient is not in the checkpoint.
    )


def _build_appo_config(settings: Settings, geometry: SamplingGeometry) -> AlgorithmConfig:
    step_count = max(round(geometry.steps_per_batch), _MIN_BATCH_STEP_COUNT)
    fragment_step_count = min(step_count, _MAX_FRAGMENT_STEP_COUNT)
    return (
        APPOConfig(_APPO)
        .env_runners(rollout_fragment_length=fragment_step_count, use_env_runner_state_server=False)
        .learners(num_learners=0, learner_class=_APPOLearner)
        .training(
            train_batch_size_per_learner=step_count // fragment_step_count * fragment_step_count,
            num_epochs=settings.epochs,
            clip_param=settings.clip,
            entropy_coeff=settings.entropy,
            vf_loss_coeff=settings.value_weight,
            # Each update ends before the next batch is queued, so a checkpoint never holds a partial update.
            use_circular_buffer=False,
            circular_buffer_num_batches=1,
            circular_buffer_iterations_per_batch=1,
            target_network_update_freq=1,
            timeout_s_sampler_manager=_APPO_SAMPLE_POLL_TIMEOUT_S,
        )
    )


def _build_dqn_config(settings: Settings, geometry: SamplingGeometry) -> AlgorithmConfig:
    config = _DQNConfig(_DQN)
    config.fragment_step_count = math.ceil(geometry.steps_per_batch / geometry.env_runner_count)
    return config.training(
        train_batch_size_per_learner=settings.minibatch_size,
        n_step=_N_STEP_RANGE,
        target_network_update_freq=_TARGET_SYNC_INTERVAL,
        replay_buffer_config={
            "type": "MultiAgentEpisodeReplayBuffer",
            "capacity": round(_REPLAY_CAPACITY_DECISIONS * geometry.steps_per_batch / settings.batch_size),
        },
    )


MULTI_AGENT_ALGORITHMS = {
    "ppo": MultiAgentAlgorithm(_build_ppo_config, FlatScorer),
    "appo": MultiAgentAlgorithm(_build_appo_config, TargetScorer),
    "dqn": MultiAgentAlgorithm(_build_dqn_config, QScorer),
}
