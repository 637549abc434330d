"""Disjoint ranges of SUMO seeds, so that no evaluation result comes from an episode used for training or tuning."""

import re
from collections.abc import Iterable

from traffic_rl.errors import InputError

type SeedSpec = str | int | Iterable[int]
"""One seed, a collection of seeds, or text such as ``7``, ``1,2,3`` or ``1-10``."""

EVALUATION_SEEDS = range(10**9)
TUNING_SEEDS = range(10**9, 10**9 + 10**6)
"""For measuring flows and refining retimed plans."""
VALIDATION_SEEDS = range(TUNING_SEEDS.stop, TUNING_SEEDS.stop + 10**6)
TRAINING_SEEDS = range(VALIDATION_SEEDS.stop, 2**31 - 1)
DEFAULT_SEEDS = "1-5"
DEFAULT_STRESS_SEEDS = "1-3"
MAX_SEEDS = 10_000


def parse_seeds(seeds: SeedSpec) -> list[int]:
    """Return the distinct evaluation seeds that `seeds` specifies, in order of first occurrence."""
    text = str(seeds) if isinstance(seeds, str | int) else ",".join(map(str, seeds))
    parsed_seeds: list[int] = []
    for part in text.split(","):
        seed_range = _parse_seed_range(part)
        if len(parsed_seeds) + len(seed_range) > MAX_SEEDS:
            raise InputError(f"--seeds lists more than {MAX_SEEDS:,} seeds, which is the limit.")
        parsed_seeds += seed_range
    return list(dict.fromkeys(parsed_seeds))


def _parse_seed_range(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", text)
    seed_range = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not seed_range:
        raise InputError(
            f"--seeds contains '{text}'. Give integers from 0 to {EVALUATION_SEEDS[-1]}, as 7, 1,2,3 or 1-10."
        )
    return seed_range
