// The drawings of pieces and marks. Sizes are in hundredths of the side of a cell or card.

import { createSvg } from "./dom.js";
import { between, centre, distance, edges, path, side } from "./geometry.js";

/** @import {Doubt, Mark, MarkKind, Outline, Piece, Point} from "./view.js" */

/** How many colours `scene.css` has for sets and words. */
const INKS = 7;
/** The most rings around one card. Its further sets have their letter alone. */
const MOST_RINGS = 3;
/** The size of a card's number, and of its sets' letters. */
const BADGE = 17;
/** About a bold letter's width, as a part of its size. */
const LETTER_WIDTH = 0.64;

/** @param {number | null} ink */
export function inkClass(ink) {
  return ink === null ? "" : `ink-${ink % INKS}`;
}

/** @param {Piece} piece */
export function drawPiece({ outline, look, text, icons }) {
  const width = look.includes("card") ? 24 : 100;
  const symbols = icons.map((id, index) => icon(id, (index - icons.length / 2) * width, width));
  const lines = text ? text.split("\n") : [];
  const size = Math.min(62, 80 / lines.length, ...lines.map((line) => 76 / (LETTER_WIDTH * line.length)));
  const letters = lines.map((line, index) => {
    return createSvg("text", { y: (index - (lines.length - 1) / 2) * size, "font-size": size }, line);
  });
  const paper = createSvg("path", { d: path(outline), "stroke-width": side(outline) / 30 });
  return createSvg("g", { class: `piece ${look}` }, paper, at(centre(outline), outline, ...symbols, ...letters));
}

/**
 * A card's number and name.
 * @param {Piece} piece
 */
export function drawLabels({ outline, badge: number, caption }) {
  if (!number) return [];
  // The name runs along the card's lower edge, so that it stays on the card at any angle.
  const [a = [0, 0], b = a, c = a, d = a] = outline;
  const [left, right] = [between(d, a, 0.09), between(c, b, 0.09)];
  const size = Math.min(10, (100 * distance(left, right)) / side(outline) / (LETTER_WIDTH * (caption.length + 1)));
  const degrees = (Math.atan2(right[1] - left[1], right[0] - left[0]) * 180) / Math.PI;
  const name = createSvg("g", { transform: `rotate(${degrees})` }, sized("caption", size, outline, badge(caption, size)));
  const corner = between(a, centre(outline), 0.16);
  return [at(between(left, right, 0.5), outline, name), at(corner, outline, sized("legible", BADGE, outline, badge(number, BADGE)))];
}

/**
 * @param {Doubt} doubt
 * @param {Piece} unit A cell or card, whose size sets the line's.
 */
export function drawDoubt({ outline, badge: name }, unit) {
  if (!outline) return [];
  const label = name ? [at(centre(outline), outline, sized("legible", BADGE, outline, badge(name, BADGE)))] : [];
  return createSvg("g", { class: "doubt" }, line([closed(outline)], unit.outline, unit.badge ? 3 : 7), ...label);
}

/**
 * @param {Outline} outline
 * @param {number} index
 */
export function drawOtherBoard(outline, index) {
  return createSvg("g", { class: "other-board" }, at(centre(outline), outline, badge(String(index + 1), 16)));
}

/**
 * The strokes, and the letters of sets, which belong on top of everything.
 * @param {Mark[]} marks
 */
export function drawMarks(marks) {
  /**
   * The letter of each set that a card has been marked for.
   * @type {Map<string, {card: Outline, letters: SVGElement[]}>}
   */
  const cards = new Map();
  const strokes = marks.map(({ kind, outlines, ink, label }) => {
    /** @param {Outline} card */
    function ring(card) {
      const { letters } = cards.get(path(card)) ?? { letters: /** @type {SVGElement[]} */ ([]) };
      cards.set(path(card), { card, letters });
      const depth = letters.length;
      const place = { class: inkClass(ink), transform: `translate(0 ${1.35 * BADGE * depth})` };
      letters.push(createSvg("g", place, ...(label ? [badge(label, BADGE)] : [])));
      return depth < MOST_RINGS ? line([closed(shrunk(card, 1 - 0.08 * depth))], card, 3) : [];
    }
    const parts = kind === "card" ? outlines.flatMap(ring) : PARTS[kind](outlines);
    return createSvg("g", { class: `mark ${kind} ${inkClass(ink)}` }, ...parts);
  });
  return { strokes, letters: [...cards.values()].map(setLetters) };
}

/** @type {Record<Exclude<MarkKind, "card">, (cells: Outline[]) => SVGElement[]>} */
const PARTS = {
  tent: (cells) => cells.map((cell) => at(centre(cell), cell, icon("new-tent", -50, 100))),
  grass: (cells) => cells.map((cell) => wash(shrunk(cell, 0.9))),
  "supposed-tent": (cells) => PARTS.tent(cells),
  "supposed-grass": (cells) => cells.map((cell) => line([[centre(cell), centre(cell)]], cell, 18)),
  wrong: (cells) => cells.map((cell) => line(diagonals(shrunk(cell, 0.56)), cell, 10)),
  new: (cells) => cells.map((cell) => line([closed(shrunk(cell, 0.84))], cell, 5)),
  reason: (cells) => cells.map((cell) => line([closed(cell)], cell, (6 * shortestEdge(cell)) / side(cell))),
  line: capsule,
  path: arrows,
};

/**
 * The letters of a card's sets run down from its upper right corner.
 * @param {{card: Outline, letters: SVGElement[]}} marked
 */
function setLetters({ card, letters }) {
  return at(between(card[1] ?? centre(card), centre(card), 0.16), card, sized("legible", BADGE, card, ...letters));
}

/**
 * Tells the style sheet how large some lettering is in the picture. What would be too small on the screen
 * is enlarged if it is `legible`, and left out if it is a `caption`.
 * @param {"legible" | "caption"} look
 * @param {number} size
 * @param {Outline} unit
 * @param {SVGElement[]} parts
 */
function sized(look, size, unit, ...parts) {
  const group = createSvg("g", { class: look }, ...parts);
  group.style.setProperty("--size", String((size * side(unit)) / 100));
  return group;
}

/**
 * A straight word is ringed, with a dot where it starts.
 * @param {Outline[]} cells
 */
function capsule(cells) {
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last) return [];
  const [from, to, radius] = [centre(first), centre(last), 0.42 * shortestEdge(first)];
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const outline = [...arc(from, radius, heading + Math.PI / 2, 0.5), ...arc(to, radius, heading - Math.PI / 2, 0.5)];
  const start = toward(from, -radius, heading);
  return [wash(outline), line([closed(outline)], first, 4), line([[start, start]], first, 18)];
}

/**
 * A bent word has a ring on its first letter, and arrows that leave the letters clear.
 * @param {Outline[]} cells
 */
function arrows(cells) {
  const [first] = cells;
  if (!first) return [];
  const size = shortestEdge(first);
  const steps = edges(cells.map(centre)).slice(0, -1).flatMap(([from, to]) => {
    const clear = (0.27 * size) / distance(from, to);
    const [tail, tip] = [between(from, to, clear), between(to, from, clear)];
    const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
    return [[tail, tip], [toward(tip, 0.17 * size, back - 0.6), tip, toward(tip, 0.17 * size, back + 0.6)]];
  });
  return [line([arc(centre(first), 0.38 * size, 0, 1), ...steps], first, 6)];
}

/**
 * @param {Point} from
 * @param {number} length
 * @param {number} angle
 * @returns {Point}
 */
function toward([x, y], length, angle) {
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/**
 * @param {Point} middle
 * @param {number} radius
 * @param {number} start
 * @param {number} turns
 */
function arc(middle, radius, start, turns) {
  return Array.from({ length: 40 * turns + 1 }, (_, step) => toward(middle, radius, start + (step * Math.PI) / 20));
}

/** @param {Outline} outline */
function closed(outline) {
  return [...outline, ...outline.slice(0, 1)];
}

/** @param {Outline} outline */
function diagonals(outline) {
  return [0, 1].map((odd) => outline.filter((_, index) => index % 2 === odd));
}

/** @param {Outline} outline */
function shortestEdge(outline) {
  return Math.min(...edges(outline).map(([a, b]) => distance(a, b)));
}

/**
 * @param {Outline} outline
 * @param {number} factor
 */
function shrunk(outline, factor) {
  return outline.map((corner) => between(centre(outline), corner, factor));
}

/** @param {Outline} outline */
function wash(outline) {
  return createSvg("path", { class: "wash", d: path(outline) });
}

/**
 * @param {Point[][]} strokes
 * @param {Outline} unit
 * @param {number} width
 */
function line(strokes, unit, width) {
  const scale = side(unit) / 100;
  const d = strokes.map((points) => `M${points.map(([x, y]) => [x / scale, y / scale]).join(" ")}`).join("");
  const rim = Math.min(0.6 * width, 3.5);
  const layers = Object.entries({ dark: width + 2 * rim, light: width + rim, own: width });
  const paths = layers.map(([look, own]) => createSvg("path", { class: look, d, "stroke-width": own }));
  return createSvg("g", { class: "stroke", transform: `scale(${scale})` }, ...paths);
}

/**
 * @param {string} id
 * @param {number} x
 * @param {number} width
 */
function icon(id, x, width) {
  return createSvg("use", { href: `#${id}`, x, y: -50, width, height: 100 });
}

/**
 * @param {string} text
 * @param {number} size
 */
function badge(text, size) {
  const [width, height] = [size * Math.max(1.3, LETTER_WIDTH * (text.length + 0.6)), 1.3 * size];
  const plate = createSvg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
  return createSvg("g", { class: "badge" }, plate, createSvg("text", { "font-size": size }, text));
}

/**
 * @param {Point} point
 * @param {Outline} unit
 * @param {SVGElement[]} parts
 */
function at(point, unit, ...parts) {
  return createSvg("g", { transform: `translate(${point}) scale(${side(unit) / 100})` }, ...parts);
}
