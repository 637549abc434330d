"""``traffic-rl tune``"""

import click

from traffic_rl.cli import options


@click.command("tune")
@click.argument("experiment", metavar="EXPERIMENT.yaml")
@click.option("--resume", is_flag=True, help="Continue the search in --out, or its latest one under results/.")
@options.workers_option
@options.address_option
@options.out_option
def command(experiment: str, **keywords: object) -> None:
    """Search over settings with Ray Tune, and evaluate the best trial."""
    from traffic_rl.api.tune import tune
    from traffic_rl.cli.progress import render_progress
    from traffic_rl.cli.tables import print_evaluation

    with render_progress() as progress:
        result = options.call_api(tune, experiment, progress=progress, **keywords)
    best = result.trials.iloc[0]
    click.echo(
        f"Trial {best.trial} is the best of {len(result.trials)}: {best.validation_delay_s:.1f} s on validation."
    )
    for name, value in result.best.items():
        click.echo(f"  {name}: {value:.4g}" if isinstance(value, float) else f"  {name}: {value}")
    for evaluation in result.evaluations:
        click.echo()
        print_evaluation(evaluation)
    policy_name = "best policy" if result.is_updated else "starting policy, which learned nothing,"
    click.echo(f"\nThe {policy_name} and trials.csv are in {result.folder}")
    click.echo(f"What mattered: {result.folder / 'report.html'}")
