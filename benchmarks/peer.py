"""The peer: sumo-rl on libsumo with its default observation and reward, and one shared RLlib PPO policy.

Its own `parallel_env` does not work on current PettingZoo, so a thin wrapper pads `SumoEnvironment` for RLlib.
"""

import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from traffic_rl.scenario.config import load_scenario
from traffic_rl.simulation.output_readers import read_tripinfo
from traffic_rl.simulation.simulator import load_libsumo
from traffic_rl.training.cluster import local_ray

DECISION_INTERVAL_S = 5
PEER_LABEL = "sumo-rl + RLlib PPO"


def _define_env_class() -> type:
    from ray.rllib.env.multi_agent_env import MultiAgentEnv

    class PaddedSumoEnv(MultiAgentEnv):
        def __init__(self, config: dict[str, Any]) -> None:
            super().__init__()
            load_libsumo()
            os.environ["LIBSUMO_AS_TRACI"] = "quiet"
            from sumo_rl.environment import env as module

            module.traci = load_libsumo()
            module.LIBSUMO = True
            self._env = module.SumoEnvironment(
                **config, delta_time=DECISION_INTERVAL_S, yellow_time=3, sumo_warnings=False, add_per_agent_info=False,
                add_system_info=False,
            )  # fmt: skip
            self.agents = self.possible_agents = list(self._env.ts_ids)
            self._observation_size = max(self._env.observation_spaces(name).shape[0] for name in self.agents)
            self._stage_counts = {name: self._env.action_spaces(name).n for name in self.agents}
            self.observation_spaces = dict.fromkeys(self.agents, gym.spaces.Box(0, 1, (self._observation_size,)))
            self.action_spaces = dict.fromkeys(self.agents, gym.spaces.Discrete(max(self._stage_counts.values())))

        def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[dict, dict]:
            return self._pad_observations(self._env.reset(seed)), {}

        def step(self, actions: dict[str, int]) -> tuple[dict, dict, dict, dict, dict]:
            observations, rewards, truncations, _ = self._env.step(
                {n: int(a) % self._stage_counts[n] for n, a in actions.items()}
            )
            return (
                self._pad_observations(observations),
                rewards,
                {"__all__": False},
                {"__all__": truncations["__all__"]},
                {},
            )

        def close(self) -> None:
            self._env.close()

        def _pad_observations(self, observations: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
            return {
                name: np.pad(values, (0, self._observation_size - len(values))) for name, values in observations.items()
            }

    return PaddedSumoEnv


def _build_env_config(name: str) -> dict[str, Any]:
    scenario = load_scenario(name)
    return {
        "net_file": str(scenario.inputs["net-file"][0]),
        "route_file": ",".join(map(str, scenario.inputs["route-files"])),
        "begin_time": int(scenario.begin_s),
        "num_seconds": int(scenario.end_s - scenario.begin_s),
        "additional_sumo_cmd": "--no-step-log -X never",
    }


def create_peer_env(name: str) -> Any:
    return _define_env_class()(_build_env_config(name))


def train_peer(name: str, seconds: float, workers: int, seeds: Sequence[int] = ()) -> tuple[float, list[float]]:
    """Train for `seconds`. Return the wall seconds per simulated hour, and the mean delay on each of `seeds`."""
    env_config = _build_env_config(name)
    with local_ray(workers), tempfile.TemporaryDirectory() as temporary_directory:
        import torch
        from ray.rllib.algorithms.ppo import PPOConfig

        environment = _define_env_class()
        algorithm = (
            PPOConfig()
            .environment(environment, env_config=env_config, disable_env_checking=True)
            .env_runners(num_env_runners=workers, sample_timeout_s=3600)
            .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
            .training(train_batch_size_per_learner=1440, minibatch_size=512, num_epochs=10, lr=3e-4)
            .training(gamma=0.95, lambda_=0.9)  # as in sumo-rl's PPO example; RLlib's defaults learn more slowly
            .debugging(log_level="ERROR")
            .build_algo()
        )
        started_s = time.monotonic()
        step_count = 0
        while time.monotonic() - started_s < seconds:
            step_count = algorithm.train()["num_env_steps_sampled_lifetime"]
        wall_s_per_hour = (time.monotonic() - started_s) * 3600 / (step_count * DECISION_INTERVAL_S)
        module = algorithm.learner_group._learner.module["shared"]
        algorithm.stop()

        tripinfo_path = Path(temporary_directory, "tripinfo.xml")
        delays_s = []
        env_config["additional_sumo_cmd"] += (
            f" --tripinfo-output {tripinfo_path} --tripinfo-output.write-unfinished --tripinfo-output.write-undeparted"
        )
        for seed in seeds:
            env = environment(env_config)
            observations, _ = env.reset(seed=seed)
            truncations = {"__all__": False}
            while not truncations["__all__"]:
                with torch.no_grad():
                    outputs = module.forward_inference({"obs": torch.from_numpy(np.stack(list(observations.values())))})
                observations, _, _, truncations, _ = env.step(
                    dict(zip(observations, outputs["action_dist_inputs"].argmax(1), strict=True))
                )
            env.close()
            trip_delays_s = [trip.time_loss_s + trip.depart_delay_s for trip in read_tripinfo(tripinfo_path).vehicles]
            delays_s.append(float(np.mean(trip_delays_s)))
    return wall_s_per_hour, delays_s
