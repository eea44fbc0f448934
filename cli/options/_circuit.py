"""--circuit."""

from ._puzzle import circuit_option, make_circuit

__all__ = ["circuit_option", "make_circuit"]
