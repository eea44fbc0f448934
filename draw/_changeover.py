"""The changeover circuit, pole by pole from its `Network`.

Current runs from left to right on a pair of rails. A stage is the poles of one switch on such a
pair, and a lane is a row of stages.
"""

import math
from collections.abc import Sequence
from itertools import groupby

import networkx as nx
import numpy as np

from ..hdl import Changeover
from ..hdl._internal import Pole
from ..model._internal import Vector
from ._canvas import FAINT, INK, LIVE, PAPER, Canvas, text_width, tile
from ._symbols import junction, lamp, net_label, supply, wire

_RAILS = 52j  # from the upper rail to the lower
_LEVER, _THROW = 28, 9j  # from a pole's common contact: along to its throws, and up or down
_MEETING, _STAGE = 66, 92  # along from there: to where the throws reach the rails, and onwards
_LANE, _BLOCKS_IN_A_ROW = 108j, 4  # of the ring


def draw_changeover(
    circuit: Changeover, names: list[str], switches: Vector | None = None
) -> tuple[Canvas, list[str]]:
    """The schematic with the switches as they stand and the polarities at `start`, and notes."""
    network = circuit.network
    thrown = np.zeros_like(circuit.start) if switches is None else switches
    standing = ", ".join(names[vertex] for vertex in np.flatnonzero(thrown))
    notes = [
        "The poles of a switch move together. "
        + (f"Switches at 1: {standing}. " if standing else "All are at 0. ")
        + "Each lamp has reversing contacts T of its own, which set how it starts.",
        "Current flows in the thick orange wires. The thin orange ones are live, but lead nowhere.",
    ]
    room = round(max(text_width(f"switch {name}", 12) for name in names)) + 16
    flow = _Flow(circuit, thrown)
    blocks = [_DrawnBlock(flow, k, names) for k in range(len(network.blocks))]
    if network.is_ring:
        rows = [_ring_row(blocks, first, room) for first in range(0, len(blocks), _BLOCKS_IN_A_ROW)]
        return tile(rows, 1, 28j), [*notes, "Wires with the same blue label are joined."]
    chains = [Canvas() for _ in blocks]
    for canvas, block in zip(chains, blocks, strict=True):
        block.lane(canvas, block.poles, 0, max(_STAGE, room), is_named=True)
    longest = max(chain.right for chain in chains)
    return tile(chains, max(1, round(math.sqrt(130 * len(chains) / longest))), 48 + 20j), notes


def _ring_row(blocks: list["_DrawnBlock"], first: int, room: int) -> Canvas:
    """Blocks side by side. Each has three lanes, and its wires drop a lane to the next block."""
    canvas, row = Canvas(), blocks[first : first + _BLOCKS_IN_A_ROW]
    for k, block in enumerate(row):
        x = k * (_STAGE + 112 + max(room, 68))
        block.lane(canvas, block.poles[:1], x + _STAGE, is_named=True)
        block.lane(canvas, block.poles[1:3], x + _STAGE + _LANE)
        block.lane(canvas, block.poles[3:], x + 2 * _LANE)
        _shaft(canvas, x + _STAGE, 2 * _LANE)
        for leaving, arriving in block.network.links.items():
            style = block.style(arriving)
            entry, end = block.entries[arriving], block.exits[leaving]
            edge = complex(x - 16, entry.imag)
            if k:
                before = row[k - 1].exits[leaving]
                foot = entry - 8
                top = complex(foot.real - 60, before.imag)
                wire(canvas, before, top, foot, entry, **style)
            else:
                wire(canvas, entry, edge, **style)
                net_label(canvas, edge, f"{leaving}{(first - 1) % len(blocks)}")
            if block is row[-1]:
                wire(canvas, end, end + 40, **block.style(leaving))
                net_label(canvas, end + 40, f"{leaving}{first + k}", "start")
    return canvas


def _shaft(canvas: Canvas, common: complex, length: complex) -> None:
    """The dashed line through levers that move together."""
    ends = common + _LEVER / 2 - _THROW, common + _LEVER / 2 + length + _THROW
    canvas.line(*ends, stroke=FAINT, stroke_width=1, stroke_dasharray="3 4", kind="shaft")


class _Flow:
    """The wires that closed contacts join to plus, and those of them that feed a lamp."""

    def __init__(self, circuit: Changeover, switches: Vector) -> None:
        self.network = network = circuit.network
        self._switches, self._polarity = switches, circuit.start
        closed = nx.Graph(
            (network.node(k, pole.common), network.node(k, self.throw(k, pole)))
            for k, block in enumerate(network.blocks)
            for pole in block.poles
        )
        paths = nx.single_source_shortest_path(closed, network.supply)
        lamps = (network.node(k, network.lamp_wire) for k in range(len(network.blocks)))
        self.live = set(paths)
        self.carrying = {node for lamp in lamps for node in paths.get(lamp, [])}

    def throw(self, k: int, pole: Pole) -> str:
        """The throw on which the lever of this pole of block k rests."""
        block = self.network.blocks[k]
        if pole.switch is None:
            return pole.throws[self._polarity[block.lamp]]
        return pole.throws[self._switches[block.switches[pole.switch]]]


class _DrawnBlock:
    """One lamp's poles, and where their wires have been drawn."""

    def __init__(self, flow: _Flow, k: int, names: list[str]) -> None:
        self.flow, self.network, self.k = flow, flow.network, k
        block = flow.network.blocks[k]
        self.poles, self.lamp_name = block.poles, names[block.lamp]
        self.switch_names = [f"switch {names[vertex]}" for vertex in block.switches]
        self.entries: dict[str, complex] = {}
        self.exits: dict[str, complex] = {}

    def is_live(self, name: str) -> bool:
        return self.network.node(self.k, name) in self.flow.live

    def style(self, name: str, pole: Pole | None = None) -> dict[str, object]:
        """That of a wire, or of its branch to a throw of `pole`, which may be open."""
        is_open = pole is not None and name != self.flow.throw(self.k, pole)
        if name == self.network.supply:  # all blocks have it, but it carries only this one's share
            name = self.flow.throw(self.k, self.poles[0])
        if self.network.node(self.k, name) in self.flow.carrying and not is_open:
            return {"stroke": LIVE, "stroke_width": 3}
        return {"stroke": LIVE} if self.is_live(name) else {}

    def lane(
        self,
        canvas: Canvas,
        poles: Sequence[Pole],
        at: complex,
        pitch: float = _STAGE,
        *,
        is_named: bool = False,
    ) -> None:
        """Stages from `at`, which is on the upper rail."""
        for switch, group in groupby(poles, lambda pole: pole.switch):
            with canvas.group("stage"):
                stage = list(group)
                if switch is None or is_named:
                    name = "T" if switch is None else self.switch_names[switch]
                    canvas.text(at - 3 - 24j, name, 12, "start", kind="switch")
                    if len(stage) > 1:
                        _shaft(canvas, at, _RAILS)
                if stage[0].selects:
                    self.gather(canvas, stage[0], at, pitch - 12 if is_named else 2 * _LEVER)
                else:
                    self.spread(canvas, stage, at)
            at += pitch
        plus, lamp_wire = self.network.supply, self.network.lamp_wire
        if poles[0].common == plus:
            wire(canvas, self.entries[plus], self.entries[plus] - 16, **self.style(plus))
            supply(canvas, self.entries[plus] - 16)
        if lamp_wire in (poles[-1].common, *poles[-1].throws):
            lamp(canvas, self.exits[lamp_wire], self.lamp_name, self.is_live(lamp_wire))

    def spread(self, canvas: Canvas, poles: list[Pole], at: complex) -> None:
        """One pole, or the two of a crossover, each with a throw to either rail."""
        upper, lower = poles[0].throws
        self.exits |= {upper: at + _MEETING, lower: at + _MEETING + _RAILS}
        for pole, common in zip(poles, (at, at + _RAILS), strict=False):
            self.entries[pole.common] = self.exits.get(pole.common, common - 8)
            wire(canvas, self.entries[pole.common], common, **self.style(pole.common))
            contacts = {upper: common + _LEVER - _THROW, lower: common + _LEVER + _THROW}
            for name, contact in contacts.items():
                drop = self.exits[name].imag - contact.imag
                bend = contact + _MEETING - _LEVER - min(abs(drop), 28)
                wire(canvas, contact, bend, self.exits[name], **self.style(name, pole))
            self.pole(canvas, pole, common, contacts)
        for name in (upper, lower) if len(poles) > 1 else ():
            junction(canvas, self.exits[name], LIVE if self.is_live(name) else INK)

    def gather(self, canvas: Canvas, pole: Pole, at: complex, length: float) -> None:
        """The last pole, which picks a rail for the lamp that stands `length` further on."""
        upper, lower = sorted(pole.throws, key=lambda name: self.exits[name].imag)
        contacts = {upper: at - _THROW, lower: at + _THROW}
        for name, contact in contacts.items():
            turn = complex(at.real - 12, self.exits[name].imag)
            wire(canvas, self.exits[name], turn, contact - 12, contact, **self.style(name, pole))
        self.exits[pole.common] = at + length
        wire(canvas, at + _LEVER, self.exits[pole.common], **self.style(pole.common))
        self.pole(canvas, pole, at + _LEVER, contacts)

    def pole(self, canvas: Canvas, pole: Pole, common: complex, throws: dict[str, complex]) -> None:
        with canvas.group("pole"):
            closed = throws[self.flow.throw(self.k, pole)]
            canvas.line(common, closed, stroke_width=2.4, kind="lever")
            for contact in common, *throws.values():
                canvas.circle(contact, 3, fill=PAPER)
