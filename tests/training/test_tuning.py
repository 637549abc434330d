"""Experiment files, the search itself, and the report's statistics."""

import json
import signal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner
from scenario_helpers import write_crossroads
from tensorboard_helpers import read_scalars

import traffic_rl
from traffic_rl.cli import main
from traffic_rl.control.learned import load_named_policy
from traffic_rl.report.tuning import compute_effects
from traffic_rl.training.tuning.experiment import read_experiment
from traffic_rl.training.tuning.records import TrialRecord, TrialStatus, rank_trials, read_records
from traffic_rl.training.tuning.searcher import RecordingSearcher
from traffic_rl.training.tuning.space import Dimension, build_rllib_overrides

VALID_EXPERIMENT = {"scenarios": ["junction"], "space": {"learning_rate": [1e-4, 1e-3]}}
CONSTANT_REWARDS = """
class One:
    value = 1

    def __init__(self, episode):
        pass

    def reward(self):
        return [self.value]


class Two(One):
    value = 2
"""


def write_experiment(**keys):
    Path("search.yaml").write_text(yaml.safe_dump(VALID_EXPERIMENT | keys, sort_keys=False))
    return Path("search.yaml")


@pytest.mark.usefixtures("running_ray")
@pytest.mark.slow
def test_search_is_interrupted_resumed_ranked_and_evaluated(tmp_path):
    write_crossroads(tmp_path / "<b>roads")
    path = write_experiment(
        scenarios=["<b>roads"],
        minutes=0.02,
        search="grid",
        repeats=2,
        asha=True,
        validation_seeds=1,
        settings={"end": 100, "batch_size": 64},
        # A decision interval of 60 s is far worse, so ASHA stops that trial.
        space={"decision_interval": [2, 60], "reward.downstream": [0.25]},
        controllers=["fixed"],
        evaluation_seeds=[1, 2],
    )

    def raise_sigint(task, completed, total, detail):
        if completed >= 0.5:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt, match="--resume"):
        traffic_rl.tune(path, progress=raise_sigint)
    (output_directory,) = Path("results").iterdir()
    delays_before_s = read_records(output_directory)[0].delays_s
    progress_before = pd.read_csv(output_directory / "trials/0/repeat-1/progress.csv")

    result = traffic_rl.tune(path, resume=True)
    assert result.folder == output_directory
    assert result.best == {"decision_interval": 2, "reward.downstream": 0.25}
    assert len(delays_before_s) >= 2
    assert read_records(output_directory)[0].delays_s[: len(delays_before_s)] == delays_before_s
    pd.testing.assert_frame_equal(
        pd.read_csv(output_directory / "trials/0/repeat-1/progress.csv")[: len(progress_before)], progress_before
    )
    trials = pd.read_csv(output_directory / "trials.csv")
    assert trials[["trial", "status", "trained_share"]].to_numpy().tolist() == [
        [0, "finished", 1],
        [1, "stopped", 0.25],
    ]
    repeat_metadata = [
        load_named_policy(output_directory / f"trials/0/repeat-{repeat}").settings for repeat in range(2)
    ]
    assert [metadata["seed"] for metadata in repeat_metadata] == [0, 1]
    assert trials.validation_delay_s[0] == pytest.approx(
        np.mean([metadata["validation_delay_s"] for metadata in repeat_metadata])
    )
    best_metadata = load_named_policy(output_directory).settings
    assert best_metadata["validation_delay_s"] == min(metadata["validation_delay_s"] for metadata in repeat_metadata)
    assert best_metadata["learner"]["reward"]["downstream"] == 0.25
    assert json.loads((output_directory / "evaluation/evaluation.json").read_text())["timing"]["decision_interval"] == 2
    episodes = pd.read_csv(output_directory / "evaluation/episodes.csv")
    assert list(episodes.query("controller == 'tuned'").seed) == [1, 2]
    assert len(list(output_directory.glob("tensorboard/*/events.*"))) == 4
    page = (output_directory / "report.html").read_text()
    assert "&lt;b&gt;roads" in page
    assert "<b>roads" not in page
    with pytest.raises(traffic_rl.InputError, match="begun with other 'experiment'"):
        traffic_rl.tune(write_experiment(), resume=True, out=output_directory)


@pytest.mark.usefixtures("running_ray")
@pytest.mark.slow
def test_search_over_rewards_and_rllib_keys_trains_for_steps(tmp_path):
    write_crossroads(tmp_path / "study/roads")
    Path("study/rewards.py").write_text(CONSTANT_REWARDS)
    path = write_experiment(
        scenarios=["roads"],
        steps=128,
        search="grid",
        validation_seeds=1,
        settings={"end": 60, "batch_size": 64, "epochs": 1, "fault_rate": 0},
        space={"reward": ["rewards.py:One", "rewards.py:Two"], "rllib.entropy_coeff": [0.5]},
        controllers=["fixed"],
        evaluation_seeds=[1],
    ).rename("study/search.yaml")
    result = traffic_rl.tune(path, out="out")

    for trial_index, (name, reward) in enumerate([("One", 1), ("Two", 2)]):
        repeat_directory = result.folder / f"trials/{trial_index}/repeat-0"
        provenance = load_named_policy(repeat_directory).settings
        assert provenance["components"] == {"reward": name, "rllib": {"entropy_coeff": 0.5}}
        assert (provenance["steps"], provenance["start"]) == (128, "scratch")
        scalars = read_scalars(result.folder / f"tensorboard/trial-{trial_index}-repeat-0")
        assert scalars["hourly_return"] == [(64, 3600 * reward), (128, 3600 * reward)]
        assert {"policy_loss", "value_loss", "entropy", "kl", "validation_delay_s"} <= scalars.keys()
    assert "1 × 128 steps" in (result.folder / "report.html").read_text()


def test_code_files_are_found_beside_experiment():
    Path("study").mkdir()
    Path("study/code.py").touch()
    keys = {"module": "code.py:Net", "observation": "other.py:View", "controllers": ["code.py:rule", "b=code.py:rule"]}
    experiment = read_experiment(write_experiment(**keys).rename("study/search.yaml"))
    assert experiment.fixed == {"module": "study/code.py:Net", "observation": "other.py:View"}
    assert experiment.controllers == ("study/code.py:rule", "b=study/code.py:rule")


def test_rllib_values_keep_their_yaml_types():
    space = {
        "rllib.model_config.widths": [[8], [8, 8]],
        "rllib.grad_clip": [None, 0.5],
        "rllib.num_epochs": {"uniform": [1, 4]},
        "rllib.lambda_": {"uniform": [0, 1]},
    }
    fixed = {"rllib.use_gae": True, "settings": {"rllib.grad_clip_by": "norm", "rllib.lr": "3e-4"}}
    experiment = read_experiment(write_experiment(space=space, **fixed))
    assert build_rllib_overrides(experiment.fixed) == {"use_gae": True, "grad_clip_by": "norm", "lr": 3e-4}
    records = {}
    searcher = RecordingSearcher(experiment, Path("out"), records)
    for trial_index in range(30):
        searcher.suggest(str(trial_index))
    overrides = [build_rllib_overrides(record.values) for record in read_records(Path("out")).values()]
    assert {tuple(values["model_config.widths"]) for values in overrides} == {(8,), (8, 8)}
    assert {values["grad_clip"] for values in overrides} == {None, 0.5}
    assert {values["num_epochs"] for values in overrides} == {1, 2, 3, 4}
    assert all(0 < values["lambda_"] < 1 for values in overrides)
    trials = pd.DataFrame([record.values for record in records.values()])
    effects = compute_effects(trials, experiment.space, 10.0 + 5 * (trials["rllib.grad_clip"] == 0.5))
    assert (effects.setting.iloc[0], effects.best.iloc[0]) == ("rllib.grad_clip", "null")


@pytest.mark.usefixtures("running_ray")
@pytest.mark.slow
def test_trial_failure_ends_search_with_its_message(tmp_path, monkeypatch):
    # Without this validation, the invalid detector first raises in a trial.
    monkeypatch.setattr("traffic_rl.training.tuning.experiment.validate_scenario", lambda _: None)
    write_crossroads(tmp_path / "roads", additional='<inductionLoop id="d" lane="missing" pos="5" file="NUL"/>')
    with pytest.raises(traffic_rl.InputError, match=r"Trial 0 .* SUMO cannot load"):
        traffic_rl.tune(write_experiment(scenarios=["roads"], trials=50), out="out")
    assert len(read_records(Path("out"))) <= 3


@pytest.mark.parametrize("search", ["random", "optuna"])
def test_suggestions_stay_in_space_and_are_repeated_on_resume(search, tmp_path):
    space = {"entropy": {"log": ["1e-4", "1e-1"]}, "epochs": {"uniform": [1, 2]}, "order": ["free", "cyclic"]}
    experiment = read_experiment(write_experiment(search=search, trials=80, space=space))

    def collect_suggestions(count):
        records = read_records(tmp_path)
        searcher = RecordingSearcher(experiment, tmp_path, records)
        for trial in range(count):
            values = records[searcher.suggest(str(trial))["trial_index"]].values
            searcher.on_trial_complete(str(trial), {"validation_delay_s": abs(np.log10(values["entropy"]) + 2)})
        return pd.DataFrame([record.values for record in read_records(tmp_path).values()])

    initial_suggestions = collect_suggestions(5)
    suggestions = collect_suggestions(80)
    pd.testing.assert_frame_equal(suggestions[:5], initial_suggestions)
    assert suggestions.entropy.between(1e-4, 0.1).all()
    assert suggestions.entropy.is_unique
    assert set(suggestions.epochs) == {1, 2}
    assert set(suggestions.order) == {"free", "cyclic"}
    median_distance = (np.log10(suggestions.entropy[30:]) + 2).abs().median()  # Random sampling gives 0.75.
    assert (median_distance < 0.5) == (search == "optuna")


def test_optuna_records_stopped_trial_as_pruned(tmp_path):
    searcher = RecordingSearcher(read_experiment(write_experiment(search="optuna")), tmp_path, {})
    for trial_id, rung in (("stopped", 1), ("finished", 4)):
        searcher.suggest(trial_id)
        searcher.on_trial_complete(trial_id, {"validation_delay_s": 10.0 * rung, "training_iteration": rung})
    stopped, finished = searcher._optuna_search._ot_study.trials
    assert (stopped.state.name, stopped.intermediate_values) == ("PRUNED", {1: 10})
    assert (finished.state.name, finished.value) == ("COMPLETE", 40)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("space: {clip: [0.1]}\nspace: {epochs: [1]}", "space"),
        ("space:\n  clip: [0.1]\n  'clip': [0.2]", "clip"),
        ("space: {clip: {log: [0.1, 0.2], log: [0.3, 0.4]}}", "log"),
        ("space: {clip: [0.1]}\nsettings: {yellow: 3, yellow: 4}", "yellow"),
    ],
)
def test_repeated_key_is_rejected_by_name(content, key):
    Path("search.yaml").write_text(f"scenarios: [junction]\n{content}")
    with pytest.raises(traffic_rl.InputError, match=f"The key '{key}' on line [234] repeats the one on line [23]"):
        traffic_rl.tune("search.yaml")


def test_stopped_trial_ranks_below_fully_trained_trials():
    records = [
        TrialRecord(0, {}, [[9.0]], TrialStatus.STOPPED),
        TrialRecord(1, {}, [[30.0]] * 4),
        TrialRecord(2, {}, [[20.0]] * 4),
    ]
    assert list(rank_trials(dict(enumerate(records))).trial) == [2, 1, 0]


def test_only_influential_setting_has_significant_effect():
    rng = np.random.default_rng(0)
    trials = pd.DataFrame({"order": ["free", "cyclic"] * 15, "clip": rng.random(30)})
    delays_s = 20 + 5 * (trials.order == "cyclic") + rng.normal(0, 0.3, 30)
    space = {"clip": Dimension((0, 1), "uniform"), "order": Dimension(("free", "cyclic"))}
    order, clip = compute_effects(trials, space, delays_s).itertuples()
    assert (order.setting, order.best, order.effect_s) == ("order", "free", pytest.approx(5, abs=0.3))
    assert order.p < 0.01
    assert clip.p > 0.05


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("experiments/*.yaml")), ids=lambda path: path.name
)
def test_example_experiments_are_valid(path):
    assert read_experiment(path).trials > 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"minuts": 1}, "Did you mean 'minutes'?"),
        ({"space": {"learning_rat": [0.1]}}, "Did you mean 'learning_rate'?"),
        ({"space": {"downstream": [0.1]}}, "Did you mean 'reward.downstream'?"),
        ({"space": {"clip": {"unifrom": [0.1, 0.2]}}}, "Did you mean 'uniform'?"),
        ({"settings": {"demand-scale": 2}}, "Did you mean 'demand_scale'?"),
        ({"search": "optuma"}, "Did you mean 'optuna'?"),
        ({"algo": "dqnn"}, "Did you mean 'dqn'?"),
        ({"scenarios": ["junctoin"]}, "Did you mean 'junction'?"),
        ({"controllers": ["fixd"]}, "Did you mean 'fixed'?"),
        ({"space": {}}, "'space' is missing or empty"),
        ({"space": ["clip"]}, "must hold lines"),
        ({"space": {"clip": 0.2}}, "neither a list of values nor a range"),
        ({"space": {"entropy": {"log": [0, 1]}}}, "low above 0"),
        ({"space": {"epochs": [1.5]}}, "Give a whole number"),
        ({"space": {"learning_rate": [5]}}, "'learning_rate' is 5"),
        ({"space": {"yellow": [3, 99]}}, "is 99"),
        ({"settings": {"learning_rate": 0.1}}, "in both"),
        ({"algo": "dqn", "space": {"clip": [0.1]}}, "dqn has no use for 'clip'"),
        ({"per_signal": True, "space": {"stretch": [2]}}, "per-signal ppo has no use for 'stretch'"),
        ({"search": "grid", "space": {"clip": {"uniform": [0.1, 0.2]}}}, "A grid cannot cover"),
        ({"trials": 10**6}, "Give 1 to 10,000"),
        ({"from": ""}, "'from' is ''"),
        ({"asha": "maybe"}, "Give true or false"),
        ({"minutes": [1]}, "Give a number"),
        ({"steps": 0}, "'steps' is 0"),
        ({"steps": 100, "minutes": 1}, "'steps' replaces 'minutes'"),
        ({"module": "missing.py:Module"}, "Cannot read missing.py"),
        ({"reward": "queue", "settings": {"reward": "queue"}}, "both at the top level and in 'settings'"),
        ({"reward": "queue", "space": {"reward.upstream": [0]}}, "a weight of the built-in reward"),
        ({"space": {"reward": {"uniform": [0, 1]}}}, "neither a list of values nor a range"),
        ({"space": {"rllib.grad_clp": [1]}}, "Did you mean 'grad_clip'?"),
        ({"space": {"rllib.use_gae": [True, 3]}}, "Give true or false"),
        ({"rllib.grad_clip": 1, "space": {"stretch": [2]}}, "has no use for 'stretch'"),
    ],
)
def test_invalid_experiment_is_rejected_with_fix(keys, message):
    result = CliRunner().invoke(main, ["tune", str(write_experiment(**keys))])
    assert result.exit_code == 2
    assert result.output.startswith("Error: search.yaml: ")
    assert message in result.output
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("content", "message"), [(b"a: [", "not YAML"), (b"\xff\x00", "not YAML"), (b"", "key: value")]
)
def test_malformed_file_is_rejected(content, message):
    Path("bad.yaml").write_bytes(content)
    with pytest.raises(traffic_rl.InputError, match=message):
        traffic_rl.tune("bad.yaml")
