"""The workloads in OpenCV, by the names that src/primitives gives them.

A call is given None, to make its result, or a result that it made before, to write into.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from inputs import Input

Call = Callable[[Any], Any]
# None where OpenCV has no such function.
Calls = dict[str, Call | None]


def sized(name: str, sizes: list[int], call: Callable[[int, Any], Any]) -> Calls:
    return {f"{name}_{size}": partial(call, size) for size in sizes}


def colors(p: Input) -> Calls:
    low, high = np.full(3, 50.0), np.full(3, 200.0)
    top, left = p.gray.shape[0] // 2 - 200, p.gray.shape[1] // 2 - 200
    patch = p.rgb[top : top + 200, left : left + 200].reshape(-1, 3).astype(np.float32)
    ten_steps, start = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0), cv2.KMEANS_PP_CENTERS
    return {
        "gray": lambda out: cv2.cvtColor(p.rgb, cv2.COLOR_RGB2GRAY, out),
        "hsv": lambda out: cv2.cvtColor(p.rgb, cv2.COLOR_RGB2HSV, out),
        "from_hsv": lambda out: cv2.cvtColor(p.rgb, cv2.COLOR_HSV2RGB, out),
        "lab": lambda out: cv2.cvtColor(p.rgb, cv2.COLOR_RGB2Lab, out),
        "darkest": None,
        "in_range": lambda out: cv2.inRange(p.rgb, low, high, out),
        **sized("kmeans", [3, 16], lambda n, out: cv2.kmeans(patch, n, out, ten_steps, 1, start)),
    }


def frames(p: Input) -> Calls:
    height, width = (side & ~1 for side in p.gray.shape)
    planes = np.resize(p.rgb, (height * 3 // 2, width))
    yuyv, bgra = (np.resize(p.rgb, (height, width, channels)) for channels in (2, 4))
    return {
        "nv12_rgb": lambda out: cv2.cvtColor(planes, cv2.COLOR_YUV2RGB_NV12, out),
        "nv12_gray": lambda out: cv2.cvtColor(planes, cv2.COLOR_YUV2GRAY_NV12, out),
        "i420_rgb": lambda out: cv2.cvtColor(planes, cv2.COLOR_YUV2RGB_I420, out),
        "yuyv_rgb": lambda out: cv2.cvtColor(yuyv, cv2.COLOR_YUV2RGB_YUY2, out),
        "yuyv_gray": lambda out: cv2.cvtColor(yuyv, cv2.COLOR_YUV2GRAY_YUY2, out),
        "bgra_rgb": lambda out: cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB, out),
        "bgra_gray": lambda out: cv2.cvtColor(bgra, cv2.COLOR_BGRA2GRAY, out),
        "bgra_view_gray": None,
    }


def thresholds(p: Input) -> Calls:
    def adaptive(method: int, size: int, out: MatLike) -> MatLike:
        return cv2.adaptiveThreshold(p.gray, 255, method, cv2.THRESH_BINARY, size, 5, out)

    return {
        "threshold": lambda out: cv2.threshold(p.gray, 127, 255, cv2.THRESH_BINARY, out)[1],
        "otsu": lambda out: cv2.threshold(p.gray, 0, 255, cv2.THRESH_OTSU, out)[1],
        **sized("adaptive_mean", [11, 31], partial(adaptive, cv2.ADAPTIVE_THRESH_MEAN_C)),
        **sized("adaptive_gaussian", [11, 51], partial(adaptive, cv2.ADAPTIVE_THRESH_GAUSSIAN_C)),
        "bernsen_9": None,
        "bernsen_31": None,
    }


def masks(p: Input) -> Calls:
    return {
        "and": lambda out: cv2.bitwise_and(p.mask, p.edges, out),
        "or": lambda out: cv2.bitwise_or(p.mask, p.edges, out),
        "xor": lambda out: cv2.bitwise_xor(p.mask, p.edges, out),
        "not": lambda out: cv2.bitwise_not(p.mask, out),
        "count": lambda _: cv2.countNonZero(p.mask),
        "abs_difference": lambda out: cv2.absdiff(p.gray, p.mask, out),
        "masked_copy": lambda out: cv2.copyTo(p.gray, p.mask, out),
        "masked_copy_rgb": lambda out: cv2.copyTo(p.rgb, p.mask, out),
        "masked_mean": lambda _: cv2.meanStdDev(p.gray, mask=p.mask),
        "masked_mean_rgb": lambda _: cv2.meanStdDev(p.rgb, mask=p.mask),
    }


def histograms(p: Input) -> Calls:
    def histogram(gray: MatLike, mask: MatLike | None = None) -> MatLike:
        return cv2.calcHist([gray], [0], mask, [256], [0, 256])

    one, other = histogram(p.gray), histogram(p.mask)
    return {
        "histogram": lambda _: histogram(p.gray),
        "histogram_masked": lambda _: histogram(p.gray, p.mask),
        "histogram_distance": lambda _: cv2.compareHist(one, other, cv2.HISTCMP_HELLINGER),
        "equalize": lambda out: cv2.equalizeHist(p.gray, out),
        **sized("clahe", [4, 16], lambda n, out: cv2.createCLAHE(2, (n, n)).apply(p.gray, out)),
        "integral": lambda out: cv2.integral(p.gray, out),
    }


def filters(p: Input) -> Calls:
    def gaussian(pixels: MatLike, size: int, out: MatLike) -> MatLike:
        return cv2.GaussianBlur(pixels, (size, size), 1.1 if size == 5 else 3, out)

    # Two calls are faster than its spatialGradient.
    def sobel(outs: Any) -> list[MatLike]:
        dx, dy = outs or (None, None)
        return [cv2.Sobel(p.gray, cv2.CV_16S, 1, 0, dx), cv2.Sobel(p.gray, cv2.CV_16S, 0, 1, dy)]

    kernels = {
        n: ((np.arange(n * n) % 5 + 1) / (3 * n * n)).reshape(n, n).astype(np.float32)
        for n in (3, 9)
    }
    return {
        **sized("gaussian", [5, 19], partial(gaussian, p.gray)),
        **sized("gaussian_rgb", [5, 19], partial(gaussian, p.rgb)),
        **sized("box", [3, 25], lambda n, out: cv2.blur(p.gray, (n, n), out)),
        **sized("box_rgb", [3, 25], lambda n, out: cv2.blur(p.rgb, (n, n), out)),
        **sized("median", [3, 5, 21], lambda n, out: cv2.medianBlur(p.gray, n, out)),
        **sized("median_rgb", [3, 9], lambda n, out: cv2.medianBlur(p.rgb, n, out)),
        **sized("kernel", [3, 9], lambda n, out: cv2.filter2D(p.gray, -1, kernels[n], out)),
        "sobel": sobel,
        "laplacian": lambda out: cv2.Laplacian(p.gray, cv2.CV_16S, out),
        "canny": lambda out: cv2.Canny(p.gray, 50, 150, out),
        "canny_l2": lambda out: cv2.Canny(p.gray, 50, 150, out, L2gradient=True),
    }


def morphology(p: Input) -> Calls:
    def family(
        name: str,
        sizes: list[int],
        operation: int,
        shape: int = cv2.MORPH_RECT,
        pixels: MatLike = p.mask,
    ) -> Calls:
        elements = {n: cv2.getStructuringElement(shape, (n, n)) for n in sizes}
        return sized(
            name, sizes, lambda n, out: cv2.morphologyEx(pixels, operation, elements[n], out)
        )

    return {
        **family("erode", [3, 101], cv2.MORPH_ERODE),
        **family("dilate", [5, 15], cv2.MORPH_DILATE),
        **family("open_ellipse", [5, 15], cv2.MORPH_OPEN, cv2.MORPH_ELLIPSE),
        **family("close", [3, 9], cv2.MORPH_CLOSE),
        **family("gradient", [3, 9], cv2.MORPH_GRADIENT),
        **family("top_hat", [5, 31], cv2.MORPH_TOPHAT),
        **family("close_gray", [9], cv2.MORPH_CLOSE, pixels=p.gray),
        **family("open_gray_ellipse", [5], cv2.MORPH_OPEN, cv2.MORPH_ELLIPSE, p.gray),
        "reconstruct": None,
        "clear_border": None,
    }


def transforms(p: Input) -> Calls:
    height, width = p.gray.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 10, 1)
    tilt = np.array([[1.05, 0.03, -20], [-0.02, 1.05, 10], [0.05 / width, 0.05 / height, 1]])
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    outline = (square * (300, 200) + (49.5, 79.5)).astype(np.float32)

    def scale(pixels: MatLike, how: int, percent: int, out: MatLike) -> MatLike:
        size = (width * percent // 100, height * percent // 100)
        return cv2.resize(pixels, size, out, interpolation=how)

    def shrink(pixels: MatLike, factor: int, out: Any) -> MatLike:
        rows, columns = pixels.shape[0] // factor, pixels.shape[1] // factor
        blocks = pixels[: rows * factor, : columns * factor]
        return cv2.resize(blocks, (columns, rows), out, interpolation=cv2.INTER_AREA)

    def pyramid(_: None) -> list[MatLike]:
        levels = [p.rgb]
        while min(levels[-1].shape[:2]) >= 64:
            levels.append(shrink(levels[-1], 2, None))
        return levels

    def rectify(side: int, out: MatLike) -> MatLike:
        matrix = cv2.getPerspectiveTransform(outline, square * side - 0.5)
        return cv2.warpPerspective(
            p.rgb, matrix, (side, side), out, borderMode=cv2.BORDER_REPLICATE
        )

    def border(n: int, out: MatLike) -> MatLike:
        return cv2.copyMakeBorder(p.rgb, n, n, n, n, cv2.BORDER_REFLECT_101, out)

    return {
        **sized("resize_nearest", [40, 130], partial(scale, p.rgb, cv2.INTER_NEAREST)),
        **sized("resize_bilinear", [40, 130], partial(scale, p.rgb, cv2.INTER_LINEAR)),
        **sized("resize_bilinear_gray", [15, 70], partial(scale, p.gray, cv2.INTER_LINEAR)),
        **sized("resize_area", [15, 40], partial(scale, p.rgb, cv2.INTER_AREA)),
        **sized("resize_area_gray", [15, 40], partial(scale, p.gray, cv2.INTER_AREA)),
        **sized("shrink", [2, 4], partial(shrink, p.rgb)),
        "pyramid": pyramid,
        "warp_affine": lambda out: cv2.warpAffine(p.gray, turn, (width, height), out),
        "warp_perspective": lambda out: cv2.warpPerspective(p.rgb, tilt, (width, height), out),
        **sized("rectify", [64, 400], rectify),
        "turn": lambda out: cv2.rotate(p.gray, cv2.ROTATE_90_CLOCKWISE, out),
        "turn_rgb": lambda out: cv2.rotate(p.rgb, cv2.ROTATE_90_CLOCKWISE, out),
        "flip": lambda out: cv2.flip(p.gray, 1, out),
        "flip_rgb": lambda out: cv2.flip(p.rgb, 1, out),
        **sized("border", [4, 100], border),
    }


def shapes(p: Input) -> Calls:
    height, width = p.gray.shape
    votes, degree = min(width, height) // 4, np.pi / 180

    def circles(radius: int, _: None) -> MatLike | None:
        least = radius // 2
        return cv2.HoughCircles(
            p.gray, cv2.HOUGH_GRADIENT, 1, least, None, 100, 19 + least, least, radius
        )

    def flood(tolerance: int, out: MatLike | None) -> MatLike:
        flags = 4 | 255 << 8 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
        if out is None:
            out = np.zeros((height + 2, width + 2), np.uint8)
        else:
            out.fill(0)
        return cv2.floodFill(
            p.gray, out, (width // 2, height // 2), 0, tolerance, tolerance, flags
        )[2]

    def template(side: int, out: MatLike) -> MatLike:
        patch = p.gray[height // 2 :, width // 2 :][:side, :side]
        return cv2.matchTemplate(p.gray, patch, cv2.TM_CCOEFF_NORMED, out)

    return {
        "hough": lambda _: cv2.HoughLines(p.edges, 1, degree, votes - 1),
        "hough_segments": lambda _: cv2.HoughLinesP(p.edges, 1, degree, votes, None, 50, 5),
        **sized("hough_circles", [20, 80], circles),
        "contours": lambda _: cv2.findContours(p.mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE),
        "components": lambda out: cv2.connectedComponents(p.mask, out)[1],
        "components_stats": lambda out: cv2.connectedComponentsWithStats(p.mask, out)[1],
        **sized("flood", [5, 60], flood),
        "distance": lambda out: cv2.distanceTransform(
            p.mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, out
        ),
        "moments": lambda _: cv2.HuMoments(cv2.moments(p.mask, True)),
        "moments_gray": lambda _: cv2.HuMoments(cv2.moments(p.gray)),
        **sized("template", [8, 32, 128], template),
        "search_scales_64": None,
        "search_angles_64": None,
    }


def polygons(p: Input) -> Calls:
    found = cv2.findContours(p.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    points = np.concatenate(found)
    floats = points.astype(np.float32)

    def draw(thickness: int, _: None) -> MatLike:
        return cv2.drawContours(np.zeros(p.mask.shape, np.uint8), found, -1, 255, thickness)

    return {
        "area": lambda _: cv2.contourArea(points),
        "perimeter": lambda _: cv2.arcLength(points, True),
        "bounding_rect": lambda _: cv2.boundingRect(points),
        "convex_hull": lambda _: cv2.convexHull(points),
        "min_area_rect": lambda _: cv2.minAreaRect(points),
        "enclosing_circle": lambda _: cv2.minEnclosingCircle(points),
        "polygon_moments": lambda _: cv2.moments(points),
        "signed_distance": lambda _: cv2.pointPolygonTest(points, (200.5, 300.5), True),
        **sized("simplify", [2, 20], lambda n, _: cv2.approxPolyDP(points, n, True)),
        "fit_line": lambda _: cv2.fitLine(floats, cv2.DIST_L2, 0, 0.01, 0.01),
        **sized("draw_outlines", [1, 5], draw),
        "draw_filled": partial(draw, cv2.FILLED),
    }


def every(picture: Input) -> Calls:
    groups = [
        colors,
        frames,
        thresholds,
        masks,
        histograms,
        filters,
        morphology,
        transforms,
        shapes,
        polygons,
    ]
    return {name: call for group in groups for name, call in group(picture).items()}
