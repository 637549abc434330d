import hashlib
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from traffic_rl.errors import InputError
from traffic_rl.user_code import is_code_reference, load_code_reference


@pytest.fixture(autouse=True)
def restore_search_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize("text", ["rule.py:select", "../a b/rule.py:Rule", "package.rules:Rule.create"])
def test_reference_is_recognized(text):
    assert is_code_reference(text)


@pytest.mark.parametrize("text", ["fixed", "rule.py", "rule.py:", "results/run:1", Path("rule.py:select")])
def test_other_text_is_not_a_reference(text):
    assert not is_code_reference(text)


@pytest.mark.parametrize("location", ["scaling_rule.py", "scaling_rule"])
def test_reference_resolves_in_a_process_without_the_files(location, tmp_path):
    Path("scaling_factor.py").write_text("FACTOR = 3\n")
    Path("scaling_rule.py").write_text("from scaling_factor import FACTOR\nscale = lambda value: FACTOR * value\n")
    try:
        reference = load_code_reference(f"{location}:scale")
    finally:
        sys.modules.pop("scaling_factor", None)
        sys.modules.pop("scaling_rule", None)
    assert (reference.name, reference.source) == ("scale", f"{location}:scale")
    assert reference.sha256 == hashlib.sha256(Path("scaling_rule.py").read_bytes()).hexdigest()
    for path in tmp_path.glob("*.py"):
        path.unlink()
    command = [sys.executable, "-c", "import pickle, sys; print(pickle.load(sys.stdin.buffer).resolve()(2))"]
    assert subprocess.check_output(command, input=pickle.dumps(reference)) == b"6\n"


def test_edited_file_is_loaded_again():
    references = []
    for value in (1, 2):
        Path("constant.py").write_text(f"value = {value}\n")
        references.append(load_code_reference("constant.py:value"))
    assert [pickle.loads(pickle.dumps(reference)).resolve() for reference in references] == [1, 2]


def test_object_is_copied_by_pickling():
    value = {"scale": lambda number: 2 * number}
    reference = load_code_reference(value)
    copy = pickle.loads(pickle.dumps(reference)).resolve()
    assert reference.source is None
    assert reference.resolve() is value
    assert copy is not value
    assert copy["scale"](2) == 4


@pytest.mark.parametrize(
    ("code", "text", "message"),
    [
        ("", "absent.py:select", "Cannot read absent.py"),
        ("", "absent_module:select", "No module named 'absent_module'"),
        ("select = 1", "rule.py:selekt", "does not define 'selekt'. Did you mean 'select'"),
        ("def select(:", "rule.py:select", r'(?s)rule.py", line 1.*SyntaxError'),
        ("\nselect = 1 / 0", "rule.py:select", r'(?s)rule.py", line 2.*ZeroDivisionError'),
        ("raise SystemExit(0)", "rule.py:select", "SystemExit"),
        ("import traffic_rl.user_code as u\nu.load_code_reference('rule.py:u')", "rule.py:u", "loads itself"),
    ],
)
def test_invalid_code_is_an_input_error(code, text, message):
    Path("rule.py").write_text(code)
    with pytest.raises(InputError, match=message):
        load_code_reference(text)


def test_unpicklable_object_is_an_input_error():
    with pytest.raises(InputError, match="cannot be pickled"):
        load_code_reference(threading.Lock())
