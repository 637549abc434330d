"""What a policy with a user's module or observation needs besides its weights, and how that is stored."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

from traffic_rl.errors import InputError
from traffic_rl.local_modules import ModuleSource, collect_local_modules
from traffic_rl.output_paths import write_atomically
from traffic_rl.user_code import CodeReference, load_code_reference

CODE_DIRECTORY = "user_code"
"""The directory beside a policy file that holds a copy of the user's code."""
_CODE_ROLES = ("module", "observation")


@dataclass(frozen=True, kw_only=True)
class Architecture:
    """The definition of a network other than the built-in one. The field names are the stored keys."""

    module: CodeReference | None
    """None for the default multi-layer perceptron."""
    observation: CodeReference | None
    """None for the default observation."""
    model_config: Mapping[str, object]
    observation_space: Mapping[str, object]
    """The space of one signal's padded observation, in RLlib's JSON form."""
    lane_count: int
    """The padded number of lanes of the default observation."""
    stage_count: int
    """The padded number of stages, which is the number of logits."""
    neighbour_hops: int
    """The radius of the graph that the module sees around a signal, or 0 if it sees none."""
    node_count: int
    """The padded number of signals in that graph."""
    state_size: int
    """The padded length of the global state, or 0 if the critic does not read it."""

    def load_code(self) -> Architecture:
        """Run the user's code, and return a copy whose references also resolve on other machines."""
        return replace(self, module=_load_reference(self.module), observation=_load_reference(self.observation))


class _StoredReference(TypedDict):
    name: str
    source: str | None
    """None for a pickled object."""
    sha256: str
    path: str | None
    """The original path of a file. None for a module or a pickled object."""


def write_architecture(architecture: Architecture, directory: Path) -> str:
    """Copy the user's code to `CODE_DIRECTORY` in `directory`, and return `architecture` as JSON."""
    references = {role: _write_reference(getattr(architecture, role), role, directory) for role in _CODE_ROLES}
    return json.dumps(vars(architecture) | references)


def read_architecture(text: str, directory: Path) -> Architecture:
    """Reverse `write_architecture`, without running any code.

    Raises:
        InputError: A copy of the user's code is missing.
    """
    fields = json.loads(text)
    references = {role: _read_reference(fields[role], role, directory) for role in _CODE_ROLES}
    return Architecture(**fields | references)


def _load_reference(reference: CodeReference | None) -> CodeReference | None:
    if reference is None or reference.local_modules:
        return reference
    if isinstance(reference.content, str):
        return load_code_reference(reference.source)
    reference.resolve()
    return replace(reference, local_modules=collect_local_modules())


def _get_copy_path(role: str, directory: Path, is_pickle: bool) -> Path:
    return directory / CODE_DIRECTORY / f"{role}.{'pickle' if is_pickle else 'py'}"


def _write_reference(reference: CodeReference | None, role: str, directory: Path) -> _StoredReference | None:
    if reference is None:
        return None
    content = reference.content
    if not isinstance(content, str):
        copy_path = _get_copy_path(role, directory, is_pickle=isinstance(content, bytes))
        copy_path.parent.mkdir(exist_ok=True)
        with write_atomically(copy_path) as temporary_path:
            temporary_path.write_bytes(content if isinstance(content, bytes) else content.text.encode())
    original_path = content.path if isinstance(content, ModuleSource) else None
    return _StoredReference(name=reference.name, source=reference.source, sha256=reference.sha256, path=original_path)


def _read_reference(stored: _StoredReference | None, role: str, directory: Path) -> CodeReference | None:
    if stored is None:
        return None
    source = stored["source"]
    original_path = stored["path"]
    if source is not None and original_path is None:
        module_name, _, _ = source.partition(":")
        return CodeReference(stored["name"], source, stored["sha256"], module_name)
    copy_path = _get_copy_path(role, directory, is_pickle=original_path is None)
    try:
        content = copy_path.read_bytes()
    except OSError as error:
        raise InputError(
            f"The policy in {directory} needs its {role} '{stored['name']}', but {copy_path} cannot be read "
            f"({error.strerror}). Keep {CODE_DIRECTORY}/ beside the policy file."
        ) from None
    # The copy runs under the original path, so that it can still import the files beside the original.
    code = content if original_path is None else ModuleSource(original_path, content.decode())
    return CodeReference(stored["name"], source, stored["sha256"], code)
