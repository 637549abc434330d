"""The XML files of a model, and rewritten copies of those that SUMO must not load unchanged."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from xml.sax.saxutils import quoteattr

from lxml import etree

from traffic_rl.scenario.demand import expand_interval
from traffic_rl.scenario.departure_order import DepartureOrderChecker, SortKeyGenerator
from traffic_rl.scenario.sumocfg import NULL_OUTPUTS, is_enabled
from traffic_rl.scenario.timetable import SCALE_PLACEHOLDER, Timetable, compute_type_scale
from traffic_rl.scenario.xml_reader import iter_root_children, iter_with_includes

_DETECTOR_TAGS = (
    "e1Detector inductionLoop instantInductionLoop e2Detector laneAreaDetector e3Detector entryExitDetector "
    "edgeData laneData routeProbe vTypeProbe"
)
OUTPUT_ATTRIBUTES = {**dict.fromkeys(_DETECTOR_TAGS.split(), "file"), "timedEvent": "dest", "calibrator": "output"}
INPUT_ATTRIBUTES = {
    **dict.fromkeys(("rerouter", "variableSpeedSign", "calibrator"), "file"),
    **dict.fromkeys(("edgeData", "laneData"), "edgesFile"),
    "include": "href",
}
_REWRITTEN_TAGS = {"param", *OUTPUT_ATTRIBUTES, *INPUT_ATTRIBUTES}
_OUTPUT_PARAMS = ("device.ssm.file", "device.toc.file")
_SSM_PARAMS = ("has.ssm.device", "device.ssm.probability")
_OVERRULED_PARAMS = {
    key
    for device in ("tripinfo", "vehroute", "emissions")
    for key in (f"has.{device}.device", f"device.{device}.probability")
}
"""Unless true, these would exclude vehicles from the outputs that the metrics are read from."""
_SCHEDULE_TAGS = ("WAUT", "wautJunction")
_RESERVED_OUTPUT_NAMES = ("tripinfo.xml", "signals.xml")
_OUTPUT_PLACEHOLDER = "traffic-rl-output:"
_INPUT_PLACEHOLDER = "traffic-rl-input:"
_PLACEHOLDER_PATTERN = re.compile(f'"({_OUTPUT_PLACEHOLDER}|{_INPUT_PLACEHOLDER}|{SCALE_PLACEHOLDER})([^"]*)"'.encode())
_COPY_CHUNK_BYTES = 1 << 20
_ROLES = {
    "net-file": "network",
    "route-files": "route file",
    "additional-files": "additional file",
    "load-state": "state",
}


@dataclass(frozen=True)
class InputFile:
    """A network, route, additional or state file."""

    path: Path
    dependencies: tuple[Path, ...] = ()
    """The files that it includes or refers to."""
    content: bytes | None = field(default=None, repr=False)
    """The gzipped XML that SUMO loads instead of `path`, with placeholders for paths."""
    scaled_content: bytes | None = field(default=None, repr=False)
    """The same for an episode with a demand factor, where the file holds a timetable."""

    def write_copy(
        self, target_path: Path, output_directory: Path | None, model_scale: float, demand_scale: float
    ) -> Path:
        """Return the file for SUMO to load: `path`, or `target_path` after writing it.

        Args:
            target_path: Where to write the copy, if one is needed.
            output_directory: Receives the outputs that the file configures. None discards them.
            model_scale: The configuration's ``scale`` option.
            demand_scale: The episode's demand factor.
        """
        content = self.scaled_content if demand_scale != 1 and self.scaled_content else self.content
        if content is None:
            return self.path

        def replace_placeholder(match: re.Match[bytes]) -> bytes:
            placeholder = match[1].decode()
            value = match[2].decode()
            if placeholder == SCALE_PLACEHOLDER:
                value = repr(compute_type_scale(float(value), model_scale, demand_scale))
            elif placeholder == _INPUT_PLACEHOLDER:
                value = str(self.dependencies[int(value)])
            else:
                value = str(output_directory / value) if output_directory else "NUL"
            return quoteattr(value).encode()

        with gzip.open(io.BytesIO(content)) as source, target_path.open("wb") as stream:
            while lines := source.readlines(_COPY_CHUNK_BYTES):
                stream.write(_PLACEHOLDER_PATTERN.sub(replace_placeholder, b"".join(lines)))
        return target_path


@dataclass
class _ScanResult:
    option: str
    path: Path
    dependencies: list[Path] = field(default_factory=list)
    needs_copy: bool = False
    is_sorted: bool = True


class InputScanner:
    """Reads a scenario's files once to find those that need a copy, and those a second time to create it."""

    def __init__(self, begin_s: float) -> None:
        self.has_ssm_device = False
        self._begin_s = begin_s
        self._results: list[_ScanResult] = []
        self._timetable = Timetable()
        self._output_names: dict[Path, str] = {}

    @property
    def has_outputs(self) -> bool:
        return bool(self._output_names)

    @property
    def unsorted_paths(self) -> list[Path]:
        return [result.path for result in self._results if not result.is_sorted]

    def assign_output_name(self, path: Path) -> str:
        """Return a plain file name for an output, the same for the same `path` and different from every other."""
        if path not in self._output_names:
            name = re.sub(r"[^\w.-]", "_", path.name)
            while name in (*_RESERVED_OUTPUT_NAMES, "", "..") or name in self._output_names.values():
                name = f"{len(self._output_names)}-{name}"
            self._output_names[path] = name
        return self._output_names[path]

    def scan_network(self, path: Path, elements: Iterable[etree._Element]) -> None:
        """Scan those `elements` of the network `path` that are not road geometry."""
        result = _ScanResult("net-file", path)
        self._results.append(result)
        for element in elements:
            result.needs_copy |= self._rewrite_element(element, path.parent, result.dependencies)

    def scan_file(self, option: str, path: Path) -> Iterator[tuple[Path, etree._Element]]:
        """Yield (source file, element) for the file `path`, a value of SUMO's `option`."""
        result = _ScanResult(option, path)
        self._results.append(result)
        order_checker = DepartureOrderChecker(self._begin_s)
        included_paths: list[Path] = []
        for source, element in _iter_elements(option, path, included_paths):
            yield source, element
            order_checker.add_element(element)
            self._timetable.add_element(element, path)
            result.needs_copy |= self._rewrite_element(element, source.parent, result.dependencies)
        result.dependencies += included_paths
        # SUMO loads only route files incrementally.
        result.is_sorted = order_checker.is_sorted or option != "route-files"
        result.needs_copy |= not result.is_sorted or (bool(included_paths) and option == "additional-files")

    def build_files(self) -> dict[str, tuple[InputFile, ...]]:
        """Return the scanned files by SUMO option."""
        files: dict[str, tuple[InputFile, ...]] = {}
        for index, result in enumerate(self._results):
            content = scaled_content = None
            if result.needs_copy:
                content = self._serialize_elements(result, self._iter_rewritten(result))
            if self._timetable.needs_rewrite(result.path):
                elements = self._timetable.rewrite_elements(self._iter_rewritten(result), f"+timetable{index}")
                scaled_content = self._serialize_elements(result, elements)
            file = InputFile(result.path, tuple(result.dependencies), content, scaled_content)
            files[result.option] = (*files.get(result.option, ()), file)
        return files

    def _iter_rewritten(self, result: _ScanResult) -> Iterator[etree._Element]:
        for source, element in _iter_elements(result.option, result.path, []):
            self._rewrite_element(element, source.parent, result.dependencies)
            if element.tag not in _SCHEDULE_TAGS:  # `Schedule` rebuilds these for each episode.
                yield element

    def _serialize_elements(self, result: _ScanResult, elements: Iterator[etree._Element]) -> bytes:
        lines: Iterable[bytes] = map(_format_line, elements)
        if not result.is_sorted:
            key_generator = SortKeyGenerator(self._begin_s)
            keyed_lines = [(key_generator.compute_key(element), _format_line(element)) for element in elements]
            lines = map(itemgetter(1), sorted(keyed_lines, key=itemgetter(0)))
        tag = "routes" if result.option == "route-files" else "additional"
        attributes: dict[str, str] = {}
        if result.option in ("net-file", "load-state"):
            tag, attributes = read_root(result.path, _ROLES[result.option])
        header = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
        buffer = io.BytesIO()
        with gzip.open(buffer, "wb", compresslevel=1) as stream:
            stream.write(f"<{tag}{header}>\n".encode())
            stream.writelines(lines)
            stream.write(f"</{tag}>\n".encode())
        return buffer.getvalue()

    def _rewrite_element(self, top_element: etree._Element, directory: Path, dependencies: list[Path]) -> bool:
        """Replace paths with placeholders and remove overruled parameters. Return whether the file needs a copy."""
        needs_copy = top_element.tag in _SCHEDULE_TAGS
        for element in [element for element in top_element.iter() if element.tag in _REWRITTEN_TAGS]:
            key = element.get("key") if element.tag == "param" else None
            self.has_ssm_device |= key in _SSM_PARAMS
            if key in _OVERRULED_PARAMS:
                needs_copy |= _remove_unless_true(element)
            is_output_param = key in _OUTPUT_PARAMS or (key == "file" and top_element.tag == "tlLogic")
            if attribute := "value" if is_output_param else OUTPUT_ATTRIBUTES.get(element.tag):
                needs_copy |= self._replace_output_path(element, attribute, directory)
            if attribute := INPUT_ATTRIBUTES.get(element.tag):
                needs_copy |= _replace_input_path(element, attribute, directory, dependencies)
        return needs_copy

    def _replace_output_path(self, element: etree._Element, attribute: str, directory: Path) -> bool:
        """Replace the path in `attribute` with a placeholder for its output name. Return whether it had a path."""
        file_name = element.get(attribute, "")
        if file_name in NULL_OUTPUTS:
            return False
        element.set(attribute, _OUTPUT_PLACEHOLDER + self.assign_output_name(directory / file_name))
        return True


def _replace_input_path(element: etree._Element, attribute: str, directory: Path, dependencies: list[Path]) -> bool:
    """Replace the path in `attribute` with its index in `dependencies`. Return whether it had a path."""
    file_name = element.get(attribute, "")
    if not file_name:
        return False
    path = (directory / file_name).resolve()
    if path not in dependencies:
        dependencies.append(path)
    element.set(attribute, f"{_INPUT_PLACEHOLDER}{dependencies.index(path)}")
    return True


def _remove_unless_true(param: etree._Element) -> bool:
    """Remove `param` from its parent unless its value is true. Return whether it was removed."""
    parent = param.getparent()
    if parent is None or is_enabled(dict(param.items()), "value"):
        return False
    parent.remove(param)
    return True


def read_root(path: Path, role: str) -> tuple[str, dict[str, str]]:
    """Return the tag and the attributes without a namespace of the root element. Both are empty if it has no child."""
    for element in iter_root_children(path, role):
        root = element.getroottree().getroot()
        return etree.QName(root).localname, {name: value for name, value in root.items() if name[0] != "{"}
    return "", {}


def _iter_elements(option: str, path: Path, included_paths: list[Path]) -> Iterator[tuple[Path, etree._Element]]:
    for source, top_element in iter_with_includes(path, _ROLES[option], included_paths):
        for element in expand_interval(top_element):
            yield source, element


def _format_line(element: etree._Element) -> bytes:
    line: bytes = etree.tostring(element, encoding="utf-8", with_tail=False)
    return line + b"\n"
