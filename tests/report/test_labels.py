"""Labels in reports are correct and legible."""

import io
import warnings
from pathlib import Path

import pytest
from lxml import etree
from matplotlib.figure import Figure
from scenario_helpers import write_scenario

from traffic_rl.report import style
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.scenario.network_reader import read_network


def render_label(text: str, file_format: str) -> bytes:
    figure = Figure(figsize=(2, 0.5))
    stream = io.BytesIO()
    figure.text(0.1, 0.4, text, weight="bold")
    with style.use_report_style(), warnings.catch_warnings(action="error"):  # A missing glyph is a warning.
        style.write_figure(figure, stream, format=file_format)
    return stream.getvalue()


@pytest.mark.parametrize(
    "names", [("中山路", "长安街"), ("세종로", "을지로"), ("สีลม", "สาทร"), ("मार्ग", "सड़क"), ("شارع", "طريق")]
)
def test_non_latin_names_are_drawn_without_missing_glyphs(names):
    assert render_label(names[0], "png") != render_label(names[1], "png")


def test_svg_needs_no_cjk_font_on_the_viewers_machine():
    assert etree.fromstring(render_label("Main St", "svg")).findall(".//{*}text")
    assert not etree.fromstring(render_label("中山路", "svg")).findall(".//{*}text")


@pytest.mark.parametrize("side", [1, -1], ids=["right-hand", "left-hand"])
def test_u_turn_on_divided_road_is_not_called_left_or_right(side):
    nodes = f"""<node id="C" x="0" y="0" type="traffic_light"/><node id="A" x="-200" y="{-45 * side}"/>
    <node id="B" x="-200" y="{45 * side}"/><node id="N" x="0" y="200"/><node id="E" x="200" y="0"/>"""
    edges = """<edge id="in" from="A" to="C" name="Main"/><edge id="back" from="C" to="B" name="Main"/>
    <edge id="north" from="C" to="N"/><edge id="east" from="C" to="E"/><edge id="west" from="E" to="C"/>"""
    write_scenario("s", nodes, edges, "", netconvert=["--lefthand", str(side < 0).lower()])
    movements = {item.id: item for item in EdgeIndex(read_network(Path("s/n.net.xml"))).movements}
    assert movements["in > back"].links[0].direction in "lr"
    turns = [movements[f"in > {edge}"].turn for edge in ("back", "north", "east")]
    assert turns == ["U-turn", "left", "through"]
