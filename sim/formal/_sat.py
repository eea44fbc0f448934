"""Incremental SAT solving, with Tseitin's encoding of the gates that a question needs."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from pysat.solvers import Cadical195

from ...model import LimitExceeded
from ...model._internal import Budget, OutOfTime, time_limit
from ..netlist._gates import HIGH, LOW, Net, Netlist, is_inverted, upright

_CONFLICTS_A_TURN = 5000  # the time limit and Ctrl-C are noticed between turns


@contextmanager
def proof_time_limit(timeout: float | None) -> Iterator[None]:
    """One time limit for all of a proof. Past it, the error says that there is no verdict."""
    try:
        with time_limit(timeout):
            yield
    except (TimeoutError, OutOfTime):
        raise LimitExceeded(
            f"no proof and no counterexample in {timeout:g} s: raise the timeout, or use verify"
        ) from None


class SatSolver:
    """Finds values for the free nets of `logic`. It knows only the gates that matter."""

    def __init__(self, logic: Netlist, budget: Budget) -> None:
        self._gates, self._budget = logic.gates, budget
        self._solver = Cadical195(bootstrap_with=[[1]])
        self._literals = {HIGH: 1, LOW: -1}  # of each net, either way up
        self._model: list[int] = []
        self._core: set[int] = set()
        # On the main thread the solver would take over Ctrl-C, and leave itself broken.
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> "SatSolver":
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown()
        self._solver.delete()

    def insist(self, *nets: Net) -> None:
        """From now on, consider only values that make one of these nets high."""
        self.include(nets)
        self._solver.add_clause([self._literals[net] for net in nets])

    def can_be_high(self, nets: Sequence[Net] = ()) -> bool:
        """Whether all of these can be high at once. If so, `value` says how."""
        self.include(nets)
        assumptions, answer = [self._literals[net] for net in nets], None
        while answer is None:
            self._budget.check("the proof")
            self._solver.conf_budget(_CONFLICTS_A_TURN)
            answer = self._thread.submit(self._solver.solve_limited, assumptions).result()
        if answer:
            self._model = self._solver.get_model()
        else:
            self._core = set(self._solver.get_core() or ())
        return bool(answer)

    def was_needed(self, net: Net) -> bool:
        """Whether this net is in the unsatisfiable core of the latest "no"."""
        return self._literals[net] in self._core

    def value(self, net: Net) -> bool:
        """A net's value in the latest answer. A free net that no question touched is low."""
        variable = self._literals.get(upright(net), 0)
        is_high = 0 < variable <= len(self._model) and self._model[variable - 1] > 0
        return is_high != is_inverted(net)

    def number(self, word: Sequence[Net]) -> int:
        """The value in the latest answer of a word, whose lowest bit comes first."""
        return sum(self.value(net) << place for place, net in enumerate(word))

    def include(self, nets: Iterable[Net]) -> None:
        """Add the clauses of the gates behind these nets (Tseitin's encoding)."""
        literals, gates = self._literals, self._gates
        waiting, found = [upright(net) for net in nets], []
        while waiting:
            if (net := waiting.pop()) not in literals:
                variable = len(literals) // 2 + 1
                literals[net], literals[net + 1] = variable, -variable
                if gate := gates.get(net):
                    found.append((variable, gate))
                    waiting += map(upright, gate)
        add = self._solver.add_clause
        for result, (select, if_high, if_low) in found:
            s, high, low = literals[select], literals[if_high], literals[if_low]
            add((-s, -high, result))
            if if_low == LOW:  # an AND gate
                add((s, -result))
                add((high, -result))
            else:
                add((-s, high, -result))
                add((s, -low, result))
                add((s, low, -result))
