import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { gzipSync } from "node:zlib";

import { bytesIn, CORPUS, corpusPictures, native, ROOT, start } from "./browser.js";

let site, page, faults;

before(async () => (site = await start()));
after(() => site.stop());

beforeEach(async () => {
  faults = [];
  const context = await site.browser.newContext({ viewport: { width: 360, height: 740 } });
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(request.url());
  });
  page = await context.newPage();
  await page.goto(site.url);
});

afterEach(async () => {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.context().close();
  assert.deepEqual({ faults, overflow }, { faults: [], overflow: 0 });
});

const sample = (name) => join(ROOT, "samples", name);
const idle = () => page.waitForSelector("#busy", { state: "hidden" });
const text = (selector) => page.textContent(selector);

async function press(name) {
  await page.getByRole("button", { name, exact: true }).click();
  await idle();
}

async function choose(file) {
  await page.setInputFiles("#file", file);
  await idle();
}

const editorCloses = () => page.waitForSelector("#editor", { state: "hidden" });

test("each sample is recognised and solved", async () => {
  for (const [button, title, summary] of [
    ["Tents", "Tents and Trees", /^Solved/],
    ["SET", "SET", /There (is one set|are \d+ sets)/],
    ["Words", "word search", /Found 10 from the list/],
  ]) {
    await press(button);
    assert.equal(await text("#title"), title);
    assert.match(await text("#summary"), summary);
  }
  await press("JUNIPER");
  assert.equal((await page.getAttribute("#spotlight", "d")).match(/z/g).length, 1 + "JUNIPER".length);
});

test("a dropped or a pasted picture is read", async () => {
  for (const [type, name, title] of [["drop", "set.jpg", "SET"], ["paste", "words.png", "word search"]]) {
    await page.evaluate(([type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([bytes], "picture"));
      const Kind = type === "drop" ? DragEvent : ClipboardEvent;
      document.dispatchEvent(new Kind(type, { dataTransfer: data, clipboardData: data }));
    }, [type, await bytesIn(page, sample(name))]);
    await idle();
    assert.equal(await text("#title"), title);
  }
});

test("a clue corrected by keyboard solves again, and nonsense is refused", async () => {
  await choose(sample("tents.png"));
  await page.focus("#board [tabindex='0']");
  for (const key of ["ArrowRight", "Enter", "x", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector("#editor-error:has-text('whole number')");
  await page.fill("#fields input", "9");
  await page.keyboard.press("Enter");
  await editorCloses();
  assert.match(await text("#summary"), /no solution/);
  assert.match(await page.getAttribute("#board :focus", "aria-label"), /column 2.*: 9/);
});

test("a card is removed and put back", async () => {
  await choose(sample("set.jpg"));
  const summary = await text("#summary");
  const [number, color, shading, shape] = readFileSync(sample("set.txt"), "utf8").split(/\s/);
  await page.click("#board button");
  await press("Remove");
  await editorCloses();
  assert.equal(await page.locator("#board button").count(), 12);
  await page.click("#board .new");
  for (const [name, value] of Object.entries({ Number: number, Colour: color, Shading: shading, Shape: shape })) {
    await page.selectOption(`[name=${name}]`, value);
  }
  await press("Apply");
  await editorCloses();
  assert.deepEqual([await text("#summary"), await page.locator("#board button").count()], [summary, 13]);
});

test("hints come one at a time, with the answer hidden", async () => {
  await page.check("#hint-mode");
  for (const name of ["tents.png", "set.jpg", "words.png"]) {
    await choose(sample(name));
    await press("Give me a hint");
    const first = await text("#hint");
    await press("Give me a hint");
    assert.notEqual(await text("#hint"), first);
    assert.ok((await page.locator("#marks path").count()) > 0);
    assert.ok(await page.isHidden("#summary"));
  }
});

test("a bad file gets a sentence, its name stays text, and the page goes on", async () => {
  const name = "<img src=x onerror=alert(1)>.png";
  await choose({ name, mimeType: "image/png", buffer: Buffer.from("%PDF-1.7") });
  assert.ok((await text("#error")).startsWith(`${name}: PDF files can't be read`));
  await page.selectOption("#game", "set");
  await choose(sample("tents.png"));
  assert.ok((await page.isVisible("#error")) && (await page.isHidden("#result")));
  await page.selectOption("#game", "tents");
  await idle();
  assert.ok((await page.isHidden("#error")) && (await page.isVisible("#result")));
});

test("a typed list survives a cancel, and the answer is saved", async () => {
  await choose(sample("words.png"));
  await page.fill("#list", "maple, <b>oak</b>");
  await press("Search");
  assert.match(await text("#summary"), /Found 1 from/);
  assert.equal(await page.locator("#result b").count(), 0);
  await page.evaluate(() => ["save-picture", "cancel"].forEach((id) => document.getElementById(id).click()));
  await idle();
  await page.click("#board button");
  await press("Apply");
  await editorCloses();
  assert.match(await text("#summary"), /Found 1 from/);
  for (const [button, content] of [["Save picture", /^.PNG/], ["Save text", /MAPLE/]]) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
    assert.match(readFileSync(await download.path(), "latin1"), content);
  }
});

test("the stages open", async () => {
  await choose(sample("tents.png"));
  await page.click("#how summary");
  await page.waitForSelector("#stages img");
  assert.ok((await page.locator("#stages img").count()) > 1);
});

test("the download is under 3 MB compressed", (t) => {
  const folder = join(ROOT, "target/site");
  const files = readdirSync(folder).filter((name) => /\.(html|css|js|wasm|svg)$/.test(name));
  const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
  t.diagnostic(`${size} bytes with gzip`);
  assert.ok(size < 3e6);
});

const skip = !(existsSync(CORPUS) && process.env.GAMEVISION) && "needs the corpus, and the command in GAMEVISION";

test("ten corpus pictures give the command's boards", { skip }, async () => {
  const read = async (bytes) => {
    const engine = new (await import("./engine.js")).Engine();
    await engine.call("open", new Blob([bytes]));
    await engine.call("read", "");
    return JSON.parse(await engine.call("json"));
  };
  // The corners of a card may differ in their last digit, as the platforms' sines do.
  const board = (report) => JSON.stringify(report.board, (key, value) => (key === "corners" ? undefined : value));
  for (const file of corpusPictures()) {
    const report = await page.evaluate(read, await bytesIn(page, file));
    assert.equal(board(report), board(native(process.env.GAMEVISION, file)), file);
  }
});
