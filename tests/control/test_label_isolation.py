"""Only the `control` package spells the label of a built-in controller. Other code asks the spec or the registry."""

import ast
import re
from pathlib import Path

import traffic_rl
from traffic_rl.control.registry import BUILT_IN_LABELS, TRAINED_LABEL, TUNED_LABEL

PACKAGE_DIRECTORY = Path(traffic_rl.__file__).parent
LABELS = {*BUILT_IN_LABELS, TRAINED_LABEL, TUNED_LABEL}
HOMONYMS = {
    # SUMO's program type
    "actuated": ("evaluation/stress", "sensors/", "signals/"),
    # A value or an option of SUMO, a `sumo_seed` of sumo-rl, and a search algorithm of `tune`
    "random": ("api/sumo_rl", "env/sumo_rl", "scenario/", "simulation/", "training/tuning/"),
}
"""The path prefixes under which a string that equals a label has another meaning."""


def find_labels_in_python(source):
    constants = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [(node.lineno, node.value) for node in constants if node.value in LABELS]


def find_labels_in_template(source):
    return [
        (line_number, text)
        for line_number, line in enumerate(source.splitlines(), 1)
        for code in re.findall(r"\{[{%].*?[%}]\}", line)
        for text in re.findall(r"""["']([\w-]+)(?=["'])""", code)
        if text in LABELS
    ]


def test_no_module_or_template_outside_control_spells_a_label():
    occurrences = []
    for pattern, find_labels in (("*.py", find_labels_in_python), ("*.html", find_labels_in_template)):
        for path in sorted(PACKAGE_DIRECTORY.rglob(pattern)):
            name = path.relative_to(PACKAGE_DIRECTORY).as_posix()
            occurrences += [
                f"{name}:{line_number}: {label}"
                for line_number, label in find_labels(path.read_text())
                if not name.startswith(("control/", *HOMONYMS.get(label, ())))
            ]
    assert occurrences == []


def test_labels_are_detected_in_code_and_not_in_text():
    assert find_labels_in_python('"""The fixed plan."""\nis_slow = label in ("webster",)') == [(2, "webster")]
    assert find_labels_in_template('<p class="fixed">\n{% if row.controller == "fixed" %}') == [(2, "fixed")]
