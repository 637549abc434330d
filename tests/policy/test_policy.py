import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file
from scenario_helpers import run_cli, write_crossroads

import traffic_rl
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.learned import build_policy_spec, load_named_policy
from traffic_rl.env.observation import LANE_FEATURES, STAGE_FEATURES
from traffic_rl.env.options import load_layout
from traffic_rl.policy.checkpoint import Policy, load_policy, read_tensors
from traffic_rl.policy.network import compute_relations, encode_lanes, initialize_weights, run_forward_pass
from traffic_rl.policy.paths import PRETRAINED_FILE
from traffic_rl.tables import read_table


@given(st.integers(0, 10**6), st.integers(2, 9), st.integers(2, 6), st.integers(0, 4))
def test_logits_are_invariant_to_lane_order_and_padding(seed, lane_count, stage_count, padding):
    rng = np.random.default_rng(seed)
    weights = initialize_weights(seed)
    lanes = rng.random((1, lane_count, LANE_FEATURES))
    service = rng.random((1, stage_count, lane_count, 2)) / 2
    stages = rng.random((1, stage_count, STAGE_FEATURES))
    lane_mask = np.ones((1, 1, lane_count))
    permutation = rng.permutation(lane_count + padding)

    def compute_logits(lanes, service, lane_mask, **indices):
        relations = compute_relations(service, service[:, :1], lane_mask)
        return run_forward_pass(weights, lanes, relations, stages, **indices).logits

    def pad_and_permute(array, lane_axis):
        widths = [(0, padding if axis == lane_axis else 0) for axis in range(array.ndim)]
        return np.pad(array, widths).take(permutation, lane_axis)

    expected = compute_logits(lanes, service, lane_mask)
    assert expected.std() > 0
    permuted = pad_and_permute(lanes, 1), pad_and_permute(service, 2), pad_and_permute(lane_mask, 2)
    assert compute_logits(*permuted) == pytest.approx(expected)

    lane_indices = np.flatnonzero(permutation < lane_count)
    sparse_logits = compute_logits(*permuted, lane_indices=lane_indices, stage_indices=np.array([1, 0]))
    assert sparse_logits == pytest.approx(expected[[1, 0]])


@pytest.mark.slow
def test_policy_loaded_in_new_process_gives_same_delay(tmp_path):
    config = write_crossroads("s")
    policy = Policy(initialize_weights(3), uses_median_switch=True, spillback=1.5)
    (tmp_path / "mine").mkdir()
    policy.save(tmp_path / "mine" / "policy.safetensors")
    loaded = load_named_policy("mine")
    assert loaded.uses_median_switch
    assert loaded.spillback == 1.5
    assert all(np.array_equal(weight, policy.weights[name]) for name, weight in loaded.weights.items())

    result = run_cli("evaluate", config, "--controllers", "mine", "--seeds", "4", "--out", "out")
    assert result.returncode == 0, result.stderr
    row = read_table(tmp_path / "out" / "episodes.csv").iloc[0]
    layout = load_layout(config)
    expected_delay_s = evaluate_mean_delay(layout, (build_policy_spec("", policy, layout), 4))
    assert row.controller == "mine"
    assert row.mean_delay_s == pytest.approx(expected_delay_s, abs=1e-3)


def test_metadata_keeps_its_stored_keys():
    Policy(initialize_weights(0), {"seed": 1}, ("a",), True, 1.5).save(Path("policy"))
    _, metadata = read_tensors(Path("policy"))
    assert metadata == {
        "format_version": "3",
        "settings": '{"seed": 1}',
        "signals": '["a"]',
        "chances": "true",
        "spillback": "1.5",
    }


def test_damaged_or_newer_policy_is_rejected(tmp_path):
    (tmp_path / "truncated.safetensors").write_bytes(PRETRAINED_FILE.read_bytes()[:5000])
    with pytest.raises(traffic_rl.InputError, match=r"truncated\.safetensors is missing or damaged"):
        load_policy(Path("truncated.safetensors"))
    save_file(initialize_weights(0), "new.safetensors", {"format_version": "5"})
    with pytest.raises(traffic_rl.InputError, match="format version 5"):
        load_policy(Path("new.safetensors"))


@pytest.mark.parametrize("signal_ids", [(), ("a", "b")])
@pytest.mark.parametrize("version", ["1", "2"])
def test_migration_preserves_weights_and_optimizer_state(version, signal_ids):
    rng = np.random.default_rng(0)
    signal_shape = (len(signal_ids),) if signal_ids else ()
    shapes = {name: weight.shape for name, weight in initialize_weights(0).items()}
    shapes |= {"value_truth_weight": (5, 48), "value_weight": (48, 1), "value_bias": (1, 1)}
    if version == "1":
        shapes |= {"lane1_weight": (60, 64), "value_truth_weight": (4, 96)}
        del shapes["value_lane_weight"]
    old_weights = {name: rng.normal(size=signal_shape + shape).astype(np.float32) for name, shape in shapes.items()}
    optimizer_state = {f"{name}/exp_avg": weight for name, weight in old_weights.items()}
    optimizer_state |= {f"{name}/step": np.full(signal_shape, 7, np.float32) for name in old_weights}
    save_file(old_weights, "policy", {"format_version": version, "signals": json.dumps(signal_ids)})
    save_file(old_weights | optimizer_state, "checkpoint", {"format_version": version})

    policy = load_policy(Path("policy"))
    assert not policy.uses_median_switch
    assert policy.spillback == 0
    lanes = rng.random((*signal_shape, 5, LANE_FEATURES))
    old_lanes = lanes[..., : shapes["lane1_weight"][0]]
    assert encode_lanes(policy.weights, lanes) == pytest.approx(encode_lanes(old_weights, old_lanes))
    reset_names = {"value_truth_weight"} if version == "1" else set()
    for name in old_weights.keys() - reset_names:
        row_count, column_count = shapes[name]
        assert np.array_equal(policy.weights[name][..., :row_count, :column_count], old_weights[name])

    tensors, _ = read_tensors(Path("checkpoint"))
    for name, weight in policy.weights.items():
        assert np.array_equal(tensors[f"{name}/exp_avg"], weight)
        assert np.array_equal(tensors[f"{name}/step"], np.full(signal_shape, 7))


def test_shipped_policy_is_small_and_trained_only_on_generated_networks():
    settings = load_named_policy("pretrained").settings
    assert PRETRAINED_FILE.stat().st_size < 1e6
    assert settings["generated"]
    assert not settings["scenarios"]


@pytest.mark.slow
def test_shipped_policy_has_less_delay_than_heuristics_on_held_out_city():
    result = traffic_rl.evaluate("cologne8", "fixed,max-pressure,greedy,pretrained", 1, report=False)
    delays_s = result.summary.set_index("controller").mean_delay_s
    assert delays_s.pretrained < min(delays_s.greedy, delays_s["max-pressure"], 0.35 * delays_s.fixed)
    assert result.episodes.violations.sum() == 0


@pytest.mark.slow
def test_shipped_policy_advances_for_later_stage_in_cyclic_order():
    timing = {"yellow": 4, "all_red": 2, "order": "cyclic"}
    result = traffic_rl.evaluate("ingolstadt1", "fixed,pretrained", "105-106", report=False, **timing)
    delays_s = result.episodes.groupby("controller").mean_delay_s.mean()
    assert delays_s.pretrained < 0.8 * delays_s.fixed
    assert result.episodes.violations.sum() == 0
