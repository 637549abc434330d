"""``traffic-rl run``"""

import click

from traffic_rl.cli import options


@click.command("run")
@click.argument("scenario")
@options.training_options
@options.evaluation_options
def command(scenario: str, **keywords: object) -> None:
    """Train a controller, compare it with the baselines, and write a report."""
    from traffic_rl.api.run import run
    from traffic_rl.cli.progress import render_progress
    from traffic_rl.cli.tables import print_evaluation

    with render_progress() as progress:
        result = options.call_api(run, scenario, progress=progress, **keywords)
    print_evaluation(result)
