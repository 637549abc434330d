"""The tables of ``traffic-rl inspect``. The fields of each row type are the columns of its CSV file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from traffic_rl.env.layout import SignalLayout
from traffic_rl.signals.aspects import GREEN, YELLOW, get_priority
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.scenario_models import get_schedule
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.transitions import StageTransition


class _SignalRow(NamedTuple):
    signal: str
    like_signal: str
    program: str
    kind: str
    order: str
    stages: int
    links: int
    crossings: int
    cycle_s: float
    max_wait_s: float


class _StageRow(NamedTuple):
    signal: str
    stage: int
    state: str
    planned_s: float = np.nan
    min_green_s: float = np.nan
    yellow_s: float = np.nan
    all_red_s: float = np.nan
    walk_clearance_s: float = np.nan
    to_next_s: float = np.nan
    programs: str = ""


class _TransitionRow(NamedTuple):
    signal: str
    from_stage: int
    to_stage: int
    yellow_s: float
    all_red_s: float
    walk_clearance_s: float
    length_s: float
    committed_s: float
    aspects: str


class _LinkRow(NamedTuple):
    signal: str
    link: int
    from_lane: str
    to_lane: str
    direction: str
    yellow_s: float
    red_amber_s: float
    walk_s: float
    ever_green: bool


class _ZoneRow(NamedTuple):
    signal: str
    lane: str
    kind: str
    links: str
    length_m: float
    lanes_covered: int


class _MeasuredClearances(NamedTuple):
    """The clearances of one transition. A gap is NaN if no such link ends before a conflicting green."""

    yellow_s: float
    """The longest yellow."""
    all_red_s: float
    """The shortest gap from a vehicle link's red to a conflicting green."""
    walk_clearance_s: float
    """The shortest gap from the end of a walk to a conflicting green."""


def group_identical_signals(models: Sequence[SignalModel]) -> list[list[SignalModel]]:
    """Group the `models` that have identical plans and links, in order of first occurrence."""
    groups: dict[int, list[SignalModel]] = defaultdict(list)
    for model in models:
        groups[id(model.transitions)].append(model)
    return list(groups.values())


def build_signal_tables(layout: SignalLayout) -> dict[str, pd.DataFrame]:
    """Return the tables ``signals``, ``stages``, ``switches``, ``links``, ``zones`` and ``uncontrolled``."""
    models = layout.signals
    step_s = layout.scenario.step_s
    stage_rows = [row for model in models for row in _iter_stage_rows(layout, model)]
    transition_rows = [row for model in models for row in _iter_transition_rows(model, step_s)]
    link_rows = [row for model in models for row in _iter_link_rows(model)]
    return {
        "signals": _build_table(_iter_signal_rows(layout), _SignalRow._fields),
        "stages": _build_table(stage_rows, _StageRow._fields),
        "switches": _build_table(transition_rows, _TransitionRow._fields),
        "links": _build_table(link_rows, _LinkRow._fields),
        "zones": _build_table(_iter_zone_rows(layout), _ZoneRow._fields),
        "uncontrolled": _build_table(layout.uncontrolled.items(), ("signal", "reason")),
    }


def _build_table(rows: Iterable[tuple[object, ...]], columns: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns)).round(3)


def _iter_signal_rows(layout: SignalLayout) -> Iterator[_SignalRow]:
    representative_ids = {
        model.signal.id: group[0].signal.id for group in group_identical_signals(layout.signals) for model in group
    }
    for model in layout.signals:
        signal = model.signal
        original_plan = layout.scenario.programs[signal.id][model.plan.program]
        yield _SignalRow(
            signal=signal.id,
            like_signal=representative_ids[signal.id],
            program=original_plan.program,
            kind=original_plan.kind,
            order="plan" if model.follows_plan else layout.timing.order,
            stages=len(model.stages),
            links=len(signal.used),
            crossings=len({connection.crossing for connection in signal.connections if connection.crossing}),
            cycle_s=model.plan.cycle_s,
            max_wait_s=model.max_wait_s,
        )


def _iter_stage_rows(layout: SignalLayout, model: SignalModel) -> Iterator[_StageRow]:
    signal_id = model.signal.id
    step_s = layout.scenario.step_s
    if not model.groups:
        program_ids = dict.fromkeys(plan.program for _, plan in get_schedule(layout.scenario, signal_id))
        yield from _iter_group_stage_rows(signal_id, model, 0, program_ids, step_s)
    for group in model.groups:
        if group.model:
            yield from _iter_group_stage_rows(signal_id, group.model, group.first_index, group.programs, step_s)
        else:
            yield _StageRow(signal_id, group.first_index, "run by SUMO", programs=group.programs[0])


def _iter_group_stage_rows(
    signal_id: str, model: SignalModel, first_index: int, program_ids: Iterable[str], step_s: float
) -> Iterator[_StageRow]:
    """Yield each stage of `model`, numbered from `first_index`, with the times of its transition to the next."""
    for index, stage in enumerate(model.stages):
        transition = model.transitions[index, (index + 1) % len(model.stages)]
        measured = _measure_clearances(stage.state, transition, model.clearances, step_s)
        yield _StageRow(
            signal=signal_id,
            stage=first_index + index,
            state=stage.state,
            planned_s=stage.duration_s,
            min_green_s=model.min_greens_s[index],
            yellow_s=measured.yellow_s,
            all_red_s=measured.all_red_s,
            walk_clearance_s=measured.walk_clearance_s,
            to_next_s=transition.length_steps * step_s,
            programs=", ".join(program_ids),
        )


def _iter_transition_rows(model: SignalModel, step_s: float) -> Iterator[_TransitionRow]:
    group_models = [(group.first_index, group.model) for group in model.groups if group.model] or [(0, model)]
    for first_index, group_model in group_models:
        for (old_index, new_index), transition in group_model.transitions.items():
            old_state = group_model.stages[old_index].state
            measured = _measure_clearances(old_state, transition, group_model.clearances, step_s)
            yield _TransitionRow(
                signal=model.signal.id,
                from_stage=first_index + old_index,
                to_stage=first_index + new_index,
                yellow_s=measured.yellow_s,
                all_red_s=measured.all_red_s,
                walk_clearance_s=measured.walk_clearance_s,
                length_s=transition.length_steps * step_s,
                committed_s=transition.ready_step * step_s,
                aspects=", ".join(f"{step * step_s:g} s {state}" for step, state in transition.states),
            )


def _iter_link_rows(model: SignalModel) -> Iterator[_LinkRow]:
    """Yield each connection of the signal, with its longest times over the controlled programs."""
    controlled_models = model.list_controlled_models()
    all_clearances = [controlled.clearances for controlled in controlled_models]
    states = {phase.state for controlled in controlled_models for phase in controlled.plan.phases}
    for connection in model.signal.connections:
        link = connection.index
        yield _LinkRow(
            signal=model.signal.id,
            link=link,
            from_lane=connection.source,
            to_lane=connection.target,
            direction="walk" if connection.crossing else connection.direction,
            yellow_s=max(clearances.yellow_s[link] for clearances in all_clearances),
            red_amber_s=max(clearances.red_amber_s[link] for clearances in all_clearances),
            walk_s=max(clearances.walk_s[link] for clearances in all_clearances),
            ever_green=any(state[link] in GREEN for state in states),
        )


def _iter_zone_rows(layout: SignalLayout) -> Iterator[_ZoneRow]:
    for zone in layout.zones:
        links = sorted({connection.index for connection in zone.links})
        yield _ZoneRow(
            signal=layout.ids[zone.signal_index],
            lane=zone.lane,
            kind="crossing" if zone.is_crossing else "approach",
            links=" ".join(map(str, links)),
            length_m=zone.length_m,
            lanes_covered=max(1, sum(segment.distance_m < zone.length_m for segment in zone.approach)),
        )


def _measure_clearances(
    old_state: str, transition: StageTransition, clearances: Clearances, step_s: float
) -> _MeasuredClearances:
    """Measure the clearances that `transition` displays after `old_state`."""
    link_count = len(old_state)
    yellow_steps = np.zeros(link_count, int)
    red_start_steps = np.full(link_count, -np.inf)
    gap_steps = np.full(link_count, np.inf)
    previous_state = old_state
    previous_step = 0
    for step, state in transition.states:
        gains_priority = np.zeros(link_count, bool)
        for link, (before, after) in enumerate(zip(previous_state, state, strict=True)):
            if before in YELLOW:
                yellow_steps[link] += step - previous_step
            if after not in YELLOW and (before in YELLOW or (before in GREEN and after not in GREEN)):
                red_start_steps[link] = step
            gains_priority[link] = get_priority(after) > get_priority(before)
        has_conflict = clearances.conflict_matrix[:, gains_priority & clearances.used_mask].any(axis=1)
        np.minimum(gap_steps, step - red_start_steps, out=gap_steps, where=has_conflict)
        previous_state = state
        previous_step = step
    gap_steps[np.isinf(gap_steps)] = np.nan  # The link does not end, or no conflicting link starts.
    used_crossings = clearances.crossing_mask & clearances.used_mask
    return _MeasuredClearances(
        yellow_s=yellow_steps[clearances.used_mask].max() * step_s,
        all_red_s=np.fmin.reduce(gap_steps[clearances.vehicle_mask], initial=np.nan) * step_s,
        walk_clearance_s=np.fmin.reduce(gap_steps[used_crossings], initial=np.nan) * step_s,
    )
