"""Files that version 0.3.1 stored still load completely. They were written in one directory by:

traffic-rl build --osm map.osm --counts counts.csv --out built
traffic-rl train built --end 25500 --minutes 0.7 --out training
traffic-rl evaluate built --end 25500 --controllers fixed,training --seeds 1,2 --out evaluation
"""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import load_file

import traffic_rl
from traffic_rl.api.report import report
from traffic_rl.tables import read_table
from traffic_rl.training.settings import Settings

END_S = 25500
STORED_ROW_COUNT = 2


@pytest.fixture(autouse=True)
def stored_files(tmp_path):
    shutil.copytree(Path(__file__).parent / "data" / "v0.3.1", tmp_path, dirs_exist_ok=True)


def test_stored_policy_gives_stored_delays_on_stored_scenario():
    result = traffic_rl.evaluate("built", "fixed,training", "1,2", end=END_S, workers=1, report=False)
    columns = ["controller", "seed", "demanded", "arrived", "mean_delay_s", "violations"]
    pd.testing.assert_frame_equal(result.episodes[columns], read_table("evaluation/episodes.csv")[columns])
    pd.testing.assert_frame_equal(result.tables["fit"], read_table("built/fit.csv"))


def test_stored_results_give_a_report_with_every_table():
    result = report("evaluation", out="report")
    assert set(result.tables) == {path.stem for path in Path("evaluation").glob("*.csv")}
    assert "10.4 s against 14.1 s per vehicle" in Path("report/report.html").read_text()


def test_stored_checkpoint_resumes_with_its_history_and_optimizer_state():
    stored_progress = read_table("training/progress.csv")
    stored_state = load_file("training/checkpoint.safetensors")

    def interrupt_after_one_update(*_):
        if len(read_table("training/progress.csv")) > STORED_ROW_COUNT:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        traffic_rl.train(
            "built",
            minutes=100,
            end=END_S,
            workers=1,
            resume=True,
            out="training",
            settings=Settings(batch_size=256, epochs=1),
            progress=interrupt_after_one_update,
        )

    progress = read_table("training/progress.csv")
    pd.testing.assert_frame_equal(progress.loc[: STORED_ROW_COUNT - 1, stored_progress.columns], stored_progress)
    assert progress.decisions.iloc[-1] > stored_progress.decisions.iloc[-1]
    state = load_file("training/checkpoint.safetensors")
    assert state["score_weight/step"] == stored_state["score_weight/step"] + 1
    # One Adam step moves a weight by a few times the learning rate at most.
    for name in (name for name in stored_state if "/" not in name):
        np.testing.assert_allclose(state[name], stored_state[name], atol=0.01)
