// Keeps the work for this tab's next visit: after Back, a reload, or a phone's unloading the page.
// The file goes to IndexedDB, and the rest to the tab's own storage. Where the browser allows
// neither, the page works on without.

/** @import {Work} from "./work.js" */

const NAME = "gamevision";

/** The `id` of the source whose file is stored. */
let stored = "";

/**
 * @param {Work} work
 * @param {boolean} hintsOnly
 */
export async function keep({ source: { id, name, file }, ...rest }, hintsOnly) {
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ id, name, rest, hintsOnly }));
    if (stored === id) return;
    // A chosen file is only a reference to the disk, and Safari stores no blobs in private tabs.
    const bytes = await file.arrayBuffer();
    await transact("readwrite", (files) => files.put({ id, bytes }, "latest"));
    stored = id;
  } catch {
    // Storage is forbidden or full.
  }
}

/** @returns {Promise<{work: Work, hintsOnly: boolean} | undefined>} */
export async function recall() {
  try {
    const kept = sessionStorage.getItem(NAME);
    if (!kept) return undefined;
    const { id, name, rest, hintsOnly } = JSON.parse(kept);
    const latest = await transact("readonly", (files) => files.get("latest"));
    if (latest.id !== id) return undefined;
    stored = id;
    return { work: { source: { id, name, file: new Blob([latest.bytes]) }, ...rest }, hintsOnly };
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const transaction = opening.result.transaction("files", mode);
  const request = ask(transaction.objectStore("files"));
  opening.result.close();
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}
