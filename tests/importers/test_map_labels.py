"""The notes of `build` on a map match the scenario that it wrote."""

from osm_helpers import make_crossroads, write_osm

from traffic_rl.api.build import build
from traffic_rl.importers.osm.reader import read_map


def test_notes_list_dropped_tracks_and_respect_turn_on_red_in_timing_sheet(tmp_path):
    def make_track(kind, y_m, **tags):
        return ((-250, y_m), (250, y_m)), {"highway": "", "railway": kind, **tags}

    tracks = [make_track("light_rail", 20), make_track("subway", 40, tunnel="yes"), make_track("abandoned", 50)]
    node_ids = write_osm(tmp_path / "map.osm", make_crossroads() + tracks, {(0, 0)})
    assert read_map(tmp_path / "map.osm").transit_modes == ["light rail"]
    states = ["gGGgsrrr" * 2, "yyyysrrr" * 2, "srrrgGGg" * 2, "srrryyyy" * 2]
    rows = [f"{node_ids[0, 0]},{4 if 'y' in state else 30},{state}rrrr" for state in states]
    (tmp_path / "timing.csv").write_text("\n".join(["signal,duration_s,state", *rows]))
    notes = " ".join(build(osm="map.osm", timing="timing.csv", out="site").notes)
    assert "tracks and busways were left out (light rail)" in notes
    assert "no turn on red" not in notes
