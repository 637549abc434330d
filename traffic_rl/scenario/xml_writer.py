"""Build and write SUMO's XML input files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lxml import etree


def create_element(
    tag: str, attributes: Mapping[str, object], children: Sequence[etree._Element] = ()
) -> etree._Element:
    """Return an XML element. Attributes that are None are omitted, and floats get six significant digits."""
    texts = {
        name: f"{value:.6g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
        if value is not None
    }
    element = etree.Element(tag, texts)
    element.extend(children)
    return element


def write_xml(path: Path, root: etree._Element) -> None:
    """Write the tree under `root` to `path`, indented and in UTF-8."""
    etree.ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True, pretty_print=True)
