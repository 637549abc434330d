"""``traffic-rl evaluate``"""

import click

from traffic_rl.cli import options


@click.command("evaluate")
@click.argument("scenario")
@options.evaluation_options
def command(scenario: str, **keywords: object) -> None:
    """Compare controllers on the same seeds, and write a report."""
    from traffic_rl.api.evaluate import evaluate
    from traffic_rl.cli.progress import render_progress
    from traffic_rl.cli.tables import print_evaluation

    with render_progress() as progress:
        result = options.call_api(evaluate, scenario, progress=progress, **keywords)
    print_evaluation(result)
