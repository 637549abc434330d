"""Search with a plain tune.Tuner, and compare the winner with baselines: python examples/own_tuner.py [ITERATIONS]"""

import sys
from pathlib import Path

from ray import tune
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.connectors.env_to_module import FlattenObservations
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig

import traffic_rl
from traffic_rl.training.cluster import local_ray
from traffic_rl.training.multi_agent import register

iteration_count = int(sys.argv[1]) if len(sys.argv) > 1 else 20
register()
config = (
    PPOConfig()
    .environment("traffic-rl", env_config={"scenario": "junction", "decision_interval": 5, "end": 600})
    .env_runners(num_env_runners=0, env_to_module_connector=lambda *_: FlattenObservations(multi_agent=True))
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(model_config=DefaultModelConfig(fcnet_hiddens=[64], use_lstm=True, lstm_cell_size=32, max_seq_len=10))
    .training(lr=tune.grid_search([3e-4, 3e-3]), gamma=0.9, train_batch_size_per_learner=240, num_epochs=4)
)
tuner_settings = {
    "tune_config": tune.TuneConfig(metric="env_runners/episode_return_mean", mode="max"),
    "run_config": tune.RunConfig(
        storage_path=str(Path("results/tuner").absolute()),
        stop={"training_iteration": iteration_count},
        checkpoint_config=tune.CheckpointConfig(checkpoint_at_end=True),
        verbose=0,
    ),
}

# By default, Tune would start a Ray that listens on every interface and probes cloud metadata addresses.
with local_ray(cpus=2):
    best = tune.Tuner("PPO", param_space=config, **tuner_settings).fit().get_best_result()

controllers = {"winner": best.checkpoint.path, "fixed": "fixed", "max-pressure": "max-pressure"}
result = traffic_rl.evaluate("junction", controllers, seeds="1,2", end=600)
print(result.summary[["controller", "mean_delay_s", "violations"]])
print(result.report)
