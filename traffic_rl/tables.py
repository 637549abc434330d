"""CSV tables that are safe to open in a spreadsheet, and that read back as they were written."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.output_paths import write_atomically

# Columns of names. They are always read as text, so a signal called 007 or NA keeps its name.
_NAME_COLUMN = re.compile(
    r"(.*_)?(scenario|controller|baseline|signal|junction|edge|lane|street|approach|movement|program|name|label|id)"
)
# Columns whose name ends in a unit, or in a statistic of one. They contain only numbers, and the flags only booleans.
_QUANTITY_COLUMN = re.compile(
    r".+_(s|m|veh|veh_h|kg|pct|deg|ratio)(_vs_[a-z]+)?(_low|_high)?|learned|crashed|gridlocked"
)
# A spreadsheet evaluates a cell that starts with one of these. A leading apostrophe marks it as text.
_FORMULA = re.compile(r"\s*[=+\-@]|['\t\r\n]")
# Text that pandas would parse as a number or a boolean.
_LITERAL = re.compile(r"\s*((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|true|false)\s*", re.IGNORECASE)


def _escape_cell(cell: object, is_name_column: bool) -> object:
    if isinstance(cell, str) and (_FORMULA.match(cell) or (not is_name_column and _LITERAL.fullmatch(cell))):
        return "'" + cell
    return cell


def unescape_cell(text: str) -> str:
    """Return a cell's `text` without the leading apostrophe that `write_table` may have added."""
    return text.removeprefix("'")


def _list_text_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name in frame.columns if not pd.api.types.is_numeric_dtype(frame[name])]


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write `frame` atomically, without its index. Text such as ``=1+1`` or ``-123#0`` gets a leading apostrophe."""
    escaped = frame.copy()
    for name in _list_text_columns(frame):
        is_name_column = bool(_NAME_COLUMN.fullmatch(str(name)))
        cells = [_escape_cell(cell, is_name_column) for cell in frame[name]]
        escaped[name] = pd.Series(cells, index=frame.index, dtype=object)
    with write_atomically(Path(path)) as temporary_path:
        header = [str(_escape_cell(name, is_name_column=True)) for name in frame.columns]
        # With this line terminator, text that contains either kind of line break is quoted.
        escaped.to_csv(temporary_path, index=False, header=header, lineterminator="\r\n")


def read_table(path: str | Path) -> pd.DataFrame:
    """Read a CSV table that traffic-rl wrote.

    Args:
        path: The CSV file.

    Returns:
        The table, with the escaping of `write_table` removed. Only an empty cell is parsed as a missing value, so
        an empty string is read back as missing.

    Raises:
        InputError: The file is unreadable, is cut off within a row, or is not in the format of `write_table`.
    """
    try:
        text = Path(path).read_bytes().decode("utf-8-sig")
        header = _validate_structure(text)
        name_dtypes = {name: str for name in header if _NAME_COLUMN.fullmatch(unescape_cell(name))}
        frame = pd.read_csv(
            io.StringIO(text),
            dtype=name_dtypes,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            low_memory=False,
        )
        _validate_quantities(frame.drop(columns=list(name_dtypes)))
    except (OSError, ValueError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).strip()
        raise InputError(f"Cannot read the table {path}: {cause}. Give a CSV file that traffic-rl wrote.") from None
    for name in _list_text_columns(frame):
        frame[name] = frame[name].map(lambda cell: unescape_cell(cell) if isinstance(cell, str) else cell)
    return frame.rename(columns=unescape_cell)


def _validate_structure(text: str) -> list[str]:
    """Return the header of `text`. Raise ValueError unless every row is complete, which pandas does not check."""
    if not text.endswith(("\n", "\r")):
        raise ValueError("its last row has no line ending, so the file is cut off" if text else "it is empty")
    if "\0" in text:
        raise ValueError("it contains a NUL character")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    header = next(reader)
    if len(header) == 1 and re.search(r"[;\t|]", header[0]):
        raise ValueError("its columns are not separated by commas")
    if not header or len(set(header)) < len(header) or any(not name or name != name.strip() for name in header):
        raise ValueError("line 1 is not a header of distinct column names")
    for row in reader:
        if len(row) != len(header):
            raise ValueError(f"line {reader.line_num} has {len(row)} cells, but the header has {len(header)}")
        if len(header) > 1 and (not any(row) or row == header):
            raise ValueError(f"line {reader.line_num} is empty or repeats the header")
    return header


def _validate_quantities(frame: pd.DataFrame) -> None:
    for name in filter(_QUANTITY_COLUMN.fullmatch, _list_text_columns(frame)):
        cells = frame[name].dropna()
        if len(invalid_cells := cells[pd.to_numeric(cells, errors="coerce").isna()]):
            raise ValueError(f"row {invalid_cells.index[0] + 1} has the text {invalid_cells.iloc[0]!r} in {name}")
