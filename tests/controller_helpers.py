"""Runs a user's controller, and records what it receives and returns."""

from traffic_rl.env.config import load_env_config
from traffic_rl.env.parallel import SignalParallelEnv


class Recorder:
    """A controller that forwards each call to `controller`."""

    def __init__(self, controller):
        self.controller = controller
        self.observation = controller.observation
        self.inputs = []
        self.actions = []

    def reset(self, env):
        self.env = env
        if hasattr(self.controller, "reset"):
            self.controller.reset(env)

    def observe_rewards(self, rewards):
        self.inputs[-1]["rewards"] = rewards
        if hasattr(self.controller, "observe_rewards"):
            self.controller.observe_rewards(rewards)

    def select_actions(self, observations, infos):
        self.inputs.append({"observations": observations, "infos": infos, "state": self.env.state()})
        self.actions.append(self.controller.select_actions(observations, infos))
        return self.actions[-1]


def run_in_environment(controller, layout, seed):
    """Run one episode of `controller` in the PettingZoo environment, and return its `Recorder`."""
    recorder = Recorder(controller)
    env = SignalParallelEnv(load_env_config(layout, {"observation": controller.observation}))
    observations, infos = env.reset(seed)
    recorder.reset(env)
    while env.agents:
        observations, rewards, _, _, infos = env.step(recorder.select_actions(observations, infos))
        if env.agents:
            recorder.observe_rewards(rewards)
    env.close()
    return recorder
