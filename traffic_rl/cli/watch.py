"""``traffic-rl watch``"""

import click

from traffic_rl.cli import options
from traffic_rl.control.registry import PRETRAINED_LABEL


@click.command("watch")
@click.argument("scenario")
@click.option(
    "--controller", default=PRETRAINED_LABEL, show_default=True, help="One controller, as in `evaluate --controllers`."
)
@click.option("--seed", default=1, show_default=True, help="SUMO's seed, as in `evaluate`.")
@click.option("--speed", default=10.0, show_default=True, metavar="FACTOR", help="Times faster than real time.")
@click.option("--stay", is_flag=True, help="Keep the window open at the end.")
@options.scenario_options
@options.timing_options
def command(scenario: str, **keywords: object) -> None:
    """Watch one episode of a controller in sumo-gui."""
    from traffic_rl.api.watch import watch
    from traffic_rl.cli.progress import render_progress

    with render_progress() as progress:
        options.call_api(watch, scenario, progress=progress, on_note=lambda note: print(f"Note: {note}"), **keywords)
