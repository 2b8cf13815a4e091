"""The pictures that are compared on: seeded ones of awkward sizes, and crops of real ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from case import Array

# Heights and widths: single rows and columns, and either side of each width of vector.
SIZES = [(1, 1), (1, 37), (41, 1), (2, 2), (3, 5), (7, 16), (9, 31), (33, 64), (50, 65), (131, 257)]
REAL_CROPS = 12
LONGEST_CROP = 600
LARGEST_WHOLE = 3_000_000


@dataclass(frozen=True)
class Picture:
    name: str
    rgb: Array

    @cached_property
    def gray(self) -> Array:
        return cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY)

    @cached_property
    def mask(self) -> Array:
        return cv2.threshold(self.gray, 0, 255, cv2.THRESH_OTSU)[1]


def seeded(rng: np.random.Generator) -> Iterator[Picture]:
    for height, width in SIZES:
        noise = rng.integers(0, 256, (height, width, 3), np.uint8)
        yield Picture("noise", noise)
        yield Picture("clouds", clouds(noise))
        yield Picture("drawing", drawing(rng, height, width))
    yield Picture("black", np.zeros((10, 10, 3), np.uint8))
    yield Picture("white", np.full((9, 9, 3), 255, np.uint8))
    yield Picture("drawing", drawing(rng, 401, 523))


def clouds(noise: Array) -> Array:
    blurred = cv2.GaussianBlur(noise.astype(np.float32), (0, 0), 2)
    return np.asarray(np.clip((blurred - 128) * 5 + 128, 0, 255), np.uint8)


def drawing(rng: np.random.Generator, height: int, width: int) -> Array:
    canvas = np.full((height, width, 3), 230, np.uint8)
    for _ in range(8):
        start, end = rng.integers(0, (width, height), (2, 2)).tolist()
        first, second, third = rng.integers(0, 256, (3, 3)).tolist()
        cv2.rectangle(canvas, start, end, first, 2)
        cv2.circle(canvas, start, int(rng.integers(1 + width // 6)), second, cv2.FILLED)
        cv2.line(canvas, start, end, third, 1, cv2.LINE_AA)
    return canvas


def real(rng: np.random.Generator, folder: Path) -> Iterator[Picture]:
    """Crops of some of the pictures under `folder`, and one of them whole."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in {".jpg", ".png"})
    crops, has_whole = 0, False
    for index in rng.permutation(len(paths)):
        rgb = cv2.imread(str(paths[index]), cv2.IMREAD_COLOR_RGB)
        if rgb is None or min(rgb.shape[:2]) < LONGEST_CROP:
            continue
        if not has_whole and rgb.size <= 3 * LARGEST_WHOLE:
            has_whole = True
            yield Picture(str(paths[index]), rgb)
        height, width = rng.integers(LONGEST_CROP // 4, LONGEST_CROP, 2)
        top, left = rng.integers(0, (rgb.shape[0] - height, rgb.shape[1] - width))
        yield Picture(str(paths[index]), rgb[top : top + height, left : left + width].copy())
        crops += 1
        if crops == REAL_CROPS:
            return
