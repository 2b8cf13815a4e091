"""OpenCV's template scores, grey and colour, with and without a mask.

OpenCV's rounding errors grow with the pixels' brightness, and normalising divides them by the
pixels' variation. So normalised scores are compared only where there is enough of that.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from case import Array, Case, Tolerance
from numpy.random import Generator
from pictures import LONGEST_CROP, Picture

PLAIN = {
    "squared_difference": cv2.TM_SQDIFF,
    "correlation": cv2.TM_CCORR,
    "coefficient": cv2.TM_CCOEFF,
}
NORMALIZED = {
    "squared_difference_normalized": cv2.TM_SQDIFF_NORMED,
    "correlation_normalized": cv2.TM_CCORR_NORMED,
    "coefficient_normalized": cv2.TM_CCOEFF_NORMED,
}
OF_THE_LARGEST_SCORE = Tolerance(absolute=1e-5)
OF_ONE = Tolerance(absolute=1e-3)
MIN_DEVIATION = 8


def varies(pixels: Array, mask: Array) -> Array:
    """Whether the pixels under the mask vary enough, at each of its positions."""
    values, weights = pixels.astype(float), mask / np.count_nonzero(mask)
    means, squares = (
        cv2.filter2D(power, -1, weights, anchor=(0, 0)) for power in (values, values**2)
    )
    rows, columns = np.subtract(pixels.shape[:2], mask.shape) + 1
    variances = np.atleast_3d(squares - means**2)[:rows, :columns].mean(axis=2)
    return np.asarray(variances >= MIN_DEVIATION**2)


def scores(picture: Picture, rng: Generator) -> Iterator[Case]:
    for is_masked in (False, True):
        pixels = (picture.rgb if rng.random() < 0.4 else picture.gray)[:LONGEST_CROP, :LONGEST_CROP]
        height, width = rng.integers(1, np.minimum(pixels.shape[:2], rng.choice([8, 80])) + 1)
        top, left = rng.integers(0, np.subtract(pixels.shape[:2], (height, width)) + 1)
        template = pixels[top : top + height, left : left + width]
        shape = cv2.MORPH_ELLIPSE if is_masked else cv2.MORPH_RECT
        mask = cv2.getStructuringElement(shape, (width, height))
        inputs = [pixels, template, mask] if is_masked else [pixels, template]
        is_defined = varies(pixels, mask) & varies(template, mask)
        for name, method in (PLAIN | NORMALIZED).items():
            found = cv2.matchTemplate(pixels, template, method, mask=mask if is_masked else None)
            if name in PLAIN:
                largest = 255**2 * template.size
                yield Case(f"template::{name}", inputs, [found], {}, OF_THE_LARGEST_SCORE, largest)
            else:
                # With a mask, OpenCV doesn't cap the normalised squared difference at 1.
                found = np.where(is_defined, np.minimum(found, 1), np.nan)
                yield Case(f"template::{name}", inputs, [found], {}, OF_ONE)
