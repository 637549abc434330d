"""Only declarations set the class, unit and interval of a count, and ambiguous sheets are rejected."""

import datetime
import math
import zipfile
from pathlib import Path
from unittest.mock import Mock

import openpyxl
import pytest
from openpyxl.styles import Font

from traffic_rl.errors import InputError
from traffic_rl.importers import sheets
from traffic_rl.importers.counts import period
from traffic_rl.importers.counts.reader import read_counts

HOUR_S = 3600
TABLE = "time,NBL,NBT\n07:00,4,20\n07:15,8,28\n"
HOURLY_TABLE = TABLE.replace("07:15", "08:00")
TRUCK_TABLE = "time,NBL,NBT\n07:00,1,2\n07:15,1,2\n"


@pytest.fixture
def read_text(tmp_path):
    def write_and_read(text, encoding="utf-8"):
        (tmp_path / "counts.csv").write_bytes(text.encode(encoding))
        return read_counts(tmp_path / "counts.csv")

    return write_and_read


def aggregate_counts(counts, column):
    return {str(key): total for key, total in counts.table.groupby(column, sort=False)["count"].sum().items()}


def list_intervals(counts):
    return sorted({(row.start_s / HOUR_S, (row.end_s - row.start_s) / 60) for row in counts.table.itertuples()})


def write_workbook(path, rows, tab="Sheet"):
    workbook = openpyxl.Workbook()
    workbook.active.title = tab
    for row in rows:
        workbook.active.append(row)
    workbook.save(path)
    return workbook


@pytest.mark.parametrize(
    "title",
    [
        "Weather: Heavy rain",
        "Weather,Heavy",
        "Weather:,Light",
        ",,Heavy rain",
        "Heavy traffic",
        "Bus station",
        "NB closed to trucks",
        "Cycle: 90",
        "Class: Arterial",
        "Cars and Trucks",
        "Hourly",
        "Capacity 1800 veh/h",
        "Peak 15 min volume",
        "Closed for 5 minutes",
        "Camera lost 5 min of data",
        "Duration: 30 min",
        "Period: AM peak",
    ],
)
def test_remark_in_title_declares_nothing(read_text, title):
    counts = read_text(f"{title}\n{TABLE}")
    assert (aggregate_counts(counts, "vehicle"), list_intervals(counts)) == ({"car": 60}, [(7, 15), (7.25, 15)])


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Trucks", {"truck": 60}),
        ("Heavy vehicles", {"truck": 60}),
        ("Vehicle class:,Buses", {"bus": 60}),
        ("Groups Printed- Trucks", {"truck": 60}),
        ("Units: veh/h", {"car": 15}),
        ("Unit,vehicles per hour", {"car": 15}),
        ("Turning counts (vph)", {"car": 15}),
        ("Units: veh/5 min", {"car": 180}),
        ("Compare with last year's veh/h\nUnits: vehicles", {"car": 60}),
    ],
)
def test_title_declares_class_or_unit(read_text, title, expected):
    assert aggregate_counts(read_text(f"{title}\n{TABLE}"), "vehicle") == expected


@pytest.mark.parametrize(
    "title",
    [
        "15 Minute Counts",
        "Interval: 15 min",
        "Interval,00:15",
        "Mill Rd 15-Minute Turning Movement Counts",
        "Mill Rd - 15-min intervals",
    ],
)
def test_declared_interval_overrides_row_spacing(read_text, title):
    assert list_intervals(read_text(f"{title}\n{HOURLY_TABLE}")) == [(7, 15), (8, 15)]


def test_declaration_below_the_table_applies(read_text):
    assert aggregate_counts(read_text(f"{TABLE}Units: veh/h\n"), "vehicle") == {"car": 15}


def test_pm_in_another_column_applies(read_text):
    assert list_intervals(read_text("Period,time,NBT\nPM Peak,4:00,5\nPM Peak,4:15,5\n")) == [(16, 15), (16.25, 15)]


@pytest.mark.parametrize(("tab", "vehicle"), [("Hourly", "car"), ("Heavy rain", "car"), ("Trucks", "truck")])
def test_tab_name_declares_only_as_whole_label(tmp_path, tab, vehicle):
    write_workbook(tmp_path / "counts.xlsx", [line.split(",") for line in TABLE.splitlines()], tab)
    assert aggregate_counts(read_counts(tmp_path / "counts.xlsx"), "vehicle") == {vehicle: 60}


def test_street_name_in_heading_declares_no_class(read_text):
    counts = read_text(",Coach Rd Northbound,,Light St Southbound,\ntime,L,T,L,T\n07:00,1,2,3,4\n")
    assert (aggregate_counts(counts, "vehicle"), aggregate_counts(counts, "heading_deg")) == (
        {"car": 10},
        {"0": 3, "180": 7},
    )


@pytest.mark.parametrize("prefix", ["Location: ", ""])
def test_class_title_expires_at_next_junction(read_text, prefix):
    counts = read_text(f"{prefix}A & B\n{TABLE}\nTrucks\n{TRUCK_TABLE}\n{prefix}C & D\n{TABLE}")
    assert aggregate_counts(counts, "vehicle") == {"car": 114, "truck": 6}


@pytest.mark.parametrize(
    ("heading", "remark"),
    [
        ("notes", "5% trucks"),
        ("notes", "Total closure"),
        ("", "average day"),
        ("Period", "AM Peak"),
        ("Interval", "15"),
    ],
)
def test_remark_column_drops_no_row(read_text, heading, remark):
    counts = read_text(f"time,{heading},NBL,NBT\n07:00,{remark},4,20\n07:15,{remark},8,28\n")
    assert (aggregate_counts(counts, "vehicle"), list_intervals(counts)) == ({"car": 60}, [(7, 15), (7.25, 15)])


@pytest.mark.parametrize(
    ("times", "first_hour"),
    [
        ("0.25|0.260416667|0.270833333", 6),
        ("0|0.010416667|0.020833333", 0),
        ("0.15|0.30|0.45", 0.25),
        ("30|45|100", 0.5),
        ("4:00 PM|4:15|4:30", 16),
        ("4:00-4:15 PM|4:15-4:30|4:30-4:45", 16),
        ("11:45 AM|12:00|12:15", 11.75),
        ("12:00 AM|12:15|12:30", 0),
        ("12:45|1:00|1:15", 12.75),
        ("12:30-12:45|12:45-1:00|1:00-1:15", 12.5),
        ("07:00:00|07:14:59.996|07:29:59", 7),
        ("07:00:00-07:14:59|07:15-07:29|07:30-07:44", 7),
    ],
)
def test_time_column_is_parsed_as_a_whole(read_text, times, first_hour):
    counts = read_text("time,NBT\n" + "".join(f"{time},5\n" for time in times.split("|")))
    assert list_intervals(counts) == [(first_hour + index / 4, 15) for index in range(3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Note: all figures are in veh/h\n{TABLE}", "unit of the counts is ambiguous"),
        (f"Units: PCU\n{TABLE}", "PCU, are not counts"),
        (f"Vehicle class: Rickshaws\n{TABLE}", "'Rickshaws' is not a known vehicle"),
        (f"60 Minute Counts\n{TABLE}", "interval is 60 min, but the rows are 15 min apart"),
        (f"{TABLE}Trucks\n{TRUCK_TABLE.replace(',2', ',90')}", "has 20 vehicles in all, but its classes add up to 90"),
        ("time,NBT\n8:30,5\n8:45,5\n4:00,5\n", "line 4: '4:00' may be AM or PM"),
        ("time,NBT\n4:30,5\n4:45,5\n5:00 PM,5\n", "line 4: '5:00 PM' may be AM or PM"),
        (",NB,,SB,\nT,L,T,L,time\n1,2,3,4,07:00\n", "line 2: .* the time follows merged headings"),
        (",NB,,,SB,,\ntime,L,T,Total,L,T,Total\n07:00,50,40,10,9,7,2\n", "may not be in the order of their headings"),
        ("time,NBL,NBT\n20,4,07:00\n", "'07:00' is not a clear count"),
    ],
)
def test_ambiguous_sheet_is_rejected(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Mühlweg & Eschenstraße"),
        ("cp1252", "Cañada Rd – Allée des Frères"),
        ("utf-8", "Toë Fôdé & Teçdâlü"),
        ("utf-16", "Mühlweg & Ash St"),
        ("cp932", "青山通り & 明治通り"),
    ],
)
def test_excel_text_encodings(read_text, encoding, name):
    assert aggregate_counts(read_text(f"Location: {name}\n{TABLE}".replace(",", "\t"), encoding), "location") == {
        name: 60
    }


def test_xls_workbook():
    counts = read_counts(Path(__file__).with_name("counts.xls"))
    assert (aggregate_counts(counts, "turn"), list_intervals(counts)) == (
        {"left": 12, "through": 48},
        [(7, 15), (7.25, 15)],
    )


def test_workbook_with_drifting_times_and_styled_last_cell(tmp_path):
    start = datetime.datetime(2026, 3, 10, 7)
    rows = [[start + index * datetime.timedelta(seconds=899.996), 5] for index in range(3)]
    workbook = write_workbook(tmp_path / "counts.xlsx", [["time", "NBT"], *rows])
    workbook.active["XFD1048576"].font = Font(bold=True)
    workbook.save(tmp_path / "counts.xlsx")
    assert list_intervals(read_counts(tmp_path / "counts.xlsx")) == [(7, 15), (7.25, 15), (7.5, 15)]


@pytest.mark.parametrize("cell", ["XFD1048576", "CP1048576"])
def test_workbook_with_distant_value_is_rejected(tmp_path, cell):
    workbook = write_workbook(tmp_path / "counts.xlsx", [["time", "NBT"]])
    workbook.active[cell] = 1
    workbook.save(tmp_path / "counts.xlsx")
    with pytest.raises(InputError, match="limit of 5,000,000 cells"):
        read_counts(tmp_path / "counts.xlsx")


def test_workbook_that_unpacks_past_the_limit_is_rejected(tmp_path):
    with zipfile.ZipFile(tmp_path / "counts.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101 * 10**6))
    with pytest.raises(InputError, match="unpacked bytes"):
        sheets.read_sheets(tmp_path / "counts.xlsx")


def test_summary_table_is_not_added_to_timed_rows(read_text):
    counts = read_text(f"Intersection,A & B\n\n,Left,Through,Total\nNorthbound,12,48,60\nTotal,12,48,60\n\n{TABLE}")
    assert (aggregate_counts(counts, "vehicle"), list_intervals(counts)) == ({"car": 60}, [(7, 15), (7.25, 15)])


def test_zero_columns_of_another_class_are_not_duplicates(read_text):
    header = "Direction,Northbound\nStart Time,Thru,Left,Peds CW,Peds CCW\n"
    counts = read_text(f"Lights\n{header}07:00-07:15,20,4,0,0\nPedestrians\n{header}07:00-07:15,0,0,2,1\n")
    assert (aggregate_counts(counts, "vehicle"), counts.notes) == ({"car": 24, "pedestrian": 3}, ())


def test_pedestrians_in_a_totals_table_are_not_added_again(read_text):
    tables = [f"{title}\ntime,NBT,NB Peds\n07:00,{count},{count}\n" for title, count in (("Cars", 3), ("Totals", 3))]
    assert aggregate_counts(read_text("".join(tables)), "vehicle") == {"car": 3, "pedestrian": 3}


def test_id_column_may_contain_street_names(read_text):
    counts = read_text("TIME,INTID,NBT\n07:00,Mill Avenue & Ash Drive,100\n")
    assert counts.table["location"][0].name == "Mill Avenue & Ash Drive"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("time,NBL,NBT\n07:00,,20\n07:15,8,28\nTotal,8,48\n", 0),
        ("time,NBL,NBT\nTotal,8,48\n07:00,,20\n07:15,8,28\n", 0),
        ("time,NBL,NBT\n07:00,,\n07:15,,28\nTotal,,28\n", 0),
        (",L,T\nNorthbound,8,48\n\n,Northbound,\n,L,T\n07:00,,20\n07:15,8,28\n", 0),
        ("time,NBL,NBT,Total\n07:00,,20,20\n07:15,8,28,36\n", 0),
        (",NB,,SB,\ntime,L,T,T,Int. Total\n07:00,,20,5,25\n", 0),
        ("time,NBL,NBT,Total\n07:00,,20,24\n07:15,8,28,36\nTotal,12,48,60\n", math.nan),
        ("time,NBL,NBT,Total\n07:00,*,20,20\n", math.nan),
    ],
)
def test_blank_is_zero_only_if_a_total_confirms_it(read_text, text, expected):
    table = read_text(text).table
    assert table["count"][table["turn"] == "left"].iloc[0] == pytest.approx(expected, nan_ok=True)


def test_sheet_with_over_a_million_cells_is_read(read_text):
    counts = read_text("time,NBT" + "," * 1000 + "notes\n" + "".join(f"{i // 60}:{i % 60:02},1\n" for i in range(1020)))
    assert aggregate_counts(counts, "vehicle") == {"car": 1020}


def test_period_search_is_linear_in_row_count(read_text, monkeypatch):
    counts = read_text("time,NBT\n" + "".join(f"{i // 60:02}:{i % 60:02},1\n" for i in range(1440) if i != 100))
    count_window_vehicles = Mock(wraps=period._count_window_vehicles)
    monkeypatch.setattr(period, "_count_window_vehicles", count_window_vehicles)
    selected = period.select_period(counts.table.assign(junction="A"), counts.path, "all")
    assert (selected.begin_s, selected.end_s) == (101 * 60, 24 * HOUR_S)
    assert count_window_vehicles.call_count <= 2 * 1440
