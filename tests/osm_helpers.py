"""Small synthetic OpenStreetMap files and count sheets."""

import math
from xml.sax.saxutils import quoteattr

ORIGIN_LAT = 48.0
ORIGIN_LON = 11.0
METRES_PER_DEGREE = 111_320
FLOWS = {"NBL": 40, "NBT": 200, "NBR": 80, "SBL": 60, "SBT": 160, "SBR": 20}
FLOWS |= {"EBL": 100, "EBT": 320, "EBR": 48, "WBL": 28, "WBT": 260, "WBR": 120}


def to_lon_lat(x_m, y_m):
    lon = ORIGIN_LON + x_m / (METRES_PER_DEGREE * math.cos(math.radians(ORIGIN_LAT)))
    return lon, ORIGIN_LAT + y_m / METRES_PER_DEGREE


def write_osm(path, ways, signals, rotation_deg=0):
    """Write a map, and return the node id of each point. `ways` are (points in metres, tags); `signals` are points."""
    unique_points = dict.fromkeys(point for points, _ in ways for point in points)
    node_ids = {point: node_id for node_id, point in enumerate(unique_points, 101)}
    sin = math.sin(math.radians(rotation_deg))
    cos = math.cos(math.radians(rotation_deg))
    lines = ['<osm version="0.6">']
    for (x, y), node_id in node_ids.items():
        lon, lat = to_lon_lat(x * cos + y * sin, y * cos - x * sin)
        tag = '<tag k="highway" v="traffic_signals"/>' if (x, y) in signals else ""
        lines.append(f'<node id="{node_id}" lon="{lon:.7f}" lat="{lat:.7f}">{tag}</node>')
    for way_id, (points, tags) in enumerate(ways, 901):
        nodes_xml = "".join(f'<nd ref="{node_ids[point]}"/>' for point in points)
        all_tags = {"highway": "secondary", **tags}
        tags_xml = "".join(f'<tag k="{key}" v={quoteattr(value)}/>' for key, value in all_tags.items())
        lines.append(f'<way id="{way_id}">{nodes_xml}{tags_xml}</way>')
    path.write_text("\n".join([*lines, "</osm>"]), encoding="utf-8")
    return node_ids


def make_road(name, *points, **tags):
    return points, {"name": name, "lanes": "2" if "oneway" in tags else "4", **tags}


def make_crossroads():
    """Return Mill Road, west to east, and North Street, south to north. Each arm has nodes at 15 m and 60 m."""
    offsets_m = (-250, -60, -15, 0, 15, 60, 250)
    return [
        make_road("Mill Road", *((x, 0) for x in offsets_m)),
        make_road("North Street", *((0, y) for y in offsets_m)),
    ]


def make_dual_crossroads():
    """Return two dual carriageways, which meet at four nodes."""
    offsets_m = (-250, -7, 7, 250)
    return [
        make_road("Mill Road", *((x, -7) for x in offsets_m), oneway="yes"),
        make_road("Mill Road", *((-x, 7) for x in offsets_m), oneway="yes"),
        make_road("North Street", *((7, y) for y in offsets_m), oneway="yes"),
        make_road("North Street", *((-7, -y) for y in offsets_m), oneway="yes"),
    ]


def write_wide_sheet(flows=FLOWS, location="Mill Rd & North St", times=("07:00", "07:15", "07:30", "07:45")):
    """Return CSV text with a column per movement and a row per 15 minutes. `flows` are in veh/h, or literal cells."""
    cells = [flow if isinstance(flow, str) else flow // 4 for flow in flows.values()]
    rows = [["intersection", "time", *flows], *([location, time, *cells] for time in times)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
