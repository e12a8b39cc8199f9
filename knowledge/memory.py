"""Having glibc give freed memory back. Left alone, it keeps a third of a gigabyte in a server."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _PERTURB, _ARENA_MAX = -1, -3, -6, -8  # from malloc.h
_MB = 2**20

_libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def be_frugal() -> None:
    """Each thread would keep a heap as large as the most that it ever needed."""
    if _libc:
        _libc.mallopt(_ARENA_MAX, 2)
        _libc.mallopt(_TRIM_THRESHOLD, 32 * _MB)
        _libc.mallopt(_MMAP_THRESHOLD, 8 * _MB)  # a batch's arrays are smaller, and are reused


@contextmanager
def scraps_returned() -> Iterator[None]:
    """Around loading a model, which makes and drops several copies of its weights."""
    if _libc:
        _libc.mallopt(_MMAP_THRESHOLD, _MB // 2)
    try:
        yield
    finally:
        gc.collect()
        if _libc:
            _libc.malloc_trim(0)
        be_frugal()


@contextmanager
def zeroed() -> Iterator[None]:
    """Memory that is handed out meanwhile holds nothing of its last use."""
    if _libc:
        _libc.mallopt(_PERTURB, 0xFF)
    try:
        yield
    finally:
        if _libc:
            _libc.mallopt(_PERTURB, 0)
