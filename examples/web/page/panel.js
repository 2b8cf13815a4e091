// What is said about a board, beside the picture: the verdict, hints, doubts, and what was found.

import { byId, create } from "./dom.js";
import { inkClass } from "./drawing.js";
import { showMarks } from "./scene.js";
import { drafts } from "./store.js";

/** @import {Action, Board, Doubt, Find} from "./view.js" */
/**
 * @typedef {{act: (...actions: Action[]) => void, examine: (doubt: Doubt) => void,
 *   turnTo: (board: number) => void}} Handlers
 */

const panel = byId("result", HTMLElement);
const finds = byId("finds", HTMLElement);
const nextHint = byId("next-hint", HTMLButtonElement);
const rules = byId("rules", HTMLSelectElement);
const list = byId("list", HTMLTextAreaElement);
const [blanks, added, removed] = [byId("blanks", HTMLInputElement), byId("added", HTMLInputElement), byId("removed", HTMLInputElement)];

/** A longer list of doubts or of finds is folded, so that what lies below it stays in reach. */
const [MOST_DOUBTS, MOST_FINDS] = [8, 24];

/**
 * @param {Board} board
 * @param {number} count How many boards the picture has.
 * @param {string} source What tells this picture from others.
 * @param {Handlers} handlers
 */
export function showPanel(board, count, source, { act, examine, turnTo }) {
  const { hint } = board;
  const hadFocus = panel.contains(document.activeElement);
  const which = count > 1 ? `, board ${board.index + 1} of ${count}` : "";
  byId("title", HTMLElement).textContent = board.title + which;
  byId("summary", HTMLElement).textContent = [board.verdict, ...board.notes].join(" ").trim();
  byId("hint", HTMLElement).textContent = hint?.message ?? "";
  Object.assign(nextHint, { hidden: !hint, disabled: hint?.last, onclick: () => act("hint") });
  byId("save-text", HTMLElement).hidden = hint !== null;
  byId("add", HTMLElement).hidden = !board.spare;

  const boards = Array.from({ length: count > 1 ? count : 0 }, (_, index) => {
    const properties = { ariaLabel: `Board ${index + 1}`, ariaPressed: String(index === board.index) };
    return create("button", { ...properties, onclick: () => turnTo(index) }, String(index + 1));
  });
  const doubts = board.doubts.map((doubt) => {
    const value = doubt.piece === null ? undefined : board.pieces[doubt.piece]?.label;
    const isSaid = value === undefined || doubt.message.includes(`read as ${value},`);
    const read = isSaid ? [] : [" ", create("b", {}, `Read as: ${value}`)];
    const look = create("button", { onclick: () => examine(doubt) }, doubt.message, ...read);
    return create("li", {}, look, create("button", { onclick: () => act({ confirm: doubt.id }) }, confirmation(doubt)));
  });
  replaceButtons(byId("boards", HTMLElement), boards);
  fold(doubts, MOST_DOUBTS, byId("more-doubts", HTMLElement));
  replaceButtons(byId("doubts", HTMLElement), doubts);
  finds.replaceChildren(...fold(board.finds.map(findButton), MOST_FINDS, byId("more-finds", HTMLElement)));
  showSearch(board, source, act);
  // The last hint or doubt takes its button along.
  if (hadFocus && !panel.querySelector(":focus:not(:disabled)")) byId("title", HTMLElement).focus({ preventScroll: true });
}

/**
 * Hides all but the first few, until a button is pressed.
 * @param {HTMLElement[]} items
 * @param {number} most
 * @param {HTMLElement} button
 */
function fold(items, most, button) {
  const rest = items.slice(most);
  for (const item of rest) item.hidden = true;
  Object.assign(button, { hidden: !rest.length, textContent: `Show ${rest.length} more` });
  button.onclick = () => {
    for (const item of rest) item.hidden = false;
    button.hidden = true;
    (rest[0]?.querySelector("button") ?? rest[0])?.focus({ preventScroll: true });
  };
  return items;
}

/**
 * What the button that settles a doubt says.
 * @param {Doubt} doubt
 */
export function confirmation({ vacant, piece }) {
  if (vacant) return "No card";
  return piece === null ? "Dismiss" : "It is right";
}

/**
 * Keeps the focus at its place in the list.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function replaceButtons(parent, children) {
  const focused = [...parent.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

/** @param {Find} find */
function findButton({ text, note, missing, marks }) {
  const [mark] = marks;
  const key = mark && !missing ? [create("b", { className: inkClass(mark.ink) }, mark.label)] : [];
  const words = create("span", {}, text, ...(note ? [" ", create("small", {}, note)] : []));
  const button = create("button", { className: missing ? "missing" : "found", ariaPressed: "false" }, ...key, words);
  button.onclick = () => {
    const isChosen = button.ariaPressed === "false";
    for (const other of finds.children) other.ariaPressed = String(isChosen && other === button);
    showMarks(isChosen ? marks : undefined);
  };
  return button;
}

/**
 * @param {Board} board
 * @param {string} source
 * @param {Handlers["act"]} act
 */
function showSearch({ search, index }, source, act) {
  const form = byId("search", HTMLFormElement);
  form.hidden = !search;
  if (!search) return;
  const key = `${source} ${index}`;
  if (drafts.all[key]?.over !== search.list) drafts.set(key);
  [rules.value, blanks.value, added.value, removed.value] = [search.rules, search.blanks, search.added, search.removed];
  list.value = drafts.all[key]?.typed ?? search.list;
  list.oninput = () => drafts.set(key, { typed: list.value, over: search.list });
  rules.onchange = form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    act({ search: { rules: rules.value, list: list.value, blanks: blanks.value, added: added.value, removed: removed.value } });
  };
}
