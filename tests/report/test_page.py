"""The report end to end: in a browser, in a spreadsheet, and rebuilt from the saved tables."""

import csv
import json
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from lxml import html
from scenario_helpers import LEG_DIRECTIONS, run_cli, write_scenario

import traffic_rl
from traffic_rl.api.evaluate import evaluate_controllers
from traffic_rl.api.report import report
from traffic_rl.cli.tables import print_evaluation
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.evaluation.episodes import evaluate_episode
from traffic_rl.policy.paths import PRETRAINED_FILE
from traffic_rl.report.evaluation import write_evaluation_report
from traffic_rl.report.style import assign_colors
from traffic_rl.tables import read_table

STREETS = {"N": "=1+1", "S": "=1+1", "W": "&lt;b&gt;x $_$", "E": "&lt;/script&gt;&lt;b&gt;x 東"}
DEMAND = """<vType id="bus" vClass="bus"/><flow id="=2+2" from="WC" to="CE" end="300" period="exp(0.15)"/>
<flow id="ns" from="NC" to="CS" end="300" period="exp(0.08)"/>
<flow id="b" type="bus" from="EC" to="CW" end="300" period="50"/>
<personFlow id="p" end="200" period="20"><walk from="WC" to="CE"/></personFlow>"""
DOCS = Path(__file__).parents[2] / "docs"
PROBE = """<script>
const captureCanvases = () => [...document.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL());
addEventListener("load", () => {
  const first = captureCanvases(), slider = document.getElementById("replay-slider");
  document.getElementById("replay-play").click();
  setTimeout(() => {
    const advanced = captureCanvases(), time = Number(slider.value);
    document.getElementById("replay-play").click();
    slider.value = 0;
    slider.dispatchEvent(new Event("input"));
    document.title = JSON.stringify({
      moved: advanced.map((image, i) => image !== first[i]), time, rewound: captureCanvases()[0] === first[0],
      requests: performance.getEntriesByType("resource").length,
      images: [...document.images].map((image) => image.naturalWidth > 0),
    });
  }, 1000);
});
</script>"""


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    nodes = '<node id="C" x="0" y="0" type="traffic_light" tl="=1+1"/>' + "".join(
        f'<node id="{leg}" x="{x * 150}" y="{y * 150}"/>' for leg, (x, y) in LEG_DIRECTIONS.items()
    )
    edges = "".join(
        f'<edge id="{source}{target}" from="{source}" to="{target}" name="{street}" sidewalkWidth="2"/>'
        for leg, street in STREETS.items()
        for source, target in ((leg, "C"), ("C", leg))
    )
    directory = tmp_path_factory.mktemp("report") / "<b>x"
    config_path = write_scenario(directory, nodes, edges, DEMAND, netconvert=["--crossings.guess"])
    (directory / "about.json").write_text(json.dumps({"notes": ["The plan is <b>invented</b>."]}))
    (directory / "fit.csv").write_text("movement,geh\n<b>x,1.25\n")
    (directory / "fit.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    return config_path


@pytest.fixture(scope="module")
def result(config):
    training_directory = config.parents[1] / "=mine"
    training_directory.mkdir()
    shutil.copyfile(PRETRAINED_FILE, training_directory / "policy.safetensors")
    (training_directory / "progress.csv").write_text(
        "iteration,wall_s,loss_rate,validation_delay_s\n0,5,,20\n1,9,3,\n2,14,2,15\n"
    )
    return traffic_rl.evaluate(
        config, ["fixed", "greedy", training_directory], "1-2", workers=1, out=config.parents[1] / "out"
    )


def read_page_text(path):
    page = html.parse(path).getroot()
    for element in page.xpath("//script|//style"):
        element.drop_tree()
    return " ".join(page.text_content().split())


def test_report_starts_with_findings_and_has_every_section(result):
    text = read_page_text(result.report)
    row = result.summary.set_index("controller").loc["=mine"]
    header_text = text[: text.index("Delay is the time lost")]
    for expected in (f"{row.mean_delay_s:.1f} s", "Against fixed", "Throughput", "Worst-hit group", "Safety audit"):
        assert expected in header_text
    assert "The plan is <b>invented</b>." in header_text
    network_hash = result.settings["scenarios"][0]["sha256"]["n.net.xml"]
    for expected in ("Buses", "Pedestrians", "Side street", "1.25", network_hash):
        assert expected in text
    figure_names = {"delay", "throughput", "queues", "distribution", "map", "time_space", "learning"}
    assert {path.name for path in (result.folder / "figures").iterdir()} == {
        f"{name}.{extension}" for name in figure_names for extension in ("png", "svg")
    }
    assert set(html.parse(result.report).xpath("//figure/@id")) == {f"figure-{name}" for name in (*figure_names, "fit")}


def test_names_are_escaped_in_html_and_csv(result):
    assert not [item for item in html.parse(result.report).iter("b") if (item.text or "").startswith(("x", "invented"))]
    assert "</script><b>x 東, westbound through" in read_page_text(result.report)
    for path in result.folder.glob("*.csv"):
        with path.open(encoding="utf-8") as stream:
            assert not [cell for row in csv.reader(stream) for cell in row if cell.startswith("=")], path
    assert set(read_table(result.folder / "movements.csv").signal) == {"=1+1"}


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_replay_runs_in_browser_without_errors_or_requests(result, tmp_path):
    page = result.report.read_text(encoding="utf-8")
    assert all(link.startswith(("#", "data:")) for _, _, link, _ in html.fromstring(page).iterlinks())
    (tmp_path / "page.html").write_text(page.replace("</body>", PROBE + "</body>"), encoding="utf-8")
    offline = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags = ["--headless", "--no-sandbox", "--disable-gpu", f"--user-data-dir={tmp_path / 'profile'}", *offline]
    flags += ["--enable-logging=stderr", "--virtual-time-budget=3000", "--dump-dom"]
    process = subprocess.run(
        ["chromium", *flags, (tmp_path / "page.html").as_uri()], capture_output=True, text=True, timeout=300
    )
    assert "CONSOLE" not in process.stderr
    probe_result = json.loads(html.fromstring(process.stdout).findtext(".//title"))
    assert probe_result.pop("time") > 1
    assert probe_result == {"moved": [True, True], "rewound": True, "requests": 0, "images": [True] * 8}


def test_report_is_rebuilt_from_tables_into_new_directory(result):
    modification_times = {path: path.stat().st_mtime_ns for path in result.folder.rglob("*")}
    process = run_cli("report", result.folder, "--out", "again")
    assert process.returncode == 0, process.stderr
    assert read_page_text("again/report.html") == read_page_text(result.report)
    assert {path.name for path in Path("again").iterdir()} == {path.name for path in result.folder.iterdir()}
    assert modification_times == {path: path.stat().st_mtime_ns for path in result.folder.rglob("*")}


@pytest.mark.slow
def test_command_in_report_reproduces_episodes(result):
    command = shlex.split(html.parse(result.report).findtext(".//pre"))
    assert run_cli(*command[1:], "--workers", "1", "--out", "again").returncode == 0
    assert Path("again/episodes.csv").read_bytes() == (result.folder / "episodes.csv").read_bytes()


def test_every_column_is_documented(result):
    documented = set(re.findall(r"`([\w.]+)`", (DOCS / "reports.md").read_text(encoding="utf-8")))
    for name, table in result.tables.items():
        assert f"{name}.csv" in documented
        stems = {re.sub(r"(_vs_(fixed|best))?(_low|_high)?$|_vs_(fixed|best)_pct$", "", column) for column in table}
        assert name == "fit" or stems <= documented, (name, stems - documented)


def test_crash_is_flagged_in_terminal_report_and_comparison(config, result, capsys):
    def execute_with_crash(layout, specs):
        for index, spec in enumerate(specs):
            crashes = (spec.controller.label, spec.seed) == ("trained", 1)
            yield index, SimulationError("SUMO crashed.") if crashes else evaluate_episode(layout, spec)

    layout = load_layout(config, LayoutOptions(end=60))
    greedy, policy = build_controller_specs(["greedy", "pretrained"], layout)
    Path("second").mkdir()
    controllers = [greedy, replace(policy, label="trained")]
    second = evaluate_controllers(Path("second"), layout, controllers, seeds=[1, 2], executor=execute_with_crash)
    assert second.episodes.crashed.tolist() == [False, False, True, False]
    print_evaluation(second)
    stdout = capsys.readouterr().out
    assert "1 crashed" in stdout
    assert max(map(len, stdout.splitlines())) <= 80
    assert "SUMO crashed." in read_page_text(second.report)

    comparison = report(result.folder, "second")
    assert comparison.summary.groupby("run_name").size().to_dict() == {"out": 3, "second": 2}
    assert "Episodes that crashed: trained, 1 of 2" in read_page_text(comparison.report)


@pytest.mark.parametrize("damage", ["missing", "empty", "settings", "table", "column"])
def test_incomplete_directory_is_rejected_with_its_name(result, damage):
    directory = Path("broken")
    if damage == "empty":
        directory.mkdir()
    elif damage != "missing":
        shutil.copytree(result.folder, directory)
    if damage == "settings":
        (directory / "evaluation.json").write_text("{")
    elif damage == "table":
        (directory / "queues.csv").unlink()
    elif damage == "column":
        pd.read_csv(directory / "summary.csv").drop(columns="mean_delay_s").to_csv(directory / "summary.csv")
    with pytest.raises(InputError, match="broken"):
        report(directory)
    assert not list(Path().glob("results/*"))


def test_period_without_traffic_gives_report(config):
    result = traffic_rl.evaluate(config, "fixed,greedy", 1, workers=1, warm_up=305, end=320)
    assert "no vehicle was due" in read_page_text(result.report)
    assert read_page_text(report(result.folder).report) == read_page_text(result.report)


def test_webster_plan_is_exported_as_sumo_program_and_timing_sheet(config):
    result = traffic_rl.evaluate(config, "webster", 1, workers=1, end=120, report=False)
    assert result.report is None
    sheet = read_table(result.folder / "webster_timing.csv")
    assert sheet.state.tolist() == html.parse(result.folder / "webster.add.xml").xpath("//phase/@state")


def test_controller_color_is_independent_of_other_controllers():
    assert assign_colors(["mine", "fixed"]).items() <= assign_colors(["fixed", "greedy", "trained", "mine"]).items()
    assert len(set(assign_colors(["fixed", *"abcdef"]).values())) == 7


def test_report_is_under_10_mb_for_largest_network_and_dense_traffic(result):
    def copy_rows(name, count, *columns):
        table = result.tables[name]
        repeated = table.loc[table.index.repeat(count)].reset_index(drop=True)
        suffixes = "_cluster_with_a_long_name_" + (repeated.index % count).astype(str)
        return repeated.assign(**{column: repeated[column] + suffixes for column in columns})

    tables = {
        **result.tables,
        "junctions": copy_rows("junctions", 2500, "signal"),
        "movements": copy_rows("movements", 2500, "signal", "movement").assign(control_delay_s_vs_fixed=1.0),
        "trajectories": copy_rows("trajectories", 100, "vehicle_id").assign(corridor_m=float("nan")),
    }
    assert len(tables["trajectories"]) > 500_000
    Path("large").mkdir()
    assert 2e6 < write_evaluation_report(replace(result, folder=Path("large"), tables=tables)).stat().st_size < 10e6
