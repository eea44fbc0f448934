"""The table of contracts: for each circuit, its driver, its scoreboard and its ports' roles."""

from typing import NamedTuple

from ...hdl._internal import Circuit
from ._clocked import SynchronousControls, SynchronousScoreboard
from ._controls import Controls
from ._paced import PacedControls, PacedScoreboard
from ._scoreboard import Scoreboard
from ._specification import DIRECTIONS, Specification
from ._unclocked import (
    ChangeoverControls,
    ChangeoverScoreboard,
    FlipFlopControls,
    FlipFlopScoreboard,
)

OUTPUT_ROLES = ("lamps", "lamp_rows", "lamp_columns", "key_rows", "won", "moves")


class Roles(NamedTuple):
    """The ports that an interface file can name.

    A design has all that are `required`, one group of `presses`, one of `displays`, and any groups
    of `optional`. A port takes a role in `listed_only` by the file's word, never by its name alone.
    """

    presses: tuple[tuple[str, ...], ...]
    optional: tuple[tuple[str, ...], ...]
    required: tuple[str, ...] = ()
    displays: tuple[tuple[str, ...], ...] = (("lamps",),)
    listed_only: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """Every role, once."""
        groups = self.required, *self.presses, *self.displays, *self.optional, self.listed_only
        return list(dict.fromkeys(role for group in groups for role in group))


class Contract(NamedTuple):
    """How a design is driven, how a simulation of it is judged, and which ports it may have."""

    controls: type[Controls]
    scoreboard: type[Scoreboard]
    roles: Roles


_CLOCKED_ROLES = Roles(
    required=("clk",),
    presses=(
        ("press", "press_valid"),
        ("row", "column", "press_valid"),
        ("buttons",),
        ("key_rows", "key_columns"),
        (*DIRECTIONS, "select"),
    ),
    displays=(("lamps",), ("lamp_rows", "lamp_columns")),
    optional=(("rst",), ("load", "state"), ("won",)),
    listed_only=("moves",),
)
_FLIP_FLOP_ROLES = Roles(presses=(("buttons",),), optional=(("rst",), ("won",)))
_CHANGEOVER_ROLES = Roles(presses=(("switches",),), optional=(("polarity",), ("won",)))
_CONTRACTS = {
    "synchronous": Contract(SynchronousControls, SynchronousScoreboard, _CLOCKED_ROLES),
    "flip-flop": Contract(FlipFlopControls, FlipFlopScoreboard, _FLIP_FLOP_ROLES),
    "changeover": Contract(ChangeoverControls, ChangeoverScoreboard, _CHANGEOVER_ROLES),
}
_PACED = Contract(PacedControls, PacedScoreboard, _CLOCKED_ROLES)


def contract_of(spec: Specification) -> Contract:
    """The contract that a design with this specification must keep."""
    return _PACED if spec.is_paced else _CONTRACTS[spec.circuit.kind]


def controls_of(spec: Specification) -> Controls:
    """The design's inputs at power-up."""
    return contract_of(spec).controls(spec)


def roles_of(circuit: Circuit) -> Roles:
    """The roles of a design that stands for this circuit."""
    return _CONTRACTS[circuit.kind].roles
