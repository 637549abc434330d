"""Each of SUMO's options and output parameters is honoured, overruled or refused, and its warnings are reported."""

import json
import pickle
from contextlib import closing
from pathlib import Path

import pytest
from lxml import etree
from scenario_helpers import run_existing_programs, write_crossroads

import traffic_rl
from traffic_rl.cli.tables import print_evaluation
from traffic_rl.env.options import load_layout
from traffic_rl.errors import InputError
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.input_files import INPUT_ATTRIBUTES, OUTPUT_ATTRIBUTES
from traffic_rl.scenario.option_groups import Treatment, get_treatment
from traffic_rl.scenario.sumo_tools import get_sumo_home
from traffic_rl.scenario.sumocfg import list_sumo_options
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import Simulation, validate_scenario
from traffic_rl.simulation.sumo_warnings import MAX_NOTE_COUNT, format_warning_notes, read_warnings
from traffic_rl.training.scenario_bundle import ScenarioBundle

DEMAND = """<vType id="t">{params}</vType><flow id="we" type="t" line="1" from="WC" to="CE" end="60" period="6"/>
<flow id="ns" from="NC" to="CS" end="60" period="9"/>
<personFlow id="p" end="30" number="3"><walk from="WC" to="CE" arrivalPos="5"/></personFlow>"""
CROSSINGS = ["--sidewalks.guess", "--crossings.guess"]


def format_params(params):
    return "".join(f'<param key="{key}" value="{value}"/>' for key, value in params.items())


def add_options(config, options):
    elements = "".join(f'<{name} value="{value}"/>' for name, value in options.items())
    config.write_text(config.read_text().replace("</configuration>", f"{elements}</configuration>"))


def test_every_sumo_option_has_its_reviewed_treatment():
    """After a SUMO upgrade, decide on each new option in `option_groups`, and add it to the reviewed list."""
    sections = map(str.split, Path(__file__).with_name("reviewed_options.txt").read_text().split("\n\n"))
    expected = {name: Treatment[treatment] for treatment, *option_names in sections for name in option_names}
    assert {name: get_treatment(name) for name in list_sumo_options().values() if name} == expected


def test_every_file_attribute_in_the_schema_is_redirected():
    schema = etree.parse(get_sumo_home() / "data/xsd/additional_file.xsd")
    file_attributes = {
        (element.get("name"), attribute.get("name"))
        for element in schema.iter("{*}element")
        for attribute in schema.iterfind(f"{{*}}complexType[@name='{element.get('type')}']//{{*}}attribute")
        if attribute.get("name").lower().endswith(("file", "output", "dest")) and attribute.get("name") != "imgFile"
    }
    assert len(file_attributes) > 10
    assert file_attributes <= {*OUTPUT_ATTRIBUTES.items(), *INPUT_ATTRIBUTES.items()}


def test_output_options_and_device_parameters_do_not_change_the_metrics():
    config = write_crossroads(
        "s", DEMAND.format(params=""), length=60, netconvert=CROSSINGS, config='<end value="150"/>'
    )
    expected, _ = run_existing_programs(config, detailed=True, record_trace=True)
    assert (expected.metrics["pedestrians"], expected.metrics["fuel_kg"] > 0) == (3, True)

    option_names = [name for name in set(list_sumo_options().values()) if name and "jupedsim" not in name]
    outputs = {name: f"{name}.xml" for name in option_names if get_treatment(name) == Treatment.OUTPUT}
    del outputs["save-state.files"], outputs["vtk-output"]
    boolean_options = ["emissions.volumetric-fuel", "human-readable-time", "write-metadata", "random", "log.timestamps"]
    boolean_options += [name for name in option_names if name.startswith("vehroute-output.")]
    values = {"precision": 0, "output-prefix": "x", "language": "de", "keep-after-arrival": 99, "threads": 2}
    values |= {f"device.{device}.probability": 0 for device in ("tripinfo", "vehroute", "emissions")}
    add_options(config, outputs | dict.fromkeys(boolean_options, "true") | values | {"device.emissions.begin": 99})
    params = format_params({f"has.{device}.device": "false" for device in ("tripinfo", "vehroute", "emissions")})
    Path("s/n.rou.xml").write_text(f"<routes>{DEMAND.format(params=params)}</routes>")
    input_paths = sorted(Path("s").iterdir())
    result, tripinfo_path = run_existing_programs(config, detailed=True, record_trace=True)

    assert result.metrics == pytest.approx(expected.metrics, nan_ok=True)
    assert repr(result.tables["movement_episodes"]) == repr(expected.tables["movement_episodes"])
    assert len(etree.parse(tripinfo_path.with_name("personinfo-output.xml")).findall("personinfo")) == 3
    assert sorted(Path("s").iterdir()) == input_paths


def test_mesoscopic_model_is_rejected():
    with pytest.raises(InputError, match="'mesosim' is on"):
        load_scenario(write_crossroads("s", config='<mesosim value="true"/>'))
    assert load_scenario(write_crossroads("s", config='<mesosim value="false"/>')).settings == {}


def test_outputs_named_in_any_input_file_go_to_the_output_directory():
    absolute_path = Path("s/vehicle.xml").absolute()
    demand = f"""<vType id="t">{format_params({"has.ssm.device": "true", "device.ssm.file": "type.xml"})}</vType>
    <trip id="a" type="t" depart="0" from="WC" to="CE"/><include href="more/included.xml"/>
    <trip id="c" depart="9" from="WC" to="CE">{format_params({"has.ssm.device": "true"})}</trip>"""
    states = '<save-state.times value="5,6"/><save-state.files value="a.xml,b.xml"/><end value="20"/>'
    config = write_crossroads("s", demand, config=states, netconvert=["--tls.default-type", "actuated"])
    Path("s/more").mkdir()
    params = format_params({"has.ssm.device": "true", "device.ssm.file": absolute_path})
    Path("s/more/included.xml").write_text(
        f'<routes><trip id="b" depart="1" from="NC" to="CS">{params}</trip></routes>'
    )
    network = Path("s/n.net.xml")
    detector = '<inductionLoop id="d" lane="WC_0" pos="9" period="9" file="detector.xml"/>'
    network_xml = network.read_text().replace("</tlLogic>", format_params({"file": "loops.xml"}) + "</tlLogic>")
    network.write_text(network_xml.replace("</net>", f"{detector}</net>"))
    input_paths = sorted(Path().rglob("*"))

    layout = load_layout(config)
    validate_scenario(layout.scenario)
    with closing(
        Simulation(layout.scenario, SimulationConfig(1, {"C": [layout.scenario.get_initial_plan("C")]}))
    ) as simulation:
        while not simulation.is_finished:
            simulation.step()
    assert sorted(Path().rglob("*")) == input_paths

    expected_names = {"type.xml", "vehicle.xml", "ssm.xml", "loops.xml", "detector.xml", "a.xml", "b.xml"}
    pickled_bundle = pickle.dumps(ScenarioBundle(layout))
    Path("s").rename("unreachable")
    _, tripinfo_path = run_existing_programs(pickle.loads(pickled_bundle).unpack(Path("store").absolute()))
    assert expected_names <= {path.name for path in tripinfo_path.parent.iterdir()}
    assert not expected_names & {path.name for path in Path("store").rglob("*")}


def test_warnings_about_the_model_reach_the_terminal_and_the_saved_settings(capsys):
    demand = """<vType id="t" tau="0.5"/><flow id="ok" from="WC" to="CE" end="90" period="3"/>
    <flow id="lost" from="CE" to="WC" begin="20" end="50" number="3"/>"""
    options = '<ignore-route-errors value="true"/><time-to-teleport value="5"/><end value="90"/>'
    config = write_crossroads("s", demand, config=options)
    (load_note,) = validate_scenario(load_scenario(config))
    assert load_note.startswith("SUMO warns: Value of tau=0.50")

    print_evaluation(traffic_rl.evaluate(config, "fixed", 1, workers=1, out="out", report=False))
    output = " ".join(capsys.readouterr().out.split())
    notes = json.loads(Path("out/evaluation.json").read_text())["scenarios"][0]["notes"]
    assert load_note in notes
    assert any("'lost.0'" in note and "(3 warnings of this kind)" in note for note in notes)
    assert not any("eleport" in note for note in notes)
    assert all(note in output for note in notes)


def test_generated_actuated_program_adds_no_warning_about_the_model():
    result = traffic_rl.evaluate("cologne8", "actuated", 1, end=25210, workers=1, report=False)
    assert not [note for note in result.settings["scenarios"][0]["notes"] if note.startswith("SUMO warns")]


def test_warning_notes_are_bounded():
    Path("log").write_text("".join(f"Warning: Kind {'x' * size} at 5.\n" for size in range(900, 0, -1)))
    notes = format_warning_notes(read_warnings(Path("log"), "+"))
    assert len(notes) == MAX_NOTE_COUNT + 1
    assert max(map(len, notes)) < 320
