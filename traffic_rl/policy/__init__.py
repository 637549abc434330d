"""The policy network, its file format, action selection and the shipped weights."""
