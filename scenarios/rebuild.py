"""Rewrite the scenarios beside this file from their generators: ``python scenarios/rebuild.py [DIRECTORY]``."""

import sys
from pathlib import Path

from traffic_rl.scenario.generators import write_arterial, write_grid


def write_scenarios(output_directory: Path) -> None:
    write_arterial(output_directory / "junction", 1)
    write_arterial(output_directory / "arterial", 4)
    write_grid(output_directory / "flow-grid0", 3, 3)
    write_grid(output_directory / "flow-grid1", 5, 5)


if __name__ == "__main__":
    write_scenarios(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
