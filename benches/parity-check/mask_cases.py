"""OpenCV's answers for masks: their logic, what lies under them, and shapes drawn on them."""

from collections.abc import Iterator

import cv2
import numpy as np
from case import Array, Case, Tolerance
from numpy.random import Generator
from pictures import Picture

DOUBLE_PRECISION = Tolerance(absolute=1e-7, relative=1e-7)
SINGLE_PRECISION = Tolerance(relative=1e-6)
LOGIC = {"and": cv2.bitwise_and, "or": cv2.bitwise_or, "xor": cv2.bitwise_xor}


def masks(picture: Picture, _: Generator) -> Iterator[Case]:
    mask, other = picture.mask, picture.mask[::-1, ::-1].copy()
    for name, operation in LOGIC.items():
        yield Case(f"mask::{name}", [mask, other], [operation(mask, other)])
    yield Case("mask::not", [mask], [cv2.bitwise_not(mask)])
    yield Case("mask::count", [mask], [cv2.countNonZero(mask)])
    for pixels in (picture.gray, picture.rgb):
        turned = pixels[::-1].copy()
        yield Case("mask::abs_difference", [pixels, turned], [cv2.absdiff(pixels, turned)])
        yield Case("mask::copy", [pixels, other], [cv2.copyTo(pixels, other)])
        if other.any():
            found = np.concatenate(cv2.meanStdDev(pixels, mask=other))
            yield Case("mask::mean_and_deviation", [pixels, other], [found], {}, DOUBLE_PRECISION)


def regions(picture: Picture, rng: Generator) -> Iterator[Case]:
    height, width = picture.gray.shape
    for pixels in (picture.gray, picture.rgb):
        for index, connectivity in enumerate((4, 8)):
            seed, tolerance = rng.integers(0, (width, height)).tolist(), int(rng.integers(90))
            flags = connectivity | 255 << 8 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
            region = np.zeros((height + 2, width + 2), np.uint8)
            cv2.floodFill(pixels, region, seed, 0, [tolerance] * 3, [tolerance] * 3, flags)
            arguments = {"seed": seed, "tolerance": tolerance, "connectivity": index}
            yield Case("flood::fill", [pixels], [region[1:-1, 1:-1]], arguments)
    if not picture.mask.all():
        found = cv2.distanceTransform(picture.mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        yield Case("distance::transform", [picture.mask], [found], {}, SINGLE_PRECISION)


def drawings(picture: Picture, rng: Generator) -> Iterator[Case]:
    """Half of the shapes reach outside the picture."""
    gray, size = picture.gray, np.array(picture.gray.shape[::-1])

    def case(name: str, polygons: list[Array], thickness: int, drawn: Array) -> Case:
        points = [polygon.reshape(-1, 2).tolist() for polygon in polygons]
        return Case(f"draw::{name}", [gray], [drawn], {"polygons": points, "thickness": thickness})

    for reach in (0, 60):
        one, other = (rng.integers(-reach, size + reach, (count, 2), np.int32) for count in (5, 3))
        for thickness in (1, int(rng.integers(2, 12))):
            for name, is_closed in [("polyline", False), ("outline", True)]:
                drawn = cv2.polylines(gray.copy(), [one], is_closed, 7, thickness)
                yield case(name, [one], thickness, drawn)
            drawn = cv2.circle(gray.copy(), one[0].tolist(), thickness**2, 7, cv2.FILLED)
            yield case("disc", [one], thickness**2, drawn)
        yield case("fill", [one, other], 0, cv2.fillPoly(gray.copy(), [one, other], 7))
    found = list(cv2.findContours(picture.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    yield case("fill", found, 0, cv2.drawContours(gray.copy(), found, -1, 7, cv2.FILLED))


ALL = [masks, regions, drawings]
