// The picture with its board, answer and doubts drawn over it.

import { byId } from "./dom.js";
import { drawDoubt, drawLabels, drawMarks, drawOtherBoard, drawPiece } from "./drawing.js";
import { centre, neighbour, path, side } from "./geometry.js";
import { showRulers } from "./rulers.js";
import { ARROWS, viewport } from "./viewport.js";

/** @import {Board, Mark, Outline, View} from "./view.js" */

/** A piece that is being corrected is at least this many of the screen's pixels wide. */
const LEGIBLE = 26;

const scene = byId("scene", SVGElement);
const pieces = byId("board", SVGElement);
const asRead = byId("as-read", HTMLButtonElement);

/** @type {Board | null} */
let board = null;
/** The piece that the Tab key stops at, so that a large board is one stop. */
let current = 0;

/** @param {Blob | null} picture Text has none. */
export function showPicture(picture) {
  const image = byId("picture", SVGImageElement);
  URL.revokeObjectURL(image.href.baseVal);
  if (picture) image.setAttribute("href", URL.createObjectURL(picture));
  image.style.display = picture ? "" : "none";
  setAsRead(!picture);
  current = 0;
}

/** @param {View} view */
export function showScene(view) {
  board = view.board;
  const [width, height] = view.size ?? [0, 0];
  byId("picture", SVGElement).setAttribute("width", String(width));
  byId("picture", SVGElement).setAttribute("height", String(height));
  asRead.disabled = !view.size || !board;

  const hadFocus = pieces.contains(document.activeElement);
  showPieces();
  const others = view.boards.map(drawOtherBoard).filter((_, index) => index !== board?.index);
  const unit = board?.pieces[0];
  const doubts = board?.doubts.flatMap((doubt) => (unit ? drawDoubt(doubt, unit) : []));
  byId("frames", SVGElement).replaceChildren(...others, ...(doubts ?? []));
  byId("labels", SVGElement).replaceChildren(...(board?.pieces.flatMap(drawLabels) ?? []));
  showMarks();

  /** @type {Outline} */
  const whole = view.size ? [[0, 0], view.size] : [];
  viewport.onmove = showRulers(board);
  viewport.frame(board?.frame ?? whole, whole);
  if (hadFocus) focusBoard();
  viewport.reveal(board?.hint?.marks.flatMap((mark) => mark.outlines.flat()) ?? []);
}

/**
 * Shows these marks alone, with the rest of the picture dimmed; or without any, the whole answer.
 * @param {Mark[]} [chosen]
 */
export function showMarks(chosen) {
  const marks = chosen ?? [...(board?.marks ?? []), ...(board?.hint?.marks ?? [])];
  const { strokes, letters } = drawMarks(marks);
  byId("marks", SVGElement).replaceChildren(...strokes);
  byId("letters", SVGElement).replaceChildren(...letters);
  // A thin frame alone is lost among cards. An outline that came twice would be dimmed again.
  const bright = chosen ?? board?.hint?.marks.filter(({ kind }) => kind === "card");
  const lit = new Set(bright?.flatMap((mark) => mark.outlines.map(path)));
  byId("spotlight", SVGElement).setAttribute("d", lit.size ? `M-1e5-1e5H1e5V1e5H-1e5z${[...lit].join("")}` : "");
  viewport.reveal(chosen?.flatMap((mark) => mark.outlines.flat()) ?? []);
}

/**
 * Frames a place, and brings it into view at a size that can be read.
 * @param {Outline | null} outline
 */
export function pointAt(outline) {
  setCursor(outline);
  if (outline) viewport.reveal(outline, LEGIBLE / side(outline));
}

/** @param {number} index */
export function focusBoard(index = current) {
  const piece = pieces.children[index];
  if (piece instanceof SVGElement) piece.focus({ preventScroll: true });
}

/** @param {Outline | null} outline */
export function setCursor(outline) {
  byId("cursor", SVGElement).setAttribute("d", outline ? path(outline) : "");
  viewport.anchor = outline ?? [];
}

/** @param {boolean} isOn */
function setAsRead(isOn) {
  asRead.setAttribute("aria-pressed", String(isOn));
  scene.classList.toggle("as-read", isOn);
}

function showPieces() {
  if (!board?.pieces[current]) current = 0;
  const doubted = new Set(board?.doubts.map((doubt) => doubt.piece));
  const elements = board?.pieces.map((piece, index) => {
    const element = drawPiece(piece);
    element.classList.toggle("corrected", piece.corrected);
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", `${piece.name}: ${piece.label}${doubted.has(index) ? ", in doubt" : ""}`);
    element.tabIndex = index === current ? 0 : -1;
    return element;
  });
  pieces.replaceChildren(...(elements ?? []));
}

asRead.onclick = () => setAsRead(!scene.classList.contains("as-read"));

// Not on the group itself, which some browsers would then make a stop of the Tab key.
const frame = byId("viewport", HTMLElement);
frame.addEventListener("focusin", ({ target }) => {
  const index = [...pieces.children].findIndex((piece) => piece === target);
  const outline = board?.pieces[index]?.outline;
  if (!outline || !(target instanceof SVGElement)) return;
  pieces.children[current]?.setAttribute("tabindex", "-1");
  [target.tabIndex, current] = [0, index];
  if (!target.matches(":focus-visible")) return;
  setCursor(outline);
  viewport.reveal(outline);
});
frame.addEventListener("focusout", ({ target }) => {
  if (target !== frame && byId("editor", HTMLElement).hidden) setCursor(null);
});
frame.addEventListener("keydown", (event) => {
  const centres = board?.pieces.map(({ outline }) => centre(outline)) ?? [];
  const [from, arrow] = [centres[current], ARROWS[event.key]];
  if (event.target !== pieces.children[current] || !from) return;
  if (arrow) focusBoard(neighbour(centres, from, arrow));
  else if (event.key === "Enter" || event.key === " ") viewport.ontouch(from);
  else return;
  event.preventDefault();
});
