"""A proof by induction that a duel's Verilog follows the rules, with a SAT solver.

The base case is power-up. The step begins from any values of the registers that show a consistent
game, and allows any inputs. That the computer never misses a win is not a matter of one step, but
it can meet only so many positions, and each is tried.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from ...model import Duel
from ...model._internal import Budget
from .._report import Case, Report
from ..formal._sat import SatSolver, proof_time_limit
from ..formal._unrolling import Logic, Word, constant
from ..netlist._gates import CLOCK, HIGH, LOW, Copy, Net, Netlist, invert
from ._duel_referee import DuelReferee, as_typed, in_words
from ._duel_references import DUEL_REFERENCES
from ._verify_duel import DuelVerilog, VerilogFiles, play_gates

_PRESSES = 300  # of the random games, which find the commonest faults with a short way there
_Ports: TypeAlias = dict[str, Word]


def prove_duel(
    duel: Duel,
    *,
    dut: VerilogFiles | None = None,
    top: str | None = None,
    timeout: float | None = None,
) -> Report:
    """Prove that each move of a duel's Verilog agrees with the model, in every position.

    That covers power-up, resets, restarts, illegal moves, the legal moves that are shown, the turn
    and the winner, and that the computer moves only in its turn and only legally. Each of its
    replies is then checked as by `verify_duel`, which also explains `dut` and `top`. Gates have
    no X, so `dut` must first pass that check's random games in Icarus.

    Returns:
        The report. Its `fault` has a position and the inputs at which the two differ, if any.

    Raises:
        InputError: The file cannot be read, or lacks a port.
        LimitExceeded: The duel is too large for a circuit, or the work took over `timeout` seconds.
        ToolError: Icarus is missing, and `dut` is given.

    >>> sim.prove_duel(model.Duel(model.HeatToggle(model.load_graph("grid:3x3")))).proved
    True
    """
    with TemporaryDirectory(prefix="lights-out-") as folder, proof_time_limit(timeout):
        verilog = DuelVerilog(duel, Path(folder), dut, top)
        return verilog.named_in(_prove(duel, verilog, is_trusted=dut is None))


def _prove(duel: Duel, verilog: DuelVerilog, *, is_trusted: bool) -> Report:
    netlist, games = verilog.gates(), partial(DuelReferee, duel, _PRESSES, seed=0)
    if not is_trusted and not (report := verilog.in_icarus(games(walks=False))):
        return report
    report = replace(play_gates(netlist, games()), checker="Yosys", seed=None)
    if not report.passed:  # a game from power-up is the plainest counterexample
        return report
    if any(each.clock != CLOCK or each.force != LOW for each in netlist.storage.values()):
        fault = "not proved, since some register does not simply follow clk's rising edge"
        return replace(report, fault=fault, inconclusive=True, cases=())
    found = _Induction(duel, netlist).counterexample(Budget())
    case = Case("every position", "failed" if found else "passed", found or "")
    return replace(report, proved=not found, fault=found, cases=(*report.cases, case))


class _Induction:
    """The games that were played have shown that power-up gives the start. This does the rest."""

    def __init__(self, duel: Duel, netlist: Netlist) -> None:
        self._duel, self._netlist, self._logic = duel, netlist, Logic()
        self._rules = DUEL_REFERENCES[duel.rules.name](duel, self._logic)
        state = self._logic.free(len(netlist.storage))
        self._before, following = self._frame(state)
        self._after, _ = self._frame(following)
        self._first, _ = self._frame([register.init for register in netlist.storage.values()])

    def counterexample(self, budget: Budget) -> str | None:
        """What goes wrong, in words, or None if nothing can."""
        logic, before, after = self._logic, self._before, self._after
        claims = [*self._step().items(), *self._consistency(after).items()]
        with SatSolver(logic, budget) as solver:
            for claim, holds in self._consistency(self._first).items():
                if solver.can_be_high([invert(holds)]):
                    return f"at power-up, {claim}"
            solver.include(net for ports in (before, after) for net in ports[self._rules.output])
            solver.include(net for name in self._netlist.inputs for net in before[name])
            for net in self._consistency(before).values():
                solver.insist(net)
            for claim, holds in claims:
                if solver.can_be_high([invert(holds)]):
                    return self._explained(claim, solver)
                solver.insist(holds)
        return None

    def _frame(self, state: Word) -> tuple[_Ports, Word]:
        """The ports in this state, with free inputs, and the state after a clock."""
        netlist = self._netlist
        ports = {name: self._logic.free(len(nets)) for name, nets in netlist.inputs.items()}
        ends = dict(zip(netlist.storage, state, strict=True))
        for name, nets in netlist.inputs.items():
            ends.update(zip(nets, ports[name], strict=True))
        copy = Copy(netlist, self._logic, ends)
        ports |= {name: list(map(copy, nets)) for name, nets in netlist.outputs.items()}
        return ports, [copy(register.data) for register in netlist.storage.values()]

    def _piles(self, ports: _Ports) -> list[Word]:
        bus, width = ports[self._rules.output], self._duel.pile_width
        return [bus[low : low + width] for low in range(0, len(bus), width)]

    def _consistency(self, ports: _Ports) -> dict[str, Net]:
        """The invariant: what the other outputs must be, given the position and the turn."""
        logic, rules = self._logic, self._rules
        piles, (turn,), (ready,) = self._piles(ports), ports["turn"], ports["ready"]
        legal = rules.playable(piles)
        over = invert(logic.any(legal))
        winner = turn if self._duel.misere else invert(turn)
        waits = turn if self._duel.computer else LOW  # it may stay unready a while after the end
        return {
            "`lamps` is wrong": logic.equal(ports["lamps"], list(map(logic.any, piles))),
            **{
                f"`legal` is wrong at index {vertex}": logic.equal([shown], [legal[vertex]])
                for vertex, shown in enumerate(ports["legal"])
            },
            "`over` is wrong": logic.equal(ports["over"], [over]),
            "`winner` is wrong": logic.mux(over, logic.equal(ports["winner"], [winner]), HIGH),
            "`ready` is wrong": logic.mux(waits, logic.either(over, invert(ready)), ready),
        }

    def _step(self) -> dict[str, Net]:
        """What a clock must do to each register that the outputs show."""
        logic, rules, duel = self._logic, self._rules, self._duel
        before, after = self._before, self._after
        (ready,), (play,), (hold,) = before["ready"], before["play"], before["hold"]
        restarts = logic.either(before["rst"][0], logic.both(ready, before["restart"][0]))
        # The computer may move or not. If the turn passes, its move is the one that is then shown.
        replies = logic.both(invert(hold), logic.differ(before["turn"][0], after["turn"][0]))
        offered = logic.mux(ready, play, replies)
        move = {
            name: logic.choose(ready, before[name], after[f"last_{name}"])
            for name in ("vertex", "take")
            if name in before
        }
        chosen = logic.decode(move["vertex"], len(duel.graph), offered)
        accepted, piles = rules.move(self._piles(before), chosen, move.get("take", [HIGH]))
        one = constant(1, len(before["moves"]))
        changes = {  # each output's value after an accepted move, and at the start
            rules.output: (
                [net for pile in piles for net in pile],
                [net for pile in duel.start for net in constant(pile, duel.pile_width)],
            ),
            "turn": ([invert(before["turn"][0])], [duel.first]),
            "moves": (rules.add(before["moves"], one), [LOW] * len(one)),
            "last_valid": ([HIGH], [LOW]),
            **{f"last_{name}": (word, after[f"last_{name}"]) for name, word in move.items()},
        }
        claims = {}
        for name, (moved, at_start) in changes.items():
            due = logic.choose(restarts, at_start, logic.choose(accepted, moved, before[name]))
            claims[f"`{name}` is wrong"] = logic.equal(after[name], due)
        unmoved = logic.mux(ready, before["refused"][0], after["refused"][0])
        refused = logic.both(invert(restarts), logic.mux(offered, invert(accepted), unmoved))
        return claims | {"`refused` is wrong": logic.equal(after["refused"], [refused])}

    def _explained(self, claim: str, solver: SatSolver) -> str:
        duel, before, value = self._duel, self._before, solver.number

        def position(ports: _Ports) -> str:
            return as_typed(duel, list(map(value, self._piles(ports))))

        move = value(before["vertex"]), value(before.get("take", [HIGH]))
        actions = {"rst": "reset", "restart": "restart", "play": f"play {in_words(duel, move)}"}
        done = " and ".join(action for name, action in actions.items() if value(before[name]))
        return (
            f"in the position {position(before)}, {done or 'wait a clock'}: {claim}\n"
            f"The circuit's position is then {position(self._after)}. "
            "A game from this start may never get there."
        )
