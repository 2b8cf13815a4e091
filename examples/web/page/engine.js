// Calls into the worker. Cancelling ends the worker, and the next one is told again what the last
// knew, so that no correction is lost.

/** @typedef {import("./worker.js").Calls} Calls */
/** @typedef {{name: keyof Calls, parameters: unknown[]}} Call */

/** @type {(keyof Calls)[]} */
const CHANGES_STATE = ["open", "read", "correct", "search"];

export class Cancelled extends Error {}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Call[]} */
  #history = [];
  /** @type {Set<(reason: Error) => void>} */
  #waiting = new Set();

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} parameters
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  call(name, ...parameters) {
    if (name === "open") this.#history = [];
    const worker = (this.#worker ??= this.#start());
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      this.#waiting.add(reject);
      port1.onmessage = ({ data }) => {
        port1.close();
        if (!this.#waiting.has(reject)) return;
        if (data.fatal) return this.#stop(new Error("this picture is too much for this device"));
        this.#waiting.delete(reject);
        if (data.error) return reject(new Error(data.error));
        if (CHANGES_STATE.includes(name)) this.#history.push({ name, parameters });
        resolve(data.value);
      };
      worker.postMessage({ name, parameters }, [port2]);
    });
  }

  /** Ends whatever is running. */
  cancel() {
    if (this.#waiting.size) this.#stop(new Cancelled("cancelled"));
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#stop(new Error("the solver could not be loaded"));
    for (const call of this.#history) worker.postMessage(call);
    return worker;
  }

  /** @param {Error} reason */
  #stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}
