// Keeps the work for this tab's next visit: after Back, a reload, or a phone's unloading the page.
// Only the tab's own storage ends with the tab, and a picture is too large for it. So the file goes
// to IndexedDB encrypted, and the tab holds the only key. Where the browser allows none of that,
// the page works on without.

/** @import {History, Work} from "./work.js" */
/**
 * What it takes to get a file back. Its slot starts with the time at which it was stored.
 * @typedef {{slot: [number, string], key: JsonWebKey}} Receipt
 * @typedef {{works: {id: string, name: string, rest: Omit<Work, "source">}[], at: number, hintsOnly: boolean,
 *   receipts: [string, Receipt][]}} Kept
 */

const NAME = "gamevision";
const DRAFTS = "gamevision drafts";
const DAY = 24 * 60 * 60 * 1000;
/** No page can tell a closed tab from an unloaded one, so a slot is freed by its age. */
const LIFETIME = 30 * DAY;
/** A key encrypts only one file, so it needs no nonce of its own. */
const CIPHER = { name: "AES-GCM", length: 256, iv: new Uint8Array(12) };

/**
 * The receipts of this tab's files, by their sources' ids.
 * @type {Map<string, Receipt>}
 */
let receipts = new Map();
/** One task at a time, so that the last to be asked for is the last to be written. */
let queue = Promise.resolve();

/** @param {() => Promise<void>} task */
function inTurn(task) {
  // It fails where storage is forbidden or full. The next change tries again.
  return (queue = queue.then(task).catch(() => {}));
}

/**
 * Keeps a history in place of the last, without the work on a camera's frames.
 * @param {History} history
 * @param {boolean} hintsOnly
 */
export function keep({ past, present, future }, hintsOnly) {
  return inTurn(async () => {
    const all = [...past, present, ...future].filter(({ source }) => !source.isFrame);
    const sources = new Map(all.map(({ source }) => [source.id, source]));
    await discardAllBut([...sources.keys()]);
    for (const { id, file } of sources.values()) {
      if (!(await isFresh(receipts.get(id)))) receipts.set(id, await deposit(file));
    }
    const works = all.map(({ source: { id, name }, ...rest }) => ({ id, name, rest }));
    const at = [...past, present].filter(({ source }) => !source.isFrame).length - 1;
    sessionStorage.setItem(NAME, JSON.stringify({ works, at, hintsOnly, receipts: [...receipts] }));
  });
}

/** @returns {Promise<{history: History, hintsOnly: boolean} | undefined>} */
export async function recall() {
  try {
    await discard(IDBKeyRange.upperBound([Date.now() - LIFETIME]));
    /** @type {Kept} */
    const { works, at, hintsOnly, receipts: kept } = JSON.parse(sessionStorage.getItem(NAME) ?? "");
    receipts = new Map([...kept, ...receipts]);
    const files = new Map();
    for (const [id, receipt] of kept) files.set(id, await withdraw(receipt).catch(() => undefined));
    /** @param {Kept["works"]} part */
    const whole = (part) =>
      part.flatMap(({ id, name, rest }) => (files.get(id) ? { source: { id, name, file: files.get(id), isFrame: false }, ...rest } : []));
    const [past, future] = [whole(works.slice(0, at + 1)), whole(works.slice(at + 1))];
    const present = past.pop() ?? future.shift();
    return present && { history: { past, present, future }, hintsOnly };
  } catch {
    return undefined;
  }
}

/** Deletes all that this tab has kept. */
export function forget() {
  return inTurn(async () => {
    sessionStorage.removeItem(NAME);
    sessionStorage.removeItem(DRAFTS);
    await discardAllBut([]);
  });
}

/** For each board, a list that was typed and not yet searched for, and the one that it would replace. */
export const drafts = {
  /** @type {Record<string, {typed: string, over: string} | undefined>} */
  all: attempt(() => JSON.parse(sessionStorage.getItem(DRAFTS) ?? "")) ?? {},
  /**
   * @param {string} board
   * @param {{typed: string, over: string}} [draft]
   */
  set(board, draft) {
    drafts.all[board] = draft;
    attempt(() => sessionStorage.setItem(DRAFTS, JSON.stringify(drafts.all)));
  },
};

/**
 * @template T
 * @param {() => T} task
 */
function attempt(task) {
  try {
    return task();
  } catch {
    return undefined;
  }
}

/** @param {string[]} ids */
async function discardAllBut(ids) {
  for (const [id, { slot }] of receipts) {
    if (ids.includes(id)) continue;
    await discard(slot);
    receipts.delete(id);
  }
}

/**
 * Whether a file is far from its end, and still there: a duplicate of the tab may have deleted it.
 * @param {Receipt | undefined} receipt
 */
async function isFresh(receipt) {
  return receipt && Date.now() - receipt.slot[0] < DAY && transact("readonly", (files) => files.count(receipt.slot));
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
