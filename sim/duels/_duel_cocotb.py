"""The check of a duel's Verilog under cocotb, for your own testbench and for `verify_duel`."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cocotb
from cocotb.triggers import Timer

from ...hdl._internal import duel_ports
from ...model import Duel
from .._report import Report
from ._duel_referee import DuelReferee
from ._verify_duel import CLOCKS, JOB, check_ports

_HALF_CLOCK_NS = 50


async def check_duel(dut: Any, duel: Duel, *, presses: int | None = None, seed: int = 0) -> Report:
    """Run `sim.verify_duel`'s check on cocotb's handle of a module that shows the duel's start.

    It drives every input, `clk` too. In a cocotb test, write `assert await check_duel(dut, duel)`.

    Returns:
        The report, which is false if the check failed.

    Raises:
        InputError: The module lacks one of the ports of `hdl.DuelCircuit`.
    """
    names = [name for name in duel_ports(duel) if hasattr(dut, name)]
    check_ports(duel, {name: len(str(dut[name].value)) for name in names})
    return await _play(dut, DuelReferee(duel, presses, seed))


async def _play(
    dut: Any, referee: DuelReferee, tick: Callable[[], object] = lambda: None
) -> Report:
    def read(name: str) -> int | str:
        bits = str(dut[name].value).lower()
        return int(bits, 2) if bits.isdigit() else bits

    async def half_a_clock(inputs: dict[str, int]) -> None:
        for name, value in inputs.items():
            dut[name].value = value
        await Timer(_HALF_CLOCK_NS, "ns")

    await half_a_clock(referee.idle | {"clk": 0})
    for changes in referee.clocks(read):
        await half_a_clock(changes | {"clk": 0})
        await half_a_clock({"clk": 1})
        tick()
    return referee.report(f"cocotb with {cocotb.SIM_NAME}")


@cocotb.test()
async def run_job(dut: Any) -> None:
    """Replace the job that `verify_duel` wrote with its report."""
    job = Path(JOB)
    with Path(CLOCKS).open("ab", buffering=0) as clocks:
        report = await _play(dut, pickle.loads(job.read_bytes()), lambda: clocks.write(b"."))
    job.write_bytes(pickle.dumps(report))
