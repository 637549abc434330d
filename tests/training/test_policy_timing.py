"""Timing options that the user omits come from the policy."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from scenario_helpers import write_crossroads

import traffic_rl
from traffic_rl.cli import main
from traffic_rl.control.learned import load_named_policy
from traffic_rl.control.policy_timing import resolve_policy_timing
from traffic_rl.policy.paths import POLICY_FILE
from traffic_rl.signals.timing import Timing

FIELD_TIMING = Timing(yellow=6.0, all_red=3.0, order="cyclic")


def save_policy(directory, timing, **settings):
    Path(directory).mkdir()
    policy = replace(load_named_policy("pretrained"), settings={"timing": asdict(timing), **settings})
    policy.save(Path(directory, POLICY_FILE))
    return directory


def test_evaluation_uses_policy_timing_and_its_command_states_it():
    scenario = write_crossroads("roads", config='<end value="80"/>')
    save_policy("field", FIELD_TIMING)
    result = traffic_rl.evaluate(scenario, "field", 1, workers=1, report=False, order="free")
    assert result.settings["timing"] == asdict(Timing(yellow=6, all_red=3))
    assert list(result.settings["scenarios"][0]["notes"]) == [
        "This run uses the timing that field was trained with: --yellow 6, --all-red 3.",
        "field was trained with --order cyclic, and runs here with the given timing.",
    ]
    assert result.settings["command"].endswith("--yellow 6 --all-red 3 --min-green 5 --order free")


@pytest.mark.parametrize(
    ("module", "arguments"),
    [
        ("evaluation_setup", "stress junction --controllers fixed,field"),
        ("evaluation_setup", "watch junction --controller field/policy.safetensors"),
        ("run", "run junction --controllers trained,field"),
        ("run", "run junction --from field"),
        ("train", "train junction --from field"),
        ("train", "train junction --resume --out field"),
    ],
)
def test_commands_build_layout_with_policy_timing(module, arguments, monkeypatch):
    timings = []

    def record_timing(scenario, options):
        timings.append(options.build_timing())
        raise KeyboardInterrupt

    save_policy("field", FIELD_TIMING)
    monkeypatch.setattr(f"traffic_rl.api.{module}.load_layout", record_timing)
    CliRunner().invoke(main, [*arguments.split(), "--min-green", "8"])
    assert timings == [replace(FIELD_TIMING, min_green=8)]


def test_experiment_uses_policy_timing_outside_its_space(monkeypatch):
    def raise_interrupt(cpus):
        raise KeyboardInterrupt

    save_policy("field", FIELD_TIMING)
    Path("search.yaml").write_text("{scenarios: junction, from: field, space: {yellow: [3, 4]}}")
    monkeypatch.setattr("traffic_rl.api.tune.local_ray", raise_interrupt)
    with pytest.raises(KeyboardInterrupt):
        traffic_rl.tune("search.yaml", out="out", workers=1)
    experiment = json.loads(Path("out/tuning.json").read_text())["experiment"]
    assert experiment["fixed"] == {"all_red": 3, "order": "cyclic"}


def test_policies_with_different_timing_are_rejected_unless_it_is_specified():
    sources = [save_policy("field", FIELD_TIMING), save_policy("plain", Timing(all_red=3))]
    expected = "field with --yellow 6, --order cyclic, and plain with the default --yellow, --order free"
    with pytest.raises(traffic_rl.InputError, match=expected):
        traffic_rl.evaluate("junction", sources)
    assert resolve_policy_timing(sources, {"yellow": 4, "order": "free"}).options == {"all_red": 3}


def test_pretrained_and_generated_policies_supply_no_timing():
    sources = ["pretrained", save_policy("general", Timing(), generated=8), save_policy("field", FIELD_TIMING)]
    assert resolve_policy_timing(sources, {}).options == {"yellow": 6, "all_red": 3, "order": "cyclic"}
