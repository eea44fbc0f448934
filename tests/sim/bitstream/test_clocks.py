"""Folding clocks, on chips made up gate by gate."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from lights_out.sim.bitstream._clocks import fold_clocks
from lights_out.sim.bitstream._fabric import Fabric, Untraceable, Wave
from lights_out.sim.fast._program import compile_netlist
from lights_out.sim.fast._simulator import FastSimulator
from lights_out.sim.netlist._gates import HIGH, Storage, invert


class Chip(Fabric):
    driver = drive = pull = None

    def __init__(self):
        super().__init__(None, SimpleNamespace(clock_pins=()))
        self.pads = {"1": "pad"}

    def clock(self, megahertz):
        return self.wave(Wave(Fraction(megahertz * 10**6)))

    def counter(self, clock, width):
        bits, carry = [self.logic.new_net() for _ in range(width)], HIGH
        for bit in bits:
            self.logic.storage[bit] = Storage(self.logic.differ(bit, carry), clock)
            carry = self.logic.both(bit, carry)
        return bits

    def run(self, cycles, **outputs):
        self.logic.outputs = {name: [net] for name, net in outputs.items()}
        netlist, hertz = fold_clocks(self, in_detail=outputs.keys())
        samples = FastSimulator(compile_netlist(netlist)).sample(list(outputs), cycles)
        return hertz, *(each.tolist() for each in samples.values())


def test_a_cycle_is_one_of_the_clock_that_a_counter_divides():
    chip = Chip()
    slow = chip.counter(chip.counter(chip.clock(48), 3)[-1], 4)
    assert chip.run(6, second=slow[1], top=slow[3]) == (6e6, [0, 1, 1, 0, 0, 1], [0] * 6)


def test_a_pin_of_a_faster_clock_gives_its_levels_in_order():
    chip = Chip()
    game, (toggle,) = chip.counter(chip.clock(25), 4), chip.counter(chip.clock(125), 1)
    hertz, _, fast, clock = chip.run(2, game=game[3], fast=toggle, clock=chip.clock(25))
    assert (hertz, fast, clock) == (25e6, [0b11_00_11_00_11, 0b00_11_00_11_00], [0b00000_11111] * 2)


def test_a_falling_edge_acts_halfway_through_a_cycle():
    chip = Chip()
    game, (late,) = chip.counter(chip.clock(12), 4), chip.counter(invert(chip.clock(12)), 1)
    assert chip.run(2, game=game[3], late=late)[2] == [0b10, 0b01]


@pytest.mark.parametrize(
    ("other_clock", "message"),
    [
        (lambda chip: chip.clock(27), "unrelated clocks, of 25 and 27 MHz"),
        (lambda chip: chip.logic.both(chip.clock(25), chip.input_at("pad")), "switches on and off"),
    ],
)
def test_a_clock_that_cannot_be_folded_is_refused(other_clock, message):
    chip = Chip()
    game, other = chip.counter(chip.clock(25), 4), chip.counter(other_clock(chip), 1)
    with pytest.raises(Untraceable, match=message):
        chip.run(1, game=game[3], other=other[0])
