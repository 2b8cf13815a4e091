// A hint gives away no more than was asked for.

import assert from "node:assert/strict";

import {
  choose, chooseText, count, duringRead, furtherTest, mainTest, page, press, sample, select, setText, setTile, text,
  toggleHints, touch,
} from "./user.js";

async function takeHints(file, number) {
  await toggleHints();
  await (file.includes("\n") ? chooseText(file) : choose(sample(file)));
  for (let hint = 0; hint < number; hint++) await press("Give me a hint");
}

const given = async () => [await text("#hint"), await count("#marks .mark > *")];

mainTest("other rules, another list or another letter show nothing until the next press", async () => {
  await takeHints("UNTR\nXDEI\nSLAP\nOGHM", 0);
  const search = async () => {
    await page.fill("#list", "slap, untried, lap");
    await press("Search");
  };
  for (const edit of [() => select("#rules", "path"), search, () => setText("row 4, column 4", "S")]) {
    for (let hint = 0; hint < 2; hint++) await press("Give me a hint");
    assert.match(await text("#hint"), /^It is/);
    await edit();
    assert.deepEqual(await given(), ["", 0]);
  }
  await press("Give me a hint");
  assert.match(await text("#hint"), /^A word of/);
});

furtherTest("a card that is taken away names no other set", async () => {
  await takeHints("set.jpg", 4);
  await touch("card 2");
  await press("Remove");
  assert.deepEqual(await given(), ["", 0]);
});

furtherTest("entering the hinted tents brings no more, and the next hint goes on from there", async () => {
  await takeHints("  1 0 1 0\n1 . T . .\n0 . . . .\n0 . . . .\n1 . . . T", 0);
  await setText("the clue of row 2", "0");
  while (!/Put a tent/.test(await text("#hint"))) await press("Give me a hint");
  const before = await given();
  const { x, y } = await page.locator("#marks .new").evaluate((mark) => {
    const { x, y, width, height } = mark.getBBox();
    return { x: x + width / 2, y: y + height / 2 };
  });
  await setTile(`row ${Math.ceil(y / 64)}, column ${Math.ceil(x / 64)}`, "tent");
  assert.deepEqual(await given(), before);
  await press("Give me a hint");
  assert.notEqual(await text("#hint"), before[0]);
  await setText("the clue of row 2", "");
  assert.deepEqual(await given(), ["", 0]);
});

furtherTest("a tick during a read outlasts Cancel and Try again", async () => {
  await press("Tents");
  await duringRead("SET", () => {
    document.getElementById("hint-mode").click();
    document.getElementById("cancel").click();
  });
  await press("Try again");
  assert.deepEqual([await text("#title"), await count(".found"), await given()], ["SET", 0, ["", 0]]);
});

furtherTest("a hint that argues in steps shows them", async () => {
  await toggleHints();
  await choose(sample("tents.png"));
  await setTile("row 1, column 1", "grass");
  await press("Give me a hint");
  assert.match(await text("#hint"), /in \d+ steps? .* show what would follow/);
  assert.ok((await count("#marks [class*=supposed] > *")) > 0);
});

furtherTest("the last hint leaves the focus in the panel", async () => {
  await takeHints("CATX\nQQQQ\nwords: cat", 2);
  assert.ok(await page.isDisabled("#next-hint"));
  assert.equal(await count("#result :focus"), 1);
});
