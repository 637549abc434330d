"""``traffic-rl report``"""

from pathlib import Path

import click

from traffic_rl.cli import options


@click.command("report")
@click.argument("directories", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.out_option
def command(directories: tuple[Path, ...], out: Path | None) -> None:
    """Rebuild a report from saved results, or compare several."""
    from traffic_rl.api.report import report

    result = report(*directories, out=out)
    for note in result.settings.get("notes", ()):
        click.echo(f"Note: {note}")
    click.echo(f"Report: {result.report}")
