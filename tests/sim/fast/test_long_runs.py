"""Tuning and neglect change a machine's speed, and nothing else."""

from random import Random

import numpy as np
import pytest

from lights_out.sim.fast._program import compile_netlist
from lights_out.sim.fast._simulator import FastSimulator
from lights_out.sim.netlist._synthesis import synthesize_text

LINE, LINES = 100, 300

# `picture` forgets within a line, but for x and y. `held` forgets only while `key` is low, so
# it may need a long replay, or the whole past.
RASTER = f"""
module raster (input clk, input key, output reg [7:0] presses = 0, output [15:0] picture);
  reg before_ = 0;
  reg [6:0] x = 0;
  reg [8:0] y = 0;
  reg [7:0] sum = 0, held = 0, late = 0;
  always @(posedge clk) begin
    before_ <= key;
    if (key && !before_) presses <= presses + 1;
    x <= x == {LINE - 1} ? 0 : x + 1;
    if (x == {LINE - 1}) y <= y == {LINES - 1} ? 0 : y + 1;
    sum <= x == 0 ? presses : sum + y[7:0];
    held <= key ? held + x[0] : 0;
    late <= sum;
  end
  assign picture = {{held, late}};
endmodule
"""


@pytest.fixture(scope="module")
def program():
    return compile_netlist(synthesize_text(RASTER, top="raster"))


def test_a_tuned_machine_keeps_its_state_its_inputs_and_its_recording(program):
    machine, cycles = FastSimulator(program), 3_000_000
    machine.set("key", 1)
    machine.record("picture")
    machine.run(cycles)
    assert machine._instance.program.busy
    when, values = machine.changes("picture")
    assert np.array_equal(values >> 8, when // 2 % 256)
    assert np.diff(when).max() == 2
    assert (machine.cycle, machine.get("presses")) == (cycles, 1)


def test_a_neglected_output_is_exact_whenever_it_is_read(program):
    plain, neglectful, random = FastSimulator(program), FastSimulator(program), Random(0)
    neglectful.neglect(["picture"])
    for machine in plain, neglectful:
        machine.run(10)
    for _ in range(30):
        for _ in range(random.randint(1, 4)):
            key, cycles = random.getrandbits(1), random.choice([0, 1, 70, 3000, 20_000, 140_000])
            for machine in plain, neglectful:
                machine.set("key", key)
                machine.run(cycles)
            assert neglectful.get("presses") == plain.get("presses")
        first, second = (each.sample(["picture"], 150)["picture"] for each in (plain, neglectful))
        assert np.array_equal(first, second)
    assert len(neglectful._slice._skipped) == 3 * 8  # sum, held and late


def test_a_counter_that_is_cleared_once_a_frame_always_runs():
    """Were it skipped, each read would replay a whole frame. The first trial sees it cleared."""
    text = RASTER.replace("late <= sum;", "late <= y == 40 ? 0 : late + 1;")
    machine = FastSimulator(compile_netlist(synthesize_text(text, top="raster")))
    machine.neglect(["picture"])
    machine.run(10)
    assert len(machine._slice._skipped) == 8  # held
