"""The named scenarios: the bundled ones, and RESCO's and sumo-rl's, which are read from the installed sumo-rl."""

from dataclasses import dataclass, field
from pathlib import Path

from traffic_rl.scenario.sumo_tools import find_package_directory

_SUMO_RL_DIRECTORY = find_package_directory("sumo_rl") / "nets"
_PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
# A wheel has this directory inside the package; a checkout has it next to the package.
_SCENARIO_PARENT = _PACKAGE_DIRECTORY if (_PACKAGE_DIRECTORY / "scenarios").is_dir() else _PACKAGE_DIRECTORY.parent
BUNDLED_SCENARIO_DIRECTORY = _SCENARIO_PARENT / "scenarios"


@dataclass(frozen=True)
class CatalogueEntry:
    """A named scenario. Exactly one of `config` and `options` is set."""

    name: str
    source: str
    licence: str
    description: str
    config: Path | None = None
    options: dict[str, str] = field(default_factory=dict)
    """SUMO's long options, with absolute paths, where no usable ``.sumocfg`` exists."""


def _create_bundled_entry(name: str, description: str) -> CatalogueEntry:
    config = BUNDLED_SCENARIO_DIRECTORY / name / "scenario.sumocfg"
    return CatalogueEntry(name, "traffic-rl", "MIT", description, config=config)


def _create_resco_entry(name: str, licence: str, description: str) -> CatalogueEntry:
    return CatalogueEntry(
        name, "RESCO", licence, description, config=_SUMO_RL_DIRECTORY / "RESCO" / name / f"{name}.sumocfg"
    )


def _create_sumo_rl_entry(name: str, directory: str, network: str, routes: str, description: str) -> CatalogueEntry:
    """Return an entry for the first hour. sumo-rl's configurations are missing, broken, or up to three days long."""
    options = {
        "net-file": str(_SUMO_RL_DIRECTORY / directory / f"{network}.net.xml"),
        "route-files": str(_SUMO_RL_DIRECTORY / directory / f"{routes}.rou.xml"),
        "begin": "0",
        "end": "3600",
    }
    return CatalogueEntry(name, "sumo-rl", "MIT", description, options=options)


_CC = "CC BY-NC-SA"
_GPL = "GPL-3.0"
_SINGLE = "single-intersection"

CATALOGUE: dict[str, CatalogueEntry] = {
    entry.name: entry
    for entry in (
        _create_bundled_entry("junction", "One four-leg junction with left-turn pockets"),
        _create_bundled_entry("arterial", "A main street with a peak direction"),
        _create_bundled_entry("flow-grid0", "Flow's 3x3 benchmark, rebuilt"),
        _create_bundled_entry("flow-grid1", "Flow's 5x5 benchmark, rebuilt"),
        _create_resco_entry("cologne1", _CC, "A junction in Cologne (TAPASCologne)"),
        _create_resco_entry("cologne3", _CC, "A corridor in Cologne (TAPASCologne)"),
        _create_resco_entry("cologne8", _CC, "A district of Cologne (TAPASCologne)"),
        _create_resco_entry("ingolstadt1", _GPL, "A junction in Ingolstadt (InTAS)"),
        _create_resco_entry("ingolstadt7", _GPL, "A corridor in Ingolstadt (InTAS)"),
        _create_resco_entry("ingolstadt21", _GPL, "A district of Ingolstadt (InTAS)"),
        _create_resco_entry("grid4x4", _CC, "A synthetic grid with three-lane streets"),
        _create_resco_entry("arterial4x4", _CC, "A synthetic grid, oversaturated"),
        _create_sumo_rl_entry(_SINGLE, _SINGLE, _SINGLE, _SINGLE, "Two one-way streets"),
        _create_sumo_rl_entry(
            f"2way-{_SINGLE}", f"2way-{_SINGLE}", _SINGLE, f"{_SINGLE}-vhvh", "Two two-way streets with turns"
        ),
        _create_sumo_rl_entry("double", "double", "network", "flow", "Two junctions with mixed vehicle types"),
        _create_sumo_rl_entry("2x2grid", "2x2grid", "2x2", "2x2", "A small grid"),
        _create_sumo_rl_entry("3x3grid", "3x3grid", "3x3Grid2lanes", "routes14000", "A grid of two-lane streets"),
        _create_sumo_rl_entry("4x4-lucas", "4x4-Lucas", "4x4", "4x4c1c2c1c2", "A grid of one-way streets"),
        _create_sumo_rl_entry("4x4loop", "4x4loop", "4x4loop", "4x4loop", "A grid that 200 cars enter at once"),
        _create_sumo_rl_entry("nguyen", "Nguyen", "nguyentl", "nguyencontext", "The Nguyen-Dupuis network"),
    )
}
