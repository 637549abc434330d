"""Glyph coverage of figure labels, independent of the fonts that are installed on the machine."""

from functools import cache
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

_PRIMARY_FONT_PATH = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
_PRIMARY_FAMILY = "DejaVu Sans"
_FALLBACK_FAMILY = "traffic-rl CJK"


def transliterate_missing_glyphs(text: str) -> str:
    """Return `text` with an ASCII transliteration of each character that neither bundled font has, such as Thai."""
    if _is_covered_by_primary_font(text):
        return text
    from anyascii import anyascii

    code_points = _read_code_points(_PRIMARY_FONT_PATH), _read_code_points(_register_fallback_font())
    return "".join(
        character if any(ord(character) in points for points in code_points) else anyascii(character)
        for character in text
    )


def apply_fallback_font(figure: Figure) -> bool:
    """Make every label of `figure` renderable, and return whether any of them needs the CJK font."""
    uses_fallback_font = False
    for label in figure.findobj(Text):
        label.set_text(transliterate_missing_glyphs(label.get_text()))
        if not _is_covered_by_primary_font(label.get_text()):
            label.set_fontfamily([_PRIMARY_FAMILY, _FALLBACK_FAMILY])
            uses_fallback_font = True
    return uses_fallback_font


def _is_covered_by_primary_font(text: str) -> bool:
    return text.isascii() or set(map(ord, text.replace("\n", ""))) <= _read_code_points(_PRIMARY_FONT_PATH)


@cache
def _read_code_points(font_path: Path) -> frozenset[int]:
    return frozenset(font_manager.get_font(font_path).get_charmap())


@cache
def _register_fallback_font() -> Path:
    """Register Noto Sans CJK under `_FALLBACK_FAMILY`, and return its path."""
    from noto_cjk_sans_otc import FONT_PATH

    # The font has one weight. Listing it as bold too avoids matplotlib's warning for bold labels.
    font_manager.fontManager.ttflist += [
        font_manager.FontEntry(fname=str(FONT_PATH), name=_FALLBACK_FAMILY, weight=weight, size="scalable")
        for weight in (400, 700)
    ]
    return Path(str(FONT_PATH))
