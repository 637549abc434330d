"""Saved results are loaded completely or rejected, and a comparison states which versions produced them."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from traffic_rl.cli.report import command
from traffic_rl.errors import InputError
from traffic_rl.report.result_store import EVALUATION, load_results, save_results
from traffic_rl.tables import read_table

STORED_RESULTS = Path(__file__).parents[1] / "data" / "v0.3.1" / "evaluation"


def remove_last_row(path: Path) -> None:
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))


@pytest.mark.parametrize(
    "name", ["episodes", "summary", "movements", "movement_episodes", "junctions", "queues", "delay_distribution"]
)
def test_results_of_version_0_3_1_cut_between_rows_are_rejected(name):
    directory = shutil.copytree(STORED_RESULTS, Path("results"))
    remove_last_row(directory / f"{name}.csv")
    with pytest.raises(InputError, match=rf"\b{name}\.csv is cut off"):
        load_results(directory)


def test_new_results_with_any_row_or_table_missing_are_rejected():
    directory = Path("results")
    directory.mkdir()
    save_results(EVALUATION, replace(load_results(STORED_RESULTS)[1], folder=directory))
    assert len(load_results(directory)[1].episodes) == len(read_table(STORED_RESULTS / "episodes.csv"))
    (directory / "learning.csv").unlink()
    with pytest.raises(InputError, match=r"learning\.csv .* missing"):
        load_results(directory)
    remove_last_row(directory / "trajectories.csv")
    with pytest.raises(InputError, match=r"trajectories\.csv is cut off"):
        load_results(directory)


def test_comparison_states_different_sumo_versions():
    path = shutil.copytree(STORED_RESULTS, Path("other")) / "evaluation.json"
    settings = json.loads(path.read_text(encoding="utf-8"))
    settings["versions"]["libsumo"] = "1.20.0"
    path.write_text(json.dumps(settings), encoding="utf-8")
    output = CliRunner().invoke(command, [str(STORED_RESULTS), "other", "--out", "both"]).output
    for text in (output, Path("both/report.html").read_text(encoding="utf-8")):
        assert "different SUMO versions (1.28.0 in evaluation; 1.20.0 in other)" in text
        assert "different traffic-rl versions" not in text
    assert set(read_table("both/summary.csv").sumo_version) == {"1.28.0", "1.20.0"}
