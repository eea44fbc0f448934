"""The first stage of a plan: a user's options, read into a machine and its parts."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ...hdl._internal import DEFAULT_CIRCUIT
from ...model import Duel, HeatToggle, InputError, InputWarning, LightsOut, YamaNim
from ...model._internal import LevelsLike, VectorLike, unknown, wrong_type
from ..parts._part import Part, Role, Settings
from ..parts._part_table import OPTIONAL, PARTS, SERIAL, SETTINGS, PartSettings
from ._duel_machine import DuelMachine
from ._machine import Machine
from ._puzzle_machines import ChangeoverMachine, ConsoleMachine, FlipFlopMachine, WiringTestMachine

CLOCK_DIVIDERS = (1, 2, 4, 8, 16)
_BY_CIRCUIT = {kind.circuit: kind for kind in (ConsoleMachine, FlipFlopMachine, ChangeoverMachine)}

Playable: TypeAlias = LightsOut | Duel | HeatToggle | YamaNim


class SetupOptions(PartSettings, total=False):
    """The keywords that say how a toy is made. `plan_wiring` describes them."""

    circuit: str
    attach: Sequence[str]
    without: Sequence[str]
    levels: LevelsLike
    wiring_test: bool
    clock_divider: int


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The options, as `read_options` has read and checked them.

    Attributes:
        parts: Each attached part, in the table's order, with the pins and connectors named for it.
        left_out: The board's own things that are not to be used.
        wants_serial: Whether the toy is to have a serial port, if one can be had.
        clocked_part: The attached part that sets the toy's clock, if one does.
    """

    machine: Machine = field(compare=False)
    parts: Mapping[Part, Sequence[str]] = field(hash=False)
    left_out: frozenset[str]
    wants_serial: bool
    clocked_part: Part | None
    clock_divider: int
    settings: Settings = field(hash=False)


def read_options(
    game: Playable,
    start: VectorLike | None,
    goal: VectorLike | None,
    *,
    circuit: str = DEFAULT_CIRCUIT,
    attach: Sequence[str] = (),
    without: Sequence[str] = (),
    levels: LevelsLike = False,
    wiring_test: bool = False,
    clock_divider: int = 1,
    **of_parts: Any,
) -> Setup:
    """Read the `SetupOptions`, and raise InputError for those that do not go together."""
    parts = _attached(attach)
    machine = choose_machine(game, start, goal, circuit, levels, wiring_test)
    left_out, settings = _left_out(without), _settings(of_parts, parts)
    clocked = next((part for part in parts if part.clock), None)
    if clock_divider not in CLOCK_DIVIDERS:
        raise InputError(f"the clock divider is 1, 2, 4, 8 or 16, not {clock_divider}")
    if len(screens := [part.name for part in parts if Role.SCREEN in part.roles]) > 1:
        raise InputError(f"a toy has one screen: {' or '.join(screens)}")
    if clocked and clock_divider != 1:
        raise InputError(f"{clocked.name} sets the toy's clock: leave out --clock-divider")
    if SERIAL.name in left_out and SERIAL in parts:
        raise InputError("the serial port is both attached and left out: choose one")
    for part, named_pins in parts.items():
        if refusal := machine.refusal(part):
            raise InputError(refusal)
        if overload := part.overload(machine.puzzle, settings):
            if not named_pins:  # whoever names the pins may know that they can take it
                raise InputError(overload)
            warnings.warn(overload, InputWarning, stacklevel=3)
    return Setup(
        machine=machine,
        parts=parts,
        left_out=left_out,
        wants_serial=bool(machine.protocol) and SERIAL.name not in left_out,
        clocked_part=clocked,
        clock_divider=clock_divider,
        settings=settings,
    )


def choose_machine(
    game: Playable,
    start: VectorLike | None,
    goal: VectorLike | None,
    circuit: str,
    levels: LevelsLike,
    wiring_test: bool,
) -> Machine:
    """The machine that the options ask for. This is the one place that tells them apart."""
    if circuit not in _BY_CIRCUIT:
        raise unknown("circuit", circuit, _BY_CIRCUIT)
    if isinstance(game, Duel | HeatToggle | YamaNim):
        duel = game if isinstance(game, Duel) else Duel(game, start)
        if goal is not None or levels or circuit != DEFAULT_CIRCUIT:
            raise InputError(f"{duel.title} takes no --levels, --pack, --goal or --circuit")
        if duel is game and start is not None:
            raise InputError("a Duel has its own start: give the start to model.Duel")
        return WiringTestMachine(LightsOut(duel.graph)) if wiring_test else DuelMachine(duel)
    if not isinstance(game, LightsOut):
        raise wrong_type("the puzzle", "a LightsOut", game, "make one with load_puzzle")
    if circuit != DEFAULT_CIRCUIT and (levels or wiring_test):
        raise InputError(
            f"the {circuit} circuit has only a button or switch for each vertex: "
            f"{'levels' if levels else '--wiring-test'} would need the console"
        )
    return (
        WiringTestMachine(game) if wiring_test else _BY_CIRCUIT[circuit](game, start, goal, levels)
    )


def _attached(entries: Sequence[str]) -> dict[Part, list[str]]:
    """From entries such as `leds`, `leds,buttons` and `max7219=j_1:3,j_1:4,j_1:5`."""
    named: dict[str, list[str]] = {}
    for entry in _listed(entries):
        names, _, pins = entry.partition("=")
        for word in _words(names) or [names]:
            name = _choice("part", word, PARTS)
            if name in named:
                raise InputError(f"{name} is attached twice: a build takes one of each part")
            named[name] = []
        named[name] = _words(pins)
    return {part: named[name] for name, part in PARTS.items() if name in named}


def _left_out(entries: Sequence[str]) -> frozenset[str]:
    words = [word for entry in _listed(entries) for word in _words(entry)]
    return frozenset(_choice("thing to leave out", word, OPTIONAL) for word in words)


def _settings(given: Mapping[str, Any], attached: Collection[Part]) -> Settings:
    settings = {}
    for setting, owners in SETTINGS.items():
        settings[setting.name] = given.get(setting.name, setting.default)
        if settings[setting.name] != setting.default and not set(owners) & set(attached):
            names = " or ".join(part.name for part in owners)
            raise InputError(f"{setting.flag} is a setting of {names}: add --attach {names}")
    if strays := given.keys() - settings.keys():
        raise TypeError(str(unknown("keyword", min(strays), SetupOptions.__annotations__)))
    return settings


def _listed(entries: Sequence[str]) -> Sequence[str]:
    return [entries] if isinstance(entries, str) else entries


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _choice(kind: str, name: str, choices: Collection[str]) -> str:
    if (choice := name.lower().replace("_", "-")) not in choices:
        raise unknown(kind, name, choices)
    return choice
