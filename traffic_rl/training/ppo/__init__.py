"""PPO with one shared policy, on an env runner that samples directly into arrays."""
