// The busy sign, and the place where the page says what went wrong.

import { byId } from "./dom.js";

const sign = byId("busy", HTMLElement);
const trouble = byId("trouble", HTMLElement);

let tasks = 0;

/**
 * Keeps the sign up while a task runs.
 * @template T
 * @param {() => Promise<T>} task
 */
export async function busy(task) {
  tasks += 1;
  sign.hidden = false;
  try {
    return await task();
  } finally {
    tasks -= 1;
    sign.hidden = tasks === 0;
  }
}

/**
 * @param {string} message Without one, the last is taken down.
 * @param {() => void} [retry]
 */
export function complain(message, retry) {
  byId("error", HTMLElement).textContent = message;
  Object.assign(byId("retry", HTMLButtonElement), { hidden: !retry, onclick: retry });
  trouble.hidden = !message;
  if (message) trouble.scrollIntoView({ block: "nearest" });
}
