"""``traffic-rl stress``"""

import click

from traffic_rl.cli import options
from traffic_rl.seeds import DEFAULT_STRESS_SEEDS


@click.command("stress")
@click.argument("scenario")
@click.option("--controllers", metavar="A,B,...", help="Names or training directories, as in `evaluate`.")
@click.option("--seeds", default=DEFAULT_STRESS_SEEDS, show_default=True, help="SUMO seeds, as 7, 1,2,3 or 1-10.")
@click.option("--each-detector", is_flag=True, help="Instead, test each single detector stuck on, and stuck off.")
@options.workers_option
@options.address_option
@options.out_option
@options.scenario_options
@options.timing_options
def command(scenario: str, **keywords: object) -> None:
    """Find where controllers break: demand, drivers, incidents, sensor faults."""
    from traffic_rl.api.stress import stress
    from traffic_rl.cli.progress import render_progress
    from traffic_rl.cli.tables import print_stress

    with render_progress() as progress:
        result = options.call_api(stress, scenario, progress=progress, **keywords)
    print_stress(result)
