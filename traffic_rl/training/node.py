"""``python -m traffic_rl.training.node``: like ``ray start``, but the node contacts no host outside its cluster."""

import os
import secrets
import socket
from pathlib import Path

import click

from traffic_rl.errors import InputError
from traffic_rl.process_pool import MAX_WORKERS, resolve_worker_count
from traffic_rl.training import ray_internals
from traffic_rl.training.cluster import (
    OBJECT_STORE_BYTES,
    TOKEN_BYTES,
    isolate_ray,
    list_alive_nodes,
    resolve_cluster_addresses,
)

_CPUS_HELP = "Concurrent simulations on this node.  [default: one per core]"


@click.group()
def main() -> None:
    """Run a Ray node until it is stopped. Every node and driver needs the token that the head creates."""


@main.command("head")
@click.argument("address", metavar="HOST:PORT")
@click.option("--cpus", type=click.IntRange(0, MAX_WORKERS), help=_CPUS_HELP)
def run_head(address: str, cpus: int | None) -> None:
    """Start a cluster. HOST is the name or address by which the other machines reach this one."""
    host, _, port = address.rpartition(":")
    try:
        node_ip = socket.gethostbyname(host)
        socket.create_server((node_ip, int(port))).close()
    except (OSError, ValueError, OverflowError) as error:
        raise click.UsageError(f"Cannot listen at {address} ({error}). Give this machine and a free port.") from None
    _ensure_token()
    _run_node(node_ip, cpus, "--head", f"--port={port}", "--include-dashboard=false", "--disable-usage-stats")


@main.command("worker")
@click.argument("address", metavar="HOST:PORT")
@click.option("--cpus", type=click.IntRange(1, MAX_WORKERS), help=_CPUS_HELP)
def run_worker(address: str, cpus: int | None) -> None:
    """Join the cluster whose head is at HOST:PORT."""
    try:
        head_address, node_ip = resolve_cluster_addresses(address)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    _run_node(node_ip, cpus, f"--address={head_address}")


@main.command("health")
@click.argument("address", metavar="HOST:PORT")
def check_health(address: str) -> None:
    """Exit with status 0 if the head at HOST:PORT lists this machine as an alive node."""
    try:
        head_address, node_ip = resolve_cluster_addresses(address)
    except InputError as error:
        raise click.ClickException(str(error)) from None
    with isolate_ray():
        if not any(node.ip_address == node_ip for node in list_alive_nodes(head_address)):
            raise click.ClickException(f"The cluster at {address} has no alive node at {node_ip}.")


def _ensure_token() -> None:
    """Create a token file that only this user can read, unless a token is already configured."""
    token_path = Path(os.environ.get("RAY_AUTH_TOKEN_PATH", "~/.ray/auth_token")).expanduser()
    if token_path.exists() or os.environ.get("RAY_AUTH_TOKEN"):
        return
    token_path.parent.mkdir(parents=True, exist_ok=True)
    token_path.touch(0o600)
    token_path.write_text(secrets.token_hex(TOKEN_BYTES))
    click.echo(f"The cluster's token is in {token_path}. Copy it to the same path on every other machine.")


def _run_node(node_ip: str, cpu_count: int | None, *role_arguments: str) -> None:
    """Run ``ray start`` with `role_arguments`, and block until the node stops."""
    with isolate_ray(node_ip, {"RAY_AUTH_MODE": "token"}) as temporary_directory:
        if cpu_count is None:
            cpu_count = resolve_worker_count(None)
        ray_internals.run_start_command(
            [
                *role_arguments,
                f"--node-ip-address={node_ip}",
                f"--num-cpus={cpu_count}",
                "--num-gpus=0",
                f"--temp-dir={temporary_directory}",
                f"--object-store-memory={OBJECT_STORE_BYTES}",
                "--block",
            ]
        )


if __name__ == "__main__":
    main()
