"""Paired intervals, the choice of baseline, and the findings that describe them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from traffic_rl.evaluation.findings import summarize_delay, summarize_failures
from traffic_rl.evaluation.junctions import classify_level_of_service
from traffic_rl.evaluation.metrics import compute_gini_coefficient
from traffic_rl.evaluation.statistics import summarize_episodes

FIXED_DELAYS_S = [50, 60, 70]


def build_summary(**delays):
    """Return the summary of `delays`, one list per controller. None is a crashed episode."""
    rows = [
        {
            "scenario": "s",
            "controller": label,
            "seed": seed,
            "learned": label == "trained",
            "mean_delay_s": delay,
            "crashed": delay is None,
        }
        for label, delays_s in delays.items()
        for seed, delay in enumerate(delays_s)
    ]
    return summarize_episodes(pd.DataFrame(rows))


def format_findings(**delays):
    summary = build_summary(**delays)
    return " ".join(finding.text for finding in summarize_delay(summary) + summarize_failures(summary))


def test_interval_matches_paired_t_test():
    greedy_delays_s = [41, 52, 60]
    row = build_summary(fixed=FIXED_DELAYS_S, greedy=greedy_delays_s).iloc[1]
    expected = stats.ttest_rel(greedy_delays_s, FIXED_DELAYS_S).confidence_interval()
    assert (row.mean_delay_s_vs_fixed_low, row.mean_delay_s_vs_fixed_high) == pytest.approx(tuple(expected))
    assert (row.mean_delay_s_vs_fixed, row.mean_delay_s_vs_fixed_pct) == pytest.approx((-9, -15))


def test_best_baseline_excludes_random_learned_and_crashed_controllers():
    summary = build_summary(
        fixed=FIXED_DELAYS_S, random=[1, 1, 1], trained=[2, 2, 2], actuated=[3, 3, None], greedy=[30, 40, 50]
    )
    assert set(summary.best_baseline) == {"greedy"}
    assert summary.set_index("controller").mean_delay_s_vs_best["trained"] == -38


def test_differences_are_nan_without_reference_plan():
    assert build_summary(greedy=FIXED_DELAYS_S, trained=FIXED_DELAYS_S).filter(like="_vs_fixed").isna().all(axis=None)


@pytest.mark.parametrize(
    ("delays", "expected"),
    [
        ({"fixed": FIXED_DELAYS_S, "trained": [25, 30, 35]}, "trained has 50% less delay than fixed"),
        ({"fixed": FIXED_DELAYS_S, "trained": [40, 65, 72]}, "That is within noise."),
        (
            {"fixed": FIXED_DELAYS_S, "greedy": [20, 21, 22], "trained": [30, 31, 33]},
            "trained loses to greedy, the best non-",
        ),
        ({"fixed": [50], "trained": [25]}, "One seed gives no interval"),
        ({"fixed": FIXED_DELAYS_S, "trained": [25, None, 35]}, "Episodes that crashed: trained, 1 of 3"),
        ({"fixed": FIXED_DELAYS_S, "trained": [None] * 3}, "every episode crashed"),
    ],
)
def test_findings_follow_from_interval(delays, expected):
    assert expected in format_findings(**delays)


def test_level_of_service_limits_match_highway_capacity_manual():
    assert "".join(classify_level_of_service(pd.Series([0, 10, 10.1, 20, 35, 35.1, 55, 80, 80.1]))) == "AABBCDDEF"


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=30).filter(any))
def test_gini_is_half_the_relative_mean_difference(values):
    delays = np.array(values, float)
    assert compute_gini_coefficient(delays) == pytest.approx(
        np.abs(delays - delays[:, None]).mean() / 2 / delays.mean()
    )
