"""Train sb3-contrib's MaskablePPO on one signal, and compare it with fixed time: python examples/maskable_ppo.py

It needs the `sb3` extra. An optional argument sets the number of training steps.
"""

import sys

import gymnasium
from sb3_contrib import MaskablePPO

import traffic_rl

STEP_COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
MODEL_PATH = "maskable_ppo.zip"
OPTIONS = {"scenario": "junction", "decision_interval": 5, "end": 600}
REWARD_SCALE = 0.002  # A reward is minus the seconds lost by all vehicles, and PPO learns best from small returns.

env = gymnasium.make("traffic_rl:TrafficSignal-v0", **OPTIONS)
env = gymnasium.wrappers.TransformReward(env, lambda reward: REWARD_SCALE * reward)
# The observation is a dict, hence "MultiInputPolicy". MaskablePPO finds the environment's action_masks() by itself.
# Its seed is that of the first episode, so it must differ from the evaluation seeds.
model = MaskablePPO(
    "MultiInputPolicy", env, learning_rate=1e-3, n_steps=480, batch_size=60, gamma=0.9, gae_lambda=0.7, seed=0
)
model.learn(STEP_COUNT)
model.save(MODEL_PATH)
env.close()

evaluation = traffic_rl.evaluate(controllers=["fixed", MODEL_PATH], seeds="1-2", workers=1, **OPTIONS)
print(evaluation.summary[["controller", "mean_delay_s"]].to_string(index=False))
print(f"Report: {evaluation.report}")
