# traffic-rl tune examples/graph_attention.yaml
scenarios: [arterial]
module: graph_attention.py:GraphAttentionModule
steps: 60000
search: grid
settings:
  decision_interval: 5
space:
  rllib.model_config.head_count: [1, 4]
controllers: [fixed, max-pressure]
