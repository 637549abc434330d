"""Argument parsing and terminal output. Each command imports its `api` module only when it runs."""

import os
from importlib import import_module
from typing import override

import click

from traffic_rl.errors import InputError, SimulationError

COMMANDS = ("run", "scenarios", "inspect", "train", "evaluate", "stress", "report", "tune", "build", "watch")
"""Each is a module of this package that defines ``command``."""
_SIMULATION_ERROR_STATUS = 1
_INPUT_ERROR_STATUS = 2
_INTERRUPT_STATUS = 130


class LazyCommandGroup(click.Group):
    """Imports each command on demand, and converts the expected exceptions to a message and an exit status."""

    @override
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    @override
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    @override
    def invoke(self, ctx: click.Context) -> object:
        # The arrays are small and the simulations occupy all cores, so BLAS threads only add overhead.
        # This must precede the import of the command's module, which may import NumPy.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        try:
            return super().invoke(ctx)
        except (InputError, SimulationError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(_INPUT_ERROR_STATUS if isinstance(error, InputError) else _SIMULATION_ERROR_STATUS)
        except KeyboardInterrupt as interrupt:
            click.echo(f"\nStopped. {interrupt}".rstrip(), err=True)
            ctx.exit(_INTERRUPT_STATUS)


@click.group(
    "traffic-rl",
    cls=LazyCommandGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="traffic-rl")
def main() -> None:
    """Train and evaluate traffic signal controllers on SUMO scenarios.

    SCENARIO is a name from `traffic-rl scenarios`, a .sumocfg, or a directory that `build` wrote.
    """
