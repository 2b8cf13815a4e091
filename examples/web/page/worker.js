// Runs the WebAssembly module, off the page's thread.

import init, { generate, Live, Session } from "./gamevision_web.js";

/** @import {Overlay, Point, Request, View} from "./view.js" */
/** @import {Source} from "./work.js" */
/** @typedef {typeof calls} Calls */

/** @type {{id: string, session: Session} | undefined} */
let latest;
/** @type {{game: string, live: Live} | undefined} */
let following;
/** @type {OffscreenCanvas | undefined} */
let canvas;

/** @param {Source} source */
async function open({ id, file }) {
  if (latest?.id === id) return latest.session;
  if (file.size > Session.max_bytes()) throw new Error("the file is too large to be a picture");
  let bytes = new Uint8Array(await file.arrayBuffer());
  // If the browser can't decode it either, the module's advice is the better one.
  if (Session.is_foreign(bytes)) bytes = await toPng(file).catch(() => bytes);
  const session = new Session(bytes, Session.may_be_text(bytes) ? await toText(file) : undefined);
  latest?.session.free();
  latest = { id, session };
  return session;
}

/**
 * UTF-8, or what a byte order mark names. `file.text()` knows only the first.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function toText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @param {Blob} file */
async function toPng(file) {
  const bitmap = await createImageBitmap(file);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** @param {Uint8Array} bytes */
function png(bytes) {
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type: "image/png" });
}

const calls = {
  /**
   * @param {Source} source
   * @param {Request} request
   * @returns {Promise<View>}
   */
  view: async (source, request) => JSON.parse((await open(source)).view(JSON.stringify(request))),
  /**
   * @param {Source} source
   * @param {number} side
   */
  async picture(source, side) {
    const bytes = (await open(source)).picture(side);
    return bytes ? png(bytes) : null;
  },
  /**
   * @param {Source} source
   * @param {string | null} game
   */
  async stages(source, game) {
    return (await open(source)).stages(game ?? "").map((stage) => {
      const { caption, png: bytes } = stage;
      stage.free();
      return { caption, picture: png(bytes) };
    });
  },
  /**
   * @param {ImageBitmap} frame
   * @param {Point} size What it is shrunk to.
   * @param {string} game
   * @param {boolean} hintsOnly
   * @returns {Overlay | null}
   */
  follow(frame, [width, height], game, hintsOnly) {
    if (following?.game !== game) {
      following?.live.free();
      following = { game, live: new Live(game) };
    }
    if (canvas?.width !== width || canvas.height !== height) canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.drawImage(frame, 0, 0, width, height);
    frame.close();
    const pixels = new Uint8Array(context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer());
    return JSON.parse(following.live.update(pixels, width, hintsOnly));
  },
  generate,
  hint: () => following?.live.hint(),
};

const isLoaded = init().then(
  () => true,
  () => false,
);

/** @param {{name: keyof Calls, parameters: unknown[]}} call */
async function answer({ name, parameters }) {
  if (!(await isLoaded)) return { unavailable: true };
  try {
    return { value: await Reflect.apply(calls[name], undefined, parameters) };
  } catch (error) {
    const fatal = error instanceof WebAssembly.RuntimeError;
    return { error: error instanceof Error ? error.message : String(error), fatal };
  }
}

let queue = Promise.resolve();

self.onmessage = ({ data, ports: [reply] }) => {
  queue = queue.then(async () => reply?.postMessage(await answer(data)));
};
