// Which part of the picture is in view: fitting, dragging, pinching and the wheel.

import { byId } from "./dom.js";
import { bounds, centre, distance } from "./geometry.js";

/** @import {Box} from "./geometry.js" */
/** @import {Point} from "./view.js" */

/** The room around what is fitted, which the rulers take, in the screen's pixels. */
const MARGIN = 15;
/** A pointer that moves further than this drags. */
const SLOP = 8;
const MOST_ZOOM = 12;
/** A tap within so many milliseconds and pixels of the last is the second of a double tap. */
const DOUBLE_TAP = { time: 450, distance: 30 };

const element = byId("viewport", HTMLElement);
const scene = byId("scene", SVGElement);

/** What is fitted at first, and all that there is to see. */
let home = { x: 0, y: 0, width: 1, height: 1 };
let whole = home;
/** The picture's point in the middle of the view, and the screen's pixels to one of the picture's. */
let [middleX, middleY, scale] = [0, 0, 1];
let isFitted = true;
/** @type {Point} */
let size = [1, 1];

export const viewport = {
  /** @type {() => void} */
  onmove: () => {},
  /** @type {(point: Point) => void} */
  ontouch: () => {},
  /**
   * What stays in view when the view changes its size, as when a phone's keyboard comes up.
   * @type {Point[]}
   */
  anchor: [],

  /**
   * @param {Point[]} board
   * @param {Point[]} everything
   */
  frame(board, everything) {
    [home, whole] = [bounds(board), bounds([...board, ...everything])];
    measure();
  },

  fit() {
    show(home);
    isFitted = true;
  },

  /**
   * Touches a point of the picture. The first of two taps may move the view, so the second is ignored.
   * @param {Point} point
   * @param {MouseEvent} click
   */
  tap(point, click) {
    const isSoon = lastTap && click.timeStamp - lastTap.timeStamp < DOUBLE_TAP.time;
    const isSecond = lastTap && isSoon && distance(position(lastTap), position(click)) < DOUBLE_TAP.distance;
    lastTap = click;
    if (!hasDragged && !isSecond && click.detail < 2) viewport.ontouch(point);
  },

  showAll: () => show(whole),

  /**
   * @param {number} factor
   * @param {Point} fixed The screen's point that stays where it is.
   */
  zoom(factor, fixed = middle()) {
    const [x, y] = toPicture(fixed);
    const part = scale / clamp(scale * factor, scaleFor(whole), MOST_ZOOM * scaleFor(home));
    look(x + part * (middleX - x), y + part * (middleY - y), scale / part);
  },

  /**
   * Moves the picture by so many of the screen's pixels.
   * @param {number} right
   * @param {number} down
   */
  drag: (right, down) => look(middleX - right / scale, middleY - down / scale, scale),

  /**
   * Moves no more than it takes to see these points.
   * @param {Point[]} points
   * @param {number} leastScale
   */
  reveal(points, leastScale = 0) {
    if (!points.length || (scale >= leastScale && points.every(viewport.shows))) return;
    const box = bounds(points);
    const [all, newScale] = [bounds([...points, ...corners(home)]), clamp(scale, leastScale, scaleFor(box))];
    const [across, down] = [(size[0] / 2 - MARGIN) / newScale, (size[1] / 2 - MARGIN) / newScale];
    const x = within(box.x + box.width / 2, across, all.x, all.width);
    look(x, within(box.y + box.height / 2, down, all.y, all.height), newScale);
  },

  /** @param {Point} point */
  shows(point) {
    const [[x, y], [width, height]] = [viewport.toScreen(point), viewport.size()];
    return x >= 0 && y >= 0 && x <= width && y <= height;
  },

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    const [across, down] = middle();
    return [across + scale * (x - middleX), down + scale * (y - middleY)];
  },

  /** @returns {Point} */
  size: () => size,
};

/** @returns {Point} */
function middle() {
  return [size[0] / 2, size[1] / 2];
}

/**
 * @param {Point} point
 * @returns {Point}
 */
function toPicture([x, y]) {
  const [across, down] = middle();
  return [middleX + (x - across) / scale, middleY + (y - down) / scale];
}

/** @param {Box} box */
function scaleFor({ width, height }) {
  return Math.min(Math.max(size[0] - 2 * MARGIN, 1) / width, Math.max(size[1] - 2 * MARGIN, 1) / height);
}

/** @param {Box} box */
function show(box) {
  look(box.x + box.width / 2, box.y + box.height / 2, scaleFor(box));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} newScale
 */
function look(x, y, newScale) {
  middleX = clamp(x, whole.x, whole.x + whole.width);
  middleY = clamp(y, whole.y, whole.y + whole.height);
  [scale, isFitted] = [newScale, false];
  scene.setAttribute("viewBox", [...toPicture([0, 0]), size[0] / scale, size[1] / scale].join(" "));
  for (const layer of scene.querySelectorAll("g.scaled")) /** @type {SVGElement} */ (layer).style.setProperty("--zoom", String(scale));
  viewport.onmove();
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * The middle nearest to `wish` at which a view that reaches `reach` each way wastes no room beside a span.
 * @param {number} wish
 * @param {number} reach
 * @param {number} start
 * @param {number} length
 */
function within(wish, reach, start, length) {
  const room = Math.min(reach, length / 2);
  return clamp(wish, start + room, start + length - room);
}

/**
 * @param {Box} box
 * @returns {Point[]}
 */
function corners({ x, y, width, height }) {
  return [[x, y], [x + width, y + height]];
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function position({ clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function measure() {
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height) return;
  size = [width, height];
  if (isFitted) viewport.fit();
  else look(middleX, middleY, scale);
}

new ResizeObserver(() => {
  measure();
  viewport.reveal(viewport.anchor);
}).observe(element);

/** @type {Map<number, Point>} */
const pointers = new Map();
let hasDragged = false;
/** @type {MouseEvent | undefined} */
let lastTap;

/** The middle of the pointers that are down, and how far they are from it. */
function grip() {
  const points = [...pointers.values()];
  const at = centre(points);
  return { at, spread: points.reduce((sum, point) => sum + distance(point, at), 0) };
}

element.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, position(event));
  hasDragged = pointers.size > 1;
});
element.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !event.buttons || (!hasDragged && distance(last, position(event)) < SLOP)) return;
  hasDragged = true;
  element.setPointerCapture(event.pointerId);
  const before = grip();
  pointers.set(event.pointerId, position(event));
  const { at, spread } = grip();
  viewport.drag(at[0] - before.at[0], at[1] - before.at[1]);
  if (before.spread > 0) viewport.zoom(spread / before.spread, at);
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  element.addEventListener(type, (event) => pointers.delete(event.pointerId));
}
element.addEventListener("click", (event) => viewport.tap(toPicture(position(event)), event));
document.addEventListener("click", (event) => {
  if (event !== lastTap) lastTap = undefined;
});
element.addEventListener("wheel", (event) => {
  event.preventDefault();
  // A pinch on a touchpad comes as a slow wheel with the control key.
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  viewport.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), position(event));
});

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// While the viewport itself has the focus, the keys move the picture under a cross, and touch it there.
element.addEventListener("keydown", (event) => {
  if (event.target !== element) return;
  const arrow = ARROWS[event.key];
  if (arrow) viewport.drag(-2 * SLOP * arrow[0], -2 * SLOP * arrow[1]);
  else if (event.key === "Enter") viewport.ontouch([middleX, middleY]);
  else return;
  event.preventDefault();
});
