"""The workloads in OpenCV, by the names that src/primitives.rs gives them."""

from collections.abc import Callable

import cv2
import numpy as np
from inputs import Input

Calls = dict[str, Callable[[], object]]


def standard(picture: Input) -> Calls:
    """The rows of the comparison. Outputs are made beforehand."""
    rgb, gray, mask, edges = picture.rgb, picture.gray, picture.mask, picture.edges
    height, width = gray.shape
    out, out_rgb = np.empty_like(gray), np.empty_like(rgb)
    dx, dy = np.empty(gray.shape, np.int16), np.empty(gray.shape, np.int16)
    labels = np.empty(gray.shape, np.int32)
    scores = np.empty((height - 31, width - 31), np.float32)
    template = gray[height // 2 :, width // 2 :][:32, :32].copy()
    size = (width * 2 // 5, height * 2 // 5)
    small = np.empty((size[1], size[0], 3), np.uint8)
    tilt = np.array([[1.05, 0.03, -20], [-0.02, 1.05, 10], [0.05 / width, 0.05 / height, 1]])
    square_3, square_15 = np.ones((3, 3), np.uint8), np.ones((15, 15), np.uint8)
    return {
        "copy": lambda: np.copyto(out, gray),
        "gray": lambda: cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY, out),
        "hsv": lambda: cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV, out_rgb),
        "threshold": lambda: cv2.threshold(gray, 127, 255, cv2.THRESH_BINARY, out),
        "otsu": lambda: cv2.threshold(gray, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU, out),
        "adaptive_mean_31": lambda: cv2.adaptiveThreshold(
            gray, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 5, out
        ),
        "gaussian_5": lambda: cv2.GaussianBlur(gray, (5, 5), 1.1, out),
        "gaussian_19": lambda: cv2.GaussianBlur(gray, (19, 19), 3, out),
        # Two calls are faster than its spatialGradient.
        "sobel": lambda: [
            cv2.Sobel(gray, cv2.CV_16S, 1, 0, dx),
            cv2.Sobel(gray, cv2.CV_16S, 0, 1, dy),
        ],
        "canny": lambda: cv2.Canny(gray, 50, 150, out),
        "erode_3": lambda: cv2.erode(mask, square_3, out),
        "dilate_15": lambda: cv2.dilate(mask, square_15, out),
        "hough": lambda: cv2.HoughLines(edges, 1, np.pi / 180, min(width, height) // 4 - 1),
        "contours": lambda: cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE),
        "components": lambda: cv2.connectedComponents(mask, labels),
        "components_stats": lambda: cv2.connectedComponentsWithStats(mask, labels),
        "moments": lambda: cv2.HuMoments(cv2.moments(mask, True)),
        "template_32": lambda: cv2.matchTemplate(gray, template, cv2.TM_CCOEFF_NORMED, scores),
        "resize_area": lambda: cv2.resize(rgb, size, small, interpolation=cv2.INTER_AREA),
        "warp_perspective": lambda: cv2.warpPerspective(rgb, tilt, (width, height), out_rgb),
    }


def further(picture: Input) -> Calls:
    """The other primitives, which --further times instead."""
    rgb, gray, mask = picture.rgb, picture.gray, picture.mask
    height, width = gray.shape
    out, sums = np.empty_like(gray), np.empty((height + 1, width + 1), np.int32)
    low, high = np.full(3, 50.0), np.full(3, 200.0)
    square = np.ones((101, 101), np.uint8)
    ellipse = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))

    def scale(source: cv2.typing.MatLike, by: int, over: int, how: int) -> Callable[[], object]:
        small = np.empty((height * by // over, width * by // over, *source.shape[2:]), np.uint8)
        size = (small.shape[1], small.shape[0])
        return lambda: cv2.resize(source, size, small, interpolation=how)

    return {
        "in_range": lambda: cv2.inRange(rgb, low, high, out),
        "integral": lambda: cv2.integral(gray, sums),
        "box_5": lambda: cv2.blur(gray, (5, 5), out),
        "median_3": lambda: cv2.medianBlur(gray, 3, out),
        "median_5": lambda: cv2.medianBlur(gray, 5, out),
        "median_21": lambda: cv2.medianBlur(gray, 21, out),
        "adaptive_gaussian_11": lambda: cv2.adaptiveThreshold(
            gray, 255, cv2.ADAPTIVE_THRESH_GAUSSIAN_C, cv2.THRESH_BINARY, 11, 5, out
        ),
        "canny_l2": lambda: cv2.Canny(gray, 50, 150, out, L2gradient=True),
        "dilate_101": lambda: cv2.dilate(mask, square, out),
        "dilate_ellipse_15": lambda: cv2.dilate(mask, ellipse, out),
        "resize_nearest": scale(rgb, 2, 5, cv2.INTER_NEAREST),
        "resize_bilinear": scale(rgb, 2, 5, cv2.INTER_LINEAR),
        "resize_area_gray": scale(gray, 2, 5, cv2.INTER_AREA),
        "shrink_2": scale(rgb, 1, 2, cv2.INTER_AREA),
        "shrink_4": scale(rgb, 1, 4, cv2.INTER_AREA),
    }
