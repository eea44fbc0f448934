"""Makes someone's Amaranth design, and finds its ports.

`rtlil_of_class` is called in a process of its own, so that Python which never ends can be stopped.
"""

import runpy
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from amaranth import Elaboratable, Signal, Value, ValueLike
from amaranth.back import rtlil
from amaranth.lib import wiring

from ...model import InputError
from ...model._internal import unknown

TOP = "amaranth_design"
_MODULE_NAME = "checked_design"  # not __main__, so the file's own demonstration does not run


def make(file: str, name: str, parameters: Mapping[str, Any]) -> Any:
    """What `name` in a Python file gives when it is called with these keywords."""
    folder = str(Path(file).parent)
    sys.path.insert(0, folder)  # for its own imports
    try:
        names = runpy.run_path(file, run_name=_MODULE_NAME)
        classes = [key for key, value in names.items() if _is_own_design(value)]
        if name not in names:
            raise unknown("class", name, classes) if classes else InputError("it has no design")
        found = names[name]
        return found if isinstance(found, Elaboratable) and not parameters else found(**parameters)
    finally:
        sys.path.remove(folder)


def ports_of(design: Any) -> dict[str, Value]:
    """A component's ports, or the signals among the attributes of another elaboratable."""
    if isinstance(signature := getattr(design, "signature", None), wiring.Signature):
        members = signature.flatten(design)
        return {"__".join(map(str, path)): Value.cast(value) for path, _, value in members}
    values = {k: Value.cast(v) for k, v in vars(design).items() if isinstance(v, ValueLike)}
    return {k: v for k, v in values.items() if isinstance(v, Signal) and not k.startswith("_")}


def to_rtlil(design: Any) -> str:
    """The design as the module `TOP`."""
    if not isinstance(design, Elaboratable):
        raise InputError(f"a design is an Amaranth Elaboratable, not {type(design).__name__}")
    ports = None if isinstance(design, wiring.Component) else ports_of(design)
    named = None if ports is None else [(name, signal, None) for name, signal in ports.items()]
    text: str = rtlil.convert(design, name=TOP, ports=named, emit_src=False)
    return text


def rtlil_of_class(file: str, name: str, parameters: Mapping[str, Any]) -> str | InputError:
    """A failure is told in one line, with the last place in the user's file that led to it."""
    try:
        return to_rtlil(make(file, name, parameters))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == file]
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        return InputError("".join([*lines[-1:], kind, str(error)]))


def _is_own_design(value: object) -> bool:
    is_design = isinstance(value, type) and issubclass(value, Elaboratable)
    return is_design and value.__module__ == _MODULE_NAME
