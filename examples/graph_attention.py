"""A graph-attention RLModule, in which each signal attends to the signals within two hops.

Train it:  traffic-rl train arterial --module examples/graph_attention.py:GraphAttentionModule
Tune it:   traffic-rl tune examples/graph_attention.yaml
"""

import torch
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import nn


class GraphAttentionLayer(nn.Module):
    """Multi-head scaled dot-product attention along the edges of a graph, with a residual connection."""

    def __init__(self, width, head_count):
        super().__init__()
        self.head_count = head_count
        self.input_projection = nn.Linear(width, 3 * width)
        self.output_projection = nn.Linear(width, width)

    def forward(self, nodes, edges):
        """Update `nodes`, of shape (samples, nodes, width). `edges` has shape (samples, nodes, nodes)."""
        heads = self.input_projection(nodes).unflatten(-1, (3, self.head_count, -1))
        queries, keys, values = heads.permute(2, 0, 3, 1, 4)  # Each has shape (samples, heads, nodes, head width).
        messages = nn.functional.scaled_dot_product_attention(queries, keys, values, attn_mask=edges[:, None])
        return nodes + self.output_projection(messages.transpose(1, 2).flatten(2)).relu()


class GraphAttentionModule(TorchRLModule, ValueFunctionAPI):
    """A decentralized actor, and a centralized critic that also reads the global state."""

    neighbour_hops = 2  # Adds "graph_observations" and "adjacency" to the observation.
    uses_state = True  # Adds "state" to the observation that `compute_values` receives.

    def setup(self):
        width = self.model_config.get("width", 64)
        head_count = self.model_config.get("head_count", 4)
        (observation_size,) = self.observation_space["observation"].shape
        (state_size,) = self.observation_space["state"].shape
        self.encoder = nn.Sequential(nn.Linear(observation_size, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.layers = nn.ModuleList(GraphAttentionLayer(width, head_count) for _ in range(self.neighbour_hops))
        self.actor = nn.Linear(width, self.action_space.n)
        self.state_encoder = nn.Sequential(nn.Linear(state_size, width), nn.ReLU())
        self.critic = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def _forward(self, batch, **kwargs):
        embeddings = self.embed_signal(batch[Columns.OBS])
        return {Columns.ACTION_DIST_INPUTS: self.actor(embeddings), Columns.EMBEDDINGS: embeddings}

    def compute_values(self, batch, embeddings=None):
        if embeddings is None:
            embeddings = self.embed_signal(batch[Columns.OBS])
        state_embeddings = self.state_encoder(batch[Columns.OBS]["state"])
        return self.critic(torch.cat([embeddings, state_embeddings], dim=1))[:, 0]

    def embed_signal(self, observations):
        """Return the embedding of node 0, the deciding signal. Shape (samples, width)."""
        nodes = self.encoder(observations["graph_observations"]["observation"])
        edges = observations["adjacency"].bool() | torch.eye(nodes.shape[1], dtype=torch.bool)
        for layer in self.layers:
            nodes = layer(nodes, edges)
        return nodes[:, 0]
