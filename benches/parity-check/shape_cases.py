"""OpenCV's answers for the primitives that find and measure shapes."""

from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np
from case import EXACT, Array, Case, Tolerance
from numpy.random import Generator
from numpy.typing import ArrayLike
from pictures import Picture

SINGLE_PRECISION = Tolerance(absolute=1e-4, relative=1e-5)
DOUBLE_PRECISION = Tolerance(absolute=1e-7, relative=1e-7)
# OpenCV adds 1e-4 to the radius, and finds the centre in single precision.
CIRCLE = Tolerance(absolute=0.01)
ORDERS = ["00", "10", "01", "20", "11", "02", "30", "21", "12", "03"]
MAX_POLYGONS = 100
# Besides contours, polygons of this many random points are measured.
SCATTERS = (1, 2, 3, 4, 9)


def components(picture: Picture, _: Generator) -> Iterator[Case]:
    mask = picture.mask
    for index, connectivity in enumerate((4, 8)):
        found = cv2.connectedComponentsWithStatsWithAlgorithm(
            mask, connectivity, cv2.CV_32S, cv2.CCL_WU
        )
        labels, statistics, centroids = found[1:]
        arguments = {"connectivity": index}
        yield Case("components::label", [mask], [labels], arguments)
        expected = [statistics[1:, :4], statistics[1:, 4], centroids[1:].astype(np.float32)]
        yield Case("components::find", [mask], expected, arguments)


def starting_at(points: Array, start: Array) -> Array:
    return np.roll(points, -np.argmax((points == start).all(axis=-1)), axis=0)


def joined(contours: Sequence[Array]) -> Array:
    return np.concatenate([np.zeros(0), *(points.ravel() for points in contours)])


def contours(picture: Picture, _: Generator) -> Iterator[Case]:
    for index, mode in enumerate((cv2.RETR_EXTERNAL, cv2.RETR_LIST, cv2.RETR_TREE)):
        corners, hierarchy = cv2.findContours(picture.mask, mode, cv2.CHAIN_APPROX_SIMPLE)
        every = cv2.findContours(picture.mask, mode, cv2.CHAIN_APPROX_NONE)[0]
        pixels = [
            starting_at(*pair) for pair in zip(every, (one[0] for one in corners), strict=True)
        ]
        parents = hierarchy[0, :, 3] if corners else np.zeros(0)
        lengths = np.array([len(points) for points in corners])
        expected = [parents, lengths, joined(corners), joined(pixels)]
        yield Case("contours::find", [picture.mask], expected, {"mode": index})


def hull(points: Array) -> Array:
    corners = cv2.convexHull(points).reshape(-1, 2)
    return starting_at(corners, np.array(min(corners.tolist())))


def listed(moments: dict[str, float]) -> list[float]:
    raw = [moments[f"m{order}"] for order in ORDERS]
    normalized = [moments[f"nu{order}"] for order in ORDERS[3:]]
    return [*raw, *normalized, *cv2.HuMoments(moments).ravel()]


def polygon_moments(points: Array) -> list[float]:
    # OpenCV sums about the picture's corner, which loses digits for a small contour far from it.
    # So it is moved there for the moments that don't depend on its place.
    in_place, moved = listed(cv2.moments(points)), listed(cv2.moments(points - points[0]))
    return [*in_place[: len(ORDERS)], *moved[len(ORDERS) :]]


def polygons(picture: Picture, rng: Generator) -> Iterator[Case]:
    found = cv2.findContours(picture.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    shapes = sorted(found, key=len)[-MAX_POLYGONS:]
    shapes += [rng.integers(-40, 40, (count, 2), np.int32) for count in SCATTERS]
    shapes = [points.reshape(-1, 2) for points in shapes]
    epsilon = rng.uniform(0, 6)
    point = (rng.integers(0, 2 * np.array(picture.mask.shape[::-1])) / 2).tolist()

    def case(
        name: str,
        answer: Callable[[Array], ArrayLike],
        tolerance: Tolerance = EXACT,
        among: Sequence[Array] = shapes,
    ) -> Case:
        arguments = {
            "epsilon": epsilon,
            "point": point,
            "polygons": [one.tolist() for one in among],
        }
        return Case(name, [], [answer(points) for points in among], arguments, tolerance)

    both = (True, False)
    yield case("contours::area", lambda p: [cv2.contourArea(p), cv2.contourArea(p, oriented=True)])
    yield case(
        "contours::perimeter", lambda p: [cv2.arcLength(p, c) for c in both], SINGLE_PRECISION
    )
    yield case("contours::bounding_rect", cv2.boundingRect)
    yield case("contours::convex_hull", hull)
    # The last may be a star, which OpenCV takes for convex.
    yield case("contours::is_convex", cv2.isContourConvex, among=[*shapes[:-1], hull(shapes[-1])])
    yield case("contours::simplify", lambda p: cv2.approxPolyDP(p, epsilon, closed=True))
    curves = [points for points in shapes if (points[0] != points[-1]).any()]
    yield case(
        "contours::simplify_open",
        lambda p: cv2.approxPolyDP(p, epsilon, closed=False),
        among=curves,
    )
    yield case(
        "contours::min_area_rect", lambda p: np.prod(cv2.minAreaRect(p)[1]), SINGLE_PRECISION
    )
    yield case("contours::enclosing_circle", lambda p: cv2.minEnclosingCircle(p)[1], CIRCLE)
    yield case(
        "contours::signed_distance",
        lambda p: cv2.pointPolygonTest(p, point, measureDist=True),
        DOUBLE_PRECISION,
    )
    # Where sides cross, areas cancel and what is left of the invariants is rounding error.
    simple = [*shapes[: -len(SCATTERS)], hull(shapes[-1])]
    yield case("moments::of_polygon", polygon_moments, DOUBLE_PRECISION, simple)
    solid = [points for points in simple if cv2.contourArea(points) > 0]
    methods = (cv2.CONTOURS_MATCH_I1, cv2.CONTOURS_MATCH_I2, cv2.CONTOURS_MATCH_I3)
    yield case(
        "moments::shape_distance",
        lambda p: [cv2.matchShapes(solid[0], p, method, 0) for method in methods],
        SINGLE_PRECISION,
        solid,
    )


def moments(picture: Picture, _: Generator) -> Iterator[Case]:
    of_gray, of_mask = cv2.moments(picture.gray), cv2.moments(picture.mask, binaryImage=True)
    yield Case("moments::of_gray", [picture.gray], [listed(of_gray)], {}, DOUBLE_PRECISION)
    yield Case("moments::of_mask", [picture.mask], [listed(of_mask)], {}, DOUBLE_PRECISION)


def hough(picture: Picture, rng: Generator) -> Iterator[Case]:
    edges = cv2.Canny(picture.gray, 50, 150)
    votes = 2 + min(edges.shape) // 8
    for step, degrees in [(1.0, 1.0), (float(rng.choice([0.5, 2, 3])), rng.uniform(0.5, 5))]:
        turn = float(np.radians(degrees))
        arguments = {"min_votes": votes, "distance_step": step, "angle_step": turn}
        for angles in [(0, np.pi), np.sort(rng.uniform(0, np.pi, 2)).tolist()]:
            lines = cv2.HoughLinesWithAccumulator(edges, step, turn, votes - 1, None, 0, 0, *angles)
            yield Case("hough::lines", [edges], [or_empty(lines)], {**arguments, "angles": angles})
        length, gap = int(rng.integers(30)), int(rng.integers(6))
        segments = cv2.HoughLinesP(edges, step, turn, votes, None, length, gap)
        arguments |= {"length": length, "gap": gap}
        yield Case("hough::segments", [edges], [or_empty(segments)], arguments)


def circles(picture: Picture, rng: Generator) -> Iterator[Case]:
    gray = cv2.GaussianBlur(picture.gray[:300, :300], (5, 5), 0)
    least, spread, votes, spacing, edge = rng.integers(
        (0, 1, 8, 2, 40), (20, 40, 25, 20, 150)
    ).tolist()
    most = least + spread
    found = cv2.HoughCirclesWithAccumulator(
        gray, cv2.HOUGH_GRADIENT, 1, spacing, None, edge, votes - 1, least, most
    )
    arguments = {"radii": [least, most], "min_votes": votes, "spacing": spacing, "edge": edge}
    yield Case("hough::circles", [gray], [or_empty(found)], arguments)


def lines(_: Picture, rng: Generator) -> Iterator[Case]:
    along = rng.uniform(-200, 200, (20, 1)) * rng.uniform((0.1, -1), 1) + rng.uniform(0, 500, 2)
    points = rng.normal(along, 3).astype(np.float32)
    found = cv2.fitLine(points, cv2.DIST_L2, 0, 0.01, 0.01)
    yield Case("geometry::fit_line", [], [found], {"points": points.tolist()}, SINGLE_PRECISION)


def or_empty(found: Array | None) -> Array:
    return np.zeros(0) if found is None else found


ALL = [components, contours, polygons, moments, hough, circles, lines]
