"""Every access to a private API of Ray or RLlib. Ray is imported only when a function is called.

tests/training/test_ray_internals.py fails if a Ray upgrade removes one of these APIs, or if another module uses one.
"""

import logging
import tempfile
from collections.abc import Callable, Collection, Iterator, KeysView, Sequence
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from traffic_rl.training.overrides import override_attribute

if TYPE_CHECKING:
    from ray.rllib.algorithms.algorithm import Algorithm
    from ray.rllib.core.learner import Learner
    from ray.rllib.env.env_runner_group import EnvRunnerGroup
    from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
    from ray.rllib.env.multi_agent_episode import MultiAgentEpisode
    from ray.rllib.utils.checkpoints import Checkpointable

type ComponentNames = str | Collection[str] | None


class NodeInfo(NamedTuple):
    """A node of a Ray cluster."""

    ip_address: str
    is_head: bool


class NodeResources(NamedTuple):
    """The resources of a new node, named as Ray's keywords are."""

    num_cpus: int
    num_gpus: int
    object_store_memory: int


# Ray Core


def reload_native_config() -> None:
    """Make Ray's C++ core read its environment variables again. It caches them when Ray is imported."""
    from ray._raylet import Config  # type: ignore[attr-defined]

    Config.initialize("")


def reset_token_cache() -> None:
    """Make Ray read the authentication token again on its next use."""
    from ray._raylet import AuthenticationTokenLoader  # type: ignore[attr-defined]

    AuthenticationTokenLoader.instance().reset_cache()


@contextmanager
def restrict_network_access(node_ip: str) -> Iterator[None]:
    """Make nodes that start in the block use `node_ip`, and disable the services that would contact other hosts.

    Raises:
        AttributeError: This version of Ray lacks one of the overridden names. No node starts without the overrides.
    """
    from ray._private import ray_constants, services
    from ray._private.node import Node

    def skip_service(*_: object, **__: object) -> None:
        pass

    def get_node_ip(*_: object, **__: object) -> str:
        return node_ip

    with (
        # Even with the dashboard and usage statistics off, the API server probes the cloud metadata addresses.
        override_attribute(Node, "start_api_server", skip_service),
        # The client server would open a port that nothing here uses.
        override_attribute(Node, "start_ray_client_server", skip_service),
        override_attribute(ray_constants, "ENABLE_RAY_CLUSTER", not ip_address(node_ip).is_loopback),
        override_attribute(services, "node_ip_address_from_perspective", get_node_ip),
    ):
        yield


def init_driver(
    address: str, temporary_directory: str, node_ip: str | None = None, resources: NodeResources | None = None
) -> None:
    """Call ``ray.init`` without the dashboard or logging.

    Args:
        address: ``local`` to start a new cluster, or the head's ``host:port``.
        temporary_directory: The parent of Ray's session directory.
        node_ip: This machine's address in an existing cluster.
        resources: The resources of a new cluster's node.
    """
    import ray

    options: dict[str, object] = resources._asdict() if resources else {}
    if node_ip is not None:
        options["_node_ip_address"] = node_ip
    ray.init(
        address,
        _temp_dir=temporary_directory,
        include_dashboard=False,
        logging_level=logging.CRITICAL,
        log_to_driver=False,
        **options,
    )


def start_node(
    head_address: str, node_ip: str, temporary_directory: str, resources: NodeResources
) -> Callable[[], None]:
    """Start a node on this machine that joins the cluster at `head_address`. Return a function that stops it.

    Raises:
        RuntimeError: The node cannot join, for example because the head runs another version of Ray.
    """
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    parameters = RayParams(
        gcs_address=head_address,
        node_ip_address=node_ip,
        temp_dir=temporary_directory,
        include_log_monitor=False,
        **resources._asdict(),
    )
    node = Node(parameters, shutdown_at_exit=False)

    def stop_node() -> None:
        node.kill_all_processes(check_alive=False, allow_graceful=True, wait=True)

    return stop_node


def run_start_command(arguments: Sequence[str]) -> None:
    """Run ``ray start`` with `arguments` in this process, so that `restrict_network_access` applies to it."""
    from ray.scripts.scripts import start

    start.main(list(arguments))


def require_token() -> None:
    """Raise Ray's ``AuthenticationError`` if token authentication is enabled and this machine has no token."""
    from ray._private.authentication.authentication_token_setup import ensure_token_if_auth_enabled

    ensure_token_if_auth_enabled(create_token_if_missing=False)


def fetch_alive_nodes(head_address: str, timeout_s: int) -> list[NodeInfo]:
    """Return the alive nodes of the cluster at `head_address`, without joining it."""
    from ray._raylet import GcsClient  # type: ignore[attr-defined]

    nodes = GcsClient(head_address).get_all_node_info(timeout_s).values()
    return [NodeInfo(node.node_manager_address, node.is_head_node) for node in nodes if node.state == node.ALIVE]


def get_session_directory() -> Path:
    """Return the session directory of the node that this process is connected to."""
    from ray._private.worker import global_worker

    return Path(global_worker.node.get_session_dir_path())


# RLlib


class NoLogDirectoryMixin:
    """Prevents an RLlib Algorithm from creating a directory in ~/ray_results. List it before the Algorithm class."""

    def _setup_logdir(self) -> None:
        self._logdir = tempfile.gettempdir()  # Nothing is written there.


@contextmanager
def sort_agent_ids() -> Iterator[None]:
    """Make RLlib's episodes list their agents in sorted order, for the duration of the block.

    RLlib iterates over sets of agent ids, so the order of the rows in its batches, and with it each agent's random
    numbers, would depend on the process's ``PYTHONHASHSEED``.
    """
    from ray.rllib.env.multi_agent_episode import MultiAgentEpisode

    def list_agent_ids(episode: MultiAgentEpisode) -> KeysView[str]:
        return dict.fromkeys(sorted(episode.agent_episodes)).keys()

    def list_stepped_agent_ids(episode: MultiAgentEpisode) -> KeysView[str]:
        return dict.fromkeys(sorted(episode.get_observations(-1))).keys()

    with (
        override_attribute(MultiAgentEpisode, "agent_ids", property(list_agent_ids)),
        override_attribute(MultiAgentEpisode, "get_agents_that_stepped", list_stepped_agent_ids),
    ):
        yield


def get_local_learner(algorithm: Algorithm) -> Learner:
    """Return the Learner of an `algorithm` that has no remote learners."""
    return algorithm.learner_group._learner


def remove_learning_rate_schedules(algorithm: Algorithm) -> None:
    """Stop the local learner from resetting its optimizers to the config's ``lr`` after each update."""
    get_local_learner(algorithm)._optimizer_lr_schedules.clear()


def wrap_learner_thread_update(
    learner: Learner, decorator: Callable[[Callable[..., object]], Callable[..., object]]
) -> None:
    """Apply `decorator` to the function that the background thread of an APPO `learner` calls for each update."""
    thread = learner._learner_thread
    thread._update_method = decorator(thread._update_method)


def raise_worker_startup_error(env_runner_group: EnvRunnerGroup) -> None:
    """Ping the first remote env runner, healthy or not, which raises the exception that its constructor raised."""
    import ray

    ray.get(env_runner_group._worker_manager.actors()[1].ping.remote())


def kill_remote_workers(env_runner_group: EnvRunnerGroup) -> None:
    """Kill the remote env runners without waiting for their pending calls."""
    env_runner_group._worker_manager.clear()


def request_env_reset(env_runner: MultiAgentEnvRunner) -> None:
    """Make `env_runner` reset its environment at the start of its next ``sample`` call."""
    env_runner._needs_initial_reset = True


def is_component_selected(
    owner: Checkpointable, component: str, components: ComponentNames, not_components: ComponentNames
) -> bool:
    """Return whether the `components` and `not_components` arguments of ``get_state`` select `component`."""
    return bool(owner._check_component(component, components, not_components))


def sample_episodes(env_runner_group: EnvRunnerGroup) -> tuple[list[MultiAgentEpisode], list[dict[str, Any]]]:
    """Sample once on every healthy env runner, with no timeout. Return the episodes and each runner's metrics."""
    from ray.rllib.execution.rollout_ops import synchronous_parallel_sample

    episodes, metrics = synchronous_parallel_sample(
        worker_set=env_runner_group, sample_timeout_s=None, _uses_new_env_runners=True, _return_metrics=True
    )
    return episodes, metrics
