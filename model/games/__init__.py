"""Impartial games, by Sprague–Grundy theory. Each is a `Ruleset`, so read `_ruleset.py` first."""
