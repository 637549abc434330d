"""Decoding of the street names in SUMO files."""

import html
import re

_CHARACTER_REFERENCE = re.compile(r"&(amp|apos|quot|lt|gt|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def unescape_street_name(name: str) -> str:
    """Decode the XML escapes left in a parsed ``name`` attribute: netconvert escapes a map's names twice."""
    while (unescaped := _CHARACTER_REFERENCE.sub(lambda match: html.unescape(match[0]), name)) != name:
        name = unescaped
    return name
