"""The registry of metrics determines episodes.csv, summary.csv and the report's tables."""

from pathlib import Path

import pytest
from lxml import etree, html
from measurement_helpers import execute_in_process, measure_episode
from scenario_helpers import format_program, write_crossroads

from traffic_rl.api.evaluate import evaluate_controllers
from traffic_rl.api.report import report
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation import metrics
from traffic_rl.evaluation.metrics import Aggregation, Metric
from traffic_rl.evaluation.statistics import summarize_episodes
from traffic_rl.tables import read_table

STORED_RESULTS = Path(__file__).parents[1] / "data" / "v0.3.1" / "evaluation"
TRIP_COLUMNS = ["mean_travel_time_all_s", "mean_waiting_time_s", "mean_speed_m_s"]


def compute_total_delay_s(episode):
    return episode.trips.delay_s.sum()


def count_stops(episode):
    return episode.trips.stop_counts.sum()


@pytest.fixture
def new_metrics(monkeypatch):
    """Append one metric of each aggregation to the registry."""
    entries = (
        Metric("total_delay_s", "Total delay", "s", 3, compute_total_delay_s, Aggregation.PAIRED),
        Metric("mean_stop_count", "Mean stops", "", 1, count_stops),
        Metric("max_stop_count", "Maximum stops", "", 0, count_stops, Aggregation.MAXIMUM),
        Metric("total_stop_count", "Total stops", "", 0, count_stops, Aggregation.COUNT),
    )
    monkeypatch.setattr(metrics, "METRICS", (*metrics.METRICS, *entries))


def read_controller_table(path, table_number=1):
    """Return the headers and the rows of one of the report's tables, as text."""
    rows = html.parse(path).xpath(f"(//table)[{table_number}]//tr")
    headers, *cells = ([" ".join(" ".join(cell.itertext()).split()) for cell in row] for row in rows)
    return headers, cells


@pytest.mark.usefixtures("new_metrics")
def test_new_metric_appears_in_episodes_summary_and_report():
    layout = load_layout(write_crossroads("s"), LayoutOptions(end=120))
    controllers = build_controller_specs(["fixed", "greedy"], layout)
    Path("out").mkdir()
    result = evaluate_controllers(Path("out"), layout, controllers, seeds=[1, 2], executor=execute_in_process)

    episodes = read_table("out/episodes.csv").set_index(["controller", "seed"])
    assert episodes.total_delay_s.tolist() == pytest.approx((episodes.mean_delay_s * episodes.demanded).tolist())
    delays_s = episodes.total_delay_s
    stop_counts = episodes.total_stop_count["greedy"]
    assert stop_counts.nunique() == 2

    row = read_table("out/summary.csv").set_index("controller").loc["greedy"]
    assert row.total_delay_s == pytest.approx(delays_s["greedy"].mean())
    assert row.total_delay_s_vs_fixed == pytest.approx((delays_s["greedy"] - delays_s["fixed"]).mean())
    assert row.total_delay_s_vs_fixed_low < row.total_delay_s_vs_fixed < row.total_delay_s_vs_fixed_high
    assert row.mean_stop_count == stop_counts.mean()
    assert row.max_stop_count == stop_counts.max()
    assert row.total_stop_count == stop_counts.sum()

    headers, (_, cells) = read_controller_table(result.report)
    assert headers[-5:] == ["Total delay s", "Change s", "Mean stops", "Maximum stops", "Total stops"]
    assert cells[0] == "greedy"
    assert cells[-5] == f"{row.total_delay_s:,.3f}"
    assert f"{abs(row.total_delay_s_vs_fixed):,.3f} [" in cells[-4]
    assert cells[-1] == f"{stop_counts.sum():.0f}"


@pytest.mark.usefixtures("new_metrics")
def test_results_stored_without_new_metric_give_report():
    headers, _ = read_controller_table(report(STORED_RESULTS).report)
    assert headers[1] == "Delay s"
    assert headers[-1] == "CO₂ kg"


def test_trip_metrics_match_tripinfo_with_unfinished_and_uninserted_vehicles():
    demand = '<flow id="we" from="WC" to="CE" end="100" period="2"/>'
    program = format_program((40, "rG"), (1000, "Gr"))
    episode = measure_episode(write_crossroads("s", demand, 80, one_way=True, additional=program))["episodes"].iloc[0]
    assert min(episode.arrived, episode.running, episode.waiting_to_enter) > 0

    trips = etree.parse("s/out/tripinfo.xml").findall("tripinfo")
    inserted_trips = [trip for trip in trips if float(trip.get("depart")) >= 0]
    totals = {
        name: sum(float(trip.get(name)) for trip in inserted_trips)
        for name in ("waitingTime", "routeLength", "duration")
    }
    assert episode.mean_waiting_time_s == pytest.approx(totals["waitingTime"] / len(inserted_trips))
    assert episode.mean_speed_m_s == pytest.approx(totals["routeLength"] / totals["duration"])
    # The 50 vehicles are due at 49 s on average, and those that do not arrive count until the end at 300 s.
    end_times_s = [arrival_s if (arrival_s := float(trip.get("arrival"))) >= 0 else 300 for trip in trips]
    assert episode.mean_travel_time_all_s == pytest.approx(sum(end_times_s) / 50 - 49)


def test_trip_metrics_of_free_flow_with_one_discarded_vehicle():
    demand = """<vType id="steady" maxSpeed="10" speedDev="0" sigma="0"/>
    <trip id="first" type="steady" depart="0" from="WC" to="CE" departSpeed="10"/>
    <trip id="blocked" type="steady" depart="0" from="WC" to="CE" departSpeed="10"/>"""
    options = '<end value="100"/><max-depart-delay value="0"/>'
    config = write_crossroads("s", demand, one_way=True, additional=format_program((1000, "rG")), config=options)
    episode = measure_episode(config)["episodes"].iloc[0]
    assert (episode.arrived, episode.discarded, episode.mean_waiting_time_s) == (1, 1, 0)
    assert episode.mean_speed_m_s == pytest.approx(10, abs=0.3)
    assert episode.mean_travel_time_all_s == pytest.approx((episode.mean_travel_time_s + 100) / 2)


def test_trip_metrics_are_paired_reported_and_comparable_with_stored_results():
    layout = load_layout(write_crossroads("s"), LayoutOptions(end=120))
    controllers = build_controller_specs(["fixed", "greedy"], layout)
    Path("out").mkdir()
    result = evaluate_controllers(Path("out"), layout, controllers, seeds=[1, 2], executor=execute_in_process)

    episodes = result.episodes.set_index(["controller", "seed"])
    row = result.summary.set_index("controller").loc["greedy"]
    for column in TRIP_COLUMNS:
        differences = episodes[column]["greedy"] - episodes[column]["fixed"]
        assert row[f"{column}_low"] < row[column] < row[f"{column}_high"]
        assert row[f"{column}_vs_fixed"] == pytest.approx(differences.mean())
        assert row[f"{column}_vs_fixed_high"] == pytest.approx(differences.mean() + 12.7062 * differences.sem(), 1e-4)
    headers, (_, cells) = read_controller_table(result.report, table_number=2)
    assert headers[1::2] == ["Travel time all vehicles, s", "Waiting time s", "Mean speed m/s"]
    assert cells[5] == f"{row.mean_speed_m_s:.2f}"

    comparison = report("out", STORED_RESULTS).summary.set_index("run_name")[TRIP_COLUMNS]
    assert comparison.loc["out"].notna().all(axis=None)
    assert comparison.loc["evaluation"].isna().all(axis=None)


def test_columns_keep_order_of_version_0_3_1():
    episodes = read_table(STORED_RESULTS / "episodes.csv")
    columns = [metric.column for metric in metrics.METRICS]
    assert len(set(columns)) == len(columns)
    assert [column for column in columns if column in episodes] == [column for column in episodes if column in columns]
    stored_summary = read_table(STORED_RESULTS / "summary.csv")
    assert [column for column in summarize_episodes(episodes) if column in stored_summary] == list(stored_summary)
