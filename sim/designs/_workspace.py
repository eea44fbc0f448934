"""A scratch folder with copies of a design's files, and a watchdog over the tools that read them.

Someone's design can send a tool into an endless loop, so each tool has only so much processor time.
"""

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import psutil

from ...hdl._internal import Finished, run_tool
from ...model import InputError, LimitExceeded
from ...model._internal import Budget, decoded
from ._isolation import call_apart

_STEPS_TO_RECOVER = 200  # steps of progress that earn a tool all of its patience back
_IDLE_WEIGHT = 0.1  # a second of waiting counts for this much work, so a blocked tool ends too


class Hung(Exception):
    """A tool used up its patience, or the memory."""


class Watchdog:
    """A `watch` for `run_tool`. It raises Hung once the tool has worked too long for its progress.

    `patience` is in seconds of processor time, so that a busy machine is not taken for a hang.
    `progress` counts the steps that are done, if the tool has any.
    """

    def __init__(self, patience: float, progress: Callable[[], int] = lambda: 0) -> None:
        self._patience = self._left = patience
        self._progress, self._steps = progress, 0
        self._worked, self._last_look = 0.0, time.monotonic()
        self._budget = Budget()

    def __call__(self, pid: int) -> None:
        steps, now = self._progress(), time.monotonic()
        with suppress(psutil.NoSuchProcess):
            tool = psutil.Process(pid)
            processes = [tool, *tool.children(recursive=True)]
            worked = sum(sum(process.cpu_times()[:4]) for process in processes)
            memory = sum(process.memory_info().rss for process in processes)
            spent = max(worked - self._worked, _IDLE_WEIGHT * (now - self._last_look))
            earned = (steps - self._steps) * self._patience / _STEPS_TO_RECOVER
            self._left = min(self._patience, self._left + earned) - spent
            self._worked, self._last_look, self._steps = worked, now, steps
            if self._left < 0 or memory > self._budget.memory_limit:
                raise Hung


WAVES = "dump.vcd"

# A memory's file is often named in a parameter or a macro, so any name with an extension counts.
_NAMED_FILE = re.compile(r'(`include\s*|\$readmem[bh]\s*\(\s*|(?="[^"\n]*\w\.\w+"))"([^"\n]+)"')
_DUMP_FILE = re.compile(r"\$dumpfile\s*\([^;\n]*\)(?=\s*;)")
_COPY = re.compile(r"(?:[\w./-]*/)?(source\d+\.\w+)")


class Workspace:
    """Where one check works.

    The tools see plain relative names, wherever the user's files lie: YoWASP cannot read the
    system's /tmp, and Verilator's make cannot take a space. `patience` is the processor time that
    a tool may take to read the design, or None for a design that is known to end.
    """

    def __init__(self, folder: Path, budget: Budget, patience: float | None) -> None:
        self.folder, self._budget, self._patience = folder, budget, patience
        self.originals: dict[str, Path] = {}  # the user's files, by the names that tools see

    @property
    def sources(self) -> tuple[str, ...]:
        """The paths of the user's files that have been read."""
        return tuple(map(str, self.originals.values()))

    def write(self, name: str, text: str) -> str:
        """Write a file here, and return its name."""
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def read(self, name: str) -> str:
        """The text of a file here."""
        return (self.folder / name).read_text(encoding="utf-8", errors="replace")

    def stage(self, files: Sequence[Path], suffix: str) -> list[str]:
        """Copy these files and those that they name, and return the names of the first."""
        copies: dict[str, str] = {}
        waiting: list[tuple[Path, str]] = []

        def name_of(file: Path) -> str:
            if (real := os.path.realpath(file)) not in copies:
                copies[real] = f"source{len(copies)}{suffix}"
                self.originals[copies[real]] = file
                waiting.append((file, copies[real]))
            return copies[real]

        def redirect(match: re.Match[str]) -> str:
            folders = (file.parent, *(given.parent for given in files), Path())
            places = (folder / match[2] for folder in folders)
            found = next((path for path in places if os.path.isfile(path)), None)  # noqa: PTH113 (any string)
            return f'{match[1]}"{name_of(found)}"' if found else match[0]

        names = list(dict.fromkeys(map(name_of, files)))
        while waiting:
            file, name = waiting.pop()
            text = _NAMED_FILE.sub(redirect, _DUMP_FILE.sub("$dumpfile()", _read_source(file)))
            self.write(name, text.replace("$dumpfile()", f'$dumpfile("{WAVES}")'))  # one for all
        return names

    def run(self, tool: str, arguments: Sequence[str], *, title: str) -> Finished:
        """Run a tool on the design. Past the budget's time it raises TimeoutError."""
        if self._patience is not None and tool.startswith("yowasp-"):
            compile_once(tool)
        try:
            return run_tool(
                tool,
                arguments,
                folder=self.folder,
                check=False,
                timeout=self._budget.seconds_left,
                watch=None if self._patience is None else Watchdog(self._patience),
            )
        except Hung:
            raise LimitExceeded(
                f"{title} was still reading the design after {self._patience:.0f} s, or with the "
                "memory full: look for a loop that never ends, or a file that includes itself"
            ) from None

    def call(self, function: str, *arguments: object, title: str) -> Any:
        """Call a function of this package, such as `_slang:survey`, as if it were a tool."""
        run = partial(self.run, title=title)
        return call_apart(f"{__package__}.{function}", arguments, self.folder, run)

    def with_own_names(self, message: str) -> str:
        """A tool's message, with the user's paths in place of those of the copies."""
        return _COPY.sub(lambda match: str(self.originals.get(match[1], match[0])), message)


@cache
def compile_once(tool: str) -> None:
    """A YoWASP tool compiles itself on its first run, which must not count against a limit."""
    run_tool(tool, ["-V"], folder=".")


def _read_source(file: Path) -> str:
    try:
        return decoded(file.read_bytes(), str(file), None, "replace")
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
