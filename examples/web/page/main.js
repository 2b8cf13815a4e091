// Connects the page's controls, the clipboard and the keys.

import { app } from "./app.js";
import { byId } from "./dom.js";
import { closeEditor } from "./editor.js";
import { busy, complain } from "./status.js";
import { viewport } from "./viewport.js";
import { redo, undo } from "./work.js";

const ZOOM_STEP = 1.6;

const clicks = {
  open: () => byId("file", HTMLElement).click(),
  undo: () => app.travel(undo),
  redo: () => app.travel(redo),
  "zoom-in": () => viewport.zoom(ZOOM_STEP),
  "zoom-out": () => viewport.zoom(1 / ZOOM_STEP),
  fit: viewport.fit,
  add: app.addPiece,
  cancel: app.cancel,
  "save-picture": app.savePicture,
  "save-text": app.saveText,
};
for (const [id, onclick] of Object.entries(clicks)) byId(id, HTMLButtonElement).onclick = onclick;
byId("game", HTMLElement).onchange = app.chooseGame;
byId("hint-mode", HTMLElement).onchange = app.refresh;
byId("how", HTMLElement).ontoggle = app.showStages;

for (const input of [byId("file", HTMLInputElement), byId("camera", HTMLInputElement)]) {
  input.onchange = () => {
    app.open(input.files?.[0]);
    input.value = "";
  };
}

/** @param {string} name */
function openSample(name) {
  busy(async () => {
    const response = await fetch(name);
    if (!response.ok) throw new Error(response.statusText);
    app.open(new File([await response.blob()], name), "");
  }).catch(() => complain("The sample could not be loaded: check the connection.", () => openSample(name)));
}
for (const button of byId("samples", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => openSample(button.value);
}

/** @param {string | undefined} text */
function textFile(text) {
  return text?.trim() ? new File([text], "puzzle.txt") : undefined;
}
byId("typed", HTMLElement).onsubmit = (event) => {
  event.preventDefault();
  app.open(textFile(byId("text", HTMLTextAreaElement).value));
};

/** @param {Event} event */
function isTyping({ target }) {
  return target instanceof Element && target.matches("textarea, input[type=text]");
}

document.onpaste = (event) => {
  const text = event.clipboardData?.getData("text/plain");
  // A spreadsheet's cells come with a picture of themselves, which a text field has no use for.
  if (!(text && isTyping(event))) app.open(event.clipboardData?.files[0] ?? textFile(text));
};
document.ondragover = document.ondragleave = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") app.open(event.dataTransfer.files[0]);
};
document.onkeydown = (event) => {
  if (event.key === "Escape") closeEditor();
  if (isTyping(event) || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  app.travel(event.shiftKey ? redo : undo);
};

// A click often puts another button under the pointer. The second click of two isn't meant for that one.
/** @type {EventTarget | null} */
let clicked = null;
/** @param {MouseEvent} event */
function guardSecondClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button, summary, .button, a") : null;
  if (event.detail <= 1) clicked = button;
  if (!button || button === clicked) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", guardSecondClick, { capture: true });

app.resume();
