"""Signal programs as SUMO's files define them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lxml import etree
from sumolib.miscutils import parseTime

_UNSET_DURATION = "-1"


@dataclass(frozen=True)
class Phase:
    """One aspect per link, for a duration. `min_s` and `max_s` are None where the plan does not set them."""

    duration_s: float
    state: str
    min_s: float | None = None
    max_s: float | None = None
    extra: tuple[tuple[str, str], ...] = ()
    """SUMO's other attributes, such as ``name``, ``next`` and NEMA's ``yellow`` and ``red``."""


@dataclass(frozen=True)
class Plan:
    """One ``tlLogic``."""

    signal: str
    phases: tuple[Phase, ...]
    program: str = "0"
    kind: str = "static"
    offset_s: float = 0.0
    params: tuple[tuple[str, str], ...] = ()
    rules: tuple[str, ...] = ()
    """Custom switching elements (``condition``, ``assignment``, ``function``) as XML."""

    @property
    def cycle_s(self) -> float:
        return sum(phase.duration_s for phase in self.phases)


def read_plan(element: etree._Element, begin_s: float = 0.0) -> Plan:
    """Parse the ``tlLogic`` `element`. `begin_s` is the value of ``offset="begin"``."""
    offset = element.get("offset", "0")
    return Plan(
        signal=element.get("id"),
        phases=tuple(map(_read_phase, element.iterfind("phase"))),
        program=element.get("programID", "0"),
        kind=element.get("type", "static"),
        offset_s=begin_s if offset == "begin" else parseTime(offset),
        params=tuple((item.get("key"), item.get("value")) for item in element.iterfind("param")),
        rules=tuple(
            etree.tostring(item, encoding="unicode", with_tail=False)
            for item in element.iterchildren("condition", "assignment", "function")
        ),
    )


def _read_phase(element: etree._Element) -> Phase:
    attributes = dict(element.attrib)
    min_s = parseTime(attributes.pop("minDur", _UNSET_DURATION))
    max_s = parseTime(attributes.pop("maxDur", _UNSET_DURATION))
    duration_s = parseTime(attributes.pop("duration"))
    state = attributes.pop("state")
    if not duration_s >= 0:
        raise ValueError(f'duration="{duration_s:g}"')
    if not all(index.lstrip("-").isdecimal() for index in attributes.get("next", "").split()):
        raise ValueError(f'next="{attributes["next"]}"')
    return Phase(
        duration_s=duration_s,
        state=state,
        min_s=min_s if min_s >= 0 else None,
        max_s=max_s if max_s >= 0 else None,
        extra=tuple(attributes.items()),
    )


def build_plan_element(plan: Plan) -> etree._Element:
    """Return `plan` as a ``tlLogic`` element."""
    element = etree.Element(
        "tlLogic", id=plan.signal, type=plan.kind, programID=plan.program, offset=f"{plan.offset_s:.10g}"
    )
    for key, value in plan.params:
        etree.SubElement(element, "param", key=key, value=value)
    element.extend(map(etree.fromstring, plan.rules))
    for phase in plan.phases:
        durations_s = {"duration": phase.duration_s, "minDur": phase.min_s, "maxDur": phase.max_s}
        attributes = {key: f"{value:.10g}" for key, value in durations_s.items() if value is not None}
        etree.SubElement(element, "phase", {**attributes, "state": phase.state, **dict(phase.extra)})
    return element


def write_additional(path: Path, elements: Iterable[etree._Element]) -> None:
    """Write `elements` to the SUMO additional file `path`."""
    root = etree.Element("additional")
    root.extend(elements)
    path.write_bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def write_plans(path: Path, plans: Iterable[Plan]) -> None:
    """Write `plans` to the SUMO additional file `path`."""
    write_additional(path, map(build_plan_element, plans))
