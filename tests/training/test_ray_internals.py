"""The private APIs of Ray and RLlib still exist, and only `ray_internals` uses them."""

import ast
import inspect
import os
import pkgutil
import re
from pathlib import Path

import pytest

import traffic_rl
from traffic_rl.training import ray_internals
from traffic_rl.training.overrides import override_attribute, override_environment

PACKAGE_DIRECTORY = Path(traffic_rl.__file__).parent
INTERNALS_PATH = Path(ray_internals.__file__)
PRIVATE_OBJECTS = [
    "ray._private.authentication.authentication_token_setup:ensure_token_if_auth_enabled",
    "ray._private.node:Node.get_session_dir_path",
    "ray._private.node:Node.kill_all_processes",
    "ray._private.node:Node.start_api_server",
    "ray._private.node:Node.start_ray_client_server",
    "ray._private.parameter:RayParams",
    "ray._private.ray_constants:ENABLE_RAY_CLUSTER",
    "ray._private.services:node_ip_address_from_perspective",
    "ray._private.worker:global_worker.node",
    "ray._raylet:AuthenticationTokenLoader.reset_cache",
    "ray._raylet:Config.initialize",
    "ray._raylet:GcsClient",
    "ray.rllib.algorithms.algorithm:Algorithm._setup_logdir",
    "ray.rllib.utils.actor_manager:FaultTolerantActorManager.actors",
    "ray.rllib.utils.actor_manager:FaultTolerantActorManager.clear",
    "ray.rllib.utils.checkpoints:Checkpointable._check_component",
    "ray.scripts.scripts:start.main",
]
# Instance attributes, keywords and calls, by the object whose source must contain them. Assigning to a removed
# attribute, or overriding a method that is no longer called, would fail silently.
PRIVATE_USAGES = [
    ("ray:init", '"_node_ip_address"'),
    ("ray:init", '"_temp_dir"'),
    ("ray._private.node:Node", "self.start_api_server("),
    ("ray._private.node:Node", "self.start_ray_client_server("),
    ("ray._private.services:get_node_ip_address", "ray_constants.ENABLE_RAY_CLUSTER"),
    ("ray._private.services:get_node_ip_address", "node_ip_address_from_perspective("),
    ("ray.rllib.algorithms.impala.impala_learner:IMPALALearner", "self._learner_thread.start("),
    ("ray.rllib.algorithms.impala.impala_learner:_LearnerThread", "self._update_method("),
    ("ray.rllib.core.learner.learner:Learner", "self._optimizer_lr_schedules.get("),
    ("ray.rllib.core.learner.learner_group:LearnerGroup", "self._learner ="),
    ("ray.rllib.env.env_runner_group:EnvRunnerGroup", "self._worker_manager ="),
    ("ray.rllib.env.multi_agent_env_runner:MultiAgentEnvRunner", "self._needs_initial_reset"),
    ("ray.rllib.execution.rollout_ops:synchronous_parallel_sample", "_return_metrics:"),
    ("ray.rllib.execution.rollout_ops:synchronous_parallel_sample", "_uses_new_env_runners:"),
    ("ray.tune.trainable.trainable:Trainable", "self._setup_logdir("),
    ("ray.tune.trainable.trainable:Trainable", "self._logdir ="),
]
# Public despite the underscore: the methods of NamedTuple, and those that RLModule documents for overriding.
PUBLIC_NAME_PATTERN = r"_asdict|_fields|_make|_replace|_forward\w*|__\w+__"


def is_private(name):
    return name.startswith("_") and not re.fullmatch(PUBLIC_NAME_PATTERN, name)


def iter_private_ray_imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            paths = (prefix + alias.name for alias in node.names)
            yield from (path for path in paths if path.startswith("ray.") and "._" in path)


def iter_private_names(tree):
    """Yield private keywords, and private attributes of objects other than ``self``."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self" and is_private(node.attr):
            yield node.attr
        elif isinstance(node, ast.keyword) and node.arg and is_private(node.arg):
            yield node.arg


@pytest.mark.parametrize("name", PRIVATE_OBJECTS)
def test_private_object_exists(name):
    pkgutil.resolve_name(name)


@pytest.mark.parametrize(("name", "usage"), PRIVATE_USAGES)
def test_private_name_is_used_by_ray(name, usage):
    assert usage in inspect.getsource(pkgutil.resolve_name(name))


def test_every_private_access_is_checked():
    tree = ast.parse(INTERNALS_PATH.read_text())
    imported_names = {path.rpartition(".")[2] for path in iter_private_ray_imports(tree)}
    checked_names = set(re.findall(r"\w+", str([PRIVATE_OBJECTS, PRIVATE_USAGES])))
    assert imported_names | set(iter_private_names(tree)) <= checked_names


def test_no_other_module_uses_private_api():
    violations = []
    for path in set(PACKAGE_DIRECTORY.rglob("*.py")) - {INTERNALS_PATH}:
        tree = ast.parse(path.read_text())
        violations += [(path.name, name) for name in iter_private_ray_imports(tree)]
        if path.is_relative_to(INTERNALS_PATH.parent):
            violations += [(path.name, name) for name in iter_private_names(tree)]
    assert not violations


def test_override_of_missing_attribute_raises():
    with pytest.raises(AttributeError), override_attribute(ray_internals, "removed_name", None):
        pytest.fail("The block ran without the override.")


def test_environment_override_reverts_changes_made_in_block(monkeypatch):
    monkeypatch.setenv("REPLACED", "original")
    monkeypatch.setenv("DELETED", "original")
    expected_variables = dict(os.environ)
    with pytest.raises(KeyboardInterrupt), override_environment({"REPLACED": "new", "ADDED": "new"}):
        assert os.environ["REPLACED"] == os.environ["ADDED"] == "new"
        os.environ["ADDED_IN_BLOCK"] = "new"
        del os.environ["DELETED"]
        raise KeyboardInterrupt
    assert os.environ == expected_variables
