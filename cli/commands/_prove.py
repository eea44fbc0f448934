"""`lights-out prove`."""

from typing import Any

import click

from ... import model, sim
from ...hdl._internal import LARGEST_CIRCUIT
from ...model import LightsOut
from ...model._internal import Vector
from ..options._check import dut_options, given_goal, report_options, side_file_option
from ..options._common import examples, refuse, time_limited, timeout_option
from ..options._play_options import duel_options
from ..options._puzzle import at_most, circuit_option, make_circuit, puzzle_options


@click.command(
    epilog=examples(
        "prove grid:5x5",
        "prove cycle:8 --circuit changeover",
        "prove grid:3x3 --game heat-toggle",
        "prove grid:3x3 --dut mine.v --junit proof.xml",
        "prove grid:3x3 --dut game.py:Game --interface game.toml --vcd trace.vcd",
    ),
)
@time_limited()
@at_most(*LARGEST_CIRCUIT)
@puzzle_options()
@circuit_option()
@dut_options
@side_file_option("--vcd", "Write the waveform of a counterexample.")
@timeout_option
@duel_options
@report_options
def command(
    puzzle: LightsOut,
    start: Vector,
    goal: Vector,
    kind: str,
    duel: "model.Duel | None",
    **options: Any,
) -> "sim.Report":
    """Prove that a circuit agrees with the model for every state and press.

    A counterexample comes with every step from power-up. It exits 1, as does NOT PROVED, which
    is neither a proof nor a counterexample.
    """
    if duel:
        refuse(["kind", "interface", "vcd"], "does not go with a duel")
        return sim.prove_duel(duel, **{name: options[name] for name in ("dut", "top", "timeout")})
    return sim.prove(make_circuit(kind, puzzle, start), goal=given_goal(goal), **options)
