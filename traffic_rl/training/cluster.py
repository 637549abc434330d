"""Starting Ray so that it contacts no other host, and connecting to a cluster. Ray is imported only on use."""

import logging
import os
import re
import secrets
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ipaddress import ip_address
from typing import NamedTuple

from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.process_pool import SINGLE_THREAD_ENVIRONMENT, resolve_worker_count
from traffic_rl.training import ray_internals
from traffic_rl.training.overrides import (
    discard_stderr,
    override_attribute,
    override_environment,
    override_signal_handler,
)
from traffic_rl.training.ray_internals import NodeInfo, NodeResources

OBJECT_STORE_BYTES = 600_000_000
TOKEN_BYTES = 32
_ISOLATION_VARIABLES = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",
    "RAY_ENABLE_AUTO_CONNECT": "0",
    # Otherwise a process that is not passed its IP address looks up the route to a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_BACKEND_LOG_LEVEL": os.environ.get("RAY_BACKEND_LOG_LEVEL", "fatal"),
    **SINGLE_THREAD_ENVIRONMENT,
}
_CONNECTION_TIMEOUT_S = 10
_MAX_PORT = 65535
_TOKEN_ADVICE = (
    "Put the head's token in ~/.ray/auth_token, or set RAY_AUTH_TOKEN_PATH to its file. "
    "For a cluster without a token, set RAY_AUTH_MODE=disabled."
)


class ClusterAddresses(NamedTuple):
    """The addresses with which this machine joins a cluster."""

    head_address: str
    """The head's ``ip:port``."""
    node_ip: str
    """This machine's IP address on the route to the head."""


@contextmanager
def isolate_ray(node_ip: str = "127.0.0.1", variables: Mapping[str, str] | None = None) -> Iterator[str]:
    """Configure Ray to contact no host outside its cluster. Every node and driver must start inside this block.

    Args:
        node_ip: The IP address of this machine's node. With a loopback address, Ray listens on loopback only.
        variables: Additional environment variables for the duration of the block.

    Yields:
        A temporary directory for the files of Ray and its workers. It is removed on exit.
    """
    with (
        # Ray's socket paths have a length limit, which the user's TMPDIR may exceed.
        TemporaryDirectory(prefix="ray-", parent="/tmp", ignore_cleanup_errors=True) as temporary_directory,
        override_environment({**_ISOLATION_VARIABLES, **(variables or {}), "TMPDIR": temporary_directory}),
        override_attribute(tempfile, "tempdir", temporary_directory),
        # Ray installs a SIGTERM handler, and does not remove it on shutdown.
        override_signal_handler(signal.SIGTERM, signal.getsignal(signal.SIGTERM)),
    ):
        # The user or an earlier run may have imported Ray under other environment variables.
        ray_internals.reload_native_config()
        ray_internals.reset_token_cache()
        with ray_internals.restrict_network_access(node_ip):
            try:
                yield temporary_directory
            finally:
                ray_internals.reset_token_cache()


@contextmanager
def local_ray(cpus: int) -> Iterator[None]:
    """Run a private Ray on 127.0.0.1, with a random token, for the duration of the block.

    If this process has already initialized Ray, that instance is used unchanged.

    Args:
        cpus: The number of CPUs that Ray may schedule.
    """
    if _is_ray_initialized():
        yield
        return
    token_variables = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(TOKEN_BYTES)}
    with (
        isolate_ray(variables=token_variables) as temporary_directory,
        _connect_driver("local", temporary_directory, resources=_build_resources(cpus)),
    ):
        yield


@contextmanager
def connect_cluster(address: str | None) -> Iterator[None]:
    """Connect to the cluster at `address` for the duration of the block.

    A driver needs a node on its machine, so this machine joins as a node without CPUs, and leaves on exit.
    Nothing happens if `address` is None or Ray is already initialized.
    """
    if address is None or _is_ray_initialized():
        yield
        return
    head_address, node_ip = resolve_cluster_addresses(address)
    with isolate_ray(node_ip) as temporary_directory:
        try:
            stop_node = ray_internals.start_node(head_address, node_ip, temporary_directory, _build_resources(0))
        except RuntimeError as error:
            raise InputError(f"Cannot join the cluster at {address}: {error}") from None
        try:
            with _connect_driver(head_address, temporary_directory, node_ip=node_ip):
                yield
        finally:
            stop_node()


def resolve_cluster_worker_count(requested_count: int | None) -> int:
    """Return `requested_count`, or by default the CPU count: the cluster's if Ray is initialized, else this machine's.

    Raises:
        InputError: `requested_count` is out of range, or exceeds the cluster's CPU count.
    """
    local_count = resolve_worker_count(requested_count)
    if not _is_ray_initialized():
        return local_count
    import ray

    cpu_count = int(ray.cluster_resources().get("CPU", 0))
    required_count = requested_count or 1
    if cpu_count < required_count:
        raise InputError(
            f"The cluster has {cpu_count} CPUs, and {required_count} are needed. Add workers, or lower --workers."
        )
    return requested_count or cpu_count


def resolve_cluster_addresses(address: str) -> ClusterAddresses:
    """Check that a Ray head responds at `address`, and return the addresses with which to join it."""
    host, port = _check_reachable(address)
    with isolate_ray():
        nodes = list_alive_nodes(f"{host}:{port}")
    if ip_address(host).is_loopback:  # Other machines cannot reach a node that registers as 127.0.0.1.
        host = next((node.ip_address for node in nodes if node.is_head), host)
    with socket.create_connection((host, port), _CONNECTION_TIMEOUT_S) as connection:
        return ClusterAddresses(f"{host}:{port}", connection.getsockname()[0])


def list_alive_nodes(head_address: str) -> list[NodeInfo]:
    """Return the alive nodes of the cluster at `head_address`. Call it inside `isolate_ray`."""
    from ray.exceptions import AuthenticationError, RayError

    try:
        ray_internals.require_token()
        with discard_stderr():
            return ray_internals.fetch_alive_nodes(head_address, _CONNECTION_TIMEOUT_S)
    except AuthenticationError:
        raise InputError(
            f"The cluster at {head_address} refuses a machine without its token. {_TOKEN_ADVICE}"
        ) from None
    except (RayError, RuntimeError, ConnectionError) as error:
        raise InputError(f"{head_address} does not respond as a Ray head ({error}). Correct --address.") from None


def is_restarted_actor() -> bool:
    """Return whether this process is a Ray actor that was restarted after a failure."""
    if not _is_ray_initialized():
        return False
    import ray

    context = ray.get_runtime_context()
    return bool(context.get_actor_id() and context.was_current_actor_reconstructed)


def _is_ray_initialized() -> bool:
    ray = sys.modules.get("ray")
    return ray is not None and ray.is_initialized()


def _build_resources(cpu_count: int) -> NodeResources:
    return NodeResources(num_cpus=cpu_count, num_gpus=0, object_store_memory=OBJECT_STORE_BYTES)


@contextmanager
def _connect_driver(
    address: str, temporary_directory: str, node_ip: str | None = None, resources: NodeResources | None = None
) -> Iterator[None]:
    """Initialize Ray, and shut it down on exit. `ray_internals.init_driver` describes the parameters."""
    import ray

    logger = logging.getLogger("ray")
    original_level = logger.level
    try:
        # Ray's C++ core logs to stderr until it has read its log level, and then logs the new level.
        with discard_stderr():
            ray_internals.init_driver(address, temporary_directory, node_ip, resources)
        yield
    finally:
        ray.shutdown()
        logger.setLevel(original_level)


def _check_reachable(address: str) -> tuple[str, int]:
    """Connect to `address` once, and return its IP address and port. Ray would retry a wrong address for minutes."""
    match = re.fullmatch(r"([\w.-]+):(\d{1,5})", address)
    if not match or int(match[2]) > _MAX_PORT:
        raise InputError(f"--address is '{address}'. Give the Ray head's host and port, as in 10.0.0.5:6379.")
    try:
        peer = (socket.gethostbyname(match[1]), int(match[2]))
        with socket.create_connection(peer, _CONNECTION_TIMEOUT_S) as connection:
            host, port = connection.getpeername()
            return host, port
    except (OSError, UnicodeError) as error:
        raise InputError(f"No Ray head answers at {address} ({error}). Start it, or correct --address.") from None
