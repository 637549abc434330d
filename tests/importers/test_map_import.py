import gzip
import itertools

import pytest
import sumolib
from lxml import etree
from osm_helpers import FLOWS, make_crossroads, make_dual_crossroads, make_road, to_lon_lat, write_osm, write_wide_sheet

from traffic_rl.errors import InputError
from traffic_rl.importers import bounded_xml
from traffic_rl.importers.count_matching import CountSelection, match_counts
from traffic_rl.importers.counts.reader import read_counts
from traffic_rl.importers.intergreens import compute_all_red_s, compute_yellow_s
from traffic_rl.importers.link_table import build_link_table
from traffic_rl.importers.network_file import copy_network
from traffic_rl.importers.osm import reader as osm
from traffic_rl.importers.osm.centre_lanes import count_through_lanes
from traffic_rl.importers.osm.clearance import compute_pedestrian_clearance_s, create_draft_plans
from traffic_rl.importers.osm.converter import MapConverter
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.scenario.geometry import compute_bearing_deg, compute_turn_deg
from traffic_rl.scenario.projection import Projection

CORNERS = set(itertools.product((-7, 7), repeat=2))


class ImportedMap:
    """A synthetic map that is converted to a network in `directory`."""

    def __init__(self, directory, ways, signals, rotation_deg=0, left_hand=False):
        self.directory = directory
        self.node_ids = write_osm(directory / "map.osm", ways, signals, rotation_deg)
        self.street_map = osm.read_map(directory / "map.osm")
        converter = MapConverter(self.street_map, left_hand, directory)
        self.network = converter.write_network(directory / "site.net.xml")
        self.graph = RoadGraph(self.network)
        self.dropped_signals = converter.list_dropped_signals(self.network)

    def match_counts(self, sheet):
        path = self.directory / "counts.csv"
        path.write_text(sheet, encoding="utf-8")
        return match_counts(CountSelection(read_counts(path)), self.graph, self.street_map.coordinates)

    def match_movements(self, sheet):
        return {item.movement.name: item.movement for item in self.match_counts(sheet).movements}

    def compute_edge_bearing_deg(self, edge):
        get_position = self.network.get_position
        return compute_bearing_deg(get_position(edge.from_junction), get_position(edge.to_junction))


@pytest.fixture(scope="module")
def dual(tmp_path_factory):
    return ImportedMap(tmp_path_factory.mktemp("dual"), make_dual_crossroads(), CORNERS)


@pytest.fixture(scope="module")
def crescent(tmp_path_factory):
    """Oak Crescent meets Mill Road twice, at two T junctions."""
    ways = [
        make_road("Mill Road", (-400, 0), (-150, 0), (150, 0), (400, 0)),
        make_road("Oak Crescent", (-150, 0), (-150, 200), (150, 200), (150, 0)),
    ]
    return ImportedMap(tmp_path_factory.mktemp("crescent"), ways, {(-150, 0), (150, 0)})


def assert_twelve_movements_match(site):
    movements = site.match_movements(write_wide_sheet())
    assert len(movements) == 12
    for movement in movements.values():
        first, *_, last = movement.paths[0]
        bend_deg = {"left": -90, "through": 0, "right": 90}[movement.turn]
        assert abs(compute_turn_deg(movement.heading_deg, site.compute_edge_bearing_deg(first))) < 40
        assert abs(compute_turn_deg(movement.heading_deg + bend_deg, site.compute_edge_bearing_deg(last))) < 40
    return movements


def test_network_model_matches_sumolib(dual):
    # Only sumolib's SAX reader records the edges that a crossing crosses.
    expected = sumolib.net.readNet(str(dual.directory / "site.net.xml"), withPedestrianConnections=True, lxml=False)
    network = dual.network
    assert list(network.edges) == [edge.getID() for edge in expected.getEdges()]
    for edge in network.edges.values():
        expected_edge = expected.getEdge(edge.id)
        assert edge.shape == expected_edge.getShape()
        assert edge.from_junction == expected_edge.getFromNode().getID()
        assert network.get_position(edge.to_junction) == expected_edge.getToNode().getCoord()
        assert edge.car_lane_count == sum(lane.allows("passenger") for lane in expected_edge.getLanes())
        assert list(edge.crossed_edge_ids) == [item.getID() for item in expected_edge.getCrossingEdges()]
        assert [item.id for item in network.successors[edge]] == [item.getID() for item in expected_edge.getOutgoing()]
    lon_lat = to_lon_lat(3, 12)
    assert Projection(network.location).project_point(lon_lat) == expected.convertLonLat2XY(*lon_lat)


def test_dual_carriageway_crossing_is_one_signal(dual):
    (signal,) = dual.network.signals.values()
    assert len(signal.crossings) >= 4
    assert assert_twelve_movements_match(dual)["northbound left"].exit.street == "Mill Road"


def test_stop_line_signals_are_assigned_and_mid_block_signal_is_reported(tmp_path):
    site = ImportedMap(tmp_path, make_crossroads(), {(-15, 0), (15, 0), (0, 15), (0, -60)}, rotation_deg=30)
    assert len(site.network.signals) == 1
    assert site.dropped_signals == [f"node {site.node_ids[0, -60]} on North Street"]
    assert_twelve_movements_match(site)


def test_lane_without_an_arrow_keeps_its_turn(tmp_path):
    ways = make_dual_crossroads()
    ways[3] = make_road("North Street", (-7, 250), (-7, 7), oneway="yes", lanes="3", **{"turn:lanes": "left||"})
    ways.append(make_road("North Street", (-7, 7), (-7, -7), (-7, -250), oneway="yes"))
    movements = assert_twelve_movements_match(ImportedMap(tmp_path, ways, CORNERS))
    assert (movements["southbound right"].lane_count, movements["southbound through"].lane_count) == (1, 2)


def test_right_turn_by_slip_lane_is_matched(tmp_path):
    slip = ((0, -60), (12, -25), (25, -12), (60, 0)), {"highway": "secondary_link", "oneway": "yes"}
    movements = assert_twelve_movements_match(ImportedMap(tmp_path, [*make_crossroads(), slip], {(0, 0)}))
    slip_movements = [name for name, item in movements.items() if any(edge.is_slip_road for edge in item.paths[0])]
    assert slip_movements == ["northbound right"]


def test_left_hand_traffic_at_a_joined_signal(tmp_path):
    ways = [(points[::-1], tags) for points, tags in make_dual_crossroads()]
    site = ImportedMap(tmp_path, ways, CORNERS, left_hand=True)
    assert site.network.left_hand
    assert not site.dropped_signals
    movements = assert_twelve_movements_match(site)
    approach, exit_edge, *_ = movements["northbound left"].paths[0]
    kerb_lane = approach.lanes[1]
    assert exit_edge in [site.network.get_edge(link.target) for link in site.network.leaving[kerb_lane.id]]


def test_diagonal_streets_require_intercardinal_directions(tmp_path):
    site = ImportedMap(tmp_path, make_crossroads(), {(0, 0)}, rotation_deg=45)
    with pytest.raises(InputError, match=r"northbound may mean (?=.*Mill Road)(?=.*North Street)"):
        site.match_counts(write_wide_sheet())
    movements = site.match_movements(write_wide_sheet({"NEBT": 40, "NWBL": 8}))
    assert movements["northeastbound through"].approach.street == "North Street"


def test_junction_is_found_by_name_id_or_coordinates(dual):
    lon, lat = to_lon_lat(3, 12)
    sheets = [
        write_wide_sheet(location=name)
        for name in ("NORTH ST. / Mill", "Mill Road at North Street", dual.node_ids[7, 7])
    ]
    sheets.append(write_wide_sheet(location=f"{lat},{lon}").replace("intersection", "lat,lon"))
    assert {dual.match_counts(sheet).movements[0].movement.intersection.id for sheet in sheets} == set(
        dual.network.signals
    )
    for name in ("Mill Lane & North St", "Mill Hill Road & North St"):
        with pytest.raises(InputError, match=r"not found.*Mill Road & North Street"):
            dual.match_counts(write_wide_sheet(location=name))


def test_ambiguous_junction_error_lists_candidates(crescent):
    west_id = crescent.node_ids[-150, 0]
    east_id = crescent.node_ids[150, 0]
    with pytest.raises(InputError, match=rf"more than one junction.*id {west_id}.*id {east_id}"):
        crescent.match_counts(write_wide_sheet({"EBT": 40, "WBT": 40}, "Mill Rd & Oak Cres"))


def test_t_junction_accepts_zero_counts_and_rejects_traffic_on_missing_arm(crescent):
    flows = FLOWS | dict.fromkeys(["NBL", "NBT", "NBR", "SBT", "EBR", "WBL"], 0)
    assert len(crescent.match_movements(write_wide_sheet(flows, crescent.node_ids[150, 0]))) == 6
    with pytest.raises(InputError, match=r"200 veh/h for the northbound through at Mill Road & Oak Crescent"):
        crescent.match_counts(write_wide_sheet(flows | {"NBT": 200}, crescent.node_ids[150, 0]))


def test_missing_and_impossible_counts_are_reported_by_name(dual):
    notes = " ".join(dual.match_counts(write_wide_sheet(FLOWS | {"EBT": 7700, "NBL": "*"})).notes)
    assert "eastbound through at Mill Road & North Street is impossible: 7,700 veh/h on 2 lanes" in notes
    assert "northbound left at Mill Road & North Street is missing, so it was left unconstrained" in notes


def test_clearance_formulas():
    assert [compute_yellow_s(speed_m_s) for speed_m_s in (5, 13.89, 20, 40)] == [3, 4, 5, 6]
    assert compute_all_red_s(30, 13.89) == 3
    assert compute_all_red_s(90, 8) == 6
    assert compute_pedestrian_clearance_s(21) == 20


def test_plans_clear_every_link_and_crossing(dual):
    (plan,) = create_draft_plans(dual.network)
    signal = dual.network.signals[plan.signal]
    states = [phase.state for phase in plan.phases for _ in range(int(phase.duration_s))] * 3  # One per second.
    for link in signal.connections:
        aspects = "".join(state[link.index] for state in states)
        runs = [(aspect, len(list(run))) for aspect, run in itertools.groupby(aspects.replace("g", "G"))][1:-1]
        red_start_s = aspects.index("Gr" if link.crossing else "yr", 1) + 1
        foes = [foe for index, foe in signal.foes if index == link.index and states[red_start_s][foe] not in "Gg"]
        gap_s = next(
            time_s for time_s, state in enumerate(states[red_start_s:]) if any(state[foe] in "Gg" for foe in foes)
        )
        if link.crossing:
            assert min(duration_s for aspect, duration_s in runs if aspect == "G") >= 7
            assert gap_s >= link.crossing_m / 1.07
        else:
            assert "Gr" not in aspects.replace("g", "G")
            assert {duration_s for aspect, duration_s in runs if aspect == "y"} == {4}
            assert gap_s >= (dual.network.lanes[link.via].length_m + 6.1) / 13.89


def test_gzipped_map_equals_plain_map(dual, tmp_path):
    (tmp_path / "map.osm.gz").write_bytes(gzip.compress((dual.directory / "map.osm").read_bytes()))
    assert osm.read_map(tmp_path / "map.osm.gz").roads == dual.street_map.roads


def test_oversized_maps_are_rejected(tmp_path):
    (tmp_path / "big.osm.gz").write_bytes(gzip.compress(b" " * 10**6) * (bounded_xml.MAX_UNPACKED_MB + 1))
    write_osm(tmp_path / "many.osm", [make_road("A", (0, 0), (1, 1))] * (osm.MAX_ROADS + 1), set())
    for name in ("big.osm.gz", "many.osm"):
        with pytest.raises(InputError, match=f"{name} is past the limit"):
            osm.read_map(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<osm>" + b"<a>" * 100_000, "more than 16 levels deep"),
        (b"<osm>" + b"<a/>" * 3_000_000, "limit of 3,000,000 XML tags"),
        (b"<osm><way>" + b'<nd ref="1" padding="%s"/>' % (b"x" * 1000) * 6000, "5 MB for one XML element"),
        (b'<!DOCTYPE osm [<!ENTITY name "x">]><osm/>', "declares the XML entity name"),
    ],
    ids=["depth", "tag_count", "element_size", "entity"],
)
def test_limits_apply_after_decompression(tmp_path, content, message):
    path = tmp_path / "input.xml.gz"
    path.write_bytes(gzip.compress(content, 1))
    with pytest.raises(InputError, match=message):
        osm.read_map(path)
    with pytest.raises(InputError, match=message):
        copy_network(path, tmp_path / "copy.net.xml")


def test_all_red_of_a_turn_uses_the_turning_speed(tmp_path):
    ways = [(points, {**tags, "lanes": "2", "maxspeed": "45 mph"}) for points, tags in make_crossroads()]
    site = ImportedMap(tmp_path, ways, {(0, 0)})
    (plan,) = create_draft_plans(site.network)
    # The left turn's path is 14 m: (14 + 6.1) m takes 1.0 s at 45 mph, and 2.5 s at its turning speed of 8 m/s.
    assert [phase.duration_s for phase in plan.phases if set(phase.state) == {"r"}] == [3, 3]
    assert [phase.duration_s for phase in plan.phases if "y" in phase.state] == [5, 5]


def test_names_with_xml_special_characters_are_matched_and_unescaped(tmp_path):
    names = ["B&O Road", "O'Connell Street"]
    ways = [(points, {**tags, "name": name}) for (points, tags), name in zip(make_crossroads(), names, strict=True)]
    site = ImportedMap(tmp_path, ways, {(0, 0)})
    for location in ("O'Connell St & B&O Rd", "B&amp;O Rd &amp; O&apos;Connell St"):
        assert site.match_counts(write_wide_sheet(location=location)).movements[
            0
        ].movement.intersection.name == " & ".join(names)
    assert {lane.street for lane in site.network.lanes.values()} == {"", *names}
    escaped = (tmp_path / "site.net.xml").read_text().replace("&amp;", "&amp;amp;").replace("O'", "O&amp;apos;")
    (tmp_path / "escaped.net.xml").write_text(escaped)
    network = copy_network(tmp_path / "escaped.net.xml", tmp_path / "copy.net.xml")
    assert {edge.street for edge in network.normal_edges} == set(names)
    assert {edge.get("name") for edge in etree.parse(tmp_path / "copy.net.xml").iterfind("edge[@name]")} == set(names)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"lanes": "5", "lanes:both_ways": "1"}, (2, 2)),
        ({"lanes": "4", "lanes:both_ways": "1", "lanes:backward": "2"}, (1, 2)),
        ({"lanes": "5", "lanes:forward": "2", "lanes:backward": "2"}, (2, 2)),
        ({"lanes": "3", "turn:lanes:both_ways": "left"}, (1, 1)),
        ({"lanes": "4", "centre_turn_lane": "yes"}, (2, 2)),
        ({"lanes": "5", "lanes:forward": "3", "lanes:backward": "2"}, None),
        ({"lanes": "1", "lanes:both_ways": "1"}, None),
    ],
)
def test_through_lane_counts_beside_a_centre_lane(tags, expected):
    assert count_through_lanes(osm.Way("1", ("1", "2"), tags)) == expected


@pytest.mark.parametrize(
    ("left_hand", "pocket_turn", "kerb_turn", "block_m"), [(False, "l", "r", 45), (True, "r", "l", 100)]
)
def test_centre_turn_lane_becomes_a_pocket_at_each_junction(tmp_path, left_hand, pocket_turn, kerb_turn, block_m):
    """A crossroads, and one block east of it an unsignalised T junction with a street to the north."""
    ways = [
        make_road("Mill Road", (-250, 0), (0, 0), (block_m, 0), (350, 0), lanes="5", **{"lanes:both_ways": "1"}),
        make_road("North Street", (0, -250), (0, 0), (0, 250), lanes="2"),
        make_road("Oak Lane", (block_m, 0), (block_m, 250), lanes="2", highway="residential"),
    ]
    site = ImportedMap(tmp_path, ways, {(0, 0)}, left_hand=left_hand)

    def list_lane_directions(x_m, heading_deg):
        (edge,) = (
            edge
            for edge in site.graph.edges
            if edge.to_junction == str(site.node_ids[x_m, 0])
            and abs(compute_turn_deg(heading_deg, site.compute_edge_bearing_deg(edge))) < 10
        )
        lanes = [lane for lane in edge.lanes if lane.permissions.is_allowed("passenger")]
        return [{link.direction for link in site.network.leaving[lane.id]} for lane in lanes]

    assert list_lane_directions(0, 90) == list_lane_directions(0, 270) == [{kerb_turn, "s"}, {"s"}, {pocket_turn}]
    assert list_lane_directions(block_m, 270 if left_hand else 90) == [{"s"}, {"s"}, {pocket_turn}]
    assert list_lane_directions(block_m, 90 if left_hand else 270) == [{kerb_turn, "s"}, {"s"}]
    movements = assert_twelve_movements_match(site)
    assert movements["eastbound left"].approach.edges[0].length_m == pytest.approx(60, abs=3)
    assert (movements["eastbound through"].lane_count, movements["westbound through"].lane_count) == (2, 2)


def test_u_turn_around_a_median_is_not_classified_as_left_turn(tmp_path):
    """The carriageways of Mill Road diverge to the west, and the only side street is to the south."""
    ways = [
        make_road("Mill Road", (-250, -55), (0, -7), (250, -7), oneway="yes"),
        make_road("Mill Road", (250, 7), (0, 7), (-250, 55), oneway="yes"),
        make_road("Oak Lane", (0, 7), (0, -7), (0, -250)),
    ]
    site = ImportedMap(tmp_path, ways, {(0, 7), (0, -7)})
    links = build_link_table(site.graph)
    assert set(links.movement[links.movement.str.startswith("eastbound")]) == {
        f"eastbound {turn}" for turn in ("through", "right", "U-turn")
    }
    with pytest.raises(InputError, match=r"40 veh/h for the eastbound sharp left.*no such exit"):
        site.match_counts(write_wide_sheet({"EBT": 200, "EB sharp left": 40}, "Mill Rd & Oak Ln"))
