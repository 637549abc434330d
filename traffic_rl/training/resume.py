"""Finding the output directory of the training or search that ``--resume`` continues."""

import json
from collections.abc import Sequence
from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.output_paths import lock_directory
from traffic_rl.provenance import Provenance


def find_resumable_directory(
    out: str | Path | None, provenance_file: str, provenance: Provenance, keys: Sequence[str]
) -> Path | None:
    """Find and lock the directory of an earlier run with the same inputs.

    Args:
        out: The directory to resume. By default, the latest matching one under results/.
        provenance_file: The name of the JSON file that holds the earlier run's provenance.
        provenance: The provenance of this run.
        keys: The keys of `provenance` that must be equal in both runs.

    Returns:
        The directory, or None if the run in `out` was stopped before it wrote `provenance_file`.

    Raises:
        InputError: `out` holds a run with other inputs, or results/ holds no matching run.
    """
    if out is None:
        paths = sorted(Path("results").glob(f"*/{provenance_file}"), key=lambda path: -path.stat().st_mtime)
        for path in paths:
            if not _find_differing_key(path, provenance, keys):
                return lock_directory(path.parent)
        raise InputError("results/ holds nothing that was begun with these inputs. Name the directory with --out.")
    path = Path(out, provenance_file)
    if not path.exists():
        return None
    if key := _find_differing_key(path, provenance, keys):
        raise InputError(f"{out} was begun with other '{key}' (see its {provenance_file}). Resume with the same ones.")
    return lock_directory(Path(out))


def _find_differing_key(path: Path, provenance: Provenance, keys: Sequence[str]) -> str | None:
    """Return the first of `keys` whose value differs between `provenance` and the JSON file at `path`."""
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it, or start again in a new directory.") from None
    current = json.loads(json.dumps(provenance, default=str))
    for scenario in (*stored.get("scenarios", ()), *current["scenarios"]):
        scenario.pop("source", None)  # The path of the same files depends on the working directory.
        scenario.pop("notes", None)
    return next((key for key in keys if (stored.get(key) or None) != (current[key] or None)), None)
