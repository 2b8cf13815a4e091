// The service worker. It keeps a copy of the site, for when there is no connection.
// `files.js` is made with the site, and changes whenever a file does.

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
/**
 * @typedef {Event & {request: Request, waitUntil: (work: Promise<unknown>) => void,
 *   respondWith: (response: Promise<Response>) => void}} WorkerEvent
 * @typedef {{FILES: string[], VERSION: string, importScripts: (name: string) => void,
 *   skipWaiting: () => Promise<void>, clients: {claim: () => Promise<void>}, registration: {scope: string},
 *   addEventListener: (type: string, listener: (event: WorkerEvent) => void) => void}} Scope
 */

scope.importScripts("files.js");

/** Other pages of the same host may have caches too. */
const FAMILY = `gamevision ${scope.registration.scope} `;
const CACHE = FAMILY + scope.VERSION;

async function install() {
  const requests = ["./", ...scope.FILES].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await scope.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function kept(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? Response.error();
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(fetch(event.request).catch(() => kept(event.request))));
