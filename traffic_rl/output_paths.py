"""Output and temporary directories: results are never overwritten, shared between commands or left half written."""

import errno
import fcntl
import functools
import itertools
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import override

from traffic_rl.errors import InputError
from traffic_rl.interrupts import raise_on_stop_signals

REQUIRED_FREE_BYTES = 4_000_000
"""A command starts only if its output and temporary directories have this much free space."""
_FULL_BYTES = 250_000
"""A directory with less free space is considered full."""
_STORAGE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM)
_OUTPUT_ADVICE = "Give --out a writable directory with free space."
_TEMPORARY_ADVICE = "Free some space, or set TMPDIR to a writable directory."


@dataclass
class _CommandResources:
    cleanup: ExitStack
    locked_directories: dict[Path, Path] = field(default_factory=dict)
    """Each directory as the user named it, by its resolved path."""


_resources: ContextVar[_CommandResources] = ContextVar("command_resources")


def manage_directories[**Parameters, Result](command: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorate a command that writes files. A command that another one calls shares the caller's locks.

    The directories of `resolve_output_directory`, `create_output_directory` and `lock_directory` stay locked until
    the command ends. If it fails, those that it created are removed if empty. Storage errors become `InputError`.
    SIGTERM unwinds the stack.
    """

    @functools.wraps(command)
    def run_command(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        if _resources.get(None) is not None:
            return command(*arguments, **keywords)
        _check_temporary_directory(None, REQUIRED_FREE_BYTES)
        with raise_on_stop_signals(), ExitStack() as cleanup, _resources.set(_CommandResources(cleanup)):
            try:
                return command(*arguments, **keywords)
            except Exception as error:
                if isinstance(error, OSError) and error.errno in _STORAGE_ERRNOS:
                    raise _describe_storage_error(error) from error
                # SUMO and lxml report a failed write as some other error, or not at all.
                for directory in _resources.get().locked_directories.values():
                    if directory.is_dir():
                        _check_output_directory(directory, _FULL_BYTES)
                raise

    return run_command


def resolve_output_directory(out: str | Path | None, label: str) -> Path:
    """Check, before any slow work, that `create_output_directory` will succeed, and return the expected path.

    If `out` is not None, it is created and locked now.
    """
    if out is not None:
        return create_output_directory(out, label)
    path = next(path for path in _generate_default_paths(label) if not path.exists())
    _check_output_directory(path.parent if path.parent.exists() else Path.cwd(), REQUIRED_FREE_BYTES)
    return path


def create_output_directory(out: str | Path | None, label: str) -> Path:
    """Create and lock the output directory: `out` if it is new or empty, by default a new name under results/."""
    path = Path("results" if out is None else out)
    try:
        new_directories = [directory for directory in (path, *path.parents) if not directory.exists()]
        if out is None:
            path = next(path for path in _generate_default_paths(label) if _create_directory(path))
            new_directories.insert(0, path)
        elif not _create_directory(path):
            new_directories = []
        if path.is_dir():
            _acquire_lock(path, new_directories)
        if not path.is_dir() or any(path.iterdir()):
            raise InputError(
                f"{path} already contains files, and results are never overwritten. Give --out a new directory."
            )
    except OSError as error:
        raise InputError(f"Cannot create {path}: {error.strerror}. {_OUTPUT_ADVICE}") from None
    _check_output_directory(path, REQUIRED_FREE_BYTES)
    return path


def lock_directory(path: Path) -> Path:
    """Lock an existing output directory, as ``--resume`` needs, and return `path`."""
    _check_output_directory(path, REQUIRED_FREE_BYTES)
    _acquire_lock(path)
    return path


class TemporaryDirectory(tempfile.TemporaryDirectory[str]):
    """A temporary directory that raises `InputError` if it is unwritable, or is full when its block fails."""

    def __init__(
        self, prefix: str = "traffic-rl-", parent: str | None = None, ignore_cleanup_errors: bool = False
    ) -> None:
        _check_temporary_directory(parent, _FULL_BYTES)
        super().__init__(prefix=prefix, dir=parent, ignore_cleanup_errors=ignore_cleanup_errors)

    @override
    def __exit__(
        self, error_type: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            if isinstance(error, Exception):  # Checked first, because the cleanup frees the space.
                _check_temporary_directory(os.path.dirname(self.name), _FULL_BYTES)
        finally:
            self.cleanup()


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` in one step, if the block ends without error."""
    temporary_path = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield temporary_path
        temporary_path.replace(path)
    except OSError as error:
        error.filename = str(path)  # A failed write() names no file.
        raise
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def _generate_default_paths(label: str) -> Iterator[Path]:
    stem = f"{re.sub(r'[^0-9A-Za-z._-]+', '-', label)[:60]}-{time.strftime('%Y%m%d-%H%M%S')}"
    yield Path("results", stem)
    yield from (Path("results", f"{stem}-{suffix}") for suffix in itertools.count(2))


def _create_directory(path: Path) -> bool:
    """Return False if `path` exists already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.mkdir()
        return True
    return False


def _acquire_lock(path: Path, new_directories: Sequence[Path] = ()) -> None:
    """Take an flock on the directory itself: it needs no lock file, and the kernel releases it if the process dies.

    If the command fails, `new_directories`, which are ordered from child to parent, are removed if they are empty.
    """
    resources = _resources.get(None)
    if resources is None or path.resolve() in resources.locked_directories:
        return
    descriptor = os.open(path, os.O_RDONLY)
    resources.cleanup.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(
            f"{path} is in use by another traffic-rl command. Wait until it ends, or give --out a new directory."
        ) from None
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP):  # Some network file systems have no locks.
            raise
    resources.locked_directories[path.resolve()] = path

    def remove_if_empty(error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is not None:
            for directory in new_directories:
                with suppress(OSError):
                    directory.rmdir()

    resources.cleanup.push(remove_if_empty)


def _write_probe(directory: str | Path, byte_count: int) -> None:
    """Write an unnamed file. Unlike a query for free space, this also detects quotas and read-only mounts."""
    with tempfile.TemporaryFile(dir=directory) as file:
        file.write(bytes(byte_count))


def _format_cause(error: OSError, byte_count: int) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{error.strerror} (less than {byte_count / 1e6:g} MB is free)"
    return str(error.strerror)


def _check_output_directory(directory: Path, byte_count: int) -> None:
    try:
        _write_probe(directory, byte_count)
    except OSError as error:
        raise InputError(f"Cannot write to {directory}: {_format_cause(error, byte_count)}. {_OUTPUT_ADVICE}") from None


def _check_temporary_directory(directory: str | None, byte_count: int) -> None:
    try:
        directory = directory or tempfile.gettempdir()
    except FileNotFoundError as error:
        raise InputError(f"{error.strerror}: each is read-only, full or missing. {_TEMPORARY_ADVICE}") from None
    try:
        _write_probe(directory, byte_count)
    except OSError as error:
        cause = _format_cause(error, byte_count)
        raise InputError(f"Cannot write to the temporary directory {directory}: {cause}. {_TEMPORARY_ADVICE}") from None


def _describe_storage_error(error: OSError) -> InputError:
    path = error.filename2 or error.filename
    if error.errno in (errno.EACCES, errno.EPERM):
        return InputError(f"Cannot access {path or 'a file'}: {error.strerror}. Correct its permissions.")
    target = path or " or ".join([*map(str, _resources.get().locked_directories.values()), tempfile.gettempdir()])
    return InputError(
        f"Cannot write to {target}: {error.strerror}. Give --out and TMPDIR writable directories with free space."
    )
