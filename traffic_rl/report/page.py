"""Render HTML pages from templates. Every value is escaped, so user input cannot become markup."""

from collections.abc import Hashable
from functools import cache
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.findings import PairedDifference, format_failure_counts
from traffic_rl.evaluation.metrics import Aggregation
from traffic_rl.evaluation.results import REPORT_FILE_NAME
from traffic_rl.evaluation.statistics import VS_REFERENCE
from traffic_rl.output_paths import write_atomically

type Record = dict[Hashable, object]
"""A table row by column."""

_MAX_NAME_LENGTH = 60


def write_page(output_directory: Path, template_name: str, **variables: object) -> Path:
    """Render the template `template_name` with `variables` to report.html, and return its path."""
    path = output_directory / REPORT_FILE_NAME
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(_get_environment().get_template(template_name).render(variables), encoding="utf-8")
    return path


def to_records(table: pd.DataFrame) -> list[Record]:
    """Return the rows of `table`, for a template."""
    return list(table.to_dict("records"))


def format_number(value: float | None, digits: int = 1) -> str:
    """Return `value` with thousands separators, or a dash if it is missing."""
    return "–" if pd.isna(value) else f"{value:,.{digits}f}"


def format_signed(value: float, digits: int = 1) -> str:
    """Return `value` with a plus or a typographic minus sign."""
    return f"{value:+z,.{digits}f}".replace("-", "−")


def format_clock_time(time_s: float) -> str:
    """Return `time_s` as H:MM:SS."""
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def truncate_name(name: str) -> str:
    """Limit the length of `name`. SUMO's id of a joined junction concatenates the ids of all its nodes."""
    return name if len(name) <= _MAX_NAME_LENGTH else f"{name[: _MAX_NAME_LENGTH - 1]}…"


@cache
def _get_environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.globals |= {
        "reference_label": REFERENCE_LABEL,
        "vs_reference": VS_REFERENCE,
        "Aggregation": Aggregation,
    }
    environment.filters |= {
        "number": format_number,
        "signed": format_signed,
        "clock_time": format_clock_time,
        "truncate_name": truncate_name,
        "paired_difference": PairedDifference.from_row,
        "failure_counts": format_failure_counts,
    }
    environment.tests["missing"] = pd.isna
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
