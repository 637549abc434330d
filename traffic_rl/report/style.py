"""The colors, layout and file output that all figures share."""

import base64
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypedDict, cast

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from traffic_rl.control.registry import get_color, get_line_style
from traffic_rl.report.fonts import apply_fallback_font, transliterate_missing_glyphs

type Palette = Mapping[str, str]
"""The color of each controller, by label."""

WIDTH_IN = 9.0
TEXT_COLOR = "#1c2530"
MUTED_COLOR = "#5b6673"
GRID_COLOR = "#d9dee4"
ASPECT_COLORS = {"green": "#009e73", "yellow": "#f0c000", "red": "#b3260c"}
# From Okabe and Ito's and Paul Tol's palettes, which are distinguishable with any common color vision deficiency.
_FALLBACK_COLORS = ("#d55e00", "#117733", "#aa4499", "#997700", "#661100", "#6699cc")
_DPI = 130
_MAX_EMBEDDED_SVG_BYTES = 500_000
_CHARACTER_WIDTH_IN = 0.075
_LABEL_PADDING_IN = 0.3
_LEGEND_HANDLE_WIDTH_IN = 0.5
_BOTTOM_MARGIN_IN = 0.55
_TOP_MARGIN_IN = 0.35
_MAX_LABEL_LENGTH = 28
_LABEL_TAIL_LENGTH = 8
_RC_PARAMS: dict[Any, object] = {  # Matplotlib types the keys as a literal that it does not export.
    "text.parse_math": False,  # Labels are user input, so a dollar sign must not start a formula.
    "svg.fonttype": "none",
    "svg.hashsalt": "traffic-rl",
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Helvetica", "Arial"],
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED_COLOR,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID_COLOR,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), TEXT_COLOR),
    **dict.fromkeys(("xtick.color", "ytick.color"), MUTED_COLOR),
}


class LineProperties(TypedDict):
    """Keywords of `matplotlib.lines.Line2D`."""

    color: str
    linestyle: LineStyleType
    linewidth: float


def assign_colors(labels: Iterable[str]) -> dict[str, str]:
    """Return a color for each controller label. It depends only on the label, unless two labels' hashes collide."""
    palette: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        start_index = zlib.crc32(label.encode()) % len(_FALLBACK_COLORS)
        candidates = _FALLBACK_COLORS[start_index:] + _FALLBACK_COLORS[:start_index]
        unused_color = next((color for color in candidates if color not in palette.values()), candidates[0])
        palette[label] = get_color(label) or unused_color
    return palette


def get_line_properties(label: str, palette: Palette) -> LineProperties:
    """Return the line of the controller `label`. Its dash pattern identifies it in a grayscale print."""
    return {"color": palette[label], "linestyle": cast(LineStyleType, get_line_style(label)), "linewidth": 1.6}


def shorten_label(label: str) -> str:
    """Return `label` with renderable glyphs only, and with its middle elided if it is too long."""
    label = transliterate_missing_glyphs(label)
    if len(label) <= _MAX_LABEL_LENGTH:
        return label
    return f"{label[: _MAX_LABEL_LENGTH - _LABEL_TAIL_LENGTH - 1]}…{label[-_LABEL_TAIL_LENGTH:]}"


def estimate_label_width_in(labels: Iterable[str]) -> float:
    """Return the margin that `labels` need. This estimate is several times faster than a layout engine."""
    column_count = max((_count_columns(shorten_label(label)) for label in labels), default=0)
    return _LABEL_PADDING_IN + _CHARACTER_WIDTH_IN * column_count


def estimate_legend_width_in(labels: Iterable[str]) -> float:
    """Return the margin that `add_controller_legend` needs for `labels`."""
    return estimate_label_width_in(labels) + _LEGEND_HANDLE_WIDTH_IN


def create_figure(
    height_in: float,
    column_count: int = 1,
    *,
    left_in: float = 0.8,
    right_in: float = 0.3,
    gap: float = 0.25,
    share_y: bool = False,
) -> tuple[Figure, list[Axes]]:
    """Return a figure of the report's width, and its `column_count` axes. `gap` is relative to the width of one."""
    figure = Figure(figsize=(WIDTH_IN, height_in))
    figure.subplots_adjust(
        left=left_in / WIDTH_IN,
        right=1 - right_in / WIDTH_IN,
        bottom=_BOTTOM_MARGIN_IN / height_in,
        top=1 - _TOP_MARGIN_IN / height_in,
        wspace=gap,
    )
    return figure, list(figure.subplots(1, column_count, squeeze=False, sharey=share_y)[0])


def add_controller_legend(figure: Figure, labels: Sequence[str], palette: Palette) -> None:
    """Add a legend of the controllers `labels` in the right margin of `figure`."""
    handles = [Line2D([], [], **get_line_properties(label, palette)) for label in labels]
    figure.legend(handles, list(map(shorten_label, labels)), loc="center right")


@contextmanager
def use_report_style() -> Iterator[None]:
    """Apply the report's Matplotlib settings within the context."""
    with matplotlib.rc_context(_RC_PARAMS):
        yield


def write_figure(figure: Figure, target: Path | BinaryIO, **savefig_options: object) -> None:
    """Call `figure.savefig`, with every label legible whatever its script and whatever fonts are installed."""
    uses_fallback_font = apply_fallback_font(figure)
    # A viewer may lack the fallback font, so the SVG then stores glyph outlines instead of text.
    with matplotlib.rc_context({"svg.fonttype": "path"} if uses_fallback_font else {}):
        figure.savefig(target, transparent=None, **savefig_options)


def save_figure(figure: Figure, output_directory: Path, name: str) -> str:
    """Write ``figures/{name}.png`` and ``.svg``. Return a data URL of the SVG, or of the PNG if the SVG is large."""
    figure_directory = output_directory / "figures"
    figure_directory.mkdir(exist_ok=True)
    png_path = figure_directory / f"{name}.png"
    svg_path = figure_directory / f"{name}.svg"
    write_figure(figure, png_path, dpi=_DPI, pil_kwargs={"compress_level": 3})
    write_figure(figure, svg_path, dpi=_DPI, metadata={"Date": None})
    return encode_data_url(svg_path if svg_path.stat().st_size <= _MAX_EMBEDDED_SVG_BYTES else png_path)


def encode_data_url(path: Path) -> str:
    """Return the image `path` as a data URL. In an ``img`` element, an SVG cannot run scripts or load resources."""
    subtype = "svg+xml" if path.suffix == ".svg" else "png"
    return f"data:image/{subtype};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _count_columns(text: str) -> int:
    """Return the display width of `text`, in which an East Asian wide character counts twice."""
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in text)
