"""Reading TensorBoard's event files without TensorBoard."""

import struct
from collections import defaultdict
from pathlib import Path

from tensorboardX.proto.event_pb2 import Event

HEADER_BYTES = 12  # The record's length, and the checksum of that length.
CHECKSUM_BYTES = 4


def read_scalars(directory):
    """Return the (step, value) points of every event file in `directory`, by tag."""
    points = defaultdict(list)
    for path in sorted(Path(directory).glob("events.out.tfevents.*")):
        content = path.read_bytes()
        offset = 0
        while offset < len(content):
            (length,) = struct.unpack_from("Q", content, offset)
            offset += HEADER_BYTES
            event = Event.FromString(content[offset : offset + length])
            offset += length + CHECKSUM_BYTES
            for value in event.summary.value:
                points[value.tag].append((event.step, value.simple_value))
    return dict(points)
