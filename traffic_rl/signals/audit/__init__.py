"""The safety audit: the states that SUMO displayed, checked against the safety rules.

To stay independent of the code that it checks, it has its own plan reader, and imports nothing that finds stages or
builds transitions.
"""
