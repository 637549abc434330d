"""The quality benchmark's tables and plot, from its episodes."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import gmean

from traffic_rl.env.options import LayoutOptions
from traffic_rl.evaluation.statistics import compute_paired_differences
from traffic_rl.report.style import assign_colors
from traffic_rl.tables import write_table

SETTINGS: dict[str, LayoutOptions] = {
    "defaults": LayoutOptions(),
    "yellow-3": LayoutOptions(yellow=3),
    "resco": LayoutOptions(decision_interval=10, yellow=3),
    "field": LayoutOptions(yellow=4, all_red=2, order="cyclic"),
}
CONTROLLER_ORDER = [
    "fixed",
    "existing",
    "webster",
    "actuated",
    "max-pressure",
    "greedy",
    "lookahead",
    "peer",
    "pretrained",
    "trained",
]
# Reference figures that this benchmark does not measure; docs/benchmark.md says where they come from.
REFERENCE_S = pd.DataFrame.from_dict(
    {
        "cologne1": (2.6, 19.8),
        "cologne3": (4.2, 20.1),
        "cologne8": (7.7, 17.7),
        "ingolstadt1": (4.5, 14.4),
        "ingolstadt7": (7.0, 29.8),
        "ingolstadt21": (20.3, 59.6),
        "grid4x4": (8.0, 31.8),
        "arterial4x4": (168.6, 654.0),
    },
    "index",
    columns=["floor", "best_peer"],
)


def summarize_benchmark(episodes: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (setting, scenario, controller), group in episodes.groupby(["setting", "scenario", "controller"], sort=False):
        fixed = episodes.query("setting == @setting and scenario == @scenario and controller == 'fixed'")
        changes = group.set_index("seed").mean_delay_s - fixed.set_index("seed").mean_delay_s
        floor_s, peer_s = REFERENCE_S.reindex([scenario]).iloc[0]
        has_peer_timing = setting in ("yellow-3", "resco")
        rows.append(
            {"setting": setting, "scenario": scenario, "controller": controller, "seeds": len(group)}
            | group[["mean_delay_s", "p95_delay_s", "throughput_veh_h"]].mean().to_dict()
            | {"seeds_worse_than_fixed": (changes > 0).sum() if len(fixed) else np.nan}
            | {"margin": (peer_s - floor_s) / (group.mean_delay_s.mean() - floor_s) if has_peer_timing else np.nan}
            | group[["violations", "gridlocked", "crashed"]].astype(float).sum(min_count=1).to_dict()
        )
    intervals = compute_paired_differences(
        episodes, ["setting", "scenario"], "mean_delay_s", episodes.controller == "fixed", "change_s"
    )
    return pd.DataFrame(rows).join(intervals, on=["setting", "scenario", "controller"])


def write_standings(episodes: pd.DataFrame, out: Path) -> str:
    """Write summary.csv and delay.png, and return the tables as text."""
    summary = summarize_benchmark(episodes)
    write_table(summary.round(3), out / "summary.csv")
    settings = [name for name in SETTINGS if name in set(summary.setting)]
    figure = Figure((10, 3 * len(settings)), layout="constrained")
    text = []
    for setting, axes in zip(settings, figure.subplots(len(settings), squeeze=False)[:, 0], strict=True):
        group = summary[summary.setting == setting]
        delays, margins = (
            group.pivot_table(value, "scenario", "controller", sort=False) for value in ("mean_delay_s", "margin")
        )
        delays = delays[[name for name in CONTROLLER_ORDER if name in delays]]
        text += [f"\n{setting}: mean delay in seconds", delays.round(1).to_string()]
        if len(margins):
            margins.loc["geometric mean"] = margins.apply(gmean)
            text += ["margin", margins.round(2).to_string()]
        relative = delays.div(delays.min(axis=1), axis=0)
        relative.plot.bar(ax=axes, color=assign_colors(delays), width=0.85, rot=15, xlabel="", ylim=(0, 5))
        axes.set(title=f"Setting: {setting}", ylabel="Delay over the best (cut at 5)")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.savefig(out / "delay.png", dpi=100)
    return "\n".join(text)
