// Connects the page's controls to the engine.

import { byId, create, save, sentence, showPicture } from "./dom.js";
import { edit } from "./editor.js";
import { Cancelled, Engine } from "./engine.js";
import { clearMarks, showHint, showView } from "./view.js";

/** @typedef {{view: import("./view.js").View, answer: Blob}} Result */

const engine = new Engine();
const game = byId("game", HTMLSelectElement);
const hintMode = byId("hint-mode", HTMLInputElement);
const how = byId("how", HTMLDetailsElement);
const stages = byId("stages", HTMLElement);

/** @type {{name: string, picture: Blob} | undefined} */
let opened;
/** @type {Result | undefined} */
let result;
let hintsGiven = 0;
let tasks = 0;

/**
 * Runs a task with the busy sign up, and says what went wrong.
 * @param {() => Promise<unknown>} task
 * @param {string} subject
 */
async function busy(task, subject = "") {
  const [sign, complaint] = [byId("busy", HTMLElement), byId("error", HTMLElement)];
  tasks += 1;
  sign.hidden = false;
  complaint.hidden = true;
  try {
    await task();
  } catch (error) {
    complaint.textContent = (subject && `${subject}: `) + sentence(error);
    complaint.hidden = error instanceof Cancelled;
  }
  tasks -= 1;
  sign.hidden = tasks === 0;
}

/** @param {Result | undefined} latest */
function show(latest) {
  result = latest;
  hintsGiven = 0;
  clearMarks();
  byId("figure", HTMLElement).hidden = how.hidden = !opened;
  byId("result", HTMLElement).hidden = !result;
  byId("answer", HTMLElement).hidden = hintMode.checked;
  byId("hints", HTMLElement).hidden = !hintMode.checked;
  if (!opened) return;
  byId("name", HTMLElement).textContent = opened.name;
  showPicture(byId("picture", HTMLImageElement), result && !hintMode.checked ? result.answer : opened.picture);
  if (!result) return;
  showView(result.view, (piece, index) => {
    edit(piece, async (values) => show(await engine.call("correct", index, values)));
  });
}

async function read() {
  how.open = false;
  for (const image of stages.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  stages.replaceChildren();
  show(undefined);
  show(await engine.call("read", game.value));
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  engine.cancel();
  opened = undefined;
  show(undefined);
  busy(async () => {
    opened = { name: file.name, picture: await engine.call("open", file) };
    await read();
  }, file.name);
}

/** @param {string} extension */
function savedName(extension) {
  return `${opened?.name.replace(/\.[^.]*$/, "")}-solved.${extension}`;
}

for (const input of [byId("file", HTMLInputElement), byId("camera", HTMLInputElement)]) {
  input.onchange = () => {
    open(input.files?.[0]);
    input.value = "";
  };
}
for (const button of byId("samples", HTMLElement).querySelectorAll("button")) {
  button.onclick = () =>
    busy(async () => {
      game.value = "";
      open(new File([await (await fetch(button.value)).blob()], button.value));
    });
}
document.onpaste = (event) => open(event.clipboardData?.files[0]);
document.ondragover = document.ondragleave = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") open(event.dataTransfer.files[0]);
};

game.onchange = () => opened && busy(read);
hintMode.onchange = () => show(result);
byId("cancel", HTMLElement).onclick = () => engine.cancel();
byId("next-hint", HTMLElement).onclick = () => busy(async () => showHint(await engine.call("hint", hintsGiven++)));
byId("save-picture", HTMLElement).onclick = () => busy(async () => save(await engine.call("answer"), savedName("png")));
byId("save-text", HTMLElement).onclick = () => save(new Blob([result?.view.text ?? ""]), savedName("txt"));

const [rules, list] = [byId("rules", HTMLSelectElement), byId("list", HTMLTextAreaElement)];
rules.onchange = byId("search", HTMLElement).onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  busy(async () => show(await engine.call("search", rules.value, list.value)));
};

how.ontoggle = () => {
  if (!how.open || stages.childElementCount) return;
  busy(async () => {
    const figures = (await engine.call("stages")).map(({ name, picture }) => {
      const image = showPicture(create("img", { alt: `The stage ${name}` }), picture);
      return create("figure", {}, image, create("figcaption", { className: "quiet" }, name));
    });
    stages.replaceChildren(...figures);
  });
};
