// What is in view, and how large it is.

import assert from "node:assert/strict";

import {
  box, choose, chooseAltered, chooseText, chromiumTest, count, covers, furtherTest, mainTest, page, PHONE, piece, press, sample, text, texts,
  toggleHints, touch,
} from "./user.js";

/** A board of 23 by 23 cells, with a tree in its first. */
const LARGE = `  0 1${" 0".repeat(21)}\n1 T${" .".repeat(22)}${`\n0${" .".repeat(23)}`.repeat(22)}`;

/** Whether all of an element is in the window, and nothing lies over its middle. */
async function isInView(selector) {
  const { x, y, right, bottom, middle } = await box(selector);
  const { width, height } = page.viewportSize();
  const isOnTop = await page.locator(selector).evaluate((own, at) => own.contains(document.elementFromPoint(...at)), middle);
  return isOnTop && x >= 0 && y >= 0 && right <= width && bottom <= height;
}

mainTest("the board is cropped out of its picture, and fills the space", async () => {
  await choose(sample("tents.png"));
  for (const [width, height] of [[360, 740], [1280, 800], [740, 360]]) {
    await page.setViewportSize({ width, height });
    const [board, view] = [await box("#board"), await box("#viewport")];
    assert.ok(covers(view, [board.x, board.y]) && covers(view, [board.right, board.bottom]));
    assert.ok(Math.max(board.width / view.width, board.height / view.height) > 0.85);
    assert.ok(Math.min(view.width, view.height) > 0.7 * Math.min(width, height));
  }
});

mainTest("buttons and the wheel zoom, and a drag moves the board without correcting it", async () => {
  await chooseText(LARGE);
  const cell = piece("row 12, column 12");
  const fitted = await box(cell);
  await press("Zoom in");
  const nearer = await box(cell);
  assert.ok(nearer.width > 1.5 * fitted.width);
  await page.mouse.move(...nearer.middle);
  await page.mouse.down();
  await page.mouse.move(nearer.middle[0] - 50, nearer.middle[1], { steps: 2 });
  await page.mouse.up();
  assert.ok(Math.abs((await box(cell)).x - (nearer.x - 50)) < 2);
  assert.ok(await page.isHidden("#editor"));
  const viewBox = await page.getAttribute("#scene", "viewBox");
  await page.mouse.wheel(0, -200);
  await page.waitForSelector(`#scene:not([viewBox="${viewBox}"])`);
  assert.ok((await box(cell)).width > 1.2 * nearer.width);
  await press("Fit");
  assert.deepEqual(await box(cell), fitted);
});

chromiumTest("two fingers zoom", async () => {
  await chooseText(LARGE);
  const before = await box(piece("row 12, column 12"));
  const [x, y] = before.middle;
  const driver = await page.context().newCDPSession(page);
  await driver.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  for (const [type, apart] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 90], ["touchEnd", 90]]) {
    await driver.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x - apart, y, id: 0 }, { x: x + apart, y, id: 1 }] });
  }
  assert.ok(Math.abs((await box(piece("row 12, column 12"))).width / before.width - 3) < 0.1);
  await driver.detach();
});

furtherTest("rows and columns keep their numbers and clues in view at any zoom", async () => {
  await chooseText(LARGE);
  await page.click("#zoom-in", { clickCount: 3 });
  const [cell, view] = [await box(piece("row 12, column 12")), await box("#viewport")];
  for (const [selector, axis] of [["#rulers span:not(.column)", 1], ["#rulers .column", 0]]) {
    const ruler = page.locator(selector).nth(11);
    const { middle } = await box(ruler);
    assert.ok(covers(view, middle) && Math.abs(middle[axis] - cell.middle[axis]) < 2);
    assert.ok(await ruler.locator("b").isVisible());
    assert.equal((await texts(selector))[11], "120", "the number 12 and the clue 0");
  }
});

furtherTest("on a phone, the board stays in view beside the answer, a hint, a correction and an error", async () => {
  await choose(sample("words.png"));
  assert.ok((await isInView("#viewport")) && (await isInView("#summary")));
  await press("WILLOW");
  assert.ok(await isInView("#viewport"));
  await touch("row 11, column 1");
  assert.ok((await isInView("#viewport")) && (await isInView("#editor")));
  await page.keyboard.press("Escape");
  await toggleHints();
  await press("Give me a hint");
  assert.ok((await isInView("#viewport")) && (await isInView("#hint")) && (await isInView("#next-hint")));
  await page.locator("footer").scrollIntoViewIfNeeded();
  await choose({ name: "empty.png", mimeType: "image/png", buffer: Buffer.alloc(0) });
  assert.ok((await isInView("#viewport")) && (await isInView("#error")));
});

furtherTest("the cell that is being corrected stays in view when a keyboard takes the room", async () => {
  await chooseText(LARGE);
  await touch("row 23, column 5");
  await page.setViewportSize({ width: PHONE.width, height: PHONE.height / 2 });
  assert.ok(covers(await box("#viewport"), (await box(piece("row 23, column 5"))).middle));
});

furtherTest("a pinned clue is touched in place of the cell beneath it, and a double tap opens one cell", async () => {
  await chooseText(LARGE);
  await page.click("#zoom-in", { clickCount: 3 });
  await page.mouse.click(...(await box("#rulers .column >> nth=11")).middle);
  assert.equal(await text("#editor-title"), "the clue of column 12");
  await page.click("#fit");
  const { middle } = await box(piece("row 20, column 4"));
  for (let tap = 0; tap < 2; tap++) await page.mouse.click(...middle);
  assert.equal(await text("#editor-title"), "row 20, column 4");
});

furtherTest("nothing scrolls inside the panel, and a long list is folded anew for each search", async () => {
  const scrolls = () => page.locator("#side *:not(textarea)").evaluateAll((all) => all.filter((it) => /auto|scroll/.test(getComputedStyle(it).overflowY)).length);
  await chooseText("rules: path\nUNTR\nXDEI\nSLAP\nOGHM");
  assert.deepEqual([await scrolls(), await count("#finds button:visible")], [0, 24]);
  await press(/^Show \d+ more$/);
  assert.equal(await count("#finds button:visible"), await count("#finds button"));
  await press("Search");
  assert.equal(await count("#finds button:visible"), 24);
});

furtherTest("every doubt shows, and no two have the same words", async () => {
  await chooseAltered("set.jpg", (context, picture, place) => {
    for (const card of [1, 2, 3, 4, 11]) context.drawImage(picture, ...place(`card ${card}`), ...place(`card ${card > 4 ? 10 : card + 4}`));
  });
  assert.match(await text("#more-doubts"), /^Show [1-9] more/);
  await page.click("#more-doubts");
  const doubts = await texts("#doubts li:visible > :first-child");
  assert.ok(doubts.length > 8 && new Set(doubts).size === doubts.length, doubts.join());
  assert.equal(doubts.length, await count("#frames .doubt"));
  assert.deepEqual(await texts("#frames text"), doubts.flatMap((doubt) => doubt.match(/\?\d+/) ?? []));
});

furtherTest("on a phone, a set's letters are legible and on top, and a name stays on its card", async () => {
  await chooseAltered("set.jpg", (context, picture) => {
    context.fillRect(0, 0, picture.width, picture.height);
    context.translate(picture.width / 2, picture.height / 2);
    context.rotate(0.5);
    context.drawImage(picture, -0.3 * picture.width, -0.3 * picture.height, 0.6 * picture.width, 0.6 * picture.height);
  });
  assert.ok((await box("#letters .badge >> nth=0")).height >= 13);
  assert.equal(await count("#marks ~ #labels ~ #letters"), 1);
  const isOnItsCard = (names) =>
    names.every((name, index) => {
      const { x, y, width, height } = name.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).parentNode === document.querySelectorAll(".piece")[index];
    });
  assert.ok(await page.locator("#labels .caption").evaluateAll(isOnItsCard));
});
