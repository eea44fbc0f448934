"""Process isolation: a function is called in a Python process of its own.

Someone's design can make a reader, or a whole check, crash or never end. A process can be stopped
together with the tools that it started. That process is this module, run as a program, so it
imports nothing slow.
"""

import os
import pickle
import pkgutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any


class Crashed(Exception):
    """The process ended with no result. The message is what it printed about that, if anything."""


def call_apart(
    function: str, arguments: Sequence[Any], folder: Path, run: Callable[..., Any]
) -> Any:
    """What a function such as `package.module:name` returns.

    The call and its result are files in `folder`. `run` starts a program as `run_tool` does, and
    sets its limits.
    """
    call, result = folder / "call.pickle", folder / "result.pickle"
    call.write_bytes(pickle.dumps((function, arguments)))
    result.unlink(missing_ok=True)
    finished = run(sys.executable, ["-P", "-m", __name__, str(call), str(result)])
    if not result.exists():
        raise Crashed(finished.complaint())
    return pickle.loads(result.read_bytes())


def _answer(call: Path, result: Path) -> None:
    function, arguments = pickle.loads(call.read_bytes())
    result.write_bytes(pickle.dumps(pkgutil.resolve_name(function)(*arguments)))


if __name__ == "__main__":
    _answer(*map(Path, sys.argv[1:]))
    os._exit(0)  # to take slang's classes apart again would add a sixth to its time
