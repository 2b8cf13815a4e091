// Draws a view, which comes from `src/view.rs`.

import { byId, create, createSvg } from "./dom.js";

/**
 * @typedef {[number, number][]} Outline
 * @typedef {{name: string, value: string, choices: string[]}} Field
 * @typedef {{place: string, label: string, text: string, look: string, icons: string[],
 *   doubted: boolean, removable: boolean, outline: Outline | null, fields: Field[]}} Piece
 * @typedef {{text: string, outlines: Outline[]}} Find
 * @typedef {{game: string, title: string, size: [number, number], doubts: string[],
 *   summary: string, columns: number | null, pieces: Piece[], finds: Find[],
 *   search: {rules: string, list: string} | null, text: string}} View
 * @typedef {{message: string, marks: [string, Outline][], last: boolean}} Hint
 */

const board = byId("board", HTMLElement);

/** The piece that the Tab key stops at, so that a large board is one stop. */
let current = 0;

/**
 * @param {View} view
 * @param {(piece: Piece, index: number) => void} edit
 */
export function showView(view, edit) {
  byId("title", HTMLElement).textContent = view.title;
  byId("summary", HTMLElement).textContent = view.summary;
  byId("doubts", HTMLElement).replaceChildren(...view.doubts.map((text) => create("li", {}, text)));
  byId("finds", HTMLElement).replaceChildren(...view.finds.map(findButton));
  byId("overlay", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${view.size.join(" ")}`);
  byId("search", HTMLElement).hidden = !view.search;
  byId("rules", HTMLSelectElement).value = view.search?.rules ?? "";
  byId("list", HTMLTextAreaElement).value = view.search?.list ?? "";
  showBoard(view, edit);
}

/** @param {Hint} hint */
export function showHint(hint) {
  byId("hint", HTMLElement).textContent = hint.message;
  byId("next-hint", HTMLButtonElement).disabled = hint.last;
  const marks = hint.marks.map(([mark, outline]) => createSvg("path", { class: mark, d: path(outline) }));
  byId("marks", SVGElement).append(createSvg("g", {}, ...marks));
}

export function clearMarks() {
  byId("hint", HTMLElement).textContent = "Each hint gives a little more away.";
  byId("next-hint", HTMLButtonElement).disabled = false;
  byId("marks", SVGElement).replaceChildren();
  spotlight([]);
}

/**
 * Dims the picture outside the outlines, if there are any.
 * @param {Outline[]} outlines
 */
export function spotlight(outlines) {
  const everything = outlines.length ? "M-1e5-1e5H1e5V1e5H-1e5z" : "";
  byId("spotlight", SVGElement).setAttribute("d", everything + outlines.map(path).join(""));
  document.querySelector("#finds [aria-pressed=true]")?.setAttribute("aria-pressed", "false");
}

export function focusBoard() {
  board.querySelector(/** @type {"button"} */ ("button[tabindex='0']"))?.focus({ preventScroll: true });
}

/** @param {Outline} outline */
function path(outline) {
  return `M${outline.join(" ")}z`;
}

/** @param {Find} find */
function findButton(find) {
  const button = create("button", { ariaPressed: "false" }, find.text);
  button.onclick = () => {
    const chosen = button.ariaPressed === "false";
    spotlight(chosen ? find.outlines : []);
    button.ariaPressed = String(chosen);
    byId("picture", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  return button;
}

/**
 * @param {View} view
 * @param {(piece: Piece, index: number) => void} edit
 */
function showBoard({ pieces, columns }, edit) {
  if (!pieces[current]?.fields.length) current = pieces.findIndex((piece) => piece.fields.length);
  const elements = pieces.map((piece, index) => {
    if (!piece.fields.length) return create("span", {});
    const button = pieceButton(piece);
    button.tabIndex = index === current ? 0 : -1;
    button.onclick = () => edit(piece, index);
    button.onfocus = () => {
      elements[current]?.setAttribute("tabindex", "-1");
      button.tabIndex = 0;
      current = index;
    };
    return button;
  });
  board.classList.toggle("grid", columns !== null);
  board.style.setProperty("--columns", String(columns));
  board.replaceChildren(...elements);
  board.onkeydown = (event) => {
    const row = columns ?? 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    elements[current + step]?.focus();
  };
}

/** @param {Piece} piece */
function pieceButton(piece) {
  const label = `${piece.place}: ${piece.label}${piece.doubted ? ", in doubt" : ""}`;
  const icons = piece.icons.map((id) => createSvg("svg", {}, createSvg("use", { href: `#${id}` })));
  const properties = { className: piece.look, ariaLabel: label, title: label };
  const button = create("button", properties, piece.text, ...icons);
  button.classList.toggle("doubted", piece.doubted);
  return button;
}
