"""Seeds the global random generators, so that a user's controller that draws from them is reproducible."""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np


@contextmanager
def seed_global_generators(seed: int) -> Iterator[None]:
    """Seed the generators of `random`, NumPy and, if it is already imported, PyTorch. Restore their states on exit."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        stack.callback(np.random.set_state, np.random.get_state())
        np.random.seed(seed)
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_rng_state, torch.get_rng_state())
            torch.manual_seed(seed)
        yield
