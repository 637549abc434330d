"""An RLlib checkpoint from a user's own config as a controller. It runs RLlib's sampling loop without Ray."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gymnasium import spaces
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.columns import Columns
from ray.rllib.env.multi_agent_episode import MultiAgentEpisode
from ray.rllib.env.single_agent_episode import SingleAgentEpisode

from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import TIMING_OPTIONS, parse_layout_options
from traffic_rl.env.parallel import AgentInfo, AgentObservation, SignalParallelEnv
from traffic_rl.errors import InputError
from traffic_rl.signals.timing import Timing
from traffic_rl.training.model_spaces import Space, get_observation_spaces, require_observation_adapter
from traffic_rl.training.rllib_checkpoint import RllibCheckpoint

_CHUNK_STEP_COUNT = 200
"""RLlib's episodes store every observation, so they are cut after this many steps."""
_MIN_LOOKBACK_STEP_COUNT = 32

type _Outputs = dict[str, dict[str, Any]]
"""The module's outputs, by agent and column."""


class RllibController:
    """Applies a checkpoint's connectors, policy mapping and modules, without exploration.

    A checkpoint from a single-agent environment controls each signal as a separate episode.

    Args:
        checkpoint: The directory of an algorithm's checkpoint. Loading it runs the code that it contains.
        observation: The observation that it was trained with, as `parallel_env` takes it. By default, that of its
            ``env_config``.
    """

    def __init__(self, checkpoint: str | Path, observation: object = None) -> None:
        self._name = str(checkpoint)
        self._checkpoint = RllibCheckpoint(Path(checkpoint).expanduser())
        self._is_multi_agent: bool = self._checkpoint.config.is_multi_agent
        self.sha256 = self._checkpoint.sha256
        env_config = self._checkpoint.config.env_config
        self.observation = observation or env_config.get("observation") or env_config.get("observation_class")
        self.reward = env_config.get("reward") or env_config.get("reward_fn")
        self.timing = _read_timing(env_config)

    def check_layout(self, layout: SignalLayout) -> None:
        """Raise `InputError` if the checkpoint does not fit the signals of `layout`."""
        for agent, env_space in get_observation_spaces(layout, self.observation).items():
            require_observation_adapter(self._name, agent, self._get_trained_spaces(agent)[0], env_space)

    def reset(self, env: SignalParallelEnv) -> None:
        self._agents = list(env.possible_agents)
        observation_spaces = {agent: self._get_trained_spaces(agent)[0] for agent in self._agents}
        action_spaces = {agent: self._get_trained_spaces(agent)[1] for agent in self._agents}
        self._adapters = {
            agent: require_observation_adapter(self._name, agent, space, env.observation_space(agent))
            for agent, space in observation_spaces.items()
        }
        checkpoint = self._checkpoint
        if self._is_multi_agent:
            # The connectors' states may have an entry for each agent of the training environment.
            self._components = checkpoint.restore_components(
                spaces.Dict(_to_dict(checkpoint.observation_space) | observation_spaces),
                spaces.Dict(_to_dict(checkpoint.action_space) | action_spaces),
            )
            self._module = self._components.module
            self._episodes = [
                MultiAgentEpisode(
                    observation_space=observation_spaces,
                    action_space=action_spaces,
                    agent_to_module_mapping_fn=checkpoint.config.policy_mapping_fn,
                )
            ]
            self._check_policy_mapping()
        else:
            self._components = checkpoint.restore_components(checkpoint.observation_space, checkpoint.action_space)
            self._module = self._components.module[DEFAULT_MODULE_ID]
            self._episodes = [
                SingleAgentEpisode(observation_space=checkpoint.observation_space, action_space=checkpoint.action_space)
                for _ in self._agents
            ]
        self._outputs: _Outputs = {}
        self._shared_data: dict[str, object] = {}

    def observe_rewards(self, rewards: Mapping[str, float]) -> None:
        """Keep the rewards of the previous decision, which a connector may add to the observations."""
        self._rewards = rewards

    def select_actions(
        self, observations: Mapping[str, AgentObservation], infos: Mapping[str, AgentInfo]
    ) -> dict[str, int]:
        observations = {agent: adapt(observations[agent]) for agent, adapt in self._adapters.items()}
        if self._outputs:
            self._add_step(observations, infos)
        elif self._is_multi_agent:
            self._episodes[0].add_env_reset(observations=observations, infos=infos)
        else:
            for agent, episode in zip(self._agents, self._episodes, strict=True):
                episode.add_env_reset(observations[agent], infos[agent])

        keywords = {"rl_module": self._module, "explore": False, "shared_data": self._shared_data}
        batch = self._components.env_to_module(batch={}, episodes=self._episodes, **keywords)
        if len(self._episodes[0]) >= _CHUNK_STEP_COUNT:
            lookback = max(self._checkpoint.config.episode_lookback_horizon, _MIN_LOOKBACK_STEP_COUNT)
            self._episodes = [episode.cut(len_lookback_buffer=lookback) for episode in self._episodes]
        batch = self._module.forward_inference(batch)
        batch = self._components.module_to_env(batch=batch, episodes=self._episodes, **keywords)
        self._outputs = self._group_by_agent(batch)
        return {
            agent: int(outputs.pop(Columns.ACTIONS_FOR_ENV, outputs[Columns.ACTIONS]))
            for agent, outputs in self._outputs.items()
        }

    def _add_step(self, observations: Mapping[str, AgentObservation], infos: Mapping[str, AgentInfo]) -> None:
        """Record the previous decision. The remaining outputs include the state of a recurrent module."""
        outputs = self._outputs
        actions = {agent: columns.pop(Columns.ACTIONS) for agent, columns in outputs.items()}
        if self._is_multi_agent:
            self._episodes[0].add_env_step(
                observations, actions, dict(self._rewards), infos, extra_model_outputs=outputs
            )
            return
        for agent, episode in zip(self._agents, self._episodes, strict=True):
            episode.add_env_step(
                observations[agent],
                actions[agent],
                self._rewards[agent],
                infos[agent],
                extra_model_outputs=outputs[agent],
            )

    def _group_by_agent(self, batch: Mapping[str, Any]) -> _Outputs:
        """Convert `batch`, in which each column has one item per episode, to outputs by agent."""
        if not self._is_multi_agent:
            return {
                agent: {column: items[index] for column, items in batch.items()}
                for index, agent in enumerate(self._agents)
            }
        return {
            agent: {column: items[0][agent] for column, items in batch.items() if agent in items[0]}
            for agent in self._agents
        }

    def _get_trained_spaces(self, agent: str) -> tuple[Space, Space]:
        """Return the observation and action spaces of `agent` in training, or for a new agent those of the first."""
        checkpoint = self._checkpoint
        if not self._is_multi_agent:
            return checkpoint.observation_space, checkpoint.action_space
        observation_spaces = _to_dict(checkpoint.observation_space)
        trained_agent = agent if agent in observation_spaces else next(iter(observation_spaces))
        return observation_spaces[trained_agent], _to_dict(checkpoint.action_space)[trained_agent]

    def _check_policy_mapping(self) -> None:
        for agent in self._agents:
            module_id = self._episodes[0].module_for(agent)
            if module_id not in self._module:
                raise InputError(
                    f"{self._name} maps signal '{agent}' to the policy {module_id!r}, but has only "
                    f"{', '.join(map(repr, self._module.keys()))}. Evaluate it on the scenario that it was trained on."
                )


def _to_dict(space: Space) -> dict[str, Space]:
    """Return the spaces, by agent, of a multi-agent environment."""
    assert isinstance(space, spaces.Dict)
    return dict(space.spaces)


def _read_timing(env_config: Mapping[str, object]) -> Timing | None:
    """Return None if `env_config` is not that of this package's environments."""
    scenario = env_config.get("scenario")
    if isinstance(scenario, SignalLayout):
        return scenario.timing
    options = {name: env_config[name] for name in TIMING_OPTIONS if name in env_config}
    return parse_layout_options(options).build_timing() if scenario or options else None
