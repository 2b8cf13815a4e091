// Calls into the worker. Every call carries all that its answer depends on, so the worker can be
// ended at any time, and the next one loses nothing but time.

/** @import {Calls} from "./worker.js" */

export class Cancelled extends Error {}

/** The module could not be loaded, which is no fault of the puzzle. */
export class Unavailable extends Error {
  constructor() {
    super("the solver could not be loaded: check the connection");
  }
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(reason: Error) => void>} */
  #waiting = new Set();

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} parameters
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  call(name, ...parameters) {
    const worker = (this.#worker ??= this.#start());
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      this.#waiting.add(reject);
      port1.onmessage = ({ data }) => {
        port1.close();
        if (!this.#waiting.has(reject)) return;
        if (data.unavailable) return this.stop(new Unavailable());
        if (data.fatal) return this.stop(new Error("this is too much for this device"));
        this.#waiting.delete(reject);
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.value);
      };
      worker.postMessage({ name, parameters }, [port2]);
    });
  }

  /** Ends whatever is running. */
  cancel() {
    if (this.#waiting.size) this.stop(new Cancelled("cancelled"));
  }

  /**
   * Ends the worker, with all that it holds.
   * @param {Error} reason
   */
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => worker === this.#worker && this.stop(new Unavailable());
    return worker;
  }
}
