"""Limits on a map or network file that an importer holds in memory whole, to bound the time and memory of parsing.

`scenario.xml_reader` streams SUMO's files, so its limits are larger.
"""

from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from traffic_rl.errors import InputError
from traffic_rl.scenario.xml_reader import DECOMPRESSION_ERRORS, iter_chunks

MAX_UNPACKED_MB = 100
MAX_TAG_COUNT = 3_000_000
MAX_DEPTH = 16
MAX_ELEMENT_MB = 5
"""For one child of the root. OpenStreetMap's largest permitted relation has about 2 MB."""
_CHUNK_BYTES = 250_000


def read_xml_bytes(path: Path) -> bytes:
    """Return the content of `path`, decompressed if its name ends in .gz."""
    chunks = []
    byte_count = 0
    try:
        for chunk in iter_chunks(path, is_compressed=path.suffix.lower() == ".gz"):
            chunks.append(chunk)
            byte_count += len(chunk)
            if byte_count > MAX_UNPACKED_MB * 1e6:
                raise make_limit_error(path, f"{MAX_UNPACKED_MB} MB, unpacked")
    except (OSError, *DECOMPRESSION_ERRORS) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {cause}. Give an XML file, or a gzipped one named *.gz.") from None
    content = b"".join(chunks)
    if content.count(b"<") > MAX_TAG_COUNT:
        raise make_limit_error(path, f"{MAX_TAG_COUNT:,} XML tags")
    _check_structure(path, content)
    return content


def make_limit_error(path: Path, limit: str) -> InputError:
    return InputError(f"{path} is past the limit of {limit}. Cut it down to the study area.")


def _check_structure(path: Path, content: bytes) -> None:
    """Check the depth and each top-level element's size without building a tree."""
    depth = 0
    element_offset = 0

    def on_element_start(_name: str, _attributes: object) -> None:
        nonlocal depth, element_offset
        depth += 1
        if depth <= 2:
            element_offset = parser.CurrentByteIndex
        elif depth > MAX_DEPTH:
            raise InputError(f"{path} nests XML more than {MAX_DEPTH} levels deep, so it is not a map or a network.")

    def on_element_end(_name: str) -> None:
        nonlocal depth
        depth -= 1

    def reject_entity(name: str, *_: object) -> None:
        raise InputError(f"{path} declares the XML entity {name}, so it is not a map or a network.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = on_element_start
    parser.EndElementHandler = on_element_end
    parser.EntityDeclHandler = reject_entity
    with suppress(expat.ExpatError):  # The caller's parser reports a syntax error, with advice for its format.
        for offset in range(0, len(content), _CHUNK_BYTES):
            if offset - element_offset > MAX_ELEMENT_MB * 1e6:
                raise make_limit_error(path, f"{MAX_ELEMENT_MB} MB for one XML element")
            try:
                parser.Parse(content[offset : offset + _CHUNK_BYTES])
            except InputError:
                raise
            except (LookupError, ValueError) as error:
                raise InputError(f"Cannot read {path}: {error}. Save it as UTF-8.") from None
