"""Make a network's junction conflicts independent of the state of the heap.

SUMO completes its conflict tables in ``MSLink::recheckSetRequestInformation``, by iterating over a set that is ordered
by the addresses of the ``MSLink`` objects, and the result depends on that order. In a new process, ``malloc`` returns
ascending addresses. In a fragmented heap it does not, so the same seed would give another episode.

While a network loads, libsumo's ``operator new`` is therefore redirected to a function that serves each ``MSLink`` from
a sorted pool of ordinary ``malloc`` blocks. The function is compiled, because it is called for every allocation.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

_LINK_SIZE_BYTES = 440
"""``sizeof(MSLink)`` in the pinned SUMO version."""
_SPARE_BLOCK_COUNT = 64
_ALLOCATOR_IR = """
@pool = global ptr null
@remaining_count = global i64 0

define ptr @allocate(i64 %size) {{
  %count = load i64, ptr @remaining_count
  %is_link = icmp eq i64 %size, {link_size}
  %has_block = icmp ne i64 %count, 0
  %use_pool = and i1 %is_link, %has_block
  br i1 %use_pool, label %pop, label %delegate
pop:
  %index = sub i64 %count, 1
  store i64 %index, ptr @remaining_count
  %blocks = load ptr, ptr @pool
  %entry = getelementptr ptr, ptr %blocks, i64 %index
  %block = load ptr, ptr %entry
  ret ptr %block
delegate:
  %result = musttail call ptr inttoptr (i64 {operator_new} to ptr)(i64 %size)
  ret ptr %result
}}
"""


class LinkAllocator(NamedTuple):
    engine: object
    """Owns the compiled code."""
    address: int
    pool: ctypes.c_size_t
    remaining_count: ctypes.c_size_t
    offset_table_entries: list[ctypes.c_size_t]
    """The entries of libsumo's global offset table that hold the address of ``operator new``."""
    operator_new_address: int


@contextmanager
def allocate_links_in_order(link_count: int) -> Iterator[None]:
    """Give ascending addresses to the `link_count` links that libsumo creates within the context."""
    allocator = load_link_allocator()
    libc = _load_libc()
    block_count = 2 * link_count + _SPARE_BLOCK_COUNT  # Other objects of the same size also take blocks.
    blocks = sorted((libc.malloc(_LINK_SIZE_BYTES) for _ in range(block_count)), reverse=True)
    pool = (ctypes.c_size_t * block_count)(*blocks)
    allocator.pool.value = ctypes.addressof(pool)
    allocator.remaining_count.value = block_count
    try:
        for entry in allocator.offset_table_entries:
            entry.value = allocator.address
        yield
    finally:
        for entry in allocator.offset_table_entries:
            entry.value = allocator.operator_new_address
        unused_blocks = blocks[: allocator.remaining_count.value]
        allocator.remaining_count.value = 0
        for block in unused_blocks:
            libc.free(block)


@cache
def load_link_allocator() -> LinkAllocator:
    """Compile the allocator, once per process. libsumo must already be imported."""
    from llvmlite import binding as llvm

    mappings = [line.split(maxsplit=5) for line in Path("/proc/self/maps").read_bytes().splitlines()]
    data_segments = [fields for fields in mappings if fields[1] == b"rw-p" and b"/_libsumo." in fields[-1]]
    # Resolve the symbol as the dynamic linker did: in the global scope first, then in libsumo's dependencies.
    operator_new = getattr(_load_libc(), "_Znwm", None) or ctypes.CDLL("libstdc++.so.6")["_Znwm"]
    operator_new_address = ctypes.c_size_t.from_buffer(operator_new).value
    entries = []
    for fields in data_segments:
        start, end = (int(bound, 16) for bound in fields[0].split(b"-"))
        words = np.frombuffer(ctypes.string_at(start, end - start), np.uintp)
        offsets = np.flatnonzero(words == operator_new_address) * words.itemsize
        entries += [ctypes.c_size_t.from_address(start + offset) for offset in offsets.tolist()]

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    module = llvm.parse_assembly(_ALLOCATOR_IR.format(link_size=_LINK_SIZE_BYTES, operator_new=operator_new_address))
    engine = llvm.create_mcjit_compiler(module, llvm.Target.from_default_triple().create_target_machine(jit=True))
    engine.finalize_object()
    return LinkAllocator(
        engine,
        engine.get_function_address("allocate"),
        ctypes.c_size_t.from_address(engine.get_global_value_address("pool")),
        ctypes.c_size_t.from_address(engine.get_global_value_address("remaining_count")),
        entries,
        operator_new_address,
    )


@cache
def _load_libc() -> ctypes.CDLL:
    libc = ctypes.CDLL(None)
    libc.malloc.argtypes = [ctypes.c_size_t]
    libc.malloc.restype = ctypes.c_size_t
    libc.free.argtypes = [ctypes.c_size_t]
    libc.free.restype = None
    return libc
