"""The lock, the system packages and the Compose set-up."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
COMPOSE_FILE = ROOT / "docker" / "compose.yaml"
COMPOSE = yaml.safe_load(COMPOSE_FILE.read_text())
SERVICES = COMPOSE["services"]
JOB_NAMES = ("run", "evaluate", "tune")


def run_with_mock_programs(command, directory, **programs):
    """Run `command` with each keyword's shell code as the program of that name."""
    for name, code in programs.items():
        (directory / name).write_text(f"#!/bin/sh\n{code}\n")
        (directory / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{directory}:{os.environ['PATH']}"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_lock_pins_every_dependency_and_names_no_host():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    locked_versions = dict(line.split("==") for line in lines)
    assert not [line for line in lines if "/" in line]
    assert "triton" not in locked_versions
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            assert locked_versions[requirement.name] in requirement.specifier


def test_requires_python_allows_only_the_pinned_minor_version():
    major, minor = map(int, (ROOT / ".python-version").read_text().split("."))
    versions = [f"{major}.{minor + offset}" for offset in (-1, 0, 1)]
    assert list(SpecifierSet(PROJECT["requires-python"]).filter(versions)) == [f"{major}.{minor}"]


def test_failed_apt_names_the_command_for_the_missing_libraries(tmp_path):
    installed = "echo libX11.so.6 libXext.so.6 libXrender.so.1 libexpat.so.1"
    programs = {"ldconfig": installed, "apt-get": "exit 100", "sudo": "exit 1"}
    result = run_with_mock_programs([ROOT / "scripts/install-system-packages"], tmp_path, **programs)
    assert result.returncode == 1
    assert result.stderr.endswith("sudo apt-get install libgl1 libatomic1\n")


def test_compose_publishes_only_tensorboard_and_only_on_loopback():
    ports = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert ports == {"tensorboard": ["127.0.0.1:6006:6006"]}
    assert COMPOSE["networks"]["ray"]["internal"]
    assert all(SERVICES[name]["networks"] == ["ray"] for name in ("head", "worker", *JOB_NAMES))


def test_one_service_builds_the_image_and_none_pulls_it():
    assert [name for name, service in SERVICES.items() if "build" in service] == ["image"]
    assert {service["pull_policy"] for service in SERVICES.values()} == {"never"}


@pytest.mark.parametrize("job_name", JOB_NAMES)
def test_job_can_write_only_to_results(job_name):
    assert [volume for volume in SERVICES[job_name]["volumes"] if not volume.endswith(":ro")] == [
        "../results:/work/results"
    ]


@pytest.mark.parametrize(
    ("running_job", "expected"), [("", "run --rm evaluate"), ("a1", "run --no-deps --rm evaluate")]
)
def test_second_job_does_not_restart_the_cluster(running_job, expected, tmp_path):
    (label,) = SERVICES["run"]["labels"]
    docker = f'case "$*" in "ps --quiet --filter label={label}") echo {running_job};; *) shift 3; echo "$@";; esac'
    result = run_with_mock_programs([ROOT / "docker/compose", "run", "--rm", "evaluate"], tmp_path, docker=docker)
    assert result.stdout.strip() == expected


def test_compose_accepts_the_file():
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed.")
    command = [*program, "--file", COMPOSE_FILE, "--profile", "jobs", "config", "--services"]
    assert set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()) == set(SERVICES)
