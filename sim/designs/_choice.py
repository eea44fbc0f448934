"""From a check's arguments to its design: read it, choose the top module, bind and specify."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from itertools import filterfalse
from pathlib import Path
from typing import TypeAlias

import numpy as np
from amaranth import Elaboratable

from ...hdl._internal import Circuit
from ...model import InputError, LimitExceeded, parse_state
from ...model._internal import Budget, Vector, VectorLike, printable, unknown
from ..contracts._contracts import OUTPUT_ROLES, roles_of
from ..contracts._specification import Behavior, Specification, board_shape
from ._amaranth import AmaranthInstance, AmaranthSource
from ._binding import Misfit, PortMap, bind
from ._design import OWN_TOP, Design, OwnDesign, UsersDesign, circuit_in_words
from ._interface import Interface, InterfaceLike, blaming, read_interface
from ._source import Elaboration, ModuleHead, Parameter, Source, outermost
from ._starter import likeness, starter_file
from ._verilog import VerilogSource
from ._vhdl import VhdlSource
from ._workspace import Workspace

_File: TypeAlias = str | os.PathLike[str]
Dut: TypeAlias = _File | Sequence[_File] | Elaboratable

_SOURCES: dict[str, type[Source]] = {".vhd": VhdlSource, ".vhdl": VhdlSource, ".py": AmaranthSource}

READING_SECONDS = 30.0  # of processor time, for one tool
_READING_SECONDS_A_VERTEX = 0.02


def is_amaranth(dut: Dut) -> bool:
    """Whether `dut` is an Amaranth design, or names one."""
    return isinstance(dut, Elaboratable) or AmaranthSource in _languages(_files(dut)[0])


def choose_design(
    circuit: Circuit,
    folder: Path,
    dut: Dut | None,
    top: str | None,
    interface: InterfaceLike | None,
    goal: VectorLike | None,
    timeout: float | None = None,
) -> Design:
    """The circuit's export, or else `dut` in its place. Its files go into `folder`.

    A tool that is still reading after `timeout` seconds from now raises TimeoutError.
    """
    if not isinstance(circuit, Circuit):
        raise TypeError(
            f"expected hdl.Synchronous, FlipFlop or Changeover, not {type(circuit).__name__}"
        )
    if dut is None:
        if top is not None or interface is not None:
            given = "an interface file" if top is None else "--top"
            raise InputError(f"{given} is about a design of your own: give --dut too")
        if goal is not None:
            raise InputError("a goal needs --dut: only a design's `won` output has one")
        return OwnDesign(circuit, Workspace(folder, Budget(timeout), patience=None))
    patience = READING_SECONDS + _READING_SECONDS_A_VERTEX * len(circuit.puzzle)
    workspace = Workspace(folder, Budget(timeout), max(patience, timeout or 0))
    described = None if interface is None else read_interface(interface, roles_of(circuit).names)
    if isinstance(interface, str | os.PathLike):
        workspace.originals[str(interface)] = Path(interface)
    source = _read(workspace, dut, top, described.parameters if described else {})
    try:
        module = _top_module(circuit, source, described)
        if module.parameters is None:
            raise InputError(
                f"a parameter of {source.title(module)} has no value: give it under [parameters]"
            )
        elaboration = source.elaborate(module)
        binding = _fit(circuit, source.title(module), module, elaboration, described)
    except InputError as error:
        if source.errors and not isinstance(error, LimitExceeded):  # ports may have been misread
            raise InputError(source.errors) from None
        raise
    spec = _specify(circuit, binding.widths(circuit), described, goal)
    if any("integer" in binding.module.ports[binding.roles[r][0].port].kind for r in spec.address):
        spec = replace(spec, check_past_the_end=False)  # its type has no value past the end
    return UsersDesign(spec, source, elaboration, binding)


def _specify(
    circuit: Circuit,
    widths: Mapping[str, int],
    interface: Interface | None,
    goal: VectorLike | None,
) -> Specification:
    """What a design must do, if its ports have these widths by role."""
    puzzle, outputs = circuit.puzzle, (*OUTPUT_ROLES, "scanned")
    spec = Specification(
        circuit=circuit,
        inputs={role: width for role, width in widths.items() if role not in outputs},
        outputs={role: width for role, width in widths.items() if role in outputs},
        start=circuit.start,
        goal=puzzle.state(puzzle.goal if goal is None else goal, what="the goal"),
    )
    if not interface:
        return spec
    # The circuit says what an index past the end does. Nothing says so of a row or a column.
    past_the_end = interface.check_past_the_end
    if past_the_end is None:
        past_the_end = "press" in widths and interface.index != "one-hot"
    behavior = {key.name: getattr(interface, key.name) for key in fields(Behavior)}
    with blaming(interface.name):
        start = _start(circuit, interface.start)
        spec = replace(
            spec, has_interface=True, start=start, check_past_the_end=past_the_end, **behavior
        )
        _check_behavior(spec)
    return spec


def _files(dut: Dut) -> tuple[list[Path], str | None]:
    """The files, and the class that follows the first one's name, as in `game.py:Game`."""
    given = [dut] if isinstance(dut, str | os.PathLike) else dut
    if not isinstance(given, Iterable):
        raise TypeError(f"a design is some files or an Amaranth instance, not {dut!r}")
    files, top = [], None
    for text in (os.fspath(each) for each in given):
        file, _, name = text.rpartition(":")
        if file.lower().endswith(".py"):
            text, top = file, top or name
        files.append(Path(text))
    return files, top


def _languages(files: list[Path]) -> set[type[Source]]:
    return {_SOURCES.get(file.suffix.lower(), VerilogSource) for file in files}


def _read(
    workspace: Workspace, dut: Dut, top: str | None, parameters: Mapping[str, Parameter]
) -> Source:
    if isinstance(dut, Elaboratable):
        if top is not None:
            raise InputError("an instance is its own top: leave out `top`")
        return AmaranthInstance(workspace, dut, parameters)
    files, name = _files(dut)
    if not files:
        raise InputError("an empty list of files holds no design")
    language, *others = _languages(files)
    if others:
        raise InputError("the files of --dut must be in one language: Verilog, VHDL or Amaranth")
    return language(workspace, files, name or top, parameters)


def _top_module(circuit: Circuit, source: Source, interface: Interface | None) -> ModuleHead:
    """The chosen module; or the outermost that fits; or else the one that is most like a game."""
    if chosen := source.chosen_module():
        return chosen
    modules, files = source.modules, printable(source.origin)
    wanted = interface.named_ports if interface else circuit.verilog_ports
    found = {name: len([*filter(module.port, wanted)]) for name, module in modules.items()}
    fitting, named, others = [], [], []
    for name, module in modules.items():
        with suppress(Misfit):
            bind(circuit, module, interface)
            fitting.append(name)
        if found[name] == len(wanted) > 2:
            named.append(name)
        if module.ports or module.parameters is None:  # a testbench has no ports
            others.append(name)
    uses = {name: module.uses for name, module in modules.items()}
    candidates = outermost(fitting or named or others or list(modules), uses)
    scores = {name: likeness(circuit, modules[name]) + found[name] for name in candidates}
    tops = [name for name, score in scores.items() if fitting or score == max(scores.values())]
    if len(tops) > 1 and OWN_TOP not in tops:
        raise InputError(f"{files} has the modules {', '.join(tops)}: choose one with --top")
    return modules[OWN_TOP if OWN_TOP in tops else tops[0]]


def _fit(
    circuit: Circuit,
    title: str,
    module: ModuleHead,
    elaboration: Elaboration,
    interface: Interface | None,
) -> PortMap:
    """The binding, in which a name that is no port may be a signal inside the design."""
    inside = {}
    for name in filterfalse(module.port, sorted(interface.named_ports) if interface else ()):
        if signal := elaboration.signal(module.key(name)):
            shape = () if signal.is_array else signal.dimensions or [(signal.left, signal.right)]
            inside[name] = signal._replace(name=name, shape=shape)
        elif "." in name:
            raise unknown("signal", name, elaboration.signals)
    try:
        return bind(circuit, module._replace(ports=module.ports | inside), interface)
    except Misfit as misfit:
        if interface:
            heading = f"{title} does not fit {interface.name}:"
        else:
            heading = f"{title} does not have the ports of the {circuit_in_words(circuit)}:"
        lines = [heading, *(f"  {printable(problem)}" for problem in misfit.args)]
        advice = "Here is an interface file to start from. Check it, and pass it as --interface:"
        starter = starter_file(circuit, module, elaboration)
        raise InputError("\n".join([*lines, advice, "", starter])) from None


def _check_behavior(spec: Specification) -> None:
    is_timed = spec.hold > 1 or spec.latency or spec.setup
    if "clk" not in spec.inputs and (is_timed or spec.after_win != "play"):
        raise InputError(
            f"the {spec.circuit.kind} circuit has no clock for hold or latency to count, "
            "and plays on after a win"
        )
    can_stick = spec.after_win == "freeze" and "load" not in spec.inputs
    if can_stick and spec.start is not None and np.array_equal(spec.start, spec.goal):
        raise InputError("the start is the goal, so a game that freezes on a win never begins")
    axes = zip(board_shape(spec.puzzle), (("up", "down"), ("left", "right")), strict=True)
    for size, keys in axes if spec.has_cursor else ():
        missing = [key for key in keys if key not in spec.inputs]
        if size > 1 and len(missing) > (spec.cursor_edges == "wrap"):
            raise InputError(
                f"the cursor cannot reach every vertex: list {' and '.join(missing)} under [ports]"
            )


def _start(circuit: Circuit, text: str | None) -> Vector | None:
    if text is None:
        return circuit.start
    with blaming('[behavior] start must be "any" or a state'):
        return None if text.strip().lower() == "any" else parse_state(circuit.puzzle, text)
