"""The result of a command: its output directory, tables and settings."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from traffic_rl.provenance import Provenance

REPORT_FILE_NAME = "report.html"


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`, `stress` or `report`."""

    folder: Path
    """The output directory."""
    tables: dict[str, pd.DataFrame]
    """By the name of the CSV file, without its extension."""
    settings: Provenance = field(default_factory=Provenance)
    """Versions, options and input hashes: the content of the JSON file beside the tables."""

    @property
    def episodes(self) -> pd.DataFrame:
        """One row per episode."""
        return self.tables["episodes"]

    @property
    def summary(self) -> pd.DataFrame:
        """One row per controller, and per condition in a stress test."""
        return self.tables["summary"]

    @property
    def report(self) -> Path | None:
        """The path of the HTML report, or None if none was written."""
        path = self.folder / REPORT_FILE_NAME
        return path if path.is_file() else None
