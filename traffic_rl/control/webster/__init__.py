"""A fixed-time plan that is retimed to the scenario's demand."""

from traffic_rl.control.fixed_time import schedule_plans
from traffic_rl.control.protocol import SignalPrograms
from traffic_rl.control.webster.cache import compute_cache_path, load_plans, save_plans
from traffic_rl.control.webster.search import search_plans
from traffic_rl.env.layout import SignalLayout
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.scenario.plans import Plan

__all__ = ["build_retimed_programs", "retime_signals"]


def retime_signals(
    layout: SignalLayout, workers: int | None = None, progress: ProgressCallback = discard_progress
) -> dict[str, Plan]:
    """Optimize the cycles, splits and offsets, or load the result from the cache.

    Args:
        layout: The scenario and the signals to retime.
        workers: The number of processes. The result does not depend on it.
        progress: Called after each simulated episode.

    Returns:
        A static program with the id ``webster`` for each controlled signal, by signal id.
    """
    if not layout.signals:
        return {}
    cache_path = compute_cache_path(layout)
    plans = load_plans(cache_path)
    if list(plans) != layout.ids:
        plans = search_plans(layout, workers, progress)
        save_plans(cache_path, plans)
    return plans


def build_retimed_programs(
    layout: SignalLayout, workers: int | None = None, progress: ProgressCallback = discard_progress
) -> SignalPrograms:
    """Return the result of `retime_signals`, inserted into each signal's time-of-day schedule."""
    plans = retime_signals(layout, workers, progress)
    return {
        model.signal.id: schedule_plans(layout, model, {model.plan.program: plans[model.signal.id]})
        for model in layout.signals
    }
