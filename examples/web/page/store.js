// Keeps the work for this tab's next visit: after Back, a reload, or a phone's unloading the page.
// Only the tab's own storage ends with the tab, and a picture is too large for it. So the file goes
// to IndexedDB encrypted, and the tab holds the only key. Where the browser allows none of that,
// the page works on without.

/** @import {Work} from "./work.js" */
/**
 * What it takes to get a file back. Its slot starts with the time at which it was stored.
 * @typedef {{slot: [number, string], key: JsonWebKey}} Receipt
 */

const NAME = "gamevision";
const DAY = 24 * 60 * 60 * 1000;
/** No page can tell a closed tab from an unloaded one, so a slot is freed by its age. */
const LIFETIME = 30 * DAY;
/** A key encrypts only one file, so it needs no nonce of its own. */
const CIPHER = { name: "AES-GCM", length: 256, iv: new Uint8Array(12) };

/**
 * The file that this visit stored last. That of an earlier visit may serve a duplicate of the tab.
 * @type {{id: string, time: number, receipt: Promise<Receipt>} | undefined}
 */
let stored;

/**
 * @param {Work} work
 * @param {boolean} hintsOnly
 */
export async function keep({ source: { id, name, file }, ...rest }, hintsOnly) {
  try {
    const earlier = stored;
    const isFresh = earlier?.id === id && Date.now() - earlier.time < DAY;
    const own = (stored = isFresh ? earlier : { id, time: Date.now(), receipt: deposit(file) });
    const receipt = await own.receipt.catch((error) => {
      // The next change tries again, since there may be room by then.
      if (stored === own) stored = undefined;
      throw error;
    });
    if (stored === own) sessionStorage.setItem(NAME, JSON.stringify({ id, name, rest, hintsOnly, receipt }));
    if (earlier && !isFresh) await discard((await earlier.receipt).slot);
  } catch {
    // Storage is forbidden or full.
  }
}

/** @returns {Promise<{work: Work, hintsOnly: boolean} | undefined>} */
export async function recall() {
  try {
    await discard(IDBKeyRange.upperBound([Date.now() - LIFETIME]));
    const kept = sessionStorage.getItem(NAME);
    if (!kept) return undefined;
    const { id, name, rest, hintsOnly, receipt } = JSON.parse(kept);
    return { work: { source: { id, name, file: await withdraw(receipt) }, ...rest }, hintsOnly };
  } catch {
    return undefined;
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<Receipt>}
 */
async function deposit(file) {
  const key = await crypto.subtle.generateKey(CIPHER, true, ["encrypt", "decrypt"]);
  const bytes = await crypto.subtle.encrypt(CIPHER, key, await file.arrayBuffer());
  /** @type {Receipt["slot"]} */
  const slot = [Date.now(), crypto.randomUUID()];
  await transact("readwrite", (files) => files.put(bytes, slot));
  return { slot, key: await crypto.subtle.exportKey("jwk", key) };
}

/** @param {Receipt} receipt */
async function withdraw(receipt) {
  const key = await crypto.subtle.importKey("jwk", receipt.key, CIPHER, false, ["decrypt"]);
  const bytes = await transact("readonly", (files) => files.get(receipt.slot));
  return new Blob([await crypto.subtle.decrypt(CIPHER, key, bytes)]);
}

/** @param {Receipt["slot"] | IDBKeyRange} slots */
function discard(slots) {
  return transact("readwrite", (files) => files.delete(slots));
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
