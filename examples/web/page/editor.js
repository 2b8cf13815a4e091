// The dialog that corrects one piece.

import { byId, create, sentence } from "./dom.js";
import { focusBoard, spotlight } from "./view.js";

const dialog = byId("editor", HTMLDialogElement);
const form = byId("editor-form", HTMLFormElement);
const complaint = byId("editor-error", HTMLElement);
const remove = byId("remove", HTMLButtonElement);

byId("close", HTMLButtonElement).onclick = () => dialog.close();
dialog.onclose = () => {
  spotlight([]);
  focusBoard();
};

/**
 * @param {import("./view.js").Piece} piece
 * @param {(values: string[]) => Promise<void>} apply No values remove the piece.
 */
export function edit(piece, apply) {
  /** @param {string[]} values */
  const submit = (values) =>
    apply(values).then(
      () => dialog.close(),
      (error) => (complaint.textContent = sentence(error)),
    );
  const [first, ...others] = piece.fields;
  // With only one choice to make, one tap makes it.
  const taps = others.length ? [] : (first?.choices ?? []);
  const buttons = taps.map((choice) => {
    const ariaPressed = String(choice === first?.value);
    return create("button", { type: "button", ariaPressed, onclick: () => submit([choice]) }, choice);
  });
  const controls = taps.length ? [create("div", { className: "row" }, ...buttons)] : piece.fields.map(control);

  byId("editor-title", HTMLElement).textContent = piece.place;
  byId("fields", HTMLElement).replaceChildren(...controls);
  byId("apply", HTMLElement).hidden = taps.length > 0;
  complaint.textContent = "";
  remove.hidden = !piece.removable;
  remove.onclick = () => submit([]);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit([...new FormData(form).values()].map(String));
  };
  spotlight(piece.outline ? [piece.outline] : []);
  dialog.showModal();
  form.querySelector("input")?.select();
}

/** @param {import("./view.js").Field} field */
function control({ name, value, choices }) {
  const options = choices.map((choice) => create("option", { selected: choice === value }, choice));
  const input = choices.length
    ? create("select", { name }, ...options)
    : create("input", { type: "text", name, value, autocomplete: "off", spellcheck: false });
  return create("label", {}, name, input);
}
