"""Options that several commands share."""

from collections.abc import Callable, Mapping
from pathlib import Path

import click

from traffic_rl.control.registry import BUILT_IN_LABELS, PRETRAINED_LABEL, UNTRAINED_SOURCE
from traffic_rl.seeds import DEFAULT_SEEDS
from traffic_rl.signals.timing import ORDERS, Timing

type _CommandFunction = Callable[..., None]
type OptionDecorator = Callable[[_CommandFunction], _CommandFunction]


def combine_options(*decorators: OptionDecorator) -> OptionDecorator:
    """Return one decorator that adds the options of `decorators`, which ``--help`` then lists in that order."""

    def apply_options(function: _CommandFunction) -> _CommandFunction:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply_options


def _create_seconds_option(flag: str, help_text: str) -> OptionDecorator:
    return click.option(flag, type=float, metavar="S", help=help_text)


scenario_options = combine_options(
    click.option("--begin", metavar="TIME", help="Start of the period, in seconds or H:M:S, as in SUMO."),
    click.option("--end", metavar="TIME", help="End of the period, in seconds or H:M:S, as in SUMO."),
    click.option("--warm-up", metavar="S", help="Exclude vehicles due this early in the period.  [default: 0]"),
    click.option("--demand-scale", type=float, metavar="FACTOR", help="Multiply the demand.  [default: 1]"),
    click.option("--signals", metavar="ID,...", help="Control only these signals. The others keep their programs."),
)
timing_options = combine_options(
    _create_seconds_option("--decision-interval", f"Time between decisions.  [default: {Timing.decision_interval:g}]"),
    _create_seconds_option("--yellow", "Yellow for every controller.  [default: the plan's]"),
    _create_seconds_option("--all-red", "All-red for every controller.  [default: the plan's]"),
    _create_seconds_option(
        "--min-green", f"Minimum green, unless the plan states a longer one.  [default: {Timing.min_green:g}]"
    ),
    _create_seconds_option("--max-wait", "Maximum red.  [default: 120, or the plan's longest red if that is longer]"),
    click.option("--order", type=click.Choice(ORDERS), help="Any stage next, or the plan's order.  [default: free]"),
)
out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="A new directory.  [default: one under results/]"
)
workers_option = click.option("--workers", type=int, metavar="N", help="Parallel simulations.  [default: one per core]")
address_option = click.option("--address", metavar="RAY_ADDRESS", help="Use this running Ray cluster.")
comparison_options = combine_options(
    click.option(
        "--controllers",
        metavar="A,B,...",
        help=f"Any of {', '.join(BUILT_IN_LABELS)}; FILE.py:NAME or MODULE:NAME; "
        "a training directory, an RLlib checkpoint or a Stable-Baselines3 .zip.",
    ),
    click.option("--seeds", default=DEFAULT_SEEDS, show_default=True, help="SUMO seeds, as 7, 1,2,3 or 1-10."),
)
keep_option = click.option("--keep-sumo-output", is_flag=True, help="Keep each episode's tripinfo.xml and signals.xml.")
evaluation_options = combine_options(
    comparison_options, workers_option, address_option, keep_option, out_option, scenario_options, timing_options
)
training_options = combine_options(
    click.option("--minutes", type=float, metavar="M", help="Time to train, validation included.  [default: 2.5]"),
    click.option("--steps", type=int, metavar="N", help="Decisions to train on, instead of --minutes. Reproducible."),
    click.option("--algo", type=click.Choice(["ppo", "appo", "dqn"]), help="RLlib's algorithm.  [default: ppo]"),
    click.option("--per-signal", is_flag=True, help="Train one policy for each signal, instead of one for all."),
    click.option(
        "--from",
        "start",
        help=f"{PRETRAINED_LABEL}, {UNTRAINED_SOURCE} or a training directory.  "
        f"[default: {PRETRAINED_LABEL}, or {UNTRAINED_SOURCE} with --reward, --observation or --module]",
    ),
    click.option(
        "--reward", metavar="NAME|FILE.py:NAME", help="Your reward, or one of sumo-rl's.  [default: time-loss]"
    ),
    click.option("--observation", metavar="FILE.py:NAME", help="Your observation."),
    click.option("--module", metavar="FILE.py:NAME", help="Your network, as an RLlib RLModule."),
    click.option("--seed", default=0, show_default=True, help="Seeds the training's episodes and exploration."),
)


def drop_unset_options(options: Mapping[str, object]) -> dict[str, object]:
    """Return the `options` that the user set, so that each default is defined once, in the Python API."""
    return {name: value for name, value in options.items() if value is not None}


def call_api[Result](function: Callable[..., Result], /, *arguments: object, **options: object) -> Result:
    """Call an `api` function with `arguments`, and with the `options` that the user set as its keywords."""
    return function(*arguments, **drop_unset_options(options))
