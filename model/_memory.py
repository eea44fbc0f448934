"""Memory limits: how much is free, and the refusal of an array that does not fit."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ._errors import LimitExceeded

MAX_ARRAY_BYTES = 2**31
"""The most that one dense matrix, or one kernel, may take."""

_SMALL_BYTES = 2**24  # always fits, so a small puzzle never asks the system

# For cgroups 2 and 1: the file with a container's limit, and the line of the memory.stat beside it
# that counts what its processes hold. Cached files are left out, since they give way.
_CONTAINER_LIMITS = (
    (Path("/sys/fs/cgroup/memory.max"), "anon"),
    (Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"), "total_rss"),
)


def default_memory_limit() -> int:
    """Half of the bytes that are free, on the machine and in the container if there is one."""
    import psutil

    return max(1, min([int(psutil.virtual_memory().available), *_free_in_container()]) // 2)


def resident_memory() -> int:
    """The bytes that this process holds."""
    import psutil

    return int(psutil.Process().memory_info().rss)


def require_memory(what: str, size: int, advice: str) -> None:
    """Refuse an array of `size` bytes if it passes the limit for one array, or is not free."""
    if size >= _SMALL_BYTES and size > (limit := min(MAX_ARRAY_BYTES, default_memory_limit())):
        raise LimitExceeded(
            f"{what} would take {size / 2**20:,.0f} MiB, but the limit is "
            f"{limit / 2**20:,.0f} MiB: {advice}"
        )


def in_units(size: float) -> str:
    """A number of bytes to three figures, such as `9.15 GB`."""
    for unit in "bytes", "kB", "MB", "GB":
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} TB"


def _free_in_container() -> Iterator[int]:
    """psutil sees the whole machine, even from inside a container."""
    for path, held in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such cgroup, or its limit is "max"
            limit = int(path.read_text())
            lines = path.with_name("memory.stat").read_text().splitlines()
            yield limit - int(dict(map(str.split, lines)).get(held, 0))
