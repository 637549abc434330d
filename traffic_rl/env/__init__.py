"""Episodes, observations and rewards as arrays, with adapters for PettingZoo, Gymnasium and sumo-rl."""
