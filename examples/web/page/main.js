// Connects the page's controls, the clipboard and the keys.

import { app } from "./app.js";
import { byId, sentence } from "./dom.js";
import { closeEditor } from "./editor.js";
import { live } from "./live.js";
import { ofText, ofTransfer } from "./sources.js";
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
  forget: app.forget,
  "use-camera": live.start,
  "save-picture": app.savePicture,
  "save-text": app.saveText,
};
for (const [id, onclick] of Object.entries(clicks)) byId(id, HTMLButtonElement).onclick = onclick;
byId("game", HTMLElement).onchange = () => live.isOn() || app.chooseGame();
byId("hint-mode", HTMLElement).onchange = () => live.isOn() || app.refresh();
byId("how", HTMLElement).ontoggle = app.showStages;
live.onstart = app.leave;
live.onleave = app.return;
live.onfreeze = (frame, game) => app.open(frame, game, true);

/** @param {() => File | undefined} source */
function open(source) {
  try {
    const file = source();
    if (file) live.stop();
    app.open(file);
  } catch (error) {
    complain(sentence(error));
  }
}

for (const input of [byId("file", HTMLInputElement), byId("camera", HTMLInputElement)]) {
  input.onchange = () => {
    open(() => input.files?.[0]);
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

for (const button of byId("generators", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => app.generate(button.value);
}

byId("typed", HTMLElement).onsubmit = (event) => {
  event.preventDefault();
  open(() => ofText(byId("text", HTMLTextAreaElement).value));
};

/** @param {Event} event */
function isTyping({ target }) {
  return target instanceof Element && target.matches("textarea, input[type=text]");
}

document.onpaste = (event) => {
  const text = event.clipboardData?.getData("text/plain");
  // A spreadsheet's cells come with a picture of themselves, which a text field has no use for.
  if (!(text && isTyping(event))) open(() => ofTransfer(event.clipboardData));
};
document.ondragover = document.ondragleave = document.ondrop = (event) => {
  if (isTyping(event) && !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") open(() => ofTransfer(event.dataTransfer));
};
document.onkeydown = (event) => {
  if (event.key === "Escape") (live.isOn() ? live.stop : closeEditor)();
  if (live.isOn() || isTyping(event) || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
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

// Without it the page works as before, while there is a connection.
navigator.serviceWorker?.register("offline.js").catch(() => {});
app.resume();
