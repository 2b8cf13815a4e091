// The user's work as plain values, which are never changed: what is open, and all that was done to it.
// What the page shows follows from one such value, so to undo is to show the one before.

/** @import {Edit} from "./view.js" */
/**
 * @typedef {{id: string, name: string, file: Blob, isFrame: boolean}} Source A camera's frame is never stored.
 * @typedef {{source: Source, game: string | null, board: number | null, edits: Edit[]}} Work
 * @typedef {{past: Work[], present: Work, future: Work[]}} History
 */

/** How many files the history holds on to. */
const MOST_SOURCES = 5;

/**
 * @param {File} file
 * @param {string | null} game
 * @param {boolean} isFrame
 * @returns {Work}
 */
export function begin(file, game, isFrame) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { source: { id, name: file.name, file, isFrame }, game, board: null, edits: [] };
}

/**
 * @param {History | undefined} history
 * @param {Work} present
 * @returns {History}
 */
export function advance(history, present) {
  const past = history ? [...history.past, history.present] : [];
  const kept = [...new Set([...past, present].map((work) => work.source.id))].slice(-MOST_SOURCES);
  return { past: past.filter((work) => kept.includes(work.source.id)), present, future: [] };
}

/**
 * @param {History} history
 * @returns {History | undefined}
 */
export function undo({ past, present, future }) {
  const last = past.at(-1);
  return last && { past: past.slice(0, -1), present: last, future: [present, ...future] };
}

/**
 * @param {History} history
 * @returns {History | undefined}
 */
export function redo({ past, present, future: [next, ...later] }) {
  return next && { past: [...past, present], present: next, future: later };
}
