"""Scenarios and directories serialized with their files, for workers that share no disk with the driver."""

import copy
import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import override

import numpy as np

from traffic_rl.env.layout import SignalLayout
from traffic_rl.output_paths import write_atomically
from traffic_rl.scenario.config import Scenario
from traffic_rl.training import ray_internals

type PackedFiles = dict[str, bytes]
"""File contents by relative path."""


class ScenarioBundle:
    """A layout with the compressed contents of its scenario's files. Create it on the driver."""

    def __init__(self, layout: SignalLayout) -> None:
        self._driver_layout = layout
        self._compressed_files = {
            path: zlib.compress(path.read_bytes(), zlib.Z_BEST_SPEED)
            for path in layout.scenario.files
            if path.is_file()
        }

    @override
    def __getstate__(self) -> dict[str, object]:
        """Omit the cached `layout`, whose paths are valid only on this machine."""
        return {"_driver_layout": self._driver_layout, "_compressed_files": self._compressed_files}

    @cached_property
    def layout(self) -> SignalLayout:
        """The layout, unpacked on this Ray node on first access."""
        # The node's workers share its session directory, which is removed with the node even if a worker is killed.
        return self.unpack(ray_internals.get_session_directory() / "scenarios")

    def unpack(self, directory: Path) -> SignalLayout:
        """Write the files to a content-addressed subdirectory of `directory`, and return a layout that uses them."""
        digest = hashlib.sha256()
        for path, content in self._compressed_files.items():
            digest.update(bytes(path) + content)
        root = directory / digest.hexdigest()[:24]
        for path, content in self._compressed_files.items():
            target_path = _move_path(path, root)
            if not target_path.exists():
                _write_file(target_path, zlib.decompress(content))
        layout = copy.copy(self._driver_layout)
        layout.scenario = _move_scenario(layout.scenario, root)
        return layout


class BundleScenarioSampler:
    """Like `ListScenarioSampler`, for remote workers: each scenario is unpacked on first use."""

    def __init__(self, layouts: Sequence[SignalLayout]) -> None:
        self._bundles = [ScenarioBundle(layout) for layout in layouts]

    @property
    def validation_scenario_count(self) -> int:
        return len(self._bundles)

    def sample_scenario(self, rng: np.random.Generator) -> SignalLayout:
        return self._bundles[int(rng.integers(len(self._bundles)))].layout

    def get_validation_layout(self, index: int) -> SignalLayout:
        return self._bundles[index].layout


def pack_directory(directory: Path) -> PackedFiles:
    """Read every file under `directory`, except hidden files, which are `write_atomically`'s incomplete ones."""
    paths = sorted(path for path in directory.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in paths}


def unpack_directory(files: PackedFiles, directory: Path) -> None:
    """Write `files` under `directory`, in order, each atomically."""
    for relative_path, content in files.items():
        _write_file(directory / relative_path, content)


def _write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(content)


def _move_path(path: Path, root: Path) -> Path:
    """Return the absolute `path` under `root`. All components are kept, so relative references still resolve."""
    return root.joinpath(*path.parts[1:])


def _move_scenario(scenario: Scenario, root: Path) -> Scenario:
    """Return `scenario` with every input path moved under `root`."""

    def move_paths(paths: Sequence[Path]) -> tuple[Path, ...]:
        return tuple(_move_path(path, root) for path in paths)

    inputs = {option: move_paths(paths) for option, paths in scenario.inputs.items()}
    input_files = {
        option: tuple(
            replace(file, path=_move_path(file.path, root), dependencies=move_paths(file.dependencies))
            for file in files
        )
        for option, files in scenario.input_files.items()
    }
    return replace(scenario, inputs=inputs, input_files=input_files)
