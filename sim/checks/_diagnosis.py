"""Counterexample shrinking and root-cause analysis, by further runs of a design that has failed.

Nothing is guessed: a short way, a setting or a register is named only once a run has confirmed it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from ...model._internal import counted, printable
from .._report import Step
from ..contracts._causes import as_state
from ..contracts._controls import Move
from ..contracts._scoreboard import Failure
from ..contracts._specification import Specification
from ..simulators._simulation import Simulation, Stopped
from ._judge import Judge, Run, trace_of
from ._stimuli import Plan, frames_of, moves_between

_MOST_PRESSES = 1000  # a longer way would be no help
_MORE_CYCLES = 64  # that a design is given, to see whether it is only late
_TRIAL_PRESSES, _SLOW_TRIAL_PRESSES = 60, 3
_NAMED_REGISTERS = 4
_DESIGN_DEPTH = 3  # of scopes in a waveform: the bench, the adapter and the design
_CHANGE = re.compile(r"^(?:#\d+|b(\S+) (\S+)|([01xzXZUWLH-])(\S+))$", re.M)


def shrink(plan: Plan, judge: Judge, run: Run) -> tuple[list[Move], tuple[Step, ...]]:
    """A few moves that give the same mismatch, and their trace. Both are empty if none do."""
    spec, original = plan.spec, judge.failure
    if not original:
        return [], ()
    for moves in _guesses(plan, list(judge.last_moves), original):
        frames = list(frames_of(spec, moves))
        with suppress(Stopped):
            trace, failure = trace_of(spec, zip(frames, run(frames), strict=False))
            if failure and _symptom(failure) == _symptom(original):
                return moves, trace
    return [], ()


def helpful_setting(plan: Plan, judge: Judge, run: Run) -> tuple[str, str] | None:
    """A key under `[behavior]` whose change makes the first presses right, and that in words."""
    spec = plan.spec
    presses = _SLOW_TRIAL_PRESSES if spec.is_slow else min(2 * len(spec.puzzle), _TRIAL_PRESSES)
    if not spec.is_paced or judge.press_count > presses:
        return None
    for changes in _other_settings(spec):
        other = replace(spec, **changes)
        trial = Plan(other, plan.start, presses=presses, seed=plan.seed)
        if Judge(other).run(trial.moves, run).passed:
            key, value = next(iter(changes.items()))
            line = f'{key} = "{value}"' if isinstance(value, str) else f"{key} = {value}"
            right = counted(presses, "press", "presses")
            return key, f"with {line} under [behavior], {right} are right"
    return None


def unset_registers(plan: Plan, judge: Judge, simulation: Simulation) -> str | None:
    """The registers that had never had a value when the lamps lost theirs, from a waveform."""
    frames = islice(frames_of(plan.spec, plan.moves()), judge.frame_count)
    with suppress(Stopped):
        list(simulation.run(frames, record=True))
    head, _, changes = simulation.waveform.read_text(errors="replace").partition("$enddefinitions")
    lamps, unset = _variables(head)
    newly_set, has_value = set(), False
    for change in _CHANGE.finditer(changes):
        value, code = change[1] or change[3], change[2] or change[4]
        if code is None:  # time passes
            unset = {code: name for code, name in unset.items() if code not in newly_set}
        elif value.isdigit():
            newly_set.add(code)
            has_value |= code == lamps
        elif code == lamps and has_value:
            names = ", ".join(list(dict.fromkeys(unset.values()))[:_NAMED_REGISTERS])
            return printable(f"until then, nothing had given a value to {names}") if names else None
    return None


def _variables(head: str) -> tuple[str | None, dict[str, str]]:
    """A waveform's code for the lamps, and the name of each of the design's registers by code."""
    scopes: list[str] = []
    lamps, registers = None, {}
    for words in map(str.split, head.splitlines()):
        match words:
            case ["$scope", _, name, *_]:
                scopes.append(name)
            case ["$upscope", *_]:
                scopes.pop()
            case ["$var", kind, _, code, name, *_]:
                name = name.partition("[")[0]
                if name == "lamps" and len(scopes) == 1:
                    lamps = code
                elif kind == "reg" and len(scopes) >= _DESIGN_DEPTH:
                    registers[code] = ".".join([*scopes[_DESIGN_DEPTH:], name])
    return lamps, registers


def _other_settings(spec: Specification) -> Iterator[dict[str, Any]]:
    if spec.bounce:
        yield {"bounce": 0}
    if spec.is_slow:
        return
    if spec.has_cursor and spec.inputs.keys() >= {"up", "down", "left", "right"}:
        yield {"cursor_edges": "stop" if spec.cursor_edges == "wrap" else "wrap"}
    for index in ("from-0", "from-1", "one-hot") if spec.address else ():
        width = replace(spec, index=index).code_width
        if index != spec.index and all(width(n) <= spec.inputs[r] for r, n in spec.address.items()):
            yield {"index": index, "check_past_the_end": False}
    if spec.address and not spec.setup:
        yield {"setup": 4}
    yield {"latency": spec.latency + _MORE_CYCLES}
    yield {"hold": 4 * spec.hold + _MORE_CYCLES, "setup": 4 * spec.hold + _MORE_CYCLES}


def _symptom(failure: Failure) -> tuple[str, tuple[str, ...]]:
    return failure.mismatch.action, failure.mismatch.lamps


def _guesses(plan: Plan, last_moves: list[Move], failure: Failure) -> Iterator[list[Move]]:
    """The failing move alone; then from the state before it; then after ever more of its past."""
    first = plan.controls.beginning()
    if failure.diagnosis.before is None:  # nothing had been checked, so it is the first move
        yield [first]
        return
    yield [first, last_moves[-1]]
    way = moves_between(plan.spec, plan.start, as_state(failure.diagnosis.before))
    if way is not None and len(way) <= _MOST_PRESSES:
        yield [first, *way, last_moves[-1]]
    count = 2
    while count < len(last_moves):
        yield [first, *last_moves[-count:]]
        count *= 2
    yield [first, *last_moves]
