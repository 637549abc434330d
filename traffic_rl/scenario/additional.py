"""The signal programs and time-of-day schedules of additional files."""

import itertools
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from lxml import etree
from sumolib.miscutils import parseTime

from traffic_rl.errors import InputError
from traffic_rl.scenario.plans import Plan, read_plan

MAX_SWITCH_COUNT = 100_000


@dataclass(frozen=True)
class Schedule:
    """A signal's time-of-day switches (a WAUT)."""

    start_program: str
    switches: tuple[tuple[float, str], ...]
    reference_s: float = 0.0
    period_s: float = 0.0
    junction: tuple[tuple[str, str], ...] = ()
    """The attributes of its ``wautJunction``."""
    begin_s: float = 0.0
    """SUMO's begin time, on which the initial program and the first switch depend."""

    def get_switches(self, begin_s: float, end_s: float) -> list[tuple[float, str]]:
        """Return (time, program) for the program that is active at `begin_s`, then for each switch before `end_s`."""
        switches = [(begin_s, self.start_program)]
        for switch_count, (time_s, program) in enumerate(self._iter_switches()):
            if time_s <= begin_s:
                switches[0] = (begin_s, program)
            elif time_s < end_s:
                switches.append((time_s, program))
            else:
                break
            if switch_count > MAX_SWITCH_COUNT:
                raise InputError(
                    f"A WAUT with period={self.period_s:g} switches more than {MAX_SWITCH_COUNT:,} times before "
                    f"{end_s:g} s, which is the limit. Give it a longer period."
                )
        return switches

    def _iter_switches(self) -> Iterator[tuple[float, str]]:
        """Yield (time, program) as SUMO executes the WAUT, starting with the initial program.

        SUMO reduces each switch time modulo the period, but not the begin time. It starts at the earliest switch from
        the begin on, under the program of the switch listed before that one, and proceeds in file order. It stops
        switching if no switch follows the begin, or at the first switch that is not later than its predecessor.
        """
        period_ms = max(round(self.period_s * 1000), 0)
        times_ms = [round((self.reference_s + time_s) * 1000) for time_s, _ in self.switches]
        times_ms = [time_ms % period_ms if period_ms else time_ms for time_ms in times_ms]
        programs = [program for _, program in self.switches]
        previous_ms = round(self.begin_s * 1000) - 1
        pending_indices = [index for index, time_ms in enumerate(times_ms) if time_ms > previous_ms]
        first_index = min(pending_indices, key=times_ms.__getitem__, default=len(programs))
        yield self.begin_s, programs[first_index - 1] if first_index else self.start_program
        if not pending_indices:
            return
        for switch_index in itertools.count(first_index):
            repetition, index = divmod(switch_index, len(programs))
            time_ms = times_ms[index] + repetition * period_ms
            if time_ms <= previous_ms or (repetition and not period_ms):
                return
            yield time_ms / 1000, programs[index]
            previous_ms = time_ms

    def get_program_at(self, time_s: float) -> str:
        """Return the id of the program that is active at `time_s`."""
        return self.get_switches(time_s, time_s)[0][1]

    def list_programs_between(self, begin_s: float, end_s: float) -> list[str]:
        """Return the ids of the programs that are active from `begin_s` to `end_s`, in order of first activation."""
        return list(dict.fromkeys(program for _, program in self.get_switches(begin_s, end_s)))

    def build_elements(self, signal: str, suffix: str, begin_s: float, end_s: float) -> list[etree._Element]:
        """Return a non-periodic WAUT for `signal` from `begin_s` to `end_s`, with `suffix` after each program id."""
        (_, start_program), *switches = (
            (time_s, program if program == "off" else program + suffix)
            for time_s, program in self.get_switches(begin_s, end_s)
        )
        waut = etree.Element("WAUT", id=signal, startProg=start_program, refTime="0")
        for time_s, program in switches:
            etree.SubElement(waut, "wautSwitch", time=str(time_s), to=program)
        return [waut, etree.Element("wautJunction", {**dict(self.junction), "wautID": signal})]


@dataclass
class ProgramReader:
    """Collects the programs and schedules from the elements of additional files, in SUMO's load order."""

    begin_s: float
    plans: list[Plan]
    schedules: dict[str, Schedule] = field(default_factory=dict)
    _wauts: dict[str, etree._Element] = field(default_factory=dict)

    def add_element(self, element: etree._Element, path: Path) -> None:
        """Process one top-level `element` of the file `path`."""
        try:
            if element.tag == "tlLogic":
                self._add_plan(read_plan(element, self.begin_s))
            elif element.tag in ("WAUT", "wautJunction"):
                self._add_schedule(element)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path}, line {element.sourceline}: {error} is missing or wrong in this {element.tag}. Correct it."
            ) from None

    def _add_plan(self, plan: Plan) -> None:
        """Append `plan`. If it has no phases, it updates the offset and parameters of the loaded program instead."""
        for index, loaded_plan in enumerate(() if plan.phases else self.plans):
            if (loaded_plan.signal, loaded_plan.program) == (plan.signal, plan.program):
                params = tuple(dict(loaded_plan.params + plan.params).items())
                self.plans[index] = replace(loaded_plan, offset_s=plan.offset_s, params=params)
                return
        self.plans.append(plan)

    def _add_schedule(self, element: etree._Element) -> None:
        if element.tag == "WAUT":
            self._wauts[element.attrib["id"]] = deepcopy(element)
        for junction in element.iter("wautJunction"):
            waut = self._wauts[junction.attrib["wautID"]]
            switches = waut.iterfind("wautSwitch")
            self.schedules[junction.attrib["junctionID"]] = Schedule(
                start_program=waut.attrib["startProg"],
                switches=tuple((parseTime(switch.attrib["time"]), switch.attrib["to"]) for switch in switches),
                reference_s=parseTime(waut.get("refTime", "0")),
                period_s=parseTime(waut.get("period", "0")),
                junction=tuple(junction.attrib.items()),
                begin_s=self.begin_s,
            )
