// The drawings of pieces and marks. Sizes are in hundredths of the side of a cell or card.

import { createSvg } from "./dom.js";
import { between, bounds, centre, distance, edges, path, side } from "./geometry.js";

/** @import {Mark, MarkKind, Outline, Piece, Point} from "./view.js" */

/** How many colours `scene.css` has for sets and words. */
const INKS = 7;
/** The most rings around one card. Its further sets have their letter alone. */
const MOST_RINGS = 3;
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
  const [middle, { y, height, width }] = [centre(outline), bounds(outline)];
  const size = Math.min(10, (100 * width) / side(outline) / (LETTER_WIDTH * (caption.length + 1)));
  const corner = between(outline[0] ?? middle, middle, 0.16);
  return [at([middle[0], y + 0.93 * height], outline, badge(caption, size)), at(corner, outline, badge(number, 17))];
}

/**
 * @param {Outline} outline
 * @param {Piece} unit A cell or card, whose size sets the line's.
 */
export function drawDoubt(outline, unit) {
  return createSvg("g", { class: "doubt" }, line([closed(outline)], unit.outline, unit.badge ? 3 : 7));
}

/**
 * @param {Outline} outline
 * @param {number} index
 */
export function drawOtherBoard(outline, index) {
  return createSvg("g", { class: "other-board" }, at(centre(outline), outline, badge(String(index + 1), 16)));
}

/** @param {Mark[]} marks */
export function drawMarks(marks) {
  /** How many sets each card has been marked for. */
  const depths = new Map();
  /** @type {SVGElement[]} */
  const letters = [];
  const drawn = marks.map(({ kind, outlines, ink, label }) => {
    /** @param {Outline} card */
    function ring(card) {
      const depth = depths.get(path(card)) ?? 0;
      depths.set(path(card), depth + 1);
      if (label) letters.push(createSvg("g", { class: inkClass(ink) }, setLetter(card, label, depth)));
      return depth < MOST_RINGS ? line([closed(shrunk(card, 1 - 0.08 * depth))], card, 3) : [];
    }
    const parts = kind === "card" ? outlines.flatMap(ring) : PARTS[kind](outlines);
    return createSvg("g", { class: `mark ${kind} ${inkClass(ink)}` }, ...parts);
  });
  return [...drawn, ...letters];
}

/** @type {Record<Exclude<MarkKind, "card">, (cells: Outline[]) => SVGElement[]>} */
const PARTS = {
  tent: (cells) => cells.map((cell) => at(centre(cell), cell, icon("new-tent", -50, 100))),
  grass: (cells) => cells.map((cell) => wash(shrunk(cell, 0.9))),
  wrong: (cells) => cells.map((cell) => line(diagonals(shrunk(cell, 0.56)), cell, 10)),
  new: (cells) => cells.map((cell) => line([closed(shrunk(cell, 0.84))], cell, 5)),
  reason: (cells) => cells.map((cell) => line([closed(cell)], cell, (6 * shortestEdge(cell)) / side(cell))),
  line: capsule,
  path: arrows,
};

/**
 * The letters of a card's sets run down its right edge.
 * @param {Outline} card
 * @param {string} letter
 * @param {number} depth How many the card has already.
 */
function setLetter(card, letter, depth) {
  const [, top = [0, 0], bottom = top] = card;
  const down = (side(card) * (0.08 + 0.23 * depth)) / distance(top, bottom);
  return at(between(between(top, bottom, Math.min(down, 1)), centre(card), 0.08), card, badge(letter, 17));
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
