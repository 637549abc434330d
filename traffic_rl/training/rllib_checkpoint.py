"""Reads the parts of an RLlib algorithm's checkpoint that inference needs, without starting Ray."""

import hashlib
import os
import pickle
from pathlib import Path
from typing import Any, NamedTuple

from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from ray.rllib.connectors.connector_pipeline_v2 import ConnectorPipelineV2
from ray.rllib.core import (
    COMPONENT_ENV_RUNNER,
    COMPONENT_ENV_TO_MODULE_CONNECTOR,
    COMPONENT_LEARNER,
    COMPONENT_LEARNER_GROUP,
    COMPONENT_MODULE_TO_ENV_CONNECTOR,
    COMPONENT_RL_MODULE,
)
from ray.rllib.core.rl_module.multi_rl_module import MultiRLModule
from ray.rllib.env import INPUT_ENV_SINGLE_SPACES, INPUT_ENV_SPACES
from ray.rllib.utils.checkpoints import Checkpointable

from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.training.model_spaces import Space
from traffic_rl.training.scenario_bundle import pack_directory, unpack_directory
from traffic_rl.user_code import add_search_directory, report_user_errors

_CONSTRUCTOR_FILE_NAME = Checkpointable.CLASS_AND_CTOR_ARGS_FILE_NAME
_MODULE_PATH = Path(COMPONENT_LEARNER_GROUP, COMPONENT_LEARNER, COMPONENT_RL_MODULE)


class InferenceComponents(NamedTuple):
    """The components between an episode and its actions, with their trained states."""

    env_to_module: ConnectorPipelineV2
    module: MultiRLModule
    module_to_env: ConnectorPipelineV2


class RllibCheckpoint:
    """A checkpoint's config and files. It is picklable, so workers need no access to `directory`.

    Raises:
        InputError: `directory` is no checkpoint of an algorithm on RLlib's new API stack, or cannot be unpickled.
    """

    def __init__(self, directory: Path) -> None:
        if not ((directory / _CONSTRUCTOR_FILE_NAME).is_file() and (directory / _MODULE_PATH).is_dir()):
            raise InputError(
                f"{directory} has no {_MODULE_PATH}. Give the whole checkpoint of an algorithm on RLlib's new API "
                "stack: the directory from save_to_path(), or a checkpoint.path of Tune's results."
            )
        # An algorithm without a local env runner saves its connectors at the top level.
        runner_directory = directory / COMPONENT_ENV_RUNNER
        connector_root = runner_directory if runner_directory.is_dir() else directory
        self._files = {
            COMPONENT_RL_MODULE: pack_directory(directory / _MODULE_PATH),
            COMPONENT_ENV_TO_MODULE_CONNECTOR: pack_directory(connector_root / COMPONENT_ENV_TO_MODULE_CONNECTOR),
            COMPONENT_MODULE_TO_ENV_CONNECTOR: pack_directory(connector_root / COMPONENT_MODULE_TO_ENV_CONNECTOR),
        }
        add_search_directory(os.getcwd())  # For the modules that the training script imported.
        with report_user_errors(f"Loading the checkpoint {directory}"):
            config_bytes = (directory / _CONSTRUCTOR_FILE_NAME).read_bytes()
            (config_state,), _ = _unpickle_arguments(config_bytes)
            self.config = AlgorithmConfig.from_state(config_state)
            connector_bytes = self._files[COMPONENT_ENV_TO_MODULE_CONNECTOR][_CONSTRUCTOR_FILE_NAME]
            env_spaces, _ = _unpickle_arguments(connector_bytes)
            self.observation_space: Space = env_spaces[0]
            """That of the training environment. With several agents, it is a ``Dict`` by agent."""
            self.action_space: Space = env_spaces[1]
            # `from_checkpoint` would hide a class that cannot be imported behind a warning.
            for path, content in self._files[COMPONENT_RL_MODULE].items():
                if Path(path).name == _CONSTRUCTOR_FILE_NAME:
                    _unpickle_arguments(content)
        contents = (content for files in self._files.values() for content in files.values())
        self.sha256 = hashlib.sha256(config_bytes + b"".join(contents)).hexdigest()

    def restore_components(self, observation_space: Space, action_space: Space) -> InferenceComponents:
        """Build the module and the connectors, as an env runner would for an environment with these spaces."""
        env_spaces = dict.fromkeys((INPUT_ENV_SPACES, INPUT_ENV_SINGLE_SPACES), (observation_space, action_space))
        with TemporaryDirectory() as temporary_directory:
            root = Path(temporary_directory)
            for name, files in self._files.items():
                unpack_directory(files, root / name)
            module = MultiRLModule.from_checkpoint(root / COMPONENT_RL_MODULE)
            module.foreach_module(lambda _, item: item.eval())
            for module_id, item in module.items():
                env_spaces[module_id] = (item.observation_space, item.action_space)
            env_to_module = self.config.build_env_to_module_connector(spaces=env_spaces, device="cpu")
            env_to_module.restore_from_path(root / COMPONENT_ENV_TO_MODULE_CONNECTOR)
            module_to_env = self.config.build_module_to_env_connector(spaces=env_spaces)
            module_to_env.restore_from_path(root / COMPONENT_MODULE_TO_ENV_CONNECTOR)
        return InferenceComponents(env_to_module, module, module_to_env)


def _unpickle_arguments(content: bytes) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Return the positional and keyword arguments in a component's constructor file."""
    arguments, keywords = pickle.loads(content)["ctor_args_and_kwargs"]
    return arguments, keywords
