"""Property-directed reachability (Bradley's IC3), over a predicate abstraction of the state.

An induction fails on a design with a state machine, because it may begin in a state that no run
reaches, such as "won" with lamps still lit. This search learns clauses that rule such states out.
Level k has the clauses that hold for k rounds. When a level's clauses all carry over to the next
they hold for ever, and if no round that keeps them goes wrong, the design is proved.
"""

from typing import NamedTuple, TypeAlias

from ..netlist._gates import Net, invert
from ._sat import SatSolver
from ._unrolling import Logic

_MOST_LEVELS = 20
_MOST_QUESTIONS = 5000


class Feature(NamedTuple):
    """One bit that describes a state: its net at power-up, and before and after any round."""

    at_first: Net
    before: Net
    after: Net

    def opposite(self) -> "Feature":
        """The feature of the states that lack this one."""
        return Feature(*map(invert, self))


Cube: TypeAlias = list[Feature]  # the set of the states that have all of these


class Reachability:
    """Asks `first` about the states at power-up, and `step` about one round, made of `logic`."""

    def __init__(
        self, features: list[Feature], first: SatSolver, step: SatSolver, logic: Logic
    ) -> None:
        self._features, self._first, self._step, self._logic = features, first, step, logic
        step.include(feature.before for feature in features)
        self._switches = [logic.new_net() for _ in range(_MOST_LEVELS + 1)]  # one for each level
        self._blocked: list[list[Cube]] = [[] for _ in self._switches]  # by their highest level
        self._questions = 0

    def is_never(self, wrong: Net) -> bool:
        """Whether `wrong` is proved low in every round of every run."""
        for top in range(_MOST_LEVELS):
            while self._step.can_be_high([*self._switches[top:], wrong]):
                if not self._block(self._found_state(), top):
                    return False
            for level in range(top + 1):
                cubes, self._blocked[level] = self._blocked[level], []
                for cube in cubes:
                    self._learn(cube, level if self._can_follow(cube, level) else level + 1)
                if not self._blocked[level]:
                    return self._is_invariant(level + 1)
        return False

    def _is_invariant(self, level: int) -> bool:
        """Check the finished clauses afresh, so that the proof does not rest on the search."""
        cubes = [cube for cubes in self._blocked[level:] for cube in cubes]
        return not any(self._is_first(cube) or self._can_follow(cube, level) for cube in cubes)

    def _block(self, cube: Cube, level: int) -> bool:
        """Show that no run is in `cube` after `level` rounds, and learn a clause that says so."""
        if self._is_first(cube) or self._questions > _MOST_QUESTIONS:
            return False
        while level and self._can_follow(cube, level - 1):
            if not self._block(self._found_state(), level - 1):
                return False
        self._learn(self._generalised(cube, level), level)
        return True

    def _generalised(self, cube: Cube, level: int) -> Cube:
        """As large a cube as is still out of reach: its unsatisfiable core, less some bits."""
        cube = self._core(cube, level) or cube
        for feature in list(cube):
            if feature in cube:
                cube = self._core([other for other in cube if other != feature], level) or cube
        return cube

    def _core(self, cube: Cube, level: int) -> Cube:
        """The part of a cube that puts it out of reach at this level. Empty if it is in reach."""
        if self._is_first(cube) or (level and self._can_follow(cube, level - 1)):
            return []
        return [
            each
            for each in cube
            if self._first.was_needed(each.at_first)
            or (level and self._step.was_needed(each.after))
        ]

    def _is_first(self, cube: Cube) -> bool:
        return self._first.can_be_high([feature.at_first for feature in cube])

    def _can_follow(self, cube: Cube, level: int) -> bool:
        """Whether one round leads into the cube from a state of this level that is outside it."""
        self._questions += 1
        is_outside = self._logic.any(invert(feature.before) for feature in cube)
        arrives = [feature.after for feature in cube]
        return self._step.can_be_high([is_outside, *self._switches[level:], *arrives])

    def _learn(self, cube: Cube, level: int) -> None:
        self._blocked[level].append(cube)
        self._step.insist(invert(self._switches[level]), *(invert(each.before) for each in cube))

    def _found_state(self) -> Cube:
        value = self._step.value
        return [each if value(each.before) else each.opposite() for each in self._features]
