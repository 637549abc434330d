"""Stages, clearances, stage transitions, the interlock and the safety audit. Nothing here imports the simulator."""
