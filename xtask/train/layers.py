"""The kinds of layer that core's `network` module runs, and how each begins in its file."""

import struct
from dataclasses import dataclass


@dataclass(frozen=True)
class Convolution:
    """A convolution and a rectifier. Its channels are a multiple of 16."""

    channels: int
    window: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (1, 1)
    dilation: int = 1
    # Before the rectifier it adds the plane so many before its own: 1 is its input, 0 none.
    residual: int = 0

    def header(self) -> bytes:
        sizes = (*self.window, *self.stride, *self.padding)
        return struct.pack("<10H", 0, self.channels, *sizes, self.dilation, self.residual)


@dataclass(frozen=True)
class Upsampling:
    """Repeats each place two by two."""

    def header(self) -> bytes:
        return struct.pack("<H", 1)


@dataclass(frozen=True)
class Pooling:
    """Keeps the largest of each two by two places."""

    def header(self) -> bytes:
        return struct.pack("<H", 2)


Layer = Convolution | Upsampling | Pooling


def halving(channels: int, side: int = 3) -> Convolution:
    return Convolution(channels, (side, side), stride=(2, 2))


def residual(channels: int, dilation: int = 1, back: int = 1) -> Convolution:
    return Convolution(channels, padding=(dilation, dilation), dilation=dilation, residual=back)


def dense(channels: int, window: tuple[int, int] = (1, 1)) -> Convolution:
    return Convolution(channels, window, padding=(0, 0))
