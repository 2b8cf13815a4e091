// Runs the WebAssembly module, off the page's thread.

import init, { Session } from "./gamevision_web.js";

/** @typedef {typeof calls} Calls */

/** @type {Session | undefined} */
let session;

function opened() {
  if (!session) throw new Error("no picture is open");
  return session;
}

/** @param {Uint8Array} bytes */
function png(bytes) {
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type: "image/png" });
}

function result() {
  /** @type {import("./view.js").View} */
  const view = JSON.parse(opened().view());
  return { view, answer: png(opened().answer(false)) };
}

const calls = {
  /** @param {Blob} file */
  async open(file) {
    session?.free();
    session = undefined;
    if (file.size > Session.max_bytes()) throw new Error("the file is too large to be a picture");
    session = new Session(new Uint8Array(await file.arrayBuffer()));
    return png(session.preview());
  },
  /** @param {string} game */
  read(game) {
    opened().read(game);
    return result();
  },
  /**
   * @param {number} index
   * @param {string[]} values
   */
  correct(index, values) {
    opened().correct(index, values);
    return result();
  },
  /**
   * @param {string} rules
   * @param {string} list
   */
  search(rules, list) {
    opened().search(rules, list);
    return result();
  },
  /**
   * @param {number} given
   * @returns {import("./view.js").Hint}
   */
  hint: (given) => JSON.parse(opened().hint(given)),
  answer: () => png(opened().answer(true)),
  json: () => opened().json(),
  stages: () => opened().stages().map((stage) => ({ name: stage.name, picture: png(stage.png) })),
};

/** @type {Promise<unknown>} */
let queue = init();

/** @param {MessageEvent<{name: keyof Calls, parameters: unknown[]}>} event */
self.onmessage = ({ data: { name, parameters }, ports: [reply] }) => {
  const done = queue.then(() => Reflect.apply(calls[name], undefined, parameters));
  queue = done.catch(() => init());
  done.then(
    (value) => reply?.postMessage({ value }),
    (error) => reply?.postMessage({ error: error.message, fatal: error instanceof WebAssembly.RuntimeError }),
  );
};
