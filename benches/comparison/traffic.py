"""How many bytes an operation must read and write. None can be much quicker than a copy of them."""

from typing import Any

import numpy as np
from inputs import Input
from opencv_calls import Call

# Bytes read for each pixel of the picture, by how an operation's name starts. The first that fits
# counts. None is for those that read a patch or a list of points.
READ: list[tuple[tuple[str, ...], float | None]] = [
    (("kmeans", "histogram_distance", "rectify", "flood", "area", "perimeter", "bounding"), None),
    (("convex", "min_area", "enclosing", "polygon", "signed", "simplify", "fit", "draw"), None),
    (("nv12_gray",), 1),
    (("nv", "i420"), 1.5),
    (("bgra", "rgba", "masked_copy_rgb", "masked_mean_rgb"), 4),
    (("yuyv", "and", "or", "xor", "abs_difference", "masked", "histogram_masked"), 2),
    # A strong reduction skips rows.
    (("resize_nearest_40",), 3 * 0.4),
    (("resize_bilinear_40",), 3 * 0.8),
    (("resize_bilinear_gray_15",), 0.3),
    (("resize_bilinear_gray", "resize_area_gray"), 1),
    (("gray", "hsv", "from_hsv", "lab", "in_range", "resize", "shrink", "pyramid"), 3),
    (("gaussian_rgb", "box_rgb", "median_rgb", "warp_perspective", "turn_rgb", "flip_rgb"), 3),
    (("border",), 3),
    (("",), 1),
]


def copied_bytes(operation: str, call: Call | None, picture: Input) -> int | None:
    """The length of a copy that reads and writes as much in all."""
    read = next(count for starts, count in READ if operation.startswith(starts))
    if read is None or call is None:
        return None
    return int(read * picture.gray.size + written(call(None), picture)) // 2


def written(result: Any, picture: Input) -> int:
    if isinstance(result, list):
        return sum(written(part, picture) for part in result)
    return result.nbytes if isinstance(result, np.ndarray) and result is not picture.rgb else 0
