// What the page says and draws of an answer, and of hints.

import assert from "node:assert/strict";

import { bytesOf } from "./browser.js";
import {
  box, choose, chooseText, chooseWithoutClue, count, covers, furtherTest, label, mainTest, page, piece, press,
  sample, saved, select, setText, setTile, text, texts, toggleHints, touch,
} from "./user.js";

const TILES = "UNTR\nXDEI\nSLAP\nOGHM";

/** Where each line of a mark starts, in the picture's pixels. */
function strokeStarts(selector) {
  return page.locator(selector).evaluate((path) => {
    const scale = path.parentElement.transform.baseVal[0].matrix.a;
    return path.getAttribute("d").split("M").slice(1).map((part) => part.split(/[ ,]/, 2).map((value) => value * scale));
  });
}

mainTest("a chosen word shows its own path, from its start, and no other", async () => {
  await chooseText(TILES);
  await select("#rules", "path");
  await press(/^Show \d+ more$/);
  await press(/^SLAP /);
  await press(/^UNTRIED /);
  assert.equal(await count("#marks .mark"), 1);
  const cells = (await strokeStarts("#marks .own")).map((point) => point.map((value) => Math.floor(value / 64)).join());
  // The ring, and then each arrow's shaft and head.
  const shafts = cells.filter((_, index) => index % 2 === 1);
  assert.deepEqual([cells[0], ...shafts], ["0,0", "0,0", "1,0", "2,0", "3,0", "3,1", "2,1"]);
  const strokes = await page.locator("#marks path").evaluateAll((paths) => paths.map((path) => getComputedStyle(path).stroke));
  assert.equal(new Set(strokes).size, 3, "a stroke has a dark and a light rim, to show on its own colour");
});

furtherTest("bent words come longest first, each once, with their points", async () => {
  await chooseText(TILES);
  await select("#rules", "path");
  const finds = await texts("#finds button");
  const words = finds.map((find) => find.split(" ")[0]);
  assert.deepEqual(words, [...new Set(words)].sort((a, b) => b.length - a.length));
  assert.ok(finds.includes("UNTRIED 5 / 1800"));
  assert.match(await text("#summary"), new RegExp(`^Found ${words.length} words .* in Boggle .* in Word Hunt`));
});

furtherTest("a repeated word is counted, listed and hinted once, and a missing one stands apart", async () => {
  await chooseText("CATX\nCATY\nDOGZ\nwords: cat, dog, wolf");
  assert.equal(await text("#summary"), "Found 2 of the list's 3 words.");
  assert.deepEqual([await texts(".found"), await texts(".missing")], [["CAT ×2", "DOG"], ["WOLF is missing"]]);
  const colour = (selector) => page.locator(selector).first().evaluate((button) => getComputedStyle(button).color);
  assert.notEqual(await colour(".missing"), await colour(".found"));
  await toggleHints();
  assert.deepEqual(await texts("#finds button"), ["WOLF is missing"]);
  for (let hint = 0; hint < 4; hint++) await press("Give me a hint");
  assert.match(await text("#hint"), /DOG/);
  assert.ok(await page.isDisabled("#next-hint"));
});

furtherTest("words between spaces are parted under the rules that hold now", async () => {
  await chooseText(TILES);
  await page.fill("#list", "slap untried\nlap zebra");
  await press("Search");
  await select("#rules", "path");
  assert.deepEqual((await texts("#finds button")).map((find) => find.split(" ")[0]), ["ZEBRA", "SLAP", "UNTRIED", "LAP"]);
});

furtherTest("letters in any order are narrowed by blanks, and the dictionary can be changed", async () => {
  await chooseText("rules: any\nRETAIN");
  await page.click("#options summary");
  for (const [field, typed] of [["#blanks", "T.A.."], ["#added", "tiane"]]) await page.fill(field, typed);
  await press("Search");
  assert.deepEqual(await texts(".found"), ["TIANE", "TRAIN"]);
});

furtherTest("words that use every tile are all drawn, and a tile's value and bonus can be corrected", async () => {
  await chooseText("rules: cover\nHOR\nLES\nAMP");
  assert.deepEqual([await text("#summary"), await count("#marks .mark")], ["Every tile is used by 2 words.", 2]);
  await chooseText("rules: path\nCAT\nQQQ\nvalues: 3 1 1 / 9 9 9\nwords: cat");
  await touch("row 1, column 1");
  await page.locator("#fields input").last().fill("3w");
  await press("Apply");
  assert.deepEqual([await label("row 1, column 1"), await texts(".found")], ["C 3 3W", ["CAT 15"]]);
});

furtherTest("cards are numbered, and a set's button has the letter and colour of its marks", async () => {
  await choose(sample("set.jpg"));
  assert.ok((await texts("#labels text")).includes("12"));
  await press(/^B Cards/);
  assert.deepEqual(await texts("#letters text"), ["B", "B", "B"]);
  const colour = (selector, name) => page.locator(selector).first().evaluate((own, name) => getComputedStyle(own)[name], name);
  assert.equal(await colour("#finds [aria-pressed=true] b", "backgroundColor"), await colour("#marks .own", "stroke"));
});

furtherTest("a board with wrong marks is not called solved", async () => {
  await choose(sample("tents.png"));
  await setTile("row 3, column 5", "tent");
  await setTile("row 1, column 1", "grass");
  assert.match(await text("#summary"), /^Take away 1 wrong tent.* Grass lies on 1 cell where a tent goes/);
  assert.ok(covers(await box(piece("row 3, column 5")), (await box("#marks .wrong")).middle));
});

furtherTest("a board in doubt is not called solved, with hints or without", async () => {
  await chooseWithoutClue();
  assert.match(await text("#summary"), /^This is the only solution, if /);
  await toggleHints();
  assert.match(await text("#summary"), /^The hints hold only if/);
  assert.ok(await page.isVisible("#doubts"));
});

mainTest("hints come one at a time, with the answer hidden", async () => {
  await toggleHints();
  for (const name of ["tents.png", "set.jpg", "words.png"]) {
    await choose(sample(name));
    assert.equal(await count("#marks .mark > *, .found"), 0);
    await press("Give me a hint");
    const first = await text("#hint");
    await press("Give me a hint");
    assert.notEqual(await text("#hint"), first);
    assert.ok((await count("#marks .mark > *")) > 0);
  }
});

furtherTest("a hint is short, gives its reason first, and outlasts a correction", async () => {
  await toggleHints();
  await choose(sample("tents.png"));
  await press("Give me a hint");
  assert.match(await text("#hint"), /^[^.]{20,90}\. Put grass on the \d+ pink cells\.$/);
  await press("Give me a hint");
  await press("Give me a hint");
  const third = await text("#hint");
  await setTile("row 5, column 7", "grass");
  await toggleHints();
  await toggleHints();
  assert.equal(await text("#hint"), third);
});

furtherTest("a wrong mark stays crossed out after its hint", async () => {
  await toggleHints();
  await chooseText("  2 0 0\n1 . T .\n0 . A .\n1 . T .");
  await press("Give me a hint");
  assert.match(await text("#hint"), /, so the tent at row 2, column 2 is wrong/);
  await press("Give me a hint");
  assert.ok(covers(await box(piece("row 2, column 2")), (await box("#marks .wrong")).middle));
});

furtherTest("with hints, the advice about bent paths stays", async () => {
  await toggleHints();
  await chooseText(TILES);
  assert.match(await text("#summary"), /choose bent paths/);
  assert.ok(await page.isVisible("#rules"));
});

furtherTest("what is saved is what is shown", async () => {
  await choose(sample("words.png"));
  await setText("row 1, column 1", "Q");
  assert.equal(await label("row 1, column 1"), "Q");
  assert.match(String(await saved("Save text")), /^Q ?E ?E ?C[^]*MAPLE/m);
  await press("ALDER");
  const measure = async (bytes) => {
    const picture = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const red = (x, y) => context.getImageData(x, y, 1, 1).data[0];
    return { size: [picture.width, picture.height], isLit: red(145, 188) > 180, isDimmed: red(145, 500) < 140 };
  };
  const facts = await page.evaluate(measure, await bytesOf(page, await saved("Save picture")));
  assert.deepEqual(facts, { size: [656, 842], isLit: true, isDimmed: true });
});
