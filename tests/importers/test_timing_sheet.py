"""Writing and reading timing sheets."""

import pytest

from traffic_rl.errors import InputError
from traffic_rl.importers.timing_sheet import PROGRAM, read_timing_sheet, write_timing_sheet
from traffic_rl.scenario.plans import Phase, Plan

PHASES = (Phase(30.5, "Gr", 10, 50, (("name", "=main"),)), Phase(4, "yr"), Phase(2, "rr"), Phase(20, "rg"))


def test_plans_round_trip(tmp_path):
    plans = [Plan("-123#0", PHASES, PROGRAM, offset_s=-12.5), Plan("007", PHASES[:2], PROGRAM)]
    write_timing_sheet(tmp_path / "timing.csv", plans)
    assert read_timing_sheet(tmp_path / "timing.csv") == plans


def test_sheet_with_title_total_and_decimal_commas_is_read(tmp_path):
    path = tmp_path / "timing.csv"
    path.write_text("Morning plan\n\nSignal;Phase;Duration (s);State\nA;2;3,5;yr\n;1;30;Gr\nTotal;;33,5;\n")
    assert read_timing_sheet(path) == [Plan("A", (Phase(30, "Gr"), Phase(3.5, "yr")), PROGRAM)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,1,long,,Gr", "line 2: duration is 'long'"),
        ("A,1,0,,Gr", "line 2: duration is '0'"),
        ("A,1,,,Gr", "line 2: the duration is missing"),
        ("A,1,30,,", "line 2: the state is ''"),
        ("A,1,30,,Gr\nA,2,3,,yrr", "line 3: the state has 3 letters"),
        ("A,1,30,,Gr\nA,1,3,,yr", "line 3: each phase"),
        ("A,1,30,0,Gr\nA,2,3,5,yr", "line 3: signal A has two offsets"),
        ("A,,,20,\n,1,30,,Gr", "line 2: each phase"),
        ("A,1,30,,Gr\nA,2,,,", "line 3: the state is ''"),
        ("A,1,30,,Gr\nOffset: 20 s", "line 3: an offset is outside the table"),
        ("", "contains no phases"),
    ],
)
def test_error_names_the_line(tmp_path, rows, message):
    (tmp_path / "timing.csv").write_text(f"signal,phase,duration_s,offset_s,state\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_timing_sheet(tmp_path / "timing.csv")


def test_heading_synonyms_and_a_signal_on_its_own_row(tmp_path):
    path = tmp_path / "timing.csv"
    path.write_text(
        "Signal ID,Duration [sec],min green,maxDur,Offset in seconds,State,Notes,Checked by\n"
        ",s,(s),,s\nA,30,10,50,7,Gr,main street,\nB\n,20,,,,rG,,\n"
    )
    assert read_timing_sheet(path) == [
        Plan("A", (Phase(30, "Gr", 10, 50),), PROGRAM, offset_s=7),
        Plan("B", (Phase(20, "rG"),), PROGRAM),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("signal,duration_s,state,Offset %\nA,30,Gr,25", "line 2: column 'Offset %' is unknown"),
        ("signal,duration_s,state,yellow_s\nA,30,Gr,4", "line 2: column 'yellow_s' is unknown"),
        ("signal,duration_s,state,\nA,30,Gr,4", "line 2: column 4, which has no heading, is unknown"),
        ("signal,Duration (min),state\nA,1,Gr", r"duration is missing, and these are unknown: 'Duration \(min\)'"),
        ("signal,duration_s,state,Offset,offset_s\nA,30,Gr,5,9", "'Offset' and 'offset_s' both give offset"),
        ("signal,duration_s,state,min_s,min green\nA,30,Gr,5,9", "'min_s' and 'min green' both give min"),
        ("signal,duration_s,state\nA,30,Gr\nB,30,Gr\nA,40,Gr", "line 4: signal A has phases at .*line 2 too"),
        ("signal,duration_s,state,min_s,max_s\nA,30,Gr,50,10", "min is 50, which is more than max"),
        ("signal,duration,offset,state\n,,%,\nA,30,25,Gr", "line 2"),
        ("signal;duration_s;state\nA;1,200;Gr", "duration is '1,200', which may have a thousands separator"),
        ("signal;duration_s;state\nA;1.200;Gr\nA;3,5;yr", "duration is '1.200', which may have"),
        ("signal,duration_s,state,next\nA,30,Gr,1", "next is '1'"),
    ],
)
def test_unknown_and_repeated_keys_are_rejected_by_name(tmp_path, text, message):
    (tmp_path / "timing.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_timing_sheet(tmp_path / "timing.csv")
