// The main path through the page in WebKitGTK, which has Safari's engine. Playwright drives only its
// own build of WebKit, so this speaks plain WebDriver. It needs a display: run it under `xvfb-run`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { installed, serve } from "./browser.js";

const PATIENCE_MS = 300_000;
const program = installed("WebKitWebDriver");

let site, driver, address;

async function send(method, path, body) {
  const response = await fetch(address + path, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
  return value;
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function until(condition) {
  for (const end = Date.now() + PATIENCE_MS; !(await condition()); await sleep(50)) {
    assert.ok(Date.now() < end, `gave up on ${condition}`);
  }
}

const evaluate = (script, ...args) => send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
const text = (selector) => evaluate((selector) => document.querySelector(selector)?.textContent, selector);
const count = (selector) => evaluate((selector) => document.querySelectorAll(selector).length, selector);
const idle = () => until(() => count("#busy[hidden]"));

async function click(selector) {
  const middle = (selector) => {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    addEventListener("click", () => (window.wasClicked = true), { once: true, capture: true });
    window.wasClicked = false;
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  await send("POST", "/execute/async", { script: "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))", args: [] });
  const actions = [{ type: "pointerMove", ...(await evaluate(middle, selector)) }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
  await send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  await until(() => evaluate(() => window.wasClicked));
  await idle();
  assert.equal(await text("#error"), "");
}

describe("WebKitGTK", { skip: !(program && process.env.DISPLAY) && "needs WebKitWebDriver and a display" }, () => {
  before(async () => {
    site = await serve();
    const port = await freePort();
    driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    address = `http://127.0.0.1:${port}`;
    await until(() => send("GET", "/status").catch(() => false));
    address += `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
    await send("POST", "/url", { url: site.url });
    await until(() => evaluate(() => Boolean(document.getElementById("open")?.onclick)));
  });

  after(() => send("DELETE", "").finally(() => [driver.kill(), site.stop()]));

  test("each sample is solved", async () => {
    for (const [name, summary] of [["words.png", /^Found 10/], ["set.jpg", /sets on this table/], ["tents.png", /^Solved/]]) {
      await click(`[value="${name}"]`);
      assert.match(await text("#summary"), summary);
    }
  });

  test("a cell is corrected on the picture, which outlasts a reload", async () => {
    await click("[aria-label='row 1, column 3: tree']");
    await click("#fields button");
    assert.match(await text("#summary"), /no solution/);
    await send("POST", "/refresh", {});
    await until(() => count("[aria-label='row 1, column 3: empty']"));
  });

  test("a hint is given, and taken back", async () => {
    await click("[value='words.png']");
    await click("#hint-mode");
    await click("#next-hint");
    assert.match(await text("#hint"), /^A word of 5 letters/);
    await click("#undo");
    assert.equal(await text("#hint"), "");
  });
});
