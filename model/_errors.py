"""The exceptions for bad input, and their two commonest messages."""

from collections.abc import Iterable

from ._text import public


@public
class InputError(ValueError):
    """The input is wrong. The message names the input, the cause and the way out."""


@public
class LimitExceeded(InputError):
    """The input is too large, or a search reached its limit of time or memory."""


@public
class InputWarning(UserWarning):
    """The input was taken, but perhaps not as it was meant."""


def wrong_type(what: str, wanted: str, value: object, advice: str = "") -> InputError:
    """The error for an argument of the wrong type, such as "the seed" that must be "a number"."""
    message = f"{what} must be {wanted}, not {type(value).__name__}"
    return InputError(f"{message}: {advice}" if advice else message)


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """The error for a mistyped name: it offers the closest choices, or else all of them."""
    import difflib

    known = list(choices)
    spellings = {choice.lower(): choice for choice in known}
    if close := [spellings[c] for c in difflib.get_close_matches(str(name).lower(), spellings)]:
        return InputError(f"unknown {kind} {name!r}: did you mean {' or '.join(close)}?")
    return InputError(f"unknown {kind} {name!r}: choose from {', '.join(known)}")
