// Points and outlines, in the picture's pixels.

/** @import {Outline, Point} from "./view.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * The point that lies `part` of the way from one to another.
 * @param {Point} from
 * @param {Point} to
 * @param {number} part
 * @returns {Point}
 */
export function between([x, y], [toX, toY], part) {
  return [x + part * (toX - x), y + part * (toY - y)];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Outline} outline */
export function centre(outline) {
  return outline.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));
}

/**
 * Each point with the next, and the last with the first.
 * @param {Outline} outline
 * @returns {[Point, Point][]}
 */
export function edges(outline) {
  return outline.map((point, index) => [point, outline[(index + 1) % outline.length] ?? point]);
}

/**
 * The side of a square of the same area.
 * @param {Outline} outline
 */
export function side(outline) {
  return Math.sqrt(Math.abs(edges(outline).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0)) / 2);
}

/**
 * @param {Outline} outline A convex one.
 * @param {Point} point
 */
export function contains(outline, [x, y]) {
  const turns = edges(outline).map(([a, b]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
  return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function bounds(points) {
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [across, down] of points) {
    [x, right] = [Math.min(x, across), Math.max(right, across)];
    [y, bottom] = [Math.min(y, down), Math.max(bottom, down)];
  }
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * The index of the point that is next to `from` in a direction, or -1.
 * @param {Point[]} points
 * @param {Point} from
 * @param {Point} direction Of length 1.
 */
export function neighbour(points, from, [dx, dy]) {
  const costs = points.map(([x, y]) => {
    const ahead = (x - from[0]) * dx + (y - from[1]) * dy;
    const aside = Math.abs((x - from[0]) * dy - (y - from[1]) * dx);
    return ahead > aside / 2 ? ahead + 2 * aside : Infinity;
  });
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/**
 * An outline as SVG's path data.
 * @param {Outline} outline
 */
export function path(outline) {
  return `M${outline.join(" ")}z`;
}
