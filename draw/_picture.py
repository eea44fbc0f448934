"""A finished picture, as SVG or PNG; and a simulated monitor's frame as one."""

import base64
import io
import math
import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..model import InputError
from ..model._internal import printable, public, write_file

_ZOOM, _MOST_PIXELS = 2, 50_000_000


@public
@dataclass(frozen=True)
class Picture:
    """What each function of `draw` returns. A notebook shows it inline.

    Attributes:
        title: The heading, which says what is drawn.
        svg: The picture as an SVG document.
        shows_unsolvable: Whether it is the proof that a puzzle has no solution.

    >>> picture = draw.puzzle(model.LightsOut(model.load_graph("petersen")))
    >>> picture
    Picture(title='Lights Out (petersen, classic rule, 2 colours)')
    >>> picture.save("petersen.png").name
    'petersen.png'
    """

    title: str
    svg: str = field(repr=False)
    _area: float = field(repr=False)
    _png: bytes | None = field(default=None, repr=False)  # of a picture that is made of pixels
    shows_unsolvable: bool = field(default=False, repr=False)

    def to_png(self) -> bytes:
        """The picture at twice the SVG's size, or smaller if that is over 50 megapixels.

        A frame of the screen keeps its own size.

        Returns:
            The bytes of a PNG file.
        """
        if self._png:
            return self._png
        from importlib.metadata import distribution

        import resvg_py

        zoom = min(_ZOOM, math.sqrt(_MOST_PIXELS / self._area))
        fonts = distribution("fontpkg-arimo").locate_file("fontpkg_arimo/files")
        return resvg_py.svg_to_bytes(self.svg, zoom=zoom, font_dirs=[str(fonts)])

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a `.svg` or `.png` file, whole or not at all.

        Returns:
            The path.

        Raises:
            InputError: The name has another ending.
        """
        return write_file(path, self.svg if picture_format(path) == "svg" else self.to_png())

    def _repr_svg_(self) -> str:
        return self.svg


def picture_format(path: str | os.PathLike[str]) -> str:
    """`svg` or `png`, as the file's name ends."""
    if (suffix := Path(path).suffix.lower()) not in (".svg", ".png"):
        raise InputError(f"{path}: the name of a picture must end in .svg or .png")
    return suffix[1:]


def screen(frame: NDArray[np.uint8], title: str = "Simulated screen") -> Picture:
    """A frame from `sim.SimulatedBoard.frame`. Its PNG has exactly those pixels.

    Returns:
        The picture.

    Raises:
        InputError: The array is not rows × columns × 3 bytes.
    """
    from PIL import Image

    frame = np.asarray(frame)
    if frame.dtype != np.uint8 or frame.ndim != 3 or frame.shape[2] != 3:
        raise InputError(
            f"a frame is rows × columns × 3 bytes, not an array of {frame.dtype} with the shape "
            f"{frame.shape}"
        )
    Image.fromarray(frame).save(png := io.BytesIO(), "PNG", optimize=True)
    height, width, _ = frame.shape
    size, pixels = f'width="{width}" height="{height}"', base64.b64encode(png.getvalue()).decode()
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}><title>{escape(printable(title))}</title>'
        f'<image {size} image-rendering="pixelated" href="data:image/png;base64,{pixels}"/></svg>\n'
    )
    return Picture(title, svg, width * height, png.getvalue())
