"""Synthetic scenarios, each written as a relocatable directory of plain SUMO files."""

from traffic_rl.scenario.generators.arterial import write_arterial
from traffic_rl.scenario.generators.grid import write_grid
from traffic_rl.scenario.generators.random_network import write_random

__all__ = ["write_arterial", "write_grid", "write_random"]
