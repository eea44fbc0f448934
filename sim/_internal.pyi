from ._report import withdraw_verdict as withdraw_verdict
from .console._simulated_console import compile_console as compile_console
from .simulators._simulator_table import SIMULATORS as SIMULATORS
