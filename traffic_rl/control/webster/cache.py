"""A disk cache of retimed plans, so that each is computed once per scenario and options."""

import contextlib
import hashlib
import json
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from traffic_rl.env.layout import SignalLayout
from traffic_rl.output_paths import write_atomically
from traffic_rl.scenario.plans import Plan, read_plan, write_plans
from traffic_rl.scenario.xml_reader import iter_root_children

METHOD_VERSION = 3
"""Increment it with every change that can alter a plan."""


def compute_cache_path(layout: SignalLayout) -> Path:
    """Return a path from a hash of the plans' inputs. These exclude file locations and the decision interval."""
    scenario = layout.scenario
    inputs = [
        METHOD_VERSION,
        version("libsumo"),
        list(scenario.compute_file_hashes().values()),
        scenario.settings,
        [float(value) for value in (scenario.begin_s, scenario.end_s, scenario.warm_up_s, scenario.demand_scale)],
        scenario.is_open_ended,
        float(layout.timing.min_green),
        [
            (
                model.signal.id,
                float(model.max_wait_s),
                [(float(phase.duration_s), phase.state) for phase in model.plan.phases],
                [stage.phase_indices for stage in model.stages],
            )
            for model in layout.signals
        ],
    ]
    key = hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()
    return user_cache_path("traffic-rl") / "webster" / f"{key[:32]}.add.xml"


def load_plans(path: Path) -> dict[str, Plan]:
    """Return the plans in `path` by signal id, or an empty dict if the file is missing or damaged."""
    try:
        return {plan.signal: plan for plan in map(read_plan, iter_root_children(path, "cached plan"))}
    except ValueError, OSError, KeyError, TypeError:
        return {}


def save_plans(path: Path, plans: dict[str, Plan]) -> None:
    """Write `plans` to `path`. An unwritable cache is ignored: the next run then computes them again."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_atomically(path) as temporary_path:
            write_plans(temporary_path, plans.values())
