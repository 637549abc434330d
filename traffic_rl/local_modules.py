"""Copies the source of a user's own modules, which are not installed, to processes that cannot read their files."""

import linecache
import os
import site
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, override


class ModuleSource(NamedTuple):
    """A Python file."""

    path: str
    """The absolute path on the machine that read it."""
    text: str


def collect_local_modules() -> dict[str, ModuleSource]:
    """Return, by name, the imported modules that belong neither to Python, an installed library nor this package."""
    installed_directories = [sysconfig.get_path("stdlib"), *site.getsitepackages(), Path(__file__).parent]
    prefixes = tuple(f"{directory}{os.sep}" for directory in installed_directories)
    sources = {}
    for name, module in list(sys.modules.items()):
        # `getattr` would trigger the import of a lazy module.
        namespace = object.__getattribute__(module, "__dict__") if issubclass(type(module), ModuleType) else {}
        if name == "__main__" or namespace.get("__name__") != name:
            continue
        path = namespace.get("__file__")
        if not isinstance(path, str) or path.startswith(prefixes) or f"{os.sep}site-packages{os.sep}" in path:
            continue
        if path.endswith(".py") and os.path.isfile(path):
            sources[name] = ModuleSource(path, decode_source(Path(path).read_bytes()))
    return sources


def install_module_sources(sources: Mapping[str, ModuleSource]) -> None:
    """Make `sources` importable by their names. A module that the import system finds on disk takes precedence."""
    _finder.sources.update(sources)
    if sources and _finder not in sys.meta_path:
        sys.meta_path.append(_finder)


def execute_source(source: ModuleSource, module: ModuleType) -> None:
    """Execute `source` in the namespace of `module`. Tracebacks show its lines even if its file does not exist."""
    module.__file__ = source.path
    if not os.path.isfile(source.path):
        linecache.cache[source.path] = (len(source.text), None, source.text.splitlines(keepends=True), source.path)
    exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))


class _SourceFinder(MetaPathFinder, Loader):
    """Imports modules from `sources`. A parent without a source is a namespace package."""

    def __init__(self) -> None:
        self.sources: dict[str, ModuleSource] = {}

    @override
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        has_children = any(name.startswith(f"{fullname}.") for name in self.sources)
        if not has_children and fullname not in self.sources:
            return None
        is_package = has_children or Path(self.sources[fullname].path).name == "__init__.py"
        return ModuleSpec(fullname, self, is_package=is_package)

    @override
    def exec_module(self, module: ModuleType) -> None:
        if source := self.sources.get(module.__name__):
            execute_source(source, module)


_finder = _SourceFinder()
