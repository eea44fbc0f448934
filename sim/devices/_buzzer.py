"""A piezo on one pin, and a listener who tells a click from a tune by pitch and length."""

from itertools import groupby, pairwise

from ...boards._internal import FittedPart
from ._bench import Bench, Recorder
from ._device import Display, require

_AUDIBLE_HZ = (500, 5000)  # the range in which a small piezo is loud
_PAUSE = 0.004  # seconds of silence that end a sound
_LONGEST_CLICK, _LONGEST_TUNE = 0.02, 2.0
_SHORTEST_NOTE = 0.05


class Piezo(Display):
    """It must be silent, with its pin low, between its sounds."""

    shows = quick = frozenset({"sounds"})

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        (self._lead,) = bench.leads(fitted)
        self._bench, self._recorder = bench, Recorder(bench, [self._lead])

    def sounds(self) -> list[str]:
        bench, began = self._bench, self._bench.now
        rises: list[float] = []
        while True:  # until a whole pause has passed in silence
            rises += [time for time, level in self._recorder.read() if level]
            if bench.now - max([began, *rises[-1:]]) > _PAUSE:
                break
            require(bench.now - began < _LONGEST_TUNE, "it never falls silent")
            bench.wait(2 * _PAUSE)
        require(not bench.level(self._lead), "its pin stays high in silence")
        sounds: list[list[float]] = []
        for rise in rises:
            if not sounds or rise - sounds[-1][-1] > _PAUSE:
                sounds.append([])
            sounds[-1].append(rise)
        return list(map(_named, sounds))


def _named(rises: list[float]) -> str:
    """A `click` is brief, and a `tune` has at least three notes."""
    pitches = [round(1 / (later - rise)) for rise, later in pairwise(rises)]
    notes = [(hertz, len(list(cycles)) / hertz) for hertz, cycles in groupby(pitches)]
    require(notes, "it gives one pulse, and no tone")
    pitch, _ = max(notes, key=lambda note: note[1])
    require(_AUDIBLE_HZ[0] <= pitch <= _AUDIBLE_HZ[1], f"it sounds at {pitch} Hz")
    if rises[-1] - rises[0] < _LONGEST_CLICK:
        return "click"
    held = {hertz for hertz, seconds in notes if seconds > _SHORTEST_NOTE}
    require(len(held) >= 3, "its sound is too long for a click, and is no tune")
    return "tune"
