"""Writing and reading CSV tables."""

import csv

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from traffic_rl.errors import InputError
from traffic_rl.tables import read_table, write_table

EDGE_CASE_TEXTS = [
    "=1+1",
    "-123#0",
    "@x",
    "+1",
    " =A1",
    "'quoted",
    "007",
    "1e5",
    "NA",
    "nan",
    "True",
    "a,b",
    "two\rlines",
]


def test_formulas_are_escaped_and_numbers_are_not(tmp_path):
    write_table(pd.DataFrame({"controller": ["=1+1", "fixed"], "=gain": [-1.5, 2.0]}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [["controller", "'=gain"], ["'=1+1", "-1.5"], ["fixed", "2.0"]]
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    texts=st.lists(st.sampled_from(EDGE_CASE_TEXTS) | st.text("=-'\" ,\n1.ex", min_size=1), min_size=1, max_size=3),
    number=st.floats(allow_nan=False),
)
def test_table_round_trip_is_exact(tmp_path_factory, texts, number):
    path = tmp_path_factory.mktemp("table") / "t.csv"
    frame = pd.DataFrame({"signal": texts, "note": texts, "delay_s": number, "seed": -3, "jammed": True})
    write_table(frame, path)
    pd.testing.assert_frame_equal(read_table(path), frame, check_exact=True)


def test_missing_table_error_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"missing\.csv"):
        read_table(tmp_path / "missing.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("controller,delay_s\r\nfixed,12.5\r\ngreedy,1", "cut off"),
        ('controller,error\r\nfixed,"first line\r\n', "unexpected end of data"),
        ("controller,delay_s\r\nfixed\r\n", "line 2 has 1 cells"),
        ("controller,delay_s\r\nfixed,1,5\r\n", "line 2 has 3 cells"),
        ("controller;delay_s\r\nfixed;12.5\r\n", "not separated by commas"),
        ("Results,\r\ncontroller,delay_s\r\n", "not a header"),
        ('controller,delay_s\r\nfixed,"12,5"\r\n', "'12,5' in delay_s"),
        ("controller,crashed\r\nfixed,False.\r\n", "'False.' in crashed"),
        ("controller,delay_s\r\nfixed,1\x002\r\n", "NUL"),
    ],
)
def test_truncated_or_reformatted_table_is_rejected(tmp_path, text, cause):
    (tmp_path / "t.csv").write_bytes(text.encode())
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t.csv")
