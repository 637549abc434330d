"""Reading SUMO's XML files, plain or gzipped, in bounded memory and with errors that name the file."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError

MAX_FILE_MB = 1000
"""Applies both as stored and after decompression."""
MAX_ELEMENT_MB = 100
MAX_ELEMENT_TAG_COUNT = 1_000_000
"""A child of the root is held in memory whole, so its size and its number of tags are limited."""
MAX_TAGS_PER_COMPRESSED_BYTE = 20
MAX_INCLUDE_DEPTH = 50
DECOMPRESSION_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error)
_CHUNK_BYTES = 1 << 16
_GZIP_SIGNATURE = b"\x1f\x8b"
_GROUPING_TAGS = ("routes", "additional", "additionals", "add", "tlLogics")


def iter_root_children(path: Path, role: str) -> Iterator[etree._Element]:
    """Yield each complete child of the root element, and then free it, so that memory does not grow with the file.

    Args:
        path: An XML file, plain or gzipped.
        role: The kind of file for error messages, such as "route file".
    """
    if not path.is_file():
        raise InputError(f"The {role} {path} does not exist. Restore it or correct its path.")
    try:
        _check_size(path, role)
        for element in _iter_closed_elements(path, role):
            parent = element.getparent()
            if parent is None:
                if element.tag == "tlLogic":  # SUMO accepts a file that consists of one program.
                    yield element
            elif _is_container_root(parent):
                yield element
                release_element(element)
    except (etree.XMLSyntaxError, *DECOMPRESSION_ERRORS) as error:
        raise InputError(f"The {role} {path} is truncated or is not XML ({error}). Restore or save it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read the {role} {path}: {error.strerror}.") from None


def iter_with_includes(
    path: Path, role: str, included_paths: list[Path], depth: int = 0
) -> Iterator[tuple[Path, etree._Element]]:
    """Yield (source file, element) for `path`, expanding each ``include`` and appending it to `included_paths`."""
    for child_element in iter_root_children(path, role):
        for element in _flatten_groups(child_element):
            if element.tag != "include":
                yield path, element
            elif (included_path := (path.parent / element.get("href", "")).resolve()) in included_paths:
                raise InputError(f"{path} includes {included_path} a second time. Remove that include.")
            elif depth >= MAX_INCLUDE_DEPTH:
                raise InputError(
                    f"{path} nests includes more than {MAX_INCLUDE_DEPTH} deep, which is the limit. "
                    "Include the files from one list."
                )
            else:
                included_paths.append(included_path)
                yield from iter_with_includes(included_path, role, included_paths, depth + 1)


def iter_chunks(path: Path, is_compressed: bool) -> Iterator[bytes]:
    """Yield the content of `path` in chunks, decompressed with gzip if `is_compressed`."""
    with gzip.open(path) if is_compressed else path.open("rb") as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            yield chunk


def release_element(element: etree._Element) -> None:
    """Free the content of `element` and its preceding siblings, during incremental parsing."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]


def _flatten_groups(element: etree._Element) -> Iterator[etree._Element]:
    """Yield `element`, or its children if it repeats a root tag, which SUMO ignores inside a file."""
    if element.tag in _GROUPING_TAGS:
        for child in element:
            yield from _flatten_groups(child)
    else:
        yield element


def _is_compressed(path: Path) -> bool:
    """Return whether `path` starts with the gzip signature. Like SUMO, ignore the suffix."""
    with path.open("rb") as stream:
        return stream.read(len(_GZIP_SIGNATURE)) == _GZIP_SIGNATURE


def _check_size(path: Path, role: str) -> None:
    """Enforce the size limits before parsing, which is far slower than decompression."""
    stored_bytes = path.stat().st_size
    if stored_bytes > MAX_FILE_MB * 1e6:
        raise InputError(f"The {role} {path} is over the limit of {MAX_FILE_MB} MB. Cut out the area that you study.")
    if not _is_compressed(path):
        return
    byte_count = tag_count = 0
    for chunk in iter_chunks(path, is_compressed=True):
        byte_count += len(chunk)
        tag_count += chunk.count(b"<")
        if byte_count > MAX_FILE_MB * 1e6:
            raise InputError(
                f"The {role} {path} is over the limit of {MAX_FILE_MB} MB when decompressed. "
                "Cut out the area that you study."
            )
        if tag_count > max(MAX_ELEMENT_TAG_COUNT, MAX_TAGS_PER_COMPRESSED_BYTE * stored_bytes):
            raise InputError(
                f"The {role} {path} decompresses to more than {MAX_TAGS_PER_COMPRESSED_BYTE} XML tags per stored "
                "byte, which is the limit. Check that it is a SUMO file."
            )


def _iter_closed_elements(path: Path, role: str) -> Iterator[etree._Element]:
    """Yield every element at its end tag. Like SUMO, ignore a namespace in tag names."""
    parser = etree.XMLPullParser(remove_comments=True, remove_pis=True)
    byte_count = tag_count = 0  # Since the last child of the root was closed.
    for chunk in iter_chunks(path, _is_compressed(path)):
        byte_count += len(chunk)
        tag_count += chunk.count(b"<")
        if byte_count > MAX_ELEMENT_MB * 1e6 or tag_count > MAX_ELEMENT_TAG_COUNT:
            raise InputError(
                f"The {role} {path} has an element with more than {MAX_ELEMENT_TAG_COUNT:,} tags or "
                f"{MAX_ELEMENT_MB} MB inside it, which is the limit. Check that it is a SUMO file."
            )
        parser.feed(chunk)
        for _, element in parser.read_events():
            if element.tag[0] == "{":
                element.tag = etree.QName(element).localname
            if byte_count and (parent := element.getparent()) is not None and _is_container_root(parent):
                byte_count = tag_count = 0
            yield element
    parser.close()
    yield from (element for _, element in parser.read_events())


def _is_container_root(parent: etree._Element) -> bool:
    return parent.getparent() is None and parent.tag != "tlLogic"
