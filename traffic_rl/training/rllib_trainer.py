"""The part of the `Trainer` protocol that is the same for every RLlib algorithm."""

import logging
import warnings
from collections.abc import Sequence
from operator import methodcaller

import numpy as np
import torch
from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from ray.rllib.core.rl_module.apis import QNetAPI

from traffic_rl.policy.architecture import Architecture
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.policy.spillback import DEFAULT_SPILLBACK_WEIGHT
from traffic_rl.training import ray_internals
from traffic_rl.training.env_runner_group import PROBE_TIMEOUT_S, has_only_unhealthy_workers, run_validation
from traffic_rl.training.rl_module import load_weights
from traffic_rl.training.trainer import TrainerState, ValidationEpisode

_OPTIMIZER_KEY_SEPARATOR = "/"


def format_module_id(signal_index: int) -> str:
    """Return RLlib's agent and module id for a signal. RLlib rejects some characters that occur in signal ids."""
    return f"signal{signal_index}"


class RLlibTrainer:
    """Builds an RLlib algorithm with a local learner, and converts between its state and `TrainerState`.

    Args:
        config: The algorithm's config. With no remote env runners, this process samples.
        signal_ids: The signals that have one module each, named by `format_module_id`. Empty for one shared module.
        architecture: That of the modules. None for the built-in network.
    """

    def __init__(
        self, config: AlgorithmConfig, signal_ids: tuple[str, ...] = (), architecture: Architecture | None = None
    ) -> None:
        # RLlib warns about its defaults, and logs a traceback for each worker that it then restores.
        logging.getLogger("ray.rllib").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", ".*Overriding environment rllib-")
        config.debugging(log_level="CRITICAL", log_sys_usage=False)
        config.fault_tolerance(
            restart_failed_env_runners=True,
            delay_between_env_runner_restarts_s=0,
            # By default, a worker whose node is lost delays every iteration by 30 s.
            env_runner_health_probe_timeout_s=PROBE_TIMEOUT_S,
        )
        self.algorithm = config.build_algo()
        self._signal_ids = signal_ids
        self._architecture = architecture
        self._env_runner_group = self.algorithm.env_runner_group
        if has_only_unhealthy_workers(self._env_runner_group):
            ray_internals.raise_worker_startup_error(self._env_runner_group)
        torch.set_num_threads(1)
        learner = ray_internals.get_local_learner(self.algorithm)
        module_ids = [format_module_id(index) for index in range(len(signal_ids))] or list(learner.module.keys())
        self._modules = [learner.module[module_id] for module_id in module_ids]
        self._optimizers = [learner.get_optimizer(module_id) for module_id in module_ids]
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["fused"] = True

    def validate_policy(self, policy: Policy, episodes: Sequence[ValidationEpisode]) -> list[float]:
        return run_validation(self.algorithm, policy, episodes)

    def get_policy(self) -> Policy:
        weights = {name: array for name, array in self.get_state().items() if _OPTIMIZER_KEY_SEPARATOR not in name}
        # The median switch needs probabilities, which a Q-network does not output.
        uses_median_switch = not isinstance(self._modules[0], QNetAPI)
        return Policy(
            weights,
            signal_ids=self._signal_ids,
            uses_median_switch=uses_median_switch,
            spillback=0.0 if self._architecture else DEFAULT_SPILLBACK_WEIGHT,
            architecture=self._architecture,
        )

    def get_state(self) -> TrainerState:
        states = [
            _get_module_state(module, optimizer)
            for module, optimizer in zip(self._modules, self._optimizers, strict=True)
        ]
        if not self._signal_ids:
            return states[0]
        return {name: np.stack([state[name] for state in states]) for name in states[0]}

    def set_state(self, state: TrainerState) -> None:
        for index, (module, optimizer) in enumerate(zip(self._modules, self._optimizers, strict=True)):
            module_state = {name: array[index] for name, array in state.items()} if self._signal_ids else state
            _set_module_state(module, optimizer, module_state)

    def close(self) -> None:
        # `Algorithm.stop` alone would wait for every worker, even a busy or lost one.
        self._env_runner_group.foreach_env_runner(
            methodcaller("stop"), local_env_runner=False, timeout_seconds=PROBE_TIMEOUT_S
        )
        ray_internals.kill_remote_workers(self._env_runner_group)
        self.algorithm.stop()

    def set_learning_rate(self, learning_rate: float) -> None:
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = learning_rate


def _get_module_state(module: torch.nn.Module, optimizer: torch.optim.Optimizer) -> TrainerState:
    tensors: dict[str, torch.Tensor] = dict(module.state_dict())
    for name, parameter in module.named_parameters():
        for key, tensor in optimizer.state.get(parameter, {}).items():
            tensors[f"{name}{_OPTIMIZER_KEY_SEPARATOR}{key}"] = tensor
    return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}


def _set_module_state(module: torch.nn.Module, optimizer: torch.optim.Optimizer, state: TrainerState) -> None:
    tensors = {name: torch.tensor(array) for name, array in state.items()}
    load_weights(module, {name: array for name, array in state.items() if _OPTIMIZER_KEY_SEPARATOR not in name})
    for name, parameter in module.named_parameters():
        prefix = f"{name}{_OPTIMIZER_KEY_SEPARATOR}"
        optimizer.state[parameter] = {
            key.removeprefix(prefix): tensor for key, tensor in tensors.items() if key.startswith(prefix)
        }
