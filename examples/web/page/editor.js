// The form that corrects one piece, or adds one. It lies beside the picture, and hides none of it.

import { byId, create, sentence } from "./dom.js";
import { side } from "./geometry.js";
import { confirmation } from "./panel.js";
import { focusBoard, pointAt, setCursor } from "./scene.js";

/** @import {Action, Board, Doubt, Field, Point} from "./view.js" */
/** @typedef {(...actions: Action[]) => Promise<void>} Apply */

const form = byId("editor", HTMLFormElement);
const note = byId("editor-note", HTMLElement);
const complaint = byId("editor-error", HTMLElement);
const viewport = byId("viewport", HTMLElement);

/** @type {((point: Point) => void) | undefined} */
let onplace;

/**
 * @param {Board} board
 * @param {number} index
 * @param {Apply} apply
 */
export function editPiece(board, index, apply) {
  const piece = board.pieces[index];
  if (!piece) return;
  const doubts = board.doubts.filter((doubt) => doubt.piece === index);
  focusBoard(index);
  open(piece.name, piece.fields, doubts, apply, (values) => {
    const isSame = piece.fields.every((field, at) => field.value === values[at]);
    return isSame ? [] : [{ correct: { piece: index, values } }];
  });
  // What is right is what the fields show now, which may not be what was read.
  if (!byId("apply", HTMLElement).hidden) byId("confirm", HTMLElement).onclick = () => form.requestSubmit();
  const remove = byId("remove", HTMLButtonElement);
  remove.hidden = !piece.removable;
  remove.onclick = () => submit(apply, () => [{ remove: index }]);
  pointAt(piece.outline);
  focusValue();
}

/**
 * Asks for a piece that was missed, and for its place unless a doubt or a touch has given that.
 * @param {Board} board
 * @param {Apply} apply
 * @param {Point} [place]
 * @param {Doubt} [doubt]
 */
export function addPiece(board, apply, place, doubt) {
  const like = board.pieces[0]?.outline;
  if (!board.spare || !like) return;
  open("A missed card", board.spare, doubt ? [doubt] : [], apply, (values) => {
    if (!place) throw new Error("first touch the picture where the card lies");
    return [{ add: { at: place, values } }];
  });
  /** @param {Point} point */
  const mark = (point) => {
    place = point;
    const [[x, y], half] = [point, side(like) / 3];
    setCursor([[x - half, y], [x, y - half], [x + half, y], [x, y + half]]);
    if (doubt) pointAt(doubt.outline);
    else note.textContent = "It lies at the yellow mark. Touch the picture to move that.";
    complaint.textContent = "";
    focusValue();
  };
  if (!doubt) [onplace, viewport.tabIndex] = [mark, 0];
  if (place) return mark(place);
  note.textContent = "Touch the picture where it lies.";
  viewport.focus();
}

/**
 * Takes a touch as the place of the piece that is being added, if one is.
 * @param {Point} point
 */
export function takePlace(point) {
  onplace?.(point);
  return onplace !== undefined;
}

export function closeEditor() {
  if (form.hidden) return;
  const hadFocus = form.contains(document.activeElement);
  reset();
  form.hidden = true;
  if (hadFocus) focusBoard();
}

function reset() {
  onplace = undefined;
  viewport.removeAttribute("tabindex");
  complaint.textContent = "";
  setCursor(null);
}

/**
 * @param {string} title
 * @param {Field[]} fields
 * @param {Doubt[]} doubts Whatever the user decides settles these.
 * @param {Apply} apply
 * @param {(values: string[]) => Action[]} actionsFor
 */
function open(title, fields, doubts, apply, actionsFor) {
  reset();
  const confirmations = doubts.map(({ id }) => ({ confirm: id }));
  /** @param {string[]} values */
  const decide = (values) => submit(apply, () => [...actionsFor(values), ...confirmations]);
  const [first, ...others] = fields;
  // With only one choice to make, one tap makes it.
  const taps = (others.length ? [] : (first?.choices ?? [])).map((choice) => {
    const ariaPressed = String(choice === first?.value);
    return create("button", { type: "button", ariaPressed, onclick: () => decide([choice]) }, choice);
  });
  const controls = taps.length ? [create("div", { className: "row" }, ...taps)] : fields.map(control);
  byId("editor-title", HTMLElement).textContent = title;
  note.textContent = doubts.map(({ message }) => sentence(message)).join(" ");
  byId("fields", HTMLElement).replaceChildren(...controls);
  byId("apply", HTMLElement).hidden = taps.length > 0;
  byId("remove", HTMLElement).hidden = true;
  Object.assign(byId("confirm", HTMLButtonElement), {
    hidden: !doubts[0],
    textContent: doubts[0] && confirmation(doubts[0]),
    onclick: () => submit(apply, () => confirmations),
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    decide([...new FormData(form).values()].map(String));
  };
  form.hidden = false;
}

/**
 * @param {Apply} apply
 * @param {() => Action[]} actions
 */
async function submit(apply, actions) {
  try {
    const all = actions();
    if (all.length) await apply(...all);
    else closeEditor();
  } catch (error) {
    complaint.textContent = sentence(error);
    complaint.scrollIntoView({ block: "nearest" });
  }
}

/** The focus starts on what the piece is now, so that Enter changes nothing. */
function focusValue() {
  const value = form.querySelector("input, select, [aria-pressed=true]");
  if (value instanceof HTMLElement) value.focus();
  if (value instanceof HTMLInputElement) value.select();
}

/** @param {Field} field */
function control({ name, value, choices, numeric }) {
  const options = choices.map((choice) => create("option", { selected: choice === value }, choice));
  const input = choices.length
    ? create("select", { name }, ...options)
    : create("input", { type: "text", inputMode: numeric ? "numeric" : "text", name, value, autocomplete: "off", spellcheck: false });
  return create("label", {}, name, input);
}

byId("close", HTMLButtonElement).onclick = closeEditor;
