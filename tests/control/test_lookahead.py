from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenario_helpers import format_program, write_crossroads
from signal_log_helpers import LoggedEpisode

from traffic_rl.control.lookahead.forecast import compute_travel_time_s
from traffic_rl.control.lookahead.sequences import (
    EXTENSIONS_S,
    HEADWAY_S,
    START_LOSS_S,
    STOP_LOSS_S,
    TAIL_SHARE,
    TAIL_WAIT_S,
    THIRD_EXTENSION_S,
    build_sequences,
    compute_action_costs,
    compute_free_departures_s,
    compute_queue_departures_s,
    compute_span_rates,
)

HOLDS_S = np.array([0.0, 1.0, 4.0])
TICK_S = 0.02


def simulate_departure_s(stages, greens_s, clearance_s, stage_rates, arrival_s, queue_position):
    """Return one vehicle's departure time, from the discharge rate at each tick."""
    rates = []
    for stage, next_stage, green_s in zip(stages, [*stages[1:], None], greens_s, strict=True):
        if next_stage is None:
            lost_s = START_LOSS_S + clearance_s[stage].max()
            next_rate = TAIL_SHARE
        else:
            lost_s = START_LOSS_S + clearance_s[stage, next_stage]
            next_rate = stage_rates[next_stage]
        effective_green_s = green_s - START_LOSS_S if rates else green_s
        rates += [stage_rates[stage]] * round(effective_green_s / TICK_S)
        rates += [min(stage_rates[stage], next_rate)] * round(lost_s / TICK_S)
    first_tail_tick = len(rates)
    rates = np.array(rates + [TAIL_SHARE] * 5000)
    ticks = np.arange(len(rates))
    queue_departure_s = ticks[np.cumsum(rates) * TICK_S > queue_position * HEADWAY_S + 0.01][0] * TICK_S
    waits_s = np.where(ticks < first_tail_tick, HEADWAY_S * (1 / np.maximum(rates, 1e-9) - 1), TAIL_WAIT_S)
    free_departure_s = (ticks * TICK_S + waits_s)[round(arrival_s / TICK_S) :].min()
    return max(queue_departure_s, free_departure_s + min(free_departure_s - arrival_s, STOP_LOSS_S))


@pytest.mark.parametrize("seed", range(6))
def test_action_costs_equal_brute_force(seed):
    rng = np.random.default_rng(seed)
    stage_count = 2 + seed % 2
    clearance_s = rng.integers(3, 7, (stage_count, stage_count)) * (1 - np.eye(stage_count))
    min_greens_s = rng.integers(5, 9, stage_count)
    vehicles = [(rng.choice([0, 0, 0.5, 1], stage_count), rng.integers(12), rng.integers(8)) for _ in range(3)]
    is_illegal_hold = np.array([False, False, seed % 3 == 0])

    expected_costs = [np.inf] * stage_count
    candidates = product(HOLDS_S[~is_illegal_hold], range(1, stage_count), EXTENSIONS_S, range(stage_count))
    for hold_s, second, extension_s, third in candidates:
        if third != second:
            greens_s = hold_s, min_greens_s[second] + extension_s, min_greens_s[third] + THIRD_EXTENSION_S
            cost = sum(simulate_departure_s((0, second, third), greens_s, clearance_s, *item) for item in vehicles)
            action = 0 if hold_s else second
            expected_costs[action] = min(expected_costs[action], cost)

    commitment_s = np.where(clearance_s > 0, clearance_s + min_greens_s, 0)
    sequences = build_sequences(0, clearance_s, commitment_s, HOLDS_S, stage_count)
    delays_s = 0
    for stage_rates, arrival_s, queue_position in vehicles:
        rates = compute_span_rates(sequences, stage_rates, stage_rates[0])
        delays_s += np.maximum(
            compute_free_departures_s(sequences.span_starts_s, rates, np.array([arrival_s])),
            compute_queue_departures_s(sequences.span_starts_s, rates, np.array([queue_position])),
        )
    hold_costs, switch_costs = compute_action_costs(delays_s, np.zeros(1), is_illegal_hold[None])
    assert [*hold_costs, *switch_costs[0]] == pytest.approx(expected_costs, abs=0.15)


@given(st.integers(2, 24), st.integers(0, 8), st.booleans())
def test_sequences_contain_exactly_the_legal_switches(stage_count, padding, is_cyclic):
    is_legal = np.roll(np.eye(stage_count), 1, axis=1) if is_cyclic else 1 - np.eye(stage_count)
    stages = build_sequences(1, 3 * is_legal, 8 * is_legal, HOLDS_S, stage_count + padding).stages
    assert set(stages[..., 1].ravel()) == set(np.flatnonzero(is_legal[1]))
    assert is_legal[stages[..., 1], stages[..., 2]].all()


def test_travel_time_matches_known_values():
    travel_times_s = compute_travel_time_s(np.array([100, 25, 125]), np.array([10, 0, 0]), np.array(10))
    assert travel_times_s.tolist() == [10, 5, 15]


def test_green_starts_before_single_vehicle_arrives():
    trip = '<trip id="car" depart="20" from="WC" to="CE" departSpeed="max" type="steady"/>'
    config = write_crossroads(
        "s",
        '<vType id="steady" sigma="0" speedDev="0"/>' + trip,
        one_way=True,
        additional=format_program((30, "Gr"), (4, "yr"), (3, "rr"), (30, "rG"), (4, "ry"), (3, "rr")),
        config='<end value="60"/>',
    )
    assert LoggedEpisode(config, "lookahead").metrics["mean_delay_s"] < 1
    assert LoggedEpisode(config, "greedy").metrics["mean_delay_s"] > 4


@pytest.mark.parametrize(("scenario", "end"), [("grid4x4", 900), ("flow-grid0", 400)])
def test_delay_is_lower_than_greedy(scenario, end):
    episode = LoggedEpisode(scenario, "lookahead", end=end)
    assert not episode.violations
    assert episode.metrics["mean_delay_s"] < 0.9 * LoggedEpisode(scenario, "greedy", end=end).metrics["mean_delay_s"]


@pytest.mark.parametrize("options", [{"decision_interval": 0.1}, {"decision_interval": 10}, {"order": "cyclic"}])
def test_delay_is_lower_than_fixed_with_other_timing_options(options):
    episode = LoggedEpisode("cologne8", "lookahead", end=25600, **options)
    assert not episode.violations
    assert episode.metrics["mean_delay_s"] < 0.8 * LoggedEpisode("cologne8", "fixed", end=25600).metrics["mean_delay_s"]
