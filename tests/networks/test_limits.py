"""A small file that expands without bound is rejected before it is fully parsed."""

import gzip
from pathlib import Path

import pytest

from traffic_rl.errors import InputError
from traffic_rl.scenario import xml_reader


def read_tags(path):
    return [element.tag for _, element in xml_reader.iter_with_includes(Path(path), "route file", [])]


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        (b"<a>" + b"<b/>" * 2_000_000 + b"</a>", "XML tags per stored byte"),
        (b"<a>" * 10_000 + b"</a>" * 10_000, "Excessive depth"),
        (b" " * 11_000_000, "over the limit of 10 MB when decompressed"),
    ],
    ids=["many tags", "deep nesting", "many bytes"],
)
def test_compressed_file_over_a_limit_is_rejected(monkeypatch, body, expected_message):
    monkeypatch.setattr(xml_reader, "MAX_FILE_MB", 10)
    Path("r.xml.gz").write_bytes(gzip.compress(b"<routes>" + body + b"</routes>", 1))
    with pytest.raises(InputError, match=expected_message):
        read_tags("r.xml.gz")


def test_size_limit_applies_to_one_element_and_not_to_their_sum(monkeypatch):
    monkeypatch.setattr(xml_reader, "MAX_ELEMENT_TAG_COUNT", 20_000)
    Path("r.xml").write_text(f"<routes>{'<trip/>' * 40_000}</routes>")
    assert len(read_tags("r.xml")) == 40_000
    Path("r.xml").write_text(f"<routes><a>{'<trip/>' * 40_000}</a></routes>")
    with pytest.raises(InputError, match="an element with more than 20,000 tags"):
        read_tags("r.xml")


def test_include_depth_is_limited():
    for index in range(1200):
        Path(f"{index}.xml").write_text(f'<routes><include href="{index + 1}.xml"/></routes>')
    Path("1200.xml").write_text('<routes xmlns="urn:sumo"><trip/></routes>')
    assert read_tags("1150.xml") == ["trip"]
    with pytest.raises(InputError, match="more than 50 deep"):
        read_tags("0.xml")
