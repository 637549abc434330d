"""Every part of a configuration takes effect."""

import gzip
import shutil
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from scenario_helpers import TWO_WAY_FLOWS, format_program, read_tripinfo_delays, run_plain_sumo, write_crossroads
from signal_log_helpers import LoggedEpisode

import traffic_rl
from traffic_rl.control.factory import get_default_names
from traffic_rl.scenario.config import load_scenario

DAY = format_program((30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry"), name="day")
NIGHT = format_program((10, "Gr"), (5, "yr"), (2, "rr"), (10, "rG"), (5, "ry"), (2, "rr"), name="night")
WAUT = """<WAUT id="w" startProg="day" refTime="0"><wautSwitch time="150" to="night"/></WAUT>
<wautJunction wautID="w" junctionID="C"/>"""
LOOP = '<inductionLoop id="d" lane="WC_0" pos="9" period="60" file="counts/loop.xml"/>'
TURNS = "".join(
    f'<flow id="{origin}{destination}" from="{origin}C" to="C{destination}" end="300" period="exp(0.03)"/>'
    for origin, destination in permutations("NESW", 2)
)


def assert_equals_plain_sumo(config, controller="fixed"):
    episode = LoggedEpisode(config, controller)
    assert read_tripinfo_delays(episode.output_directory / "tripinfo.xml") == run_plain_sumo(config, 1, ".") != []
    assert episode.violations == []
    return episode


def test_gzipped_files_and_clock_times_are_supported():
    demand = '<flow id="f" from="WC" to="CE" begin="7:00:00" end="7:01:00" period="6"/>'
    config = write_crossroads("s", demand, additional=LOOP, config='<begin value="7:00:00"/><end value="7:03:00"/>')
    Path("s/counts").mkdir()
    for path in map(Path, ("s/n.net.xml", "s/n.rou.xml", "s/n.add.xml")):
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    config.write_text(config.read_text().replace(".xml", ".xml.gz"))
    episode = assert_equals_plain_sumo(config)
    assert (episode.layout.scenario.end_s, episode.metrics["demanded"], episode.read_states()[0][0]) == (
        25380,
        10,
        25200,
    )


def test_open_ended_episode_runs_until_included_demand_has_arrived():
    config = write_crossroads("s", '<include href="late.xml"/>', config="")
    Path("s/late.xml").write_text('<routes><trip id="a" depart="4000" from="WC" to="CE"/></routes>')
    episode = LoggedEpisode(config, "greedy", begin=3900)
    assert (episode.metrics["arrived"], episode.layout.scenario.end_s) == (1, 7600)
    assert episode.read_states()[-1][0] < 4100
    assert "late.xml" in episode.layout.scenario.compute_file_hashes()


def test_left_hand_traffic_is_supported():
    config = write_crossroads("s", TURNS, lanes=2, netconvert=["--lefthand"])
    assert assert_equals_plain_sumo(config).layout.scenario.network.left_hand
    assert LoggedEpisode(config, "random").violations == []


def test_read_only_directory_with_special_characters_is_not_modified():
    outputs = '<end value="90"/><summary-output value="sum.xml"/><tripinfo-output value="t.xml"/><log value="log.txt"/>'
    write_crossroads("s", additional='<include href="more/loop.xml"/>', config=outputs)
    Path("s/more").mkdir()
    Path("s/more/loop.xml").write_text(f"<additional>{LOOP}</additional>")
    directory = Path(shutil.move("s", "Köln Süd, 100% & più"))
    input_paths = sorted(directory.rglob("*"))
    for path in (*input_paths, directory):
        path.chmod(0o555)
    episodes = traffic_rl.evaluate(directory, "greedy", "1,2", workers=2, out="résultats, 12:30").episodes
    assert (sorted(directory.rglob("*")), set(episodes.scenario)) == (input_paths, {directory.name})
    for seed in "12":
        output_names = {path.name for path in Path("résultats, 12:30/sumo/greedy", seed).iterdir()}
        assert {"sum.xml", "loop.xml", "tripinfo.xml", "log.txt"} <= output_names


def test_scenario_loaded_from_directory_has_directory_name():
    config = write_crossroads("high-street").rename("high-street/all_modes.sumocfg")
    assert (load_scenario("high-street").name, load_scenario(config).name) == ("high-street", "all_modes")


def test_time_of_day_switches_are_applied():
    config = write_crossroads("s", one_way=True, additional=DAY + NIGHT + WAUT)
    episode = assert_equals_plain_sumo(config)
    assert episode.measure_durations("yr")[:4] == [3, 3, 1, 5]  # SUMO switches programs during a yellow.
    assert LoggedEpisode(config, "fixed", yellow=4).violations == []
    with_switch = LoggedEpisode(config)
    before_switch = LoggedEpisode(config, end=150)
    assert set(with_switch.measure_durations("yr")) == {5}
    assert set(with_switch.measure_durations("rr")) == {2}
    assert with_switch.violations == []
    # The controller keeps control of the signal after the switch at 150 s.
    assert max(with_switch.measure_durations("Gr")) == 5
    assert set(before_switch.measure_durations("yr")) == {3}
    assert load_scenario(config, begin=200).get_initial_plan("C").program == "night"


def test_nema_ring_pairs_are_stages():
    legs = "NESW"
    links = "".join(
        f'<connection from="{leg}C" to="C{legs[(leg_index + 3 - lane) % 4]}" fromLane="{lane}" toLane="{lane}"/>'
        for leg_index, leg in enumerate(legs)
        for lane in range(3)
    )
    Path("lanes.xml").write_text(f"<connections>{links}</connections>")
    config = write_crossroads("s", TURNS, lanes=3, netconvert=["--tls.default-type", "NEMA", "-x", "../lanes.xml"])
    layout = assert_equals_plain_sumo(config, "existing").layout
    assert layout.stage_counts.tolist() == [8]
    for controller in ("fixed", "random", "greedy"):
        assert LoggedEpisode(config, controller).violations == []


def test_existing_is_actuated_and_fixed_is_static():
    main_street_flow = TWO_WAY_FLOWS.splitlines()[0]
    config = write_crossroads("s", main_street_flow, one_way=True, netconvert=["--tls.default-type", "actuated"])
    existing = assert_equals_plain_sumo(config, "existing")
    fixed = LoggedEpisode(config, "fixed")
    assert (set(existing.measure_durations("Gr")), set(fixed.measure_durations("Gr"))) == ({5}, {42})
    assert "existing" in get_default_names(fixed.layout)


@pytest.mark.parametrize("order", ["cyclic", "free"])
def test_cyclic_order_never_skips_a_stage(order):
    episode = LoggedEpisode("cologne1", "random", order=order, end=25600)
    (model,) = episode.layout.signals
    stages = [stage.state for stage in model.stages]
    stage_indices = [stages.index(state) for _, state in episode.read_states(model.signal.id) if state in stages]
    assert (set(np.diff(stage_indices) % 4) == {1}) == (order == "cyclic")
    assert episode.violations == []
