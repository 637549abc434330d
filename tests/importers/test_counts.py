"""Reading count sheets in the common layouts, and selecting their period."""

import datetime
import math

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from osm_helpers import FLOWS, write_wide_sheet

from traffic_rl.errors import InputError
from traffic_rl.importers import sheets
from traffic_rl.importers.counts.period import select_period
from traffic_rl.importers.counts.reader import read_counts
from traffic_rl.importers.counts.times import parse_timestamp

HEADINGS = {"N": 0, "E": 90, "S": 180, "W": 270}
POINT_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}
OPPOSITE_POINTS = dict(zip("NESW", "SWNE", strict=True))
TURNS = {"L": "left", "T": "through", "R": "right"}
EXPECTED_TOTALS = {(HEADINGS[name[0]], TURNS[name[2]]): flow for name, flow in FLOWS.items()}
MINUTES = (0, 15, 30, 45)
QUARTER_HOUR_COUNTS = [flow // 4 for flow in FLOWS.values()]


def format_csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read_text(tmp_path, content):
    (tmp_path / "counts.csv").write_text(content, encoding="utf-8")
    return read_counts(tmp_path / "counts.csv")


def compute_movement_totals(counts):
    vehicles = counts.table[counts.table["turn"] != "crossing"]
    return vehicles.groupby(["heading_deg", "turn"])["count"].sum().to_dict()


def make_long_rows(column, format_direction, times=MINUTES):
    rows = [
        [f"2026-05-04 07:{minute:02}", format_direction(code[0]), TURNS[code[2]], flow // len(times)]
        for minute in times
        for code, flow in FLOWS.items()
    ]
    return [["start", column, "movement", "volume"], *rows]


def make_survey_rows(format_time=lambda minute: f"7:{minute:02} AM", factor=1):
    arms = [f"From {POINT_NAMES[OPPOSITE_POINTS[name[0]]]}" for name in list(FLOWS)[::3]]
    counts = [
        count * factor
        for index in range(0, 12, 3)
        for count in (*QUARTER_HOUR_COUNTS[index : index + 3], 3, sum(QUARTER_HOUR_COUNTS[index : index + 3]))
    ]
    return [
        ["", *(cell for street in ("North St", "North St", "E Mill Rd", "E Mill Rd") for cell in (street, *[""] * 4))],
        ["", *(cell for arm in arms for cell in (arm, *[""] * 4))],
        ["Start Time", *["Left", "Thru", "Right", "Peds", "App. Total"] * 4, "Int. Total"],
        *([format_time(minute), *counts, 999] for minute in MINUTES),
        ["Grand Total", *(4 * count for count in counts), 9999],
        ["Apprch %", *[12.5] * 21],
        ["Lights", *(4 * count for count in counts), 9999],
    ]


LAYOUTS = {
    "wide": write_wide_sheet(),
    "lower case, tabs": write_wide_sheet().lower().replace(",", "\t"),
    "synchro": format_csv(
        [["15 Minute Counts"], ["DATE", "TIME", "INTID", *FLOWS]]
        + [["05/04/2026", f'="07{minute:02}"', 7, *QUARTER_HOUR_COUNTS, ""] for minute in MINUTES]
    ),
    "times without zeros": write_wide_sheet(times=(700, 715, 730, 745)),
    "end times": write_wide_sheet(times=("7.15", "7.30", "7.45", "8.00")).replace("time", "Interval ending"),
    "unlabelled total row": write_wide_sheet() + format_csv([["", "", *FLOWS.values()]]),
    "peak hour row": write_wide_sheet() + format_csv([["Peak hour", "07:00", *FLOWS.values()]]),
    "hourly subtotal": write_wide_sheet(times=("07:00-07:15", "07:15-07:30", "07:30-07:45", "07:45-08:00"))
    + format_csv([["Mill Rd & North St", "07:00-08:00", *FLOWS.values()]]),
    "one hourly row": format_csv([["hour", *FLOWS], [7, *FLOWS.values()]]),
    "five minutes": format_csv(
        [["time", *FLOWS]]
        + [[f"7:{minute:02}", *(flow if minute == 20 else 0 for flow in FLOWS.values())] for minute in range(0, 60, 5)]
    ),
    "hourly rates": format_csv(
        [["time", *(f"{code} (veh/h)" for code in FLOWS)]] + [[f"7:{minute:02}", *FLOWS.values()] for minute in MINUTES]
    ),
    "from and to times": format_csv(
        [["From", "To", *FLOWS]]
        + [
            [f"7:{minute:02}", f"{7 + minute // 45}:{(minute + 15) % 60:02}", *QUARTER_HOUR_COUNTS]
            for minute in MINUTES
        ]
    ),
    "long": format_csv(make_long_rows("direction", lambda point: f"{POINT_NAMES[point]}bound")),
    "long by approach": format_csv(make_long_rows("approach", lambda point: POINT_NAMES[OPPOSITE_POINTS[point]])),
    "long by travel": format_csv(make_long_rows("travelling", lambda point: point)),
    "movement codes": format_csv(
        [["time", "movement", "count"]]
        + [[f"7:{minute:02}", code, flow // 4] for minute in MINUTES for code, flow in FLOWS.items()]
    ),
    "origin and destination": format_csv(
        [["time", "from", "to", "count"]]
        + [
            [
                "07:00-08:00",
                OPPOSITE_POINTS[code[0]],
                "NESW"[("NESW".index(code[0]) + "LTR".index(code[2]) - 1) % 4],
                flow,
            ]
            for code, flow in FLOWS.items()
        ]
    ),
    "turns across, directions down": format_csv(
        [["time", "approach", "L", "S", "R"]]
        + [
            [f"7:{minute:02}" if index == 0 else "", list(FLOWS)[index][:2], *QUARTER_HOUR_COUNTS[index : index + 3]]
            for minute in MINUTES
            for index in range(0, 12, 3)
        ]
    ),
    "classes across, movements down": format_csv(
        [["time", "direction", "turn", "Cars", "HGV", "Total"]]
        + [["07:00-08:00", code[:2], code[2], flow - 2, 2, flow] for code, flow in FLOWS.items()]
    ),
    "survey": "\ufeff" + format_csv([["Site Code", "0042"], ["Start Date:", "5/4/2026"], [], *make_survey_rows()], ";"),
    "survey with its own start and end": format_csv(
        [["Start Time", "7:00 AM"], ["End Time", "8:00 AM"], [], *make_survey_rows()]
    ),
    "classes by approach": format_csv(
        [
            [
                "start_time",
                *(
                    f"{OPPOSITE_POINTS[code[0]].lower()}_appr_{kind}_{code[2].lower()}"
                    for code in FLOWS
                    for kind in ("cars", "truck")
                ),
                "nx_peds",
            ]
        ]
        + [
            [
                f"2026-05-04T07:{minute:02}:00-04:00",
                *(count for total in QUARTER_HOUR_COUNTS for count in (total - 1, 1)),
                5,
            ]
            for minute in MINUTES
        ]
    ),
    "classes under turns": format_csv(
        [
            ["", *(cell for code in list(FLOWS)[::3] for cell in (code[:2], *[""] * 5))],
            ["", *["Left", "", "Through", "", "Right", ""] * 4],
            ["Time", *["Light", "Heavy"] * 12],
        ]
        + [
            [f"7:{minute:02}", *(count for total in QUARTER_HOUR_COUNTS for count in (total - 1, 1))]
            for minute in MINUTES
        ]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(tmp_path, layout):
    counts = read_text(tmp_path, LAYOUTS[layout])
    assert compute_movement_totals(counts) == EXPECTED_TOTALS
    assert (counts.table["start_s"].min(), counts.table["end_s"].max()) == (7 * 3600, 8 * 3600)
    assert counts.table["location"].nunique() == 1


def test_workbook_with_a_tab_per_class(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Counted in fair weather"])
    for name, factor in (("Lights", 3), ("Trucks", 1), ("Totals", 4)):
        tab = workbook.create_sheet(name)
        for row in [
            ["Location:", "Mill Rd at North St"],
            *make_survey_rows(lambda minute: datetime.time(7, minute), factor),
        ]:
            tab.append(row)
    workbook.save(tmp_path / "counts.xlsx")
    table = read_counts(tmp_path / "counts.xlsx").table
    by_class = table[(table["heading_deg"] == 0) & (table["turn"] == "left")].groupby("vehicle")["count"].sum()
    assert by_class.to_dict() == {"car": 3 * FLOWS["NBL"], "truck": FLOWS["NBL"]}
    assert {location.name for location in table["location"]} == {"Mill Rd at North St"}


def test_stacked_junctions_keep_their_own_titles(tmp_path):
    blocks = [
        [[f"Location: {name}"], *make_survey_rows(factor=factor), []]
        for factor, name in enumerate(("A & B", "C & D"), 1)
    ]
    table = read_text(tmp_path, format_csv(blocks[0] + blocks[1])).table
    lefts = table[(table["heading_deg"] == 0) & (table["turn"] == "left")]
    assert lefts.groupby(lefts["location"].map(str))["count"].sum().to_dict() == {"A & B": 40, "C & D": 80}


def test_nb_enters_from_the_south_and_the_north_approach_is_southbound(tmp_path):
    counts = read_text(tmp_path, "time,NB left,North approach left\n07:00,5,9\n")
    assert compute_movement_totals(counts) == {(0, "left"): 5, (180, "left"): 9}


@pytest.mark.parametrize("mark", ["*", "", "n/a"])
def test_missing_is_not_zero(tmp_path, mark):
    table = read_text(tmp_path, f"time,NBL,NBT,NBR\n07:00,{mark},5,0\n").table.set_index("turn")
    assert math.isnan(table["count"]["left"])
    assert table["count"]["right"] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (format_csv(make_long_rows("direction", POINT_NAMES.get)), r"line 2: .*northbound.*southbound"),
        ("time,NBL,NBT\n07:00,5,-3\n", "line 2: '-3' is not a clear count"),
        ("time,NBL,NBT\n07:00,5,1.234\n", "line 2: '1.234' is not a clear count"),
        ("time,NBL,NBT\nseven,5,3\n", "line 2: 'seven' is not a time"),
        ("time,NBL,NBT\n07:00,5,3\n07:00,6,3\n", "line 3: the northbound left at 07:00 is counted twice"),
        ("time,Left,Right\n07:00,5,3\n", "a turn but no direction"),
        ("time,movement,class,count\n07:00,NBL,rickshaw,3\n", "'rickshaw' is not a known vehicle"),
        ("a,b\n1,2\n", "no turning counts"),
        ("", "no turning counts"),
    ],
)
def test_ambiguous_sheets_are_rejected(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_text(tmp_path, content)


def test_sheets_past_the_limits_are_rejected(tmp_path):
    for content in ("x" * (sheets.MAX_SHEET_MB * 10**6 + 1), "," * 4999 + "1" + "\n" * 1001):
        with pytest.raises(InputError, match="past the limit"):
            read_text(tmp_path, content)


@given(
    st.integers(0, 95),
    st.sampled_from(["%H:%M", "%H%M", "%I:%M %p", "%I.%M%p", "%Hh%M", "%d/%m/%Y %H:%M:%S", "%d %b %Y %H:%M"]),
)
def test_time_formats_are_parsed(quarter, pattern):
    time = datetime.datetime(2026, 5, 4) + datetime.timedelta(minutes=15 * quarter)
    assert parse_timestamp(time.strftime(pattern)).start_s == 900 * quarter


@pytest.mark.parametrize(("span", "hours"), [("11:45-12:00 PM", 11.75), ("4:00 - 4:15 PM", 16), ("23:45-00:00", 23.75)])
def test_time_range_is_parsed(span, hours):
    timestamp = parse_timestamp(span)
    assert (timestamp.start_s, timestamp.duration_s) == (hours * 3600, 900)


def select_test_period(tmp_path, series, **options):
    """Select a period from `series`: the junction, the day and the 15-minute counts from 07:00, where 0 is a gap."""
    rows = [
        [junction, day, f"{7 + index // 4}:{index % 4 * 15:02}", count]
        for junction, day, counts in series
        for index, count in enumerate(counts)
        if count
    ]
    table = read_text(tmp_path, format_csv([["site", "date", "time", "NBT"], *rows])).table
    return select_period(table.assign(junction=table["location"].map(str)), tmp_path / "counts.csv", **options)


def test_peak_hour_is_selected_across_days_and_described(tmp_path):
    series = [("A", "4/5/2026", [9, 9, 9, 9, 9, 9]), ("A", "5/5/2026", [1, 10, 10, 10, 10, 2, 0, 99])]
    peak = select_test_period(tmp_path, series)
    assert (peak.begin_s, peak.end_s, peak.table["count"].sum()) == (26_100, 29_700, 40)
    assert "07:15 to 08:15 on 5/5/2026, the peak hour" in peak.note
    assert select_test_period(tmp_path, series, day="4/5/2026", period="all").table["count"].sum() == 54
    assert select_test_period(tmp_path, series, period="07:00-07:30").table["count"].sum() == 18
    with pytest.raises(InputError, match="It has 07:00-08:30 on 4/5/2026"):
        select_test_period(tmp_path, series, period="08:00-09:00")


def test_junctions_counted_on_different_days_share_a_clock_hour(tmp_path):
    peak = select_test_period(tmp_path, [("A", "4/5/2026", [5, 5, 5, 5, 6]), ("B", "5/5/2026", [1, 1, 1, 1, 1])])
    assert (peak.begin_s, peak.table["count"].sum()) == (26_100, 25)
    assert "different days" in peak.note
