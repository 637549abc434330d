"""Read delimited text files and workbooks as rows of strings."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import charset_normalizer
from python_calamine import CalamineError, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from traffic_rl.errors import InputError

MAX_SHEET_MB = 10
MAX_CELLS = 5_000_000
_MAX_UNPACKED_MB = 100
_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
# A sheet has too few non-ASCII characters to tell one Latin code page from another, so only the commonest is listed.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?")
_DELIMITER_SAMPLE_LENGTH = 50_000


@dataclass(frozen=True)
class Sheet:
    """A text file or one tab of a workbook. Rows have equal length, and row ``i`` is line ``i + 1``."""

    path: Path
    tab: str
    rows: list[list[str]]

    def format_position(self, row_index: int) -> str:
        """Return the file position of the row at `row_index`, for messages."""
        if self.tab:
            return f"{self.path}, tab {self.tab}, row {row_index + 1}"
        return f"{self.path}, line {row_index + 1}"


def read_sheets(path: Path) -> list[Sheet]:
    """Read a text file, or every visible tab of a workbook. The suffix of `path` selects the format."""
    try:
        _check_limit(path, path.stat().st_size, MAX_SHEET_MB * 10**6, "bytes")
        tabs = _read_workbook(path) if path.suffix.lower() in _WORKBOOK_SUFFIXES else [("", _read_text(path))]
        sheets = []
        cell_count = 0
        for tab, raw_rows in tabs:
            rows = []
            width = 1
            for raw_row in raw_rows:
                row = [_format_cell(cell) for cell in raw_row]
                while row and not row[-1]:
                    row.pop()
                rows.append(row)
                width = max(width, len(row))
                _check_limit(path, cell_count + len(rows) * width, MAX_CELLS, "cells")
            cell_count += len(rows) * width
            sheets.append(Sheet(path, tab, [row + [""] * (width - len(row)) for row in rows]))
        return sheets
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}. Give a CSV or Excel file.") from None
    except (csv.Error, zipfile.BadZipFile, zlib.error, CalamineError) as error:
        raise InputError(f"Cannot read {path} as a sheet ({error}). Save it as CSV UTF-8 or as XLSX.") from None


def parse_decimal(text: str) -> float | None:
    """Parse a number with a decimal point or comma. Return None if `text` is not a number."""
    text = text.replace("−", "-")
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def _check_limit(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"{path} is past the limit of {limit:,} {unit}. Keep only the junctions and days of the study."
        )


def _read_text(path: Path) -> Iterable[Iterable[object]]:
    matches = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS, threshold=1)
    text = str(min(matches, key=lambda match: match.encoding != "utf_8", default=""))  # Valid UTF-8 ranks first.
    if "\0" in text or (not text and path.stat().st_size > 3):
        raise csv.Error("it is not text in a supported encoding, and its suffix is not that of a workbook")
    # Title rows and decimal commas defeat csv.Sniffer. The delimiter is the candidate that yields the most cells.
    lines = text[:_DELIMITER_SAMPLE_LENGTH].splitlines()
    delimiter = max("\t;|,", key=lambda candidate: sum(map(len, csv.reader(lines, delimiter=candidate))))
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _check_archive(path: Path) -> None:
    """Check the limits before calamine allocates the rectangle of cells up to a worksheet's last value."""
    with zipfile.ZipFile(path) as archive:
        unpacked_size = sum(member.file_size for member in archive.infolist())
        _check_limit(path, unpacked_size, _MAX_UNPACKED_MB * 10**6, "unpacked bytes")
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            row_count = column_count = 0
            for cell in re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*><[vif]', archive.read(name)):
                row_count = max(row_count, int(cell[2]))
                column_count = max(column_count, _parse_column_letters(cell[1]))
            _check_limit(path, row_count * column_count, MAX_CELLS, "cells")


def _parse_column_letters(letters: bytes) -> int:
    """Return the 1-based index of a spreadsheet column, such as 27 for ``AA``."""
    return reduce(lambda total, letter: total * 26 + letter - ord("A") + 1, letters, 0)


def _read_workbook(path: Path) -> Iterator[tuple[str, Iterable[Iterable[object]]]]:
    if zipfile.is_zipfile(path):
        _check_archive(path)
    with path.open("rb") as file, load_workbook(file) as workbook:
        for tab in workbook.sheets_metadata:
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet:
                worksheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
                last_row, last_column = worksheet.end or (0, 0)
                _check_limit(path, (last_row + 1) * (last_column + 1), MAX_CELLS, "cells")
                yield tab.name, worksheet.to_python(skip_empty_area=False, preserve_errors=True)


def _format_cell(cell: object) -> str:
    match cell:
        case str():
            text = " ".join(cell.split())
            return text[2:-1] if text.startswith('="') and text.endswith('"') else text  # ="0700" keeps a leading zero.
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime.datetime() if cell.year <= 1900:  # A time of day in Excel's calendar.
            return str(cell.time())
        case CellError():
            return cell.value
    return str(cell)
