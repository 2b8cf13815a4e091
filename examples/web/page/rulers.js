// The numbers of the rows and columns. They stay in view at any zoom, and take their clues along.

import { byId, create } from "./dom.js";
import { between, centre, distance, side } from "./geometry.js";
import { viewport } from "./viewport.js";

/** @import {Board, Point} from "./view.js" */

/** Half a label's size, in the screen's pixels: alone, and with a clue. */
const [HALF, HALF_WITH_CLUE] = [7, 16];

/**
 * @param {Board | null} board
 * @returns {() => void} Puts the labels where they belong in the present view.
 */
export function showRulers(board) {
  const first = board?.pieces[0]?.outline;
  const labels = (board?.rulers ?? []).map((ruler) => {
    const clue = ruler.clue === null ? undefined : board?.pieces[ruler.clue];
    const copy = create("b", {}, clue?.text ?? "");
    const isColumn = Math.abs(ruler.to[1] - ruler.from[1]) > Math.abs(ruler.to[0] - ruler.from[0]);
    const label = create("span", { className: isColumn ? "column" : "" }, String(ruler.number), copy);
    label.onclick = (event) => {
      event.stopPropagation();
      if (clue) viewport.tap(centre(clue.outline), event);
    };
    return { ...ruler, clue, copy, label };
  });
  byId("rulers", HTMLElement).replaceChildren(...labels.map(({ label }) => label));
  return () => {
    const pitch = first ? side(first.map(viewport.toScreen)) : 0;
    const every = [1, 2, 5].find((step) => step * pitch >= 2 * HALF) ?? 10;
    for (const { number, from, to, clue, copy, label } of labels) {
      copy.hidden = !clue || viewport.shows(centre(clue.outline));
      const at = place(viewport.toScreen(from), viewport.toScreen(to), copy.hidden ? HALF : HALF_WITH_CLUE);
      label.hidden = !at || number % every !== 0;
      if (at) label.style.transform = `translate(${at[0]}px, ${at[1]}px) translate(-50%, -50%)`;
    }
  };
}

/**
 * The point just before a line's start, or else the line's first point in view, if it has one.
 * @param {Point} from
 * @param {Point} to
 * @param {number} inset
 */
function place(from, to, inset) {
  let [enters, leaves] = [-HALF / distance(from, to), 1];
  for (const axis of /** @type {const} */ ([0, 1])) {
    const parts = [inset, viewport.size()[axis] - inset].map((edge) => (edge - from[axis]) / (to[axis] - from[axis]));
    [enters, leaves] = [Math.max(enters, Math.min(...parts)), Math.min(leaves, Math.max(...parts))];
  }
  return enters <= leaves ? between(from, to, enters) : undefined;
}
