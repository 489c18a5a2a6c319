"""A picture in memory."""

import io
from typing import Any

import numpy
import PIL.Image

from . import _core


class Picture(numpy.ndarray[Any, numpy.dtype[Any]]):
    """A NumPy array of rows from the top, which shows itself in a notebook.

    A colour picture has the shape (height, width, 3), or 4 if it is transparent, and holds sRGB bytes. A data pass
    holds the numbers that a .tif would, and has no third axis if it has one channel.
    """

    def _repr_png_(self) -> bytes | None:
        if self.dtype != numpy.uint8 or self.ndim < 2 or self.shape[2:] not in [(), (3,), (4,)] or not self.size:
            return None
        file = io.BytesIO()
        PIL.Image.fromarray(numpy.asarray(self)).save(file, "PNG")
        return file.getvalue()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Makes the results of arithmetic plain arrays and numbers, since they are no longer pictures."""
        return numpy.asarray(array)[()]


def picture_of(native: _core.Picture, has_numbers: bool) -> Picture:
    """Returns the library's picture as an array."""
    height, width, channels = native.shape()
    values = numpy.frombuffer(native.values(), numpy.float32 if has_numbers else numpy.uint8)
    return values.reshape((height, width, channels) if channels > 1 else (height, width)).view(Picture)
