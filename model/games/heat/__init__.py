"""Heat Toggle, by a portfolio of three exact searches, which `_heat_solver.py` introduces."""
