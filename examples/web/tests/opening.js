// Getting a puzzle in, and what happens when that fails.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { CORPUS, corpusPictures, native, ROOT } from "./browser.js";
import {
  box, choose, chooseAltered, chooseText, chromiumTest, count, duringRead, forgive, furtherTest, idle, label, mainTest,
  page, piece, press, sample, saved, select, setTile, text, texts, transfer,
} from "./user.js";

mainTest("each sample is recognised and solved", async () => {
  for (const [button, title, summary] of [
    ["Tents", "Tents and Trees", /^Solved/],
    ["SET", "SET", /^There are \d sets on this table/],
    ["Words", "word search", /^Found 10 of the list's 10 words/],
  ]) {
    await press(button);
    assert.equal(await text("#title"), title);
    assert.match(await text("#summary"), summary);
  }
});

furtherTest("a new puzzle of each game comes with its answer kept back", async () => {
  for (const [button, pieces] of [["A board", 80], ["A deal", 12], ["A Boggle", 16]]) {
    await press(button);
    assert.deepEqual([await count(".piece"), await count("#marks .mark > *")], [pieces, 0]);
  }
});

furtherTest("a dropped or a pasted picture is read", async () => {
  await transfer("drop", { file: sample("set.jpg") });
  assert.equal(await text("#title"), "SET");
  await transfer("paste", { file: sample("words.png") });
  assert.equal(await text("#title"), "word search");
});

furtherTest("text is pasted or typed, and gets a board; a slip in it leaves the last board", async () => {
  for (const [name, pieces] of [["tents.txt", 99], ["set.txt", 12], ["words.txt", 121]]) {
    await transfer("paste", { string: readFileSync(sample(name), "utf8") });
    assert.equal(await count(".as-read .piece"), pieces);
    assert.ok((await count("#marks .mark > *")) > 0);
  }
  await page.click("#source summary");
  await page.fill("#text", "1 red open oval\n2 red open oval\n3 red opne oval");
  await press("Solve");
  assert.match(await text("#error"), /SET.*opne/);
  assert.equal(await text("#title"), "word search");
  await page.fill("#text", "1 red open oval\n2 red open oval\n3 red open oval");
  await press("Solve");
  assert.equal(await text("#summary"), "There is 1 set on this table.");
});

furtherTest("dropped text is read, and an address or a folder is called what it is", async () => {
  await transfer("drop", { string: "1 red open oval\n2 red open oval\n3 red open oval" });
  assert.equal(await text("#summary"), "There is 1 set on this table.");
  for (const [type, string] of [["drop", "https://example.com/tents.png"], ["paste", "www.example.com"]]) {
    await transfer(type, { string });
    assert.match(await text("#error"), /^That is an address/);
  }
  await transfer("drop", { string: "https://puzz.link/p?tents/3/3/20010113" });
  assert.doesNotMatch(await text("#error"), /address/);
  await page.evaluate(() => {
    const items = [{ kind: "file", webkitGetAsEntry: () => ({ isDirectory: true }) }];
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { types: ["Files"], items } }));
  });
  assert.match(await text("#error"), /^That is a folder/);
});

furtherTest("saved text opens as the same puzzle", async () => {
  const names = () => page.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => piece.getAttribute("aria-label")));
  const state = async () => [await names(), await text("#summary"), await page.isHidden("#error")];
  for (const open of [() => press("Tents"), () => press("SET"), () => press("Words"), () => chooseText("rules: path\nUNTR\nXDEI\nSLAP")]) {
    await open();
    const [before, file] = [await state(), await saved("Save text")];
    await chooseText(file);
    assert.deepEqual([await state(), await text("#name")], [before, "puzzle.txt"]);
  }
});

furtherTest("the game that was chosen for one picture is not forced on the next", async () => {
  await press("SET");
  await select("#game", "set");
  await choose(sample("tents.png"));
  assert.deepEqual([await text("#title"), await page.inputValue("#game")], ["Tents and Trees", ""]);
});

mainTest("text opens as Notepad saves it, and is refused where its encoding is unknown", async () => {
  const grid = "\ufeffКОТ\r\nДОМ\r\n";
  const utf16 = () => Buffer.from(grid, "utf16le");
  for (const saved of [Buffer.from(grid), utf16(), utf16().swap16()]) {
    await chooseText("CAT\nDOG");
    await chooseText(saved);
    assert.equal(await label("row 2, column 1"), "Д");
  }
  await chooseText(Buffer.from("CAT\nÉTÉ", "latin1"));
  assert.match(await text("#error"), /at line 2: if it is text, save it as UTF-8/);
  await chooseText("<html><body>CAT</body></html>");
  assert.match(await text("#error"), /HTML/);
});

furtherTest("a report that is pasted keeps its doubts", async () => {
  const doubts = [{ kind: "uncertain", place: { cell: [0, 0] }, message: "the C is faint" }];
  await transfer("paste", { string: JSON.stringify({ board: { grid: ["CAT", "XQZ"] }, doubts }) });
  assert.match(await text("#doubts"), /the C is faint/);
});

mainTest("the browser decodes a format that the module can't", async () => {
  await choose(join(import.meta.dirname, "words.avif"));
  assert.equal(await label("row 11, column 11"), "J");
});

furtherTest("a bad file gets a sentence, its name stays text, and the page goes on", async () => {
  const name = "<img src=x onerror=alert(1)>.png";
  await choose({ name, mimeType: "image/png", buffer: Buffer.from("%PDF-1.7") });
  assert.ok((await text("#error")).startsWith(`${name}: PDF files can't be read`));
  await chooseText(`${"AB".repeat(100)}\n`.repeat(200));
  assert.match(await text("#error"), /at most/);
  await choose(sample("tents.png"));
  await select("#game", "set");
  assert.ok((await page.isVisible("#error")) && (await page.isHidden("#result")));
  await select("#game", "tents");
  assert.ok((await page.isHidden("#error")) && (await page.isVisible("#result")));
});

furtherTest("choosing another game during a read shows that game's result alone", async () => {
  await duringRead("Tents", () => {
    Object.assign(document.getElementById("game"), { value: "set" }).dispatchEvent(new Event("change"));
  });
  assert.match(await text("#error"), /^tents.png: SET/);
  assert.ok((await page.isHidden("#result")) && (await count("#marks *")) === 0);
});

furtherTest("a cancel leaves the page as it was, with a way on", async () => {
  await press("Tents");
  await setTile("row 1, column 2", "grass");
  await duringRead("SET", () => document.getElementById("cancel").click());
  assert.equal(await text("#error"), "Cancelled.");
  assert.equal(await label("row 1, column 2"), "grass");
  await press("Try again");
  assert.equal(await text("#title"), "SET");
  await press("Undo");
  assert.equal(await label("row 1, column 2"), "grass");
});

chromiumTest("a failed download doesn't blame the picture, and the first retry works", async () => {
  for (const file of ["**/*.wasm", "**/gamevision_web.js"]) {
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await page.context().route(file, (route) => route.abort());
    await choose(sample("tents.png"));
    assert.match(await text("#error"), /^The solver could not be loaded/);
    await page.context().unroute(file);
    await press("Try again");
    assert.match(await text("#summary"), /^Solved/);
  }
  forgive(/ERR_FAILED/);
});

furtherTest("each of several boards can be chosen, and keeps its own corrections", async () => {
  await chooseAltered("tents.png", (context, picture) => {
    context.canvas.width *= 2;
    for (const x of [0, picture.width]) context.drawImage(picture, x, 0);
  });
  assert.match(await text("#title"), /board 1 of 2/);
  await setTile("row 1, column 2", "grass");
  assert.equal(await count(".other-board"), 1);
  await page.evaluate(() => {
    const { serializeToString } = XMLSerializer.prototype;
    XMLSerializer.prototype.serializeToString = function (drawing) {
      XMLSerializer.prototype.serializeToString = serializeToString;
      document.body.dataset.badges = drawing.querySelectorAll(".other-board").length;
      return serializeToString.call(this, drawing);
    };
  });
  await saved("Save picture");
  assert.equal(await page.getAttribute("body", "data-badges"), "0", "a saved picture has no badge on another board");
  await press("Board 2");
  assert.equal(await label("row 1, column 2"), "empty");
  assert.ok((await box(piece("row 1, column 1"))).x < 100);
  await page.click("#zoom-out", { clickCount: 3 });
  await page.mouse.click(...(await box(".other-board")).middle);
  await idle();
  assert.equal(await label("row 1, column 2"), "grass");
});

furtherTest("the stages have captions in plain words", async () => {
  for (const button of ["Tents", "SET", "Words"]) {
    await press(button);
    await page.click("#how summary");
    await page.waitForSelector("#stages img");
    for (const caption of await texts("#stages figcaption")) assert.match(caption, /^As [\w ]+: \w+ [^-]+\.$/);
  }
});

furtherTest("the licences name every embedded file", async () => {
  const notices = await page.evaluate(async () => (await fetch(document.querySelector("footer a").href)).text());
  const folders = readdirSync(ROOT).map((name) => join(ROOT, name, "data")).filter((folder) => existsSync(folder));
  const models = folders.flatMap((folder) => readdirSync(folder)).filter((name) => name.endsWith(".model"));
  assert.ok(models.length >= 5);
  assert.deepEqual([...models, "SCOWL", "label-font"].filter((name) => !notices.includes(name)), []);
});

chromiumTest("the download is under 4 MB compressed", (t) => {
  const folder = join(ROOT, "target/site");
  const files = readdirSync(folder).filter((name) => /\.(html|css|js|json|wasm|svg)$|^icon/.test(name));
  const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
  t.diagnostic(`${size} bytes with gzip`);
  assert.ok(size < 4e6);
});

const skip = !(existsSync(CORPUS) && process.env.GAMEVISION) && "needs the corpus, and the command in GAMEVISION";

/** What the page calls each piece of a board in the command's JSON. */
function labels({ game, board, deck }) {
  const cells = board.grid?.flatMap((row) => [...row]);
  if (game === "set") {
    const words = (card) => ["color", "shading", "shape"].map((name) => deck?.[name][card[name]] ?? card[name]);
    return board.cards.map((card) => [card.number, ...words(card)].join(" "));
  }
  if (game === "tents") {
    const names = { ".": "empty", T: "tree", A: "tent", "-": "grass" };
    return [...cells.map((cell) => names[cell]), ...[...board.rows, ...board.cols].map((clue) => String(clue ?? "hidden"))];
  }
  for (const { cell, text } of board.tiles ?? []) cells[cell[0] * [...board.grid[0]].length + cell[1]] = text;
  const bonuses = new Map(board.bonuses?.map(({ cell, bonus }) => [cell[0] * board.grid[0].length + cell[1], bonus]));
  return cells.map((tile, at) => [tile, board.values?.flat()[at], bonuses.get(at)].filter((part) => part !== undefined).join(" "));
}

chromiumTest("ten corpus pictures give the command's boards", { skip }, async () => {
  const read = (pieces) => pieces.map((piece) => piece.getAttribute("aria-label").replace(/^.*?: |, in doubt$/g, ""));
  for (const file of corpusPictures()) {
    await choose(file);
    assert.deepEqual(await page.locator(".piece").evaluateAll(read), labels(native(process.env.GAMEVISION, file)), file);
  }
});
