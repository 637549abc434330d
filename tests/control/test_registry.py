import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scenario_helpers import format_program, write_crossroads

import traffic_rl
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names, validate_controller_names
from traffic_rl.control.registry import BUILT_IN_LABELS, Role, get_labels
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.policy.network import initialize_weights
from traffic_rl.policy.paths import POLICY_FILE, PRETRAINED_FILE
from traffic_rl.tables import read_table


@pytest.fixture(scope="module")
def layout():
    return load_layout("cologne1", LayoutOptions(end=25260))


def write_training_directory(path):
    Path(path).mkdir(parents=True)
    Policy(initialize_weights(0)).save(Path(path, POLICY_FILE))
    return path


def test_default_controller_names(layout):
    expected = ["fixed", "webster", "actuated", "max-pressure", "greedy", "lookahead", "pretrained"]
    assert resolve_controller_names(None, layout) == expected


def test_names_are_normalized_and_deduplicated(layout):
    assert resolve_controller_names(" Greedy,fixed,,greedy", layout) == ["greedy", "fixed"]


def test_misspelled_name_gets_suggestion(layout):
    with pytest.raises(InputError, match="Did you mean 'webster'"):
        resolve_controller_names("fixed,webstre", layout)


def test_labels_are_unique_and_valid_directory_names(layout):
    directories = [write_training_directory(path) for path in ("a/run", "b/run", "c/RUN", "d/fixed", "e/..x:<y>?")]
    write_training_directory("greedy")
    names = resolve_controller_names(["fixed", *directories, Path("greedy"), "greedy"], layout)
    specs = build_controller_specs(names, layout)
    expected_labels = ["fixed", "run", "run-2", "RUN-3", "fixed-2", "x-y-", "greedy-2", "greedy"]
    assert [spec.label for spec in specs] == expected_labels
    assert [spec.is_learned for spec in specs] == [False, *[True] * 6, False]


def test_policy_specs_record_their_source(layout):
    write_training_directory("run")
    specs = build_controller_specs(["pretrained", "run", f"run/{POLICY_FILE}", "greedy"], layout)
    assert [spec.policy_file for spec in specs] == [PRETRAINED_FILE, *[Path("run", POLICY_FILE)] * 2, None]
    assert [spec.training_directory for spec in specs] == [None, Path("run"), Path("run"), None]


def test_every_entry_builds_picklable_spec_with_its_safety_rules():
    layout = load_layout(write_crossroads("s", ""), LayoutOptions(end=10))
    specs = pickle.loads(pickle.dumps(build_controller_specs(BUILT_IN_LABELS, layout, workers=1)))
    assert tuple(spec.label for spec in specs) == BUILT_IN_LABELS
    assert [spec.label for spec in specs if not spec.has_computed_clearances] == ["existing"]
    assert [spec.label for spec in specs if not spec.is_retimed] == ["fixed", "existing"]
    assert [spec.label for spec in specs if spec.exports_plans] == ["webster"]
    assert [spec.is_learned for spec in specs] == [label in get_labels(Role.LEARNED) for label in BUILT_IN_LABELS]


def test_roles_by_label():
    assert get_labels(Role.REFERENCE) == ("fixed",)
    assert get_labels(Role.RANDOM) == ("random",)
    assert "greedy" in get_labels(Role.BASELINE)


def test_invalid_policy_is_rejected_before_retiming(layout):
    Path("empty").mkdir()
    reports = []
    with pytest.raises(InputError, match="empty"):
        build_controller_specs(["webster", "empty"], layout, progress=lambda *report: reports.append(report))
    assert reports == []
    with pytest.raises(InputError, match="empty"):
        validate_controller_names(["webster", "empty"], layout)


def test_programs_are_unchanged_if_no_signal_is_controllable():
    layout = load_layout(write_crossroads("s", one_way=True, additional=format_program((30, "Gr"))))
    specs = build_controller_specs(resolve_controller_names("greedy,webster,actuated", layout), layout)
    assert [(spec.create_controller, spec.programs) for spec in specs] == [(None, {})] * 3
    with pytest.raises(InputError, match="only one stage"):
        resolve_controller_names(None, layout)


def test_registry_does_not_import_numpy():
    script = "import sys, traffic_rl.control.registry; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_new_controller_needs_only_one_registry_entry():
    """Runs a copy of the package in the working directory, whose registry has an additional entry."""
    shutil.copytree(Path(traffic_rl.__file__).parent, "traffic_rl")
    Path("traffic_rl/control/hold.py").write_text(
        "class HoldController:\n"
        "    def __init__(self, layout, seed): pass\n"
        "    def select_stages(self, observation): return observation.action_mask.argmax(axis=1)\n"
    )
    registry_path = Path("traffic_rl/control/registry.py")
    start = "BUILT_IN_CONTROLLERS = (\n"
    entry = 'BuiltInController("firstlegal", StageSelector("traffic_rl.control.hold:HoldController"), color="#123456"),'
    registry_path.write_text(registry_path.read_text().replace(start, start + entry))

    def run_evaluate(*arguments):
        command = [sys.executable, "-m", "traffic_rl", "evaluate", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert "firstlegal" in run_evaluate("--help")
    run_evaluate(write_crossroads("s"), "--end", 30, "--seeds", 1, "--workers", 1, "--out", "out")
    episodes = read_table(Path("out/episodes.csv")).set_index("controller")
    assert not episodes.crashed["firstlegal"]
    assert episodes.violations["firstlegal"] == 0
    assert "#123456" in Path("out/report.html").read_text()
