"""A `Screen` on the fast simulator, in front of the simulated monitor."""

import numpy as np

from lights_out import hdl, model
from lights_out.hdl.peripherals._view import LIGHTS_OUT_FACE
from lights_out.sim.devices._screen_reader import read_picture
from lights_out.sim.devices._video_signal import FRAME_CLOCKS, LINE_CLOCKS, VideoSamples, show
from lights_out.sim.fast._program import compile_netlist
from lights_out.sim.fast._simulator import FastSimulator
from lights_out.sim.netlist._synthesis import synthesize

EVERY_NUMBER = ("level", "moves", "fewest")
_WIRES = [f"video__{name}" for name in ("hsync", "vsync", "visible", "red", "green", "blue")]


class ScreenBench:
    def __init__(self, graph, colors=2, depth=6, face=LIGHTS_OUT_FACE, **options):
        graph = model.load_graph(graph) if isinstance(graph, str) else graph
        self.puzzle, self._depth = model.LightsOut(graph, colors=colors), depth
        self.screen = hdl.Screen(self.puzzle, depth=depth, face=face, **options)
        self.layout = self.screen.layout
        netlist = synthesize(self.screen)
        self._machine = FastSimulator(compile_netlist(netlist, tie={"rst": 0}))

    def signal(self, lamps, *, cursor=None, hint=None, fewest=None, **more):
        """The signal of the next whole frame."""
        width = (self.puzzle.colors - 1).bit_length()
        view = {"won": 0, "moves": 0, "level": 0, **more}
        view["lamps"] = sum(int(color) << width * place for place, color in enumerate(lamps))
        if "tokens" in self.screen.extras:
            view |= {"tokens": view["lamps"], "marked": hint is not None}
        for name, value in {"cursor": cursor, "hint": hint, "fewest": fewest}.items():
            view |= {name: value or 0, f"{name}_valid": value is not None}
        for name, value in view.items():
            self._machine.set(f"view__{name}", value)
        self._machine.run(-self._machine.cycle % FRAME_CLOCKS)
        return self._sample(FRAME_CLOCKS + 10 * LINE_CLOCKS)  # it powers up in the front porch

    def frame(self, lamps, **view):
        return show(self.signal(lamps, **view))

    def read(self, lamps, **view):
        return read_picture(self.frame(lamps, **view), self.screen, self.puzzle.colors)

    def _sample(self, clocks):
        hsync, vsync, visible, *colors = self._machine.sample(_WIRES, clocks).values()
        colors = np.stack(colors, axis=1) * 255 // (2**self._depth - 1)
        return VideoSamples(hsync, vsync, colors.astype(np.uint8), visible)
