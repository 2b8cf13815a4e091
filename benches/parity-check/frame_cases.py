"""OpenCV's answers for camera frames. The picture's channels stand for Y, U and V."""

from collections.abc import Iterator

import cv2
import numpy as np
from case import Array, Case
from numpy.random import Generator
from pictures import Picture


def frames(picture: Picture, rng: Generator) -> Iterator[Case]:
    height, width = (side & ~1 for side in picture.gray.shape)
    if height == 0 or width == 0:
        return
    y, u, v = picture.rgb[:height, :width].transpose(2, 0, 1)
    u, v, padding = u[::2, ::2], v[::2, ::2], int(rng.integers(0, 9))

    def case(name: str, planes: list[Array], expected: list[Array], *, is_full: bool) -> Case:
        # A plane of half the width has half the padding.
        pads = [padding * (2 if plane.shape[1] >= width else 1) for plane in planes]
        padded = [np.pad(plane, [(0, 0), (0, n)]) for plane, n in zip(planes, pads, strict=True)]
        arguments = {"sizes": [width, height, padded[0].shape[1]], "range": int(is_full)}
        return Case(
            f"frame::{name}", [np.concatenate(padded, axis=None)[None]], expected, arguments
        )

    uv, vu = (np.dstack(pair).reshape(-1, width) for pair in [(u, v), (v, u)])
    yuyv = np.dstack([y, uv.repeat(2, axis=0)])
    neutral = cv2.cvtColor(np.dstack([y, np.full_like(y, 128)]), cv2.COLOR_YUV2RGB_YUY2)[..., 0]
    # OpenCV reads frames only in the limited range. The full one is its YCrCb.
    cr, cb = (plane.repeat(2, axis=0).repeat(2, axis=1) for plane in (v, u))
    full = cv2.cvtColor(np.dstack([y, cr, cb]), cv2.COLOR_YCrCb2RGB)
    for name, planes, shape, code in [
        ("NV12", [y, uv], (-1, width), cv2.COLOR_YUV2RGB_NV12),
        ("NV21", [y, vu], (-1, width), cv2.COLOR_YUV2RGB_NV21),
        ("I420", [y, u, v], (-1, width), cv2.COLOR_YUV2RGB_I420),
        ("YUYV", [yuyv.reshape(height, -1)], (-1, width, 2), cv2.COLOR_YUV2RGB_YUY2),
    ]:
        limited = cv2.cvtColor(np.concatenate(planes, axis=None).reshape(shape), code)
        yield case(name, planes, [limited, neutral], is_full=False)
        yield case(name, planes, [full, y], is_full=True)
    four = np.dstack([picture.rgb[:height, :width], cr])
    for name, codes in [
        ("BGRA", (cv2.COLOR_BGRA2RGB, cv2.COLOR_BGRA2GRAY)),
        ("RGBA", (cv2.COLOR_RGBA2RGB, cv2.COLOR_RGBA2GRAY)),
    ]:
        expected = [cv2.cvtColor(four, code) for code in codes]
        yield case(name, [four.reshape(height, -1)], expected, is_full=False)
