"""Bounded model checking and k-induction, over rounds of a design beside its reference.

If the design is right for k rounds from power-up, and from any state in which it is right for k
rounds it is right for one more, then it is always right. Where two rounds do not settle that,
property-directed reachability is tried before any more.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from ...model._internal import Budget
from ..contracts._controls import Frame
from ..contracts._specification import Specification
from ..netlist._gates import HIGH, LOW, Copy, Net, Netlist, invert, is_inverted, upright
from ._paced_reference import PacedReference
from ._reachability import Feature, Reachability
from ._references import REFERENCES
from ._sat import SatSolver
from ._unrolling import Logic, StateMachine, Unrolling, Word

ROUNDS = 8  # how far from power-up a counterexample is sought, and the longest induction
_SHORT_INDUCTION = 2
_MOST_GATES = 200_000  # past these, longer inductions take minutes, and seldom end in a proof

# One solver for all lamps would take quadratic time, as every press touches all of their gates.
_LAMPS_A_SOLVER = 32
_SMALL_PUZZLE = 64  # lamps that one solver takes all at once

_RANDOM_RUNS = 1024
_ALL_RUNS = (1 << _RANDOM_RUNS) - 1


class Suspect(NamedTuple):
    """A round that goes wrong from a state which no run is known to reach.

    Attributes:
        lamps: The lamps before the round, as a bus.
        frames: The round's inputs.
        hidden: The registers on which it depends, and whose values the lamps do not show.
    """

    lamps: int
    frames: list[Frame]
    hidden: list[str]


class Verdict(NamedTuple):
    """A proof, the inputs of a run that goes wrong, or else what stands in a proof's way."""

    is_proved: bool = False
    counterexample: list[Frame] | None = None
    suspect: Suspect | None = None


class _Problem(NamedTuple):
    """What every run of one proof shares."""

    spec: Specification
    machine: StateMachine
    budget: Budget

    @property
    def is_large(self) -> bool:
        """Whether it pays to try the lamps a few at a time."""
        return len(self.spec.puzzle) > _SMALL_PUZZLE


class _Member(NamedTuple):
    """A place in a state, and whether it holds the opposite of its class's value."""

    place: int
    is_opposite: bool

    def net(self, state: Word) -> Net:
        """The class's value, as this member has it. The place past the end is the constant 0."""
        net = state[self.place] if self.place < len(state) else LOW
        return net ^ self.is_opposite


class _Equivalences:
    """Register correspondence, by van Eijk's method: which are constant, or equal to another.

    Such facts rule out states that no run reaches, such as a debouncer's counter beyond its limit.
    They are guessed by random simulation, and then thinned until an induction can prove them. Each
    is a class of places in a state, whose last member speaks for it.
    """

    def __init__(self, logic: Logic, states: Sequence[Word]) -> None:
        """A guess: the places that agree in all these states, in many random runs."""
        in_each_run, classes = _random_simulation(logic), defaultdict(list)
        for place, nets in enumerate([*zip(*states, strict=True), [LOW] * len(states)]):
            runs = [in_each_run(net) for net in nets]
            is_opposite = bool(runs[0] & 1)
            signature = tuple(each ^ _ALL_RUNS if is_opposite else each for each in runs)
            classes[signature].append(_Member(place, is_opposite))
        self._classes = [members for members in classes.values() if len(members) > 1]

    def merged(self, state: Word) -> Word:
        """The state with one net for each class, so that it has them all by construction."""
        result = list(state)
        for *others, leader in self._classes:
            for member in others:
                result[member.place] = leader.net(state) ^ member.is_opposite
        return result

    def hold_in(self, logic: Logic, state: Word) -> Net:
        """Whether this state has them all."""
        return logic.equal(state, self.merged(state))

    def thin(self, logic: Logic, solver: SatSolver, earlier: Sequence[Word], state: Word) -> bool:
        """Split the classes until they hold in `state` if they do in the earlier ones.

        Returns whether any was split.
        """
        solver.include(state)
        was_split = False
        while solver.can_be_high(
            [*(self.hold_in(logic, each) for each in earlier), invert(self.hold_in(logic, state))]
        ):
            parts = (
                [member for member in members if solver.value(member.net(state)) == value]
                for members in self._classes
                for value in (False, True)
            )
            self._classes, was_split = [members for members in parts if len(members) > 1], True
        return was_split


def _random_simulation(logic: Logic) -> Callable[[Net], int]:
    """A function that gives a net's value in every run at once, a bit a run."""
    random = Random(0)
    values: dict[Net, int] = defaultdict(lambda: random.getrandbits(_RANDOM_RUNS), {LOW: 0})

    def in_each_run(net: Net) -> int:
        return values[upright(net)] ^ (_ALL_RUNS if is_inverted(net) else 0)

    for net, gate in logic.gates.items():
        select, if_high, if_low = map(in_each_run, gate)
        values[net] = (select & if_high) | (~select & if_low)
    return in_each_run


class _Path:
    """A run with its reference. It keeps the claims of each round, and the state after each."""

    def __init__(self, problem: _Problem, *, from_anywhere: bool) -> None:
        self.budget, self._is_large = problem.budget, problem.is_large
        self.run = Unrolling(problem.machine, problem.budget, from_anywhere=from_anywhere)
        self.logic = self.run.logic
        spec = problem.spec
        kind = PacedReference if spec.is_paced else REFERENCES[spec.circuit.kind]
        self.reference = kind(spec, self.run)
        self.claims: list[list[Net]] = []
        self.states: list[Word] = []
        self.lamps: list[Word] = []

    @classmethod
    def from_power_up(cls, problem: _Problem) -> "_Path":
        """A run that has just begun."""
        path = cls(problem, from_anywhere=False)
        path.reference.power_up()
        path._mark()
        return path

    @classmethod
    def from_anywhere(
        cls, problem: _Problem, rounds: int, equivalences: _Equivalences | None = None
    ) -> "_Path":
        """So many rounds, from any state that has these equivalences."""
        path = cls(problem, from_anywhere=True)
        if equivalences:
            state, size = equivalences.merged(path._state()), len(path.run.state)
            path.run.state = state[:size]
            path.reference.resume(state[size:])
        path._mark()
        for _ in range(rounds):
            path.extend()
        return path

    def extend(self) -> None:
        """One more round."""
        self.reference.round()
        self._mark()

    def _mark(self) -> None:
        self.claims.append(self.reference.take_claims())
        self.states.append(self._state())
        self.lamps.append(self.reference.lamps)

    def _state(self) -> Word:
        return self.run.state + self.reference.state

    def solver(self, part: slice = slice(None)) -> SatSolver:
        """A solver for which these claims hold in every round but the last."""
        solver = SatSolver(self.logic, self.budget)
        for claims in self.claims[:-1]:
            for claim in claims[part]:
                solver.insist(claim)
        return solver

    def goes_wrong(self, part: slice = slice(None)) -> Net:
        """Whether one of these claims fails in the last round."""
        return invert(self.logic.all(self.claims[-1][part]))

    def doubtful_part(self) -> slice | None:
        """Some claims that may fail in the last round, although they held in the others."""
        total = len(self.claims[-1])
        size = _LAMPS_A_SOLVER if self._is_large else total
        for first in range(0, total, size):
            self.budget.report("Proving", first, total)
            part = slice(first, first + size)
            if (wrong := self.goes_wrong(part)) != LOW:
                with self.solver(part) as solver:
                    solver.insist(wrong)
                    if solver.can_be_high():
                        return part
        return None


def induct(spec: Specification, machine: StateMachine, budget: Budget) -> Iterator[Verdict]:
    """Try ever longer runs from power-up, and ever longer inductions.

    A proof or a counterexample is the last verdict. A suspect is given as soon as it is known.
    """
    problem = _Problem(spec, machine, budget)
    base = _Path.from_power_up(problem)
    for depth in range(ROUNDS + 1):
        if depth:
            base.extend()
        if depth == 1 and problem.is_large and _is_proved_in_one_round(problem, base):
            break
        if part := base.doubtful_part():
            with base.solver(part) as solver:
                solver.insist(base.goes_wrong(part))
                frames = _plainest_run(base, solver)
            yield Verdict(counterexample=frames)
            return
        if depth and _is_inductive(problem, base, depth):
            break
        if depth == _SHORT_INDUCTION:
            if not (suspect := _last_suspect(problem, base)):
                break
            yield Verdict(suspect=suspect)
        if depth >= _SHORT_INDUCTION and len(base.logic.gates) > _MOST_GATES:
            return
    else:
        return
    yield Verdict(is_proved=True)


def _is_proved_in_one_round(problem: _Problem, base: _Path) -> bool:
    """A short cut for a design whose registers are just the model's lamps, as most are.

    It takes a guess at the equivalences, which must hold at power-up, and which any round must
    keep along with the claims.
    """
    guess = _Equivalences(base.logic, base.states)
    if not base.states[0] or guess.hold_in(base.logic, base.states[0]) != HIGH:
        return False
    step = _Path.from_anywhere(problem, 1, guess)
    last, claims = step.states[-1], step.claims[-1]
    kept = [step.logic.equal([a], [b]) for a, b in zip(last, guess.merged(last), strict=True)]
    claims += sorted(set(kept) - set(claims))
    return not step.doubtful_part()


def _is_inductive(problem: _Problem, base: _Path, depth: int) -> bool:
    """Whether the design is always right, given that it is for `depth` rounds from power-up."""
    if not base.states[-1]:  # with no state, every round is like the first
        return True
    if depth == 1 and problem.is_large:  # enough, unless lamps share state
        return not _Path.from_anywhere(problem, rounds=2).doubtful_part()
    return _carries_on(problem, depth, _equivalences_so_far(base))


def _equivalences_so_far(base: _Path) -> _Equivalences:
    """Those that hold after every round of the runs from power-up."""
    equivalences = _Equivalences(base.logic, base.states)
    with base.solver() as solver:
        for state in base.states:
            equivalences.thin(base.logic, solver, [], state)
    return equivalences


def _carries_on(problem: _Problem, rounds: int, equivalences: _Equivalences) -> bool:
    """Whether the last of so many rounds is right if the others are.

    The equivalences help, once they have been thinned to those that the rounds keep.
    """
    while True:
        step = _Path.from_anywhere(problem, rounds, equivalences)
        *earlier, last = step.states
        with step.solver() as solver:
            holding = [equivalences.hold_in(step.logic, state) for state in earlier]
            if solver.can_be_high([*holding, step.goes_wrong()]):
                return False  # and fewer equivalences would be of less help still
            if not equivalences.thin(step.logic, solver, earlier, last):
                return True


def _last_suspect(problem: _Problem, base: _Path) -> Suspect | None:
    """A wrong round that property-directed reachability cannot rule out. None is a proof.

    It may take for granted the equivalences that every right round keeps.
    """
    equivalences, was_split = _equivalences_so_far(base), True
    while was_split:
        step = _Path.from_anywhere(problem, 1, equivalences)
        wrong, is_reachable = step.goes_wrong(), step.reference.is_reachable(step.lamps[0])
        with step.solver() as solver:
            solver.insist(step.logic.both(is_reachable, invert(wrong)))
            was_split = equivalences.thin(step.logic, solver, [], step.states[1])

    # The search sees the registers that are not the lamps, and of the lamps only whether they win.
    registers = [upright(net) for net in step.states[0][: len(step.run.state)]]
    shown = {LOW} | (set(registers) & set(map(upright, step.lamps[0])))
    features = {
        upright(before): Feature(at_first, before, after)
        for at_first, before, after in zip(base.states[0], *step.states, strict=True)
        if upright(before) not in shown
    }
    wins = Feature(base.reference.is_won(base.lamps[0]), *map(step.reference.is_won, step.lamps))
    with SatSolver(base.logic, problem.budget) as first, step.solver() as solver:
        solver.insist(is_reachable)
        if Reachability([*features.values(), wins], first, solver, step.logic).is_never(wrong):
            return None
    with step.solver() as solver:
        solver.insist(step.logic.both(is_reachable, wrong))
        frames = _plainest_run(step, solver)
        lamps = solver.number(step.lamps[0])
    hidden = step.logic.cone([wrong]) - shown - set(map(upright, step.states[0][len(registers) :]))
    names = zip(problem.machine.names, registers, strict=True)
    return Suspect(lamps, frames, sorted({name for name, net in names if name and net in hidden}))


def _plainest_run(path: _Path, solver: SatSolver) -> list[Frame]:
    """The frames of a run that the solver allows, with every choice at 0 that can be."""
    choices = path.run.choices
    solver.include(path.lamps[0])
    solver.can_be_high()
    for word in choices:
        is_zero = invert(path.logic.any(word))
        if not any(map(solver.value, word)) or solver.can_be_high([is_zero]):
            solver.insist(is_zero)
    words = [word for _, inputs in path.run.frames for word in inputs.values()]
    nets = path.logic.cone([*chain(*words), *(is_happening for is_happening, _ in path.run.frames)])
    values = {net: int(solver.value(net)) for net in nets - path.logic.gates.keys()}
    evaluate = Copy(path.logic, Netlist(), values)

    def number(word: Sequence[Net]) -> int:
        return sum(evaluate(net) << place for place, net in enumerate(word))

    return [
        {role: number(word) for role, word in inputs.items()}
        for is_happening, inputs in path.run.frames
        if evaluate(is_happening) == HIGH
    ]
