// Takes the page from one state to the next. A change is shown whole once the module has answered,
// or not at all: after a refusal or a cancel, the page is as it was.

import { byId, create, sentence } from "./dom.js";
import { addPiece, closeEditor, editPiece, takePlace } from "./editor.js";
import { Cancelled, Engine, Unavailable } from "./engine.js";
import { centre, contains } from "./geometry.js";
import { showPanel } from "./panel.js";
import { flatten, save, SAVED_SIDE } from "./saving.js";
import { showPicture, showScene } from "./scene.js";
import { busy, complain } from "./status.js";
import { forget, keep, recall } from "./store.js";
import { viewport } from "./viewport.js";
import { advance, begin, redo, undo } from "./work.js";

/** @import {Action, Doubt, Point, View} from "./view.js" */
/** @import {History, Work} from "./work.js" */
/** @typedef {{history: History, view: View, hintsOnly: boolean}} Shown */

/** The most pixels along a side of the picture on the screen. */
const SHOWN_SIDE = 2560;

const engine = new Engine();
const game = byId("game", HTMLSelectElement);
const hintMode = byId("hint-mode", HTMLInputElement);
const how = byId("how", HTMLDetailsElement);
const stages = byId("stages", HTMLElement);

/** @type {Shown | undefined} */
let shown;
/**
 * The state that is on its way. Each request is a new object, and only the latest is shown.
 * @type {History | undefined}
 */
let pending;

const latest = () => pending ?? shown?.history;

/**
 * @param {History} history
 * @throws When the module refuses it.
 */
async function goTo(history) {
  const { source, ...request } = history.present;
  if (!isSameReading(history.present, pending?.present ?? history.present)) engine.cancel();
  const own = (pending = { ...history });
  const [isNew, hintsOnly] = [source.id !== shown?.history.present.source.id, hintMode.checked];
  complain(isSameReading(history.present, shown?.history.present) ? refusal() : "");
  await busy(async () => {
    try {
      const view = await engine.call("view", source, { ...request, hintsOnly });
      const picture = isNew && pending === own ? await engine.call("picture", source, SHOWN_SIDE) : null;
      if (pending !== own) return;
      if (isNew) showPicture(picture);
      show({ history, view, hintsOnly });
    } catch (error) {
      if (pending !== own) return;
      if (shown) game.value = shown.history.present.game ?? "";
      // A tick stays, or the next try would give the answer away.
      hintMode.checked ||= shown?.hintsOnly ?? false;
      throw error;
    } finally {
      if (pending === own) pending = undefined;
    }
    if (!pending) await keep(history, hintsOnly);
  });
}

/**
 * Like `goTo`, but says on the page what went wrong.
 * @param {History | undefined} history
 */
function change(history) {
  if (!history) return;
  closeEditor();
  const { id, name } = history.present.source;
  const subject = id === shown?.history.present.source.id ? "" : `${name}: `;
  goTo(history).catch((error) => fail(error, () => change(history), subject));
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 * @param {string} subject What is to blame, unless it was the connection or a cancel.
 */
function fail(error, retry, subject = "") {
  if (error instanceof Cancelled || error instanceof Unavailable) complain(sentence(error), retry);
  else complain(subject + sentence(error));
}

/**
 * @param {Work} work
 * @param {Work | undefined} other
 */
function isSameReading(work, other) {
  return work.source.id === other?.source.id && work.game === other.game;
}

function refusal() {
  const cause = shown?.view.refusal;
  return cause ? `${shown?.history.present.source.name}: ${sentence(cause)}` : "";
}

/** @param {Shown | undefined} state */
function boardOf(state) {
  return [state?.history.present.source.id, state?.view.board?.game, state?.view.board?.index].join();
}

/** @param {Shown} state */
function show(state) {
  const [{ history, view }, before] = [state, shown];
  const [{ present }, { board }] = [history, view];
  const isSameBoard = boardOf(state) === boardOf(before);
  shown = state;
  closeEditor();
  game.value = present.game ?? "";
  byId("figure", HTMLElement).hidden = false;
  byId("result", HTMLElement).hidden = !board;
  byId("name", HTMLElement).textContent = present.source.name;
  byId("undo", HTMLButtonElement).disabled = !undo(history);
  byId("redo", HTMLButtonElement).disabled = !redo(history);
  how.hidden = !view.size;
  if (!isSameReading(present, before?.history.present)) clearStages();
  if (board) showPanel(board, view.boards.length, present.source.id, { act, examine, turnTo });
  if (!isSameBoard) viewport.fit();
  showScene(view);
  if (!isSameBoard || board?.verdict !== before?.view.board?.verdict) byId("side", HTMLElement).scrollTop = 0;
  complain(refusal());
}

/** @param {Partial<Work>} difference */
function amended(difference) {
  const history = latest();
  return history && advance(history, { ...history.present, ...difference });
}

/**
 * The state after these actions on the board that is shown. There is none while another is being read.
 * @param {Action[]} actions
 * @param {History | undefined} history
 */
function after(actions, history) {
  const board = shown?.view.board;
  if (!history || !board || !isSameReading(history.present, shown?.history.present)) return undefined;
  const edits = actions.map((action) => ({ game: board.game, board: board.index, action }));
  return advance(history, { ...history.present, edits: [...history.present.edits, ...edits] });
}

/** @param {Action[]} actions */
function act(...actions) {
  change(after(actions, latest()));
}

/**
 * A correction names pieces as they are shown, so it builds on that state: made twice, it counts once.
 * @param {Action[]} actions
 */
async function correct(...actions) {
  const history = after(actions, shown?.history);
  if (history) await goTo(history);
}

/** @param {number} board */
function turnTo(board) {
  if (board !== shown?.view.board?.index && !pending) change(amended({ board }));
}

/** @param {Doubt} doubt */
function examine(doubt) {
  const board = shown?.view.board;
  if (!board || pending) return;
  if (doubt.piece !== null) editPiece(board, doubt.piece, correct);
  else if (doubt.vacant && doubt.outline) addPiece(board, correct, centre(doubt.outline), doubt);
  else if (doubt.outline) viewport.reveal(doubt.outline);
  else byId("list", HTMLElement).focus();
}

/** @param {Point} point */
viewport.ontouch = (point) => {
  const board = shown?.view.board;
  if (!shown || !board || pending || takePlace(point)) return;
  const piece = board.pieces.findLastIndex(({ outline }) => contains(outline, point));
  const gap = board.doubts.find(({ vacant, outline }) => vacant && outline && contains(outline, point));
  const other = shown.view.boards.findIndex((outline, index) => index !== board.index && contains(outline, point));
  if (piece >= 0) editPiece(board, piece, correct);
  else if (gap) examine(gap);
  else if (other >= 0) turnTo(other);
  else if (board.spare && byId("editor", HTMLElement).hidden) addPiece(board, correct, point);
  else closeEditor();
};

function clearStages() {
  how.open = false;
  for (const image of stages.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  stages.replaceChildren();
}

/**
 * Runs a task on what is shown, which changes nothing.
 * @param {(work: Work, view: View) => Promise<void>} task
 */
function withShown(task) {
  if (!shown) return;
  const { history, view } = shown;
  busy(() => task(history.present, view)).catch((error) => pending || fail(error, () => withShown(task)));
}

/**
 * @param {Work} work
 * @param {string} extension
 */
function savedName({ source }, extension) {
  return `${source.name.replace(/\.[^.]*$/, "")}-solved.${extension}`;
}

/** What the page's controls can ask for. */
export const app = {
  /**
   * @param {File | undefined} file
   * @param {string} as The game, or none for any. One that was chosen for another file doesn't count.
   * @param {boolean} isFrame
   */
  open(file, as = shown ? "" : game.value, isFrame = false) {
    if (file) change(advance(shown?.history, begin(file, as || null, isFrame)));
  },
  /**
   * A new puzzle is for solving, so its answer is kept back.
   * @param {string} name The game's.
   */
  generate(name) {
    const task = async () => {
      const text = await engine.call("generate", name, Math.floor(Math.random() * 2 ** 32));
      hintMode.checked = true;
      app.open(new File([text], `${name}.txt`), "");
    };
    busy(task).catch((error) => fail(error, () => app.generate(name)));
  },

  /** The camera takes the page. A game that was chosen for the file doesn't count for that. */
  leave() {
    if (shown) game.value = "";
  },
  chooseGame: () => change(amended({ game: game.value || null })),
  refresh: () => change(latest()),
  cancel: () => engine.cancel(),

  /** Puts the controls and the view in step again, after the camera has had the controls. */
  return() {
    if (shown) game.value = shown.history.present.game ?? "";
    if (shown && shown.hintsOnly !== hintMode.checked) app.refresh();
  },

  /** A fresh page holds nothing of the old one. */
  async forget() {
    engine.cancel();
    await forget();
    location.reload();
  },

  /** @param {typeof undo} step */
  travel(step) {
    const history = latest();
    change(history && step(history));
  },

  addPiece() {
    if (!shown?.view.board || pending) return;
    viewport.showAll();
    addPiece(shown.view.board, correct);
  },

  savePicture: () =>
    withShown(async (work, view) => {
      const picture = await engine.call("picture", work.source, SAVED_SIDE);
      if (view === shown?.view) save(await flatten(view, picture), savedName(work, "png"));
    }),

  saveText: () => withShown(async (work, { board }) => save(new Blob([board?.text ?? ""]), savedName(work, "txt"))),

  showStages() {
    if (!how.open || stages.childElementCount) return;
    withShown(async (work) => {
      const all = await engine.call("stages", work.source, work.game);
      if (!isSameReading(work, shown?.history.present)) return;
      const figures = all.map(({ caption, picture }) => {
        const image = create("img", { alt: "", src: URL.createObjectURL(picture) });
        return create("figure", {}, create("figcaption", { className: "quiet" }, caption), image);
      });
      stages.replaceChildren(...figures);
    });
  },

  /** Takes up what this tab had open. */
  resume: () =>
    busy(async () => {
      const kept = await recall();
      if (!kept || latest()) return;
      hintMode.checked = kept.hintsOnly;
      change(kept.history);
    }),
};
