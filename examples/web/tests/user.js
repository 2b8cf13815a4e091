// The page under test, and what a user does with it. Nothing here waits for a set time.
// The tests share the page, since loading the module takes longer than most of them. Each opens its own puzzle.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { BROWSER, bytesIn, ROOT, start } from "./browser.js";

/** Only a page that hangs takes this long, however loaded the machine is. */
const PATIENCE_MS = 300_000;

export const PHONE = { width: 360, height: 740 };

export let page;
let site;
let faults = [];

before(async () => {
  site = await start();
  // An animation costs a browser without a GPU dearly, and a service worker would hide a failed download.
  const context = await site.browser.newContext({ viewport: PHONE, reducedMotion: "reduce", serviceWorkers: "block" });
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(request.url());
  });
  page = await context.newPage();
  await page.goto(site.url);
});
after(() => site.stop());

beforeEach(async () => {
  if (page.viewportSize().height !== PHONE.height) await page.setViewportSize(PHONE);
  await page.evaluate(() => {
    document.getElementById("game").value = "";
    document.getElementById("hint-mode").checked = false;
  });
});

afterEach(async () => {
  const overflow = await page.evaluate(() => {
    const [{ scrollWidth, scrollHeight }, side] = [document.documentElement, document.getElementById("side")];
    return [scrollWidth - innerWidth, scrollHeight - innerHeight, side.scrollWidth - side.clientWidth];
  });
  assert.deepEqual({ faults: faults.splice(0), overflow }, { faults: [], overflow: [0, 0, 0] });
});

/** A test that runs in every browser. */
export const mainTest = (name, ...rest) => test(name, { timeout: 2 * PATIENCE_MS, ...rest.at(-2) }, rest.at(-1));
/** A test that runs in Chromium, and in the others if ALL_TESTS is set. */
export const furtherTest = BROWSER === "chromium" || process.env.ALL_TESTS ? mainTest : () => {};
/** A test that needs what only Chromium's driver can do. */
export const chromiumTest = BROWSER === "chromium" ? mainTest : () => {};

/** Takes these out of what the browser has complained of, where a test has caused them. */
export function forgive(pattern) {
  faults = faults.filter((fault) => !pattern.test(fault));
}

export const sample = (name) => join(ROOT, "samples", name);
export function idle() {
  return page.evaluate(() => {
    const sign = document.getElementById("busy");
    if (!sign.hidden) return new Promise((done) => new MutationObserver(() => sign.hidden && done()).observe(sign, { attributes: true }));
  });
}

export const text = (selector) => page.textContent(selector);
export const texts = (selector) => page.locator(selector).allTextContents();
export const count = (selector) => page.locator(selector).count();

export async function press(name) {
  await page.getByRole("button", { name, exact: typeof name === "string" }).first().click();
  await idle();
}

export async function choose(file) {
  await page.setInputFiles("#file", file);
  await idle();
}

export const chooseText = (puzzle) => choose({ name: "puzzle.txt", mimeType: "text/plain", buffer: Buffer.from(puzzle) });

export async function select(selector, value) {
  await page.selectOption(selector, value);
  await idle();
}

export async function toggleHints() {
  await page.click("#hint-mode");
  await idle();
}

/** Sends a `paste` or a `drop` event, with a file or a string. */
export async function transfer(type, { file, string }) {
  const send = ([type, bytes, string]) => {
    const data = new DataTransfer();
    if (bytes) data.items.add(new File([bytes], "picture"));
    else data.setData("text/plain", string);
    document.dispatchEvent(Object.assign(new Event(type), { dataTransfer: data, clipboardData: data }));
  };
  await page.evaluate(send, [type, file && (await bytesIn(page, file)), string]);
  await idle();
}

export const piece = (name) => page.locator(`#board [aria-label^="${name}:"]`);
export const label = async (name) => (await piece(name).getAttribute("aria-label")).slice(name.length + 2);

/** Where an element is on the screen, once the page has been laid out and drawn. */
export function box(locator) {
  return (typeof locator === "string" ? page.locator(locator) : locator).evaluate(async (element) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    return { x, y, width, height, right, bottom, middle: [x + width / 2, y + height / 2] };
  });
}

export const covers = ({ x, y, right, bottom }, [across, down]) => x <= across && across <= right && y <= down && down <= bottom;

/** Touches a piece where it lies in the picture. */
export async function touch(name) {
  await page.click("#fit");
  await page.mouse.click(...(await box(piece(name))).middle);
}

export async function setTile(name, tile) {
  await touch(name);
  await press(tile);
}

export async function setText(name, value) {
  await touch(name);
  await page.fill("#fields input", value);
  await press("Apply");
}

export async function setCard(card) {
  for (const [index, value] of card.split(" ").entries()) await page.locator("#fields select").nth(index).selectOption(value);
  await press("Apply");
}

export async function saved(button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
  return readFileSync(await download.path());
}

/**
 * Opens a sample, and then a copy that `paint` has changed. It runs in the page, and gets a canvas's
 * context, the sample, and a function from a piece's name to its `[x, y, width, height]`.
 */
export async function chooseAltered(name, paint) {
  await choose(sample(name));
  const alter = async ([bytes, paint]) => {
    const picture = await createImageBitmap(new Blob([bytes]));
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
    const context = canvas.getContext("2d");
    context.drawImage(picture, 0, 0);
    paint(context, picture, (name) => {
      const { x, y, width, height } = document.querySelector(`#board [aria-label^="${name}:"] > path`).getBBox();
      return [x, y, width, height].map(Math.round);
    });
    return canvas.toDataURL().split(",")[1];
  };
  const png = await page.evaluate(alter, [await bytesIn(page, sample(name)), await page.evaluateHandle(`(${paint})`)]);
  await choose({ name: "altered.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") });
}

/** Opens the Tents sample with one clue painted over, which is a doubt. */
export function chooseWithoutClue() {
  return chooseAltered("tents.png", (context, picture, place) => {
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, 2, picture.height / 4, 1, 1, ...place("the clue of row 4"));
  });
}

/** Presses a sample's button, and does `interrupt` as soon as the picture goes to the worker. */
export async function duringRead(button, interrupt) {
  const arm = (interrupt) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      Worker.prototype.postMessage = postMessage;
      postMessage.apply(this, message);
      queueMicrotask(interrupt);
    };
  };
  await page.evaluate(arm, await page.evaluateHandle(`(${interrupt})`));
  await press(button);
}
