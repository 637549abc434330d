"""``traffic-rl train``"""

import click

from traffic_rl.cli import options


@click.command("train")
@click.argument("scenarios", nargs=-1, metavar="SCENARIO...")
@options.training_options
@click.option("--generated", type=int, metavar="N", help="Train on N random networks instead of on scenarios.")
@click.option(
    "--resume",
    is_flag=True,
    help="Continue in --out, or the latest matching directory, up to --minutes or --steps in total.",
)
@options.workers_option
@options.address_option
@options.out_option
@options.scenario_options
@options.timing_options
def command(scenarios: tuple[str, ...], **keywords: object) -> None:
    """Train a policy, and keep the best one on validation seeds."""
    from traffic_rl.api.train import train
    from traffic_rl.cli.progress import render_progress

    with render_progress() as progress:
        result = options.call_api(train, scenarios, progress=progress, **keywords)
    for note in result.notes:
        click.echo(f"Note: {note}")
    if not result.is_updated:
        click.echo(f"Delay on validation seeds: {result.best_delay_s:.1f} s.")
        click.echo(f"The starting policy is in {result.folder}")
        return
    initial_delay_s = result.progress.validation_delay_s.dropna().iloc[0]
    policy_name, moment = ("latest", "at the end") if result.keeps_latest_policy else ("best", "at best")
    click.echo(
        f"Delay on validation seeds: {initial_delay_s:.1f} s at the start, {result.best_delay_s:.1f} s {moment}."
    )
    click.echo(f"The {policy_name} policy is in {result.folder}")
