// The camera's picture, with the answer drawn on it as it moves.
// Frames go to a worker of their own, one at a time, so none waits and none outlasts the view.

import { byId, sentence } from "./dom.js";
import { drawDoubt, drawMarks } from "./drawing.js";
import { Cancelled, Engine } from "./engine.js";
import { complain } from "./status.js";

/** @import {Overlay} from "./view.js" */

/** The most pixels along a side of a frame that is followed. */
const SIDE = 1280;
/** After so many milliseconds without a settled board, the view says what may help. */
const PATIENCE = 3000;

/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: "The camera was refused. Allow it in the browser's settings for this page, or choose a picture.",
  NotFoundError: "No camera was found. Connect one, or choose a picture.",
  NotReadableError: "The camera could not be started. Another program may be using it.",
};

const video = byId("video", HTMLVideoElement);
const still = byId("still", HTMLCanvasElement);
const drawing = byId("overlay", SVGElement);
const game = byId("game", HTMLSelectElement);
const hintMode = byId("hint-mode", HTMLInputElement);
const nextHint = byId("live-hint", HTMLButtonElement);

/** @typedef {{engine: Engine, stream?: MediaStream, game: string, settledAt: number}} Run */
/** @type {Run | undefined} */
let running;

export const live = {
  /** @type {(frame: File, game: string) => void} */
  onfreeze: () => {},
  /** @type {() => void} */
  onstart: () => {},
  /** @type {() => void} */
  onleave: () => {},
  isOn: () => running !== undefined,

  async start() {
    if (running) return;
    if (!navigator.mediaDevices) return complain("Browsers give the camera only to pages that come by HTTPS.");
    const own = (running = { engine: new Engine(), game: "", settledAt: Infinity });
    live.onstart();
    complain("");
    show(null);
    document.body.classList.add("live");
    byId("freeze", HTMLElement).focus();
    try {
      const wish = { facingMode: "environment", width: SIDE, height: (SIDE * 9) / 16 };
      const stream = await navigator.mediaDevices.getUserMedia({ video: wish });
      if (running !== own) return release(stream);
      running.stream = video.srcObject = stream;
      for (const track of stream.getTracks()) track.onended = () => fail("The camera has stopped.");
      await video.play();
      own.settledAt = performance.now();
      while (running === own) await step(own);
    } catch (error) {
      if (running === own) fail((error instanceof Error && TROUBLES[error.name]) || sentence(error));
    }
  },

  stop() {
    if (!running) return;
    if (running.stream) release(running.stream);
    running.engine.stop(new Cancelled());
    [running, video.srcObject] = [undefined, null];
    still.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    const hadFocus = byId("live-panel", HTMLElement).contains(document.activeElement);
    document.body.classList.remove("live");
    if (hadFocus) byId("use-camera", HTMLElement).focus({ preventScroll: true });
    live.onleave();
  },
};

/** @param {MediaStream} stream */
function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @param {string} message */
function fail(message) {
  live.stop();
  complain(message, live.start);
}

/** @param {Run} own */
async function step(own) {
  // Asked for first, so that a frame which comes meanwhile is not waited for again.
  const next = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  const frame = await createImageBitmap(video);
  const scale = Math.min(1, SIDE / Math.max(frame.width, frame.height));
  const [width, height] = [Math.round(scale * frame.width), Math.round(scale * frame.height)];
  if (running !== own) return frame.close();
  const hintsOnly = hintMode.checked;
  const overlay = await own.engine.call("follow", frame, [width, height], game.value, hintsOnly);
  if (running !== own) return frame.close();
  // The video has moved on meanwhile, so the answer is drawn on the frame that it belongs to.
  Object.assign(still, { width: frame.width, height: frame.height });
  still.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
  if (overlay?.settled) own.settledAt = performance.now();
  own.game = overlay?.game ?? game.value;
  drawing.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  show(hintsOnly === hintMode.checked ? overlay : null);
  await next;
}

/** @param {Overlay | null} overlay */
function show(overlay) {
  const [unit] = overlay?.pieces ?? [];
  const { strokes, letters } = drawMarks([...(overlay?.marks ?? []), ...(overlay?.hint?.marks ?? [])]);
  const doubts = overlay?.doubts.flatMap((doubt) => (unit ? drawDoubt({ ...doubt, badge: "" }, unit) : []));
  drawing.replaceChildren(...strokes, ...(doubts ?? []), ...letters);
  still.hidden = !overlay;
  drawing.classList.toggle("unsettled", !overlay?.settled);
  Object.assign(nextHint, { hidden: !overlay?.hint, ariaDisabled: String(overlay?.hint?.last) });
  say("live-title", overlay?.title ?? "Camera");
  say("live-summary", overlay?.hint?.message || overlay?.verdict || "");
  say("live-advice", advice(overlay));
}

/** @param {Overlay | null} overlay */
function advice(overlay) {
  if (running && performance.now() - running.settledAt > PATIENCE) {
    return "Nothing has settled. Come closer, with the whole board in view, and tilt it away from any glare.";
  }
  if (!overlay) return "Point the camera at a puzzle, and hold still.";
  if (overlay.doubts.length) return "Something is in doubt. Come closer, or touch the picture to correct it.";
  return "Touch the picture to freeze it.";
}

/**
 * A screen reader speaks each change of the text, so the same is not written again.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

async function freeze() {
  const own = running;
  if (!own || !video.videoWidth) return;
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext("2d")?.drawImage(still.hidden ? video : still, 0, 0);
  const frame = await canvas.convertToBlob();
  if (running !== own) return;
  live.stop();
  live.onfreeze(new File([frame], "camera.png"), own.game);
}

byId("live", HTMLElement).onclick = byId("freeze", HTMLElement).onclick = freeze;
byId("leave", HTMLElement).onclick = live.stop;
nextHint.onclick = () => running?.engine.call("hint").catch(() => {});
addEventListener("pagehide", live.stop);
document.addEventListener("visibilitychange", () => document.hidden && live.stop());
