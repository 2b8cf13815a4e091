"""OpenCV's answers for the primitives that work pixel by pixel, with seeded parameters."""

from collections.abc import Iterator

import cv2
import numpy as np
from case import EXACT, Array, Case, Tolerance
from numpy.random import Generator
from pictures import Picture

# Sums in floating point can land either side of a half, or of a threshold.
RARELY = Tolerance(absolute=255, share=1e-4)
RARELY_BY_ONE = Tolerance(absolute=1, share=1e-3)
BY_ONE = Tolerance(absolute=1)
DISTANCE = Tolerance(absolute=1e-5, relative=1e-5)
CENTERS = Tolerance(absolute=0.05)
MORPHOLOGY = {
    "erode": cv2.MORPH_ERODE,
    "dilate": cv2.MORPH_DILATE,
    "open": cv2.MORPH_OPEN,
    "close": cv2.MORPH_CLOSE,
    "gradient": cv2.MORPH_GRADIENT,
    "top_hat": cv2.MORPH_TOPHAT,
    "black_hat": cv2.MORPH_BLACKHAT,
}
RESIZING = {
    "nearest": (cv2.INTER_NEAREST, EXACT),
    "bilinear": (cv2.INTER_LINEAR, EXACT),
    "area": (cv2.INTER_AREA, RARELY_BY_ONE),
}
WARPING = {
    "nearest": (cv2.INTER_NEAREST, RARELY),
    "bilinear": (cv2.INTER_LINEAR, RARELY_BY_ONE),
}
MAPPED_POINTS = Tolerance(absolute=1e-3)


def odd(rng: Generator, most: int) -> int:
    return 2 * int(rng.integers(1, most // 2 + 1)) + 1


def color(picture: Picture, rng: Generator) -> Iterator[Case]:
    rgb = picture.rgb
    yield Case("color::gray", [rgb], [picture.gray])
    yield Case("color::hsv", [rgb], [cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV)])
    yield Case("color::from_hsv", [rgb], [cv2.cvtColor(rgb, cv2.COLOR_HSV2RGB)], {}, BY_ONE)
    yield Case("color::lab", [rgb], [cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)], {}, RARELY_BY_ONE)
    yield Case("color::darkest", [rgb], [rgb.min(axis=2)])
    low, high = rng.integers(0, 128, 3), rng.integers(100, 256, 3)
    arguments = {"low": low.tolist(), "high": high.tolist()}
    yield Case("color::in_range", [rgb], [cv2.inRange(rgb, low, high)], arguments)


def kmeans(picture: Picture, rng: Generator) -> Iterator[Case]:
    """From the same start, for as many steps. OpenCV's sums lose digits in a larger picture."""
    rgb, steps = picture.rgb[:100, :100], 4
    pixels = rgb.reshape(-1, 3).astype(np.float32)
    colors = np.unique(pixels, axis=0)
    if len(colors) >= 100:
        start = rng.permutation(colors)[:4]
        labels = ((pixels[:, None] - start) ** 2).sum(axis=2).argmin(axis=1).astype(np.int32)
        criteria = (cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS, steps, 0)
        found = cv2.kmeans(pixels, 4, labels[:, None], criteria, 1, cv2.KMEANS_USE_INITIAL_LABELS)
        arguments = {"start": start.astype(int).tolist(), "steps": steps}
        yield Case("color::kmeans", [rgb], [found[2]], arguments, CENTERS)


def threshold(picture: Picture, rng: Generator) -> Iterator[Case]:
    gray = picture.gray
    low, high = np.sort(rng.integers(0, 256, 2)).tolist()
    between = cv2.inRange(gray, low, high)
    yield Case("threshold::between", [gray], [between], {"low": low, "high": high})
    for polarity in (cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV):
        size, offset = odd(rng, 51), int(rng.integers(-5, 12))
        arguments = {"polarity": polarity, "level": low, "size": size, "offset": offset}
        mask = cv2.threshold(gray, low, 255, polarity)[1]
        yield Case("threshold::fixed", [gray], [mask], arguments)
        level, mask = cv2.threshold(gray, 0, 255, polarity | cv2.THRESH_OTSU)
        yield Case("threshold::otsu", [gray], [mask, level], arguments)
        mask = cv2.adaptiveThreshold(gray, 255, cv2.ADAPTIVE_THRESH_MEAN_C, polarity, size, offset)
        yield Case("threshold::adaptive_mean", [gray], [mask], arguments)
        method = cv2.ADAPTIVE_THRESH_GAUSSIAN_C
        mask = cv2.adaptiveThreshold(gray, 255, method, polarity, size, offset)
        yield Case("threshold::adaptive_gaussian", [gray], [mask], arguments, RARELY)


def filters(picture: Picture, rng: Generator) -> Iterator[Case]:
    for pixels in (picture.gray, picture.rgb):
        for size, sigma in [
            (odd(rng, 11), 0.0),
            (0, rng.uniform(0.3, 6)),
            (odd(rng, 31), rng.uniform(0.3, 6)),
        ]:
            blurred = cv2.GaussianBlur(pixels, (size, size), sigma)
            yield Case("filter::gaussian", [pixels], [blurred], {"size": size, "sigma": sigma})
        for most in (5, 41):
            width, height = rng.integers(1, most + 1, 2).tolist()
            if width * height == 2:
                continue  # OpenCV's mean of two equal pixels is one too many.
            blurred, sides = cv2.blur(pixels, (width, height)), {"width": width, "height": height}
            yield Case("filter::box_blur", [pixels], [blurred], sides, RARELY_BY_ONE)
        for size in (odd(rng, 5), odd(rng, 21)):
            yield Case("filter::median", [pixels], [cv2.medianBlur(pixels, size)], {"size": size})
        kernel = rng.uniform(-1, 2, rng.integers(1, 9, 2)).astype(np.float32)
        kernel /= kernel.size / 2
        filtered, weights = cv2.filter2D(pixels, -1, kernel), {"kernel": kernel.tolist()}
        yield Case("filter::correlate", [pixels], [filtered], weights, RARELY_BY_ONE)


def edges(picture: Picture, rng: Generator) -> Iterator[Case]:
    gray = picture.gray
    gradients = [cv2.Sobel(gray, cv2.CV_16S, dx, 1 - dx) for dx in (1, 0)]
    yield Case("edges::sobel", [gray], gradients)
    yield Case("edges::laplacian", [gray], [cv2.Laplacian(gray, cv2.CV_16S)])
    for norm in (0, 1):
        low, high = (np.sort(rng.integers(0, 600, 2)) / 2).tolist()
        found = cv2.Canny(gray, low, high, L2gradient=bool(norm))
        yield Case("edges::canny", [gray], [found], {"low": low, "high": high, "norm": norm})


def sums(picture: Picture, _: Generator) -> Iterator[Case]:
    gray, mask = picture.gray, picture.mask
    yield Case("histogram::of", [gray], [cv2.calcHist([gray], [0], None, [256], [0, 256])])
    counts = cv2.calcHist([gray], [0], mask, [256], [0, 256])
    yield Case("histogram::of_masked", [gray, mask], [counts])
    table, squares = cv2.integral2(gray, sdepth=cv2.CV_64F, sqdepth=cv2.CV_64F)
    yield Case("integral::sums", [gray], [table])
    yield Case("integral::squared_sums", [gray], [squares])


def histograms(picture: Picture, rng: Generator) -> Iterator[Case]:
    gray, other = picture.gray, picture.rgb[..., 0].copy()
    yield Case("histogram::equalize", [gray], [cv2.equalizeHist(gray)])
    limit, tiles = rng.uniform(1, 6), rng.integers(1, 10, 2).tolist()
    evened = cv2.createCLAHE(limit, tiles).apply(gray)
    yield Case("histogram::clahe", [gray], [evened], {"limit": limit, "tiles": tiles})
    p, q = (cv2.calcHist([one], [0], None, [256], [0, 256]) / one.size for one in (gray, other))
    # Near 0, the root magnifies the rounding of OpenCV's shares, so squares are compared.
    distances = [
        cv2.compareHist(p, q, cv2.HISTCMP_HELLINGER) ** 2,
        cv2.compareHist(p, q, cv2.HISTCMP_CHISQR),
        1 - cv2.compareHist(p, q, cv2.HISTCMP_INTERSECT),
        1 - cv2.compareHist(p, q, cv2.HISTCMP_CORREL),
    ]
    yield Case("histogram::distance", [gray, other], [distances], {}, DISTANCE)


def by_extremes(picture: Picture, rng: Generator) -> Iterator[Case]:
    """OpenCV has neither of these, so they are made of its erosion and dilation."""
    gray, size, least = picture.gray[:150, :150], odd(rng, 15), int(rng.integers(40))
    square = np.ones((size, size), np.uint8)
    low, high = (extreme(gray, square).astype(int) for extreme in (cv2.erode, cv2.dilate))
    side = np.sign(2 * gray.astype(int) - low - high) * (high - low >= least)
    masks = [255 * (side < 0), 255 * (side > 0)]
    yield Case("threshold::bernsen", [gray], masks, {"size": size, "least": least})
    marker = levels = np.minimum(gray[::-1], gray)
    while ((grown := np.minimum(cv2.dilate(levels, square[:3, :3]), gray)) != levels).any():
        levels = grown
    yield Case("morphology::reconstruct", [marker, gray], [levels])


def rearranged(picture: Picture, rng: Generator) -> Iterator[Case]:
    for pixels in (picture.gray, picture.rgb):
        by_exif_number = {
            2: cv2.flip(pixels, 1),
            3: cv2.rotate(pixels, cv2.ROTATE_180),
            4: cv2.flip(pixels, 0),
            5: cv2.transpose(pixels),
            6: cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE),
            8: cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE),
        }
        for number, turned in by_exif_number.items():
            yield Case("orient::apply", [pixels], [turned], {"exif": number})
        rules = (cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT_101)
        for index, rule in enumerate(rules):
            top, bottom, left, right = rng.integers(0, 20, 4).tolist()
            padded = cv2.copyMakeBorder(pixels, top, bottom, left, right, rule, value=[9] * 3)
            area = [-left, -top, padded.shape[1], padded.shape[0]]
            yield Case("border::pad", [pixels], [padded], {"area": area, "outside": index})


def morphology(picture: Picture, rng: Generator) -> Iterator[Case]:
    gray = picture.gray
    for name, operation in MORPHOLOGY.items():
        shape = int(rng.choice([cv2.MORPH_RECT, cv2.MORPH_CROSS, cv2.MORPH_ELLIPSE]))
        width, height = rng.integers(1, rng.choice([6, 24]), 2).tolist()
        result = cv2.morphologyEx(
            gray, operation, cv2.getStructuringElement(shape, (width, height))
        )
        arguments = {"shape": shape, "width": width, "height": height}
        yield Case(f"morphology::{name}", [gray], [result], arguments)
        custom = rng.integers(0, 2, rng.integers(1, 7, 2), np.uint8)
        custom.flat[rng.integers(custom.size)] = 1
        yield Case(
            f"morphology::{name}", [gray, custom], [cv2.morphologyEx(gray, operation, custom)]
        )


def resize(picture: Picture, rng: Generator) -> Iterator[Case]:
    sides = np.array(picture.gray.shape[::-1])
    for pixels in (picture.gray, picture.rgb):
        for name, (interpolation, tolerance) in RESIZING.items():
            for scales in (rng.uniform(0.1, 1, 2), rng.uniform(0.5, 1.6, 2), 0.5):
                size = np.maximum(sides * scales, 1).astype(int).tolist()
                resized = cv2.resize(pixels, size, interpolation=interpolation)
                yield Case(f"resize::{name}", [pixels], [resized], {"size": size}, tolerance)
        factor = int(rng.integers(1, min(*sides, 9) + 1))
        width, height = (sides // factor).tolist()
        blocks = pixels[: height * factor, : width * factor]
        shrunk = cv2.resize(blocks, (width, height), interpolation=cv2.INTER_AREA)
        yield Case("resize::shrink", [pixels], [shrunk], {"factor": factor})


def slanted(rng: Generator, width: int, height: int) -> Array:
    """The corners of a rectangle, each moved by up to a fifth of its sides."""
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + rng.uniform(-0.2, 0.2, (4, 2))
    return np.asarray(corners * (width, height), np.float32)


def maps(_: Picture, rng: Generator) -> Iterator[Case]:
    source, target = slanted(rng, 640, 480), slanted(rng, 640, 480)
    # Inside the source, since outside it a point may be sent as far as the horizon.
    probes = rng.dirichlet(np.ones(4), 4).astype(np.float32) @ source
    center, degrees, scale = source[2].tolist(), int(rng.integers(-180, 180)), rng.uniform(0.5, 2)
    arguments = {"source": source.tolist(), "target": target.tolist(), "probes": probes.tolist()}
    for name, matrix in [
        ("between", cv2.getPerspectiveTransform(source, target)),
        ("from_points", cv2.findHomography(source, target)[0]),
    ]:
        mapped = cv2.perspectiveTransform(probes[None], matrix)
        yield Case(f"warp::{name}", [], [mapped], arguments, MAPPED_POINTS)
    mapped = cv2.transform(probes[None], cv2.getRotationMatrix2D(center, degrees, scale))
    arguments = {"center": center, "degrees": degrees, "scale": scale, "probes": probes.tolist()}
    yield Case("warp::rotation", [], [mapped], arguments, MAPPED_POINTS)


def warp(picture: Picture, rng: Generator) -> Iterator[Case]:
    height, width = picture.gray.shape
    size = rng.integers(1, 300, 2).tolist()
    for pixels in (picture.gray, picture.rgb):
        for name, (flags, tolerance) in WARPING.items():
            for is_affine in (False, True):
                matrix = cv2.getPerspectiveTransform(
                    slanted(rng, width, height), slanted(rng, *size)
                )
                border = int(rng.integers(256)) if rng.random() < 0.5 else None
                mode = cv2.BORDER_REPLICATE if border is None else cv2.BORDER_CONSTANT
                value = [border or 0] * 3
                if is_affine:
                    matrix[2] = (0, 0, 1)
                    warped = cv2.warpAffine(pixels, matrix[:2], size, None, flags, mode, value)
                else:
                    warped = cv2.warpPerspective(pixels, matrix, size, None, flags, mode, value)
                arguments = {"matrix": matrix.ravel().tolist(), "size": size, "border": border}
                yield Case(f"warp::{name}", [pixels], [warped], arguments, tolerance)


ALL = [
    color,
    kmeans,
    threshold,
    filters,
    edges,
    sums,
    histograms,
    morphology,
    by_extremes,
    rearranged,
    resize,
    maps,
    warp,
]
