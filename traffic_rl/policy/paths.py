"""Locations of policy files. This module imports only the standard library."""

from pathlib import Path

POLICY_FILE = "policy.safetensors"
"""The name of the policy file in a training directory."""
PRETRAINED_FILE = Path(__file__).with_name("pretrained.safetensors")
"""The shipped policy."""
