"""Import of maps, networks, counts and timing sheets. A source gives a `Site`, which `writer` saves as a scenario."""
