// The server that shows the page on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";

import { serve } from "./browser.js";

/** Only a server that hangs takes this long. */
const PATIENCE_MS = 60_000;

async function statusLine(socket, path) {
  socket.write(`GET ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n`);
  const [answer] = await once(socket, "data", { signal: AbortSignal.timeout(PATIENCE_MS) });
  return String(answer).split("\r\n")[0];
}

test("connections that open together and stay open are all answered", async () => {
  // Whether one is left waiting depends on a race, so there are several tries.
  for (let round = 0; round < 20; round++) {
    const { url, stop } = await serve();
    const { port, hostname } = new URL(url);
    const sockets = Array.from({ length: 32 }, () => connect(Number(port), hostname));
    try {
      const lines = await Promise.all(sockets.map((socket) => statusLine(socket, "/icon.svg?1")));
      assert.deepEqual(new Set(lines), new Set(["HTTP/1.1 200 OK"]));
    } finally {
      for (const socket of sockets) socket.destroy();
      stop();
    }
  }
});
