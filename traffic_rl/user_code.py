"""Picklable references to a user's code: ``FILE.py:NAME``, ``MODULE:NAME`` or a Python object.

A reference contains the code, so it resolves in a worker or on a cluster node that cannot read the driver's files.
"""

import hashlib
import importlib
import io
import linecache
import os
import pickle
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from importlib.util import decode_source
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType
from typing import override

import cloudpickle

from traffic_rl.errors import InputError, SimulationError, UserCodeError, format_suggestion
from traffic_rl.local_modules import ModuleSource, collect_local_modules, execute_source, install_module_sources

_IDENTIFIERS = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_REFERENCE_PATTERN = re.compile(rf"(?P<location>.+\.py|{_IDENTIFIERS}):(?P<name>{_IDENTIFIERS})")
_PACKAGE_DIRECTORY = f"{Path(__file__).parent}{os.sep}"

_file_modules: dict[ModuleSource, ModuleType | None] = {}
"""The files that this process has executed. The value is None during the execution."""


@dataclass(frozen=True)
class CodeReference:
    """A user's function, class or object. `load_code_reference` creates it."""

    name: str
    """NAME, or the name of the object or of its class."""
    source: str | None
    """The text that selects it on the command line. None for a Python object."""
    sha256: str
    """The hash of the file that defines it, or of the pickled object."""
    content: ModuleSource | str | bytes = field(repr=False)
    """The file, the name of the module, or the pickled object."""
    libraries: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The installed modules that it refers to, which a worker may import in advance."""
    local_modules: Mapping[str, ModuleSource] = field(default_factory=dict, repr=False, compare=False)
    """By name: the user's other modules, for a process that cannot import them."""
    _resolved: list[object] = field(default_factory=list, repr=False, compare=False)
    """The result of `resolve` in this process, if any. It is not pickled."""

    @override
    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_resolved": []}

    def resolve(self) -> object:
        """Return the object. A file is executed once per process, and cloudpickle serializes its objects by value.

        Raises:
            InputError: The module or the name does not exist, or the code raises an exception.
        """
        if not self._resolved:
            install_module_sources(self.local_modules)
            if isinstance(self.content, bytes):
                with report_user_errors(f"Unpickling '{self.name}'"):
                    self._resolved.append(pickle.loads(self.content))
            else:
                self._resolved.append(_get_attribute(_load_module(self.content), self.name))
        return self._resolved[0]


def is_code_reference(text: object) -> bool:
    """Return whether `text` is a string of the form ``FILE.py:NAME`` or ``MODULE:NAME``."""
    return isinstance(text, str) and _REFERENCE_PATTERN.fullmatch(text) is not None


def load_code_reference(value: object) -> CodeReference:
    """Load a user's code, and return a reference to it.

    Args:
        value: ``FILE.py:NAME``, ``MODULE:NAME``, an object that cloudpickle can serialize, or a `CodeReference`, which
            is returned unchanged. A file can import the modules in its directory. A module is searched on `sys.path`
            and in the working directory.

    Raises:
        InputError: The file, the module or the name does not exist, the code raises an exception, or the object cannot
            be pickled.
    """
    if isinstance(value, CodeReference):
        return value
    reference = _load_named_code(value) if isinstance(value, str) else _pickle_object(value)
    local_modules = collect_local_modules()
    libraries = tuple(name for name in reference.libraries if name not in local_modules)
    return replace(reference, libraries=libraries, local_modules=local_modules)


def add_search_directory(directory: str) -> None:
    """Add `directory` at the end of `sys.path`, where its files cannot shadow a library."""
    if directory not in sys.path:
        sys.path.append(directory)
    importlib.invalidate_caches()


def import_libraries(module_names: Iterable[str]) -> None:
    """Import the `CodeReference.libraries` in `module_names`. `resolve` reports any that is needed and missing."""
    for module_name in module_names:
        with suppress(ImportError):
            importlib.import_module(module_name)


@contextmanager
def report_user_errors(action: str) -> Iterator[None]:
    """Convert an exception of a user's code to the result of `build_user_error`."""
    try:
        yield
    except SimulationError, UserCodeError:
        raise
    except (Exception, SystemExit) as error:
        raise build_user_error(action, error) from None


def build_user_error(action: str, error: BaseException) -> UserCodeError:
    """Return the error "`action` failed", with the traceback of `error` from its first frame outside this package."""
    summary = traceback.TracebackException.from_exception(error)
    internal_prefixes = (_PACKAGE_DIRECTORY, "<frozen ", contextmanager.__code__.co_filename, importlib.__file__)
    while summary.stack and summary.stack[0].filename.startswith(internal_prefixes):
        del summary.stack[0]
    if isinstance(error, InputError) and not summary.stack:
        return UserCodeError(f"{action} failed. {error}")
    return UserCodeError(f"{action} failed.\n{''.join(summary.format()).rstrip()}")


def _load_named_code(text: str) -> CodeReference:
    match = _REFERENCE_PATTERN.fullmatch(text)
    if match is None:
        raise InputError(f"'{text}' does not name Python code. Give FILE.py:NAME or MODULE:NAME.")
    location = match["location"]
    content: ModuleSource | str
    if location.endswith(".py"):
        path = Path(location).expanduser().absolute()
        try:
            file_bytes = path.read_bytes()
            content = ModuleSource(str(path), decode_source(file_bytes))
        except (OSError, SyntaxError, UnicodeError) as error:
            raise InputError(f"Cannot read {location}, which '{text}' names: {error}.") from None
        module = _load_module(content)
    else:
        content = location
        add_search_directory(os.getcwd())
        module = _load_module(content)
        module_file = getattr(module, "__file__", None)
        file_bytes = Path(module_file).read_bytes() if module_file and os.path.isfile(module_file) else text.encode()
    sha256 = hashlib.sha256(file_bytes).hexdigest()
    reference = CodeReference(match["name"], text, sha256, content, _list_module_names(vars(module).values()))
    reference.resolve()
    return reference


def _load_module(content: ModuleSource | str) -> ModuleType:
    if isinstance(content, str):
        with report_user_errors(f"Importing the module '{content}'"):
            return importlib.import_module(content)
    if content not in _file_modules:
        _file_modules[content] = None
        try:
            _file_modules[content] = _execute_file(content)
        except BaseException:
            del _file_modules[content]
            raise
    module = _file_modules[content]
    if module is None:
        raise InputError(f"{content.path} loads itself. Put that call under 'if __name__ == \"__main__\":'.")
    return module


def _execute_file(source: ModuleSource) -> ModuleType:
    path = Path(source.path)
    add_search_directory(str(path.parent))
    linecache.checkcache(source.path)
    module = ModuleType(f"_user_code_{path.stem.replace('.', '_')}")
    # `dataclass` needs the module in `sys.modules`. It is removed so that cloudpickle serializes its objects by value.
    sys.modules[module.__name__] = module
    try:
        with report_user_errors(f"Loading {path}"):
            execute_source(source, module)
    finally:
        sys.modules.pop(module.__name__, None)
    return module


def _get_attribute(module: ModuleType, name: str) -> object:
    try:
        return attrgetter(name)(module)
    except AttributeError:
        location = getattr(module, "__file__", None) or module.__name__
        raise InputError(f"{location} does not define '{name}'.{format_suggestion(name, vars(module))}") from None


def _list_module_names(values: Iterable[object]) -> tuple[str, ...]:
    """Return the names of the importable modules that are among `values`, or that define their classes or functions."""
    names = {
        value.__name__ if isinstance(value, ModuleType) else value.__module__
        for value in values
        if isinstance(value, ModuleType | type | FunctionType)
    }
    return tuple(sorted(name for name in names if name in sys.modules and name != "__main__"))


def _pickle_object(value: object) -> CodeReference:
    name = getattr(value, "__name__", type(value).__name__)
    try:
        try:
            # By value, the user's modules keep the current values of their global variables.
            with _pickle_modules_by_value(collect_local_modules()):
                payload, libraries = _dump_object(value)
        except pickle.PicklingError, TypeError:
            payload, libraries = _dump_object(value)
    except Exception as error:
        raise InputError(
            f"'{name}' cannot be pickled for the workers ({error}). Define it in a file, and give FILE.py:NAME."
        ) from None
    return CodeReference(name, None, hashlib.sha256(payload).hexdigest(), payload, libraries, _resolved=[value])


@contextmanager
def _pickle_modules_by_value(module_names: Iterable[str]) -> Iterator[None]:
    with ExitStack() as stack:
        for module_name in set(module_names) - cloudpickle.list_registry_pickle_by_value():
            module = sys.modules[module_name]
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def _dump_object(value: object) -> tuple[bytes, tuple[str, ...]]:
    """Return the pickle of `value`, and the names of the modules that it refers to."""
    stream = io.BytesIO()
    pickler = cloudpickle.Pickler(stream)
    pickler.dump(value)
    return stream.getvalue(), _list_module_names(item for _, item in pickler.memo.copy().values())
