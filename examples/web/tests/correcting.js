// Correcting a reading, and keeping that work.

import assert from "node:assert/strict";

import {
  box, choose, chooseAltered, chooseText, chooseWithoutClue, chromiumTest, count, covers, furtherTest, idle,
  label, mainTest, page, piece, press, sample, select, setCard, setText, setTile, text, texts, toggleHints,
  touch, transfer,
} from "./user.js";

mainTest("a clue is corrected by keyboard, and nonsense is refused", async () => {
  await choose(sample("tents.png"));
  await page.focus("#board [tabindex='0']");
  for (const key of ["ArrowRight", "ArrowUp", "Enter", "x", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector("#editor-error:has-text('whole number')");
  await page.fill("#fields input", "4");
  await page.keyboard.press("Enter");
  await idle();
  assert.match(await text("#summary"), /no solution/);
  assert.equal(await page.getAttribute("#board :focus", "aria-label"), "the clue of column 2: 4");
});

furtherTest("Enter twice on a tree leaves the tree", async () => {
  await choose(sample("tents.png"));
  await piece("row 1, column 3").focus();
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await idle();
  assert.deepEqual([await label("row 1, column 3"), await page.isHidden("#editor")], ["tree", true]);
});

furtherTest("a new picture closes the editor of the last", async () => {
  await choose(sample("tents.png"));
  await touch("row 1, column 3");
  assert.ok(await page.isVisible("#editor"));
  await transfer("paste", { file: sample("words.png") });
  assert.ok(await page.isHidden("#editor"));
});

mainTest("a double click removes one card, and Undo and Redo take that back and forth", async () => {
  await choose(sample("set.jpg"));
  await touch("card 1");
  await page.dblclick("#remove");
  await idle();
  assert.equal(await count(".piece"), 11);
  await press("Undo");
  assert.deepEqual([await count(".piece"), await label("card 1")], [12, "1 green striped diamond"]);
  await page.keyboard.press("Control+Shift+z");
  await idle();
  assert.equal(await count(".piece"), 11);
});

mainTest("a missed card is added where the picture is touched", async () => {
  await choose(sample("set.jpg"));
  const summary = await text("#summary");
  await touch("card 2");
  await press("Remove");
  await touch("card 1");
  await press("Remove");
  await page.click("#fit");
  const [third, below] = [await box(piece("card 1")), await box(piece("card 4"))];
  await page.mouse.click(below.middle[0], third.middle[1]);
  await setCard("3 purple open oval");
  assert.ok(covers(await box(piece("card 11")), [below.middle[0], third.middle[1]]));

  await press("Add a card");
  await setCard("3 purple open oval");
  assert.match(await text("#editor-error"), /^First touch the picture/);
  const place = [(await box(piece("card 3"))).middle[0], (await box(piece("card 11"))).middle[1]];
  await page.mouse.click(...place);
  await press("Apply");
  assert.equal(await text("#editor-error"), "Cards 11 and 12 can't both be 3 purple open oval.");
  await setCard("1 green striped diamond");
  assert.ok(covers(await box(piece("card 12")), place));
  assert.equal(await text("#summary"), summary);
});

furtherTest("a card that was left out qualifies the hints, until it is dismissed", async () => {
  await toggleHints();
  await chooseAltered("set.jpg", (context, picture, place) => {
    context.drawImage(picture, ...place("card 6"), ...place("card 7"));
  });
  await press("Give me a hint");
  assert.match(await text("#hint"), /among the cards as they were read/);
  const doubts = await count("#doubts li");
  assert.equal(await count("#frames .doubt"), doubts);
  for (let left = doubts; left > 0; left--) await press(/^(No card|It is right)$/);
  assert.match(await text("#hint"), /on this table/);
  assert.equal(await count("#frames .doubt"), 0);
  assert.equal(await count("#result :focus"), 1, "the last doubt leaves the focus in the panel");
});

furtherTest("a doubted card that is changed and called right keeps the change", async () => {
  await chooseAltered("set.jpg", (context, picture, place) => {
    context.drawImage(picture, ...place("card 6"), ...place("card 7"));
  });
  await press(/read as/);
  const name = await text("#editor-title");
  const shape = page.locator("#fields select").last();
  await shape.selectOption("diamond");
  await page.click("#confirm");
  await idle();
  assert.match(await label(name), /diamond$/);
});

furtherTest("mending the list leaves the doubts about its other words", async () => {
  await chooseAltered("words.png", (context, picture) => {
    context.drawImage(picture, 2, 800, 1, 1, 0, 720, picture.width, 122);
    context.font = "bold 22px sans-serif";
    ["ALDER", "HAZEL", "MAPLE", "WILLOW", "BIRTH", "JUNIPER", "ROMAN", "CEDAR"].forEach((word, index) => {
      context.fillText(word, 50 + 150 * (index % 4), 760 + 40 * Math.floor(index / 4));
    });
  });
  const doubted = () => texts("#doubts li > :first-child").then((all) => all.map((it) => it.replace(/word \d+/, "")));
  const before = await doubted();
  const [first, ...rest] = (await page.inputValue("#list")).split(", ");
  assert.ok(before.length > 0);
  await page.fill("#list", rest.join(", "));
  await press("Search");
  assert.deepEqual(await doubted(), before.filter((message) => !message.includes(first)));
});

furtherTest("a doubt leads to its place, and can be confirmed as right", async () => {
  await chooseWithoutClue();
  const [message] = await texts("#doubts li > :first-child");
  await press(message);
  const name = await text("#editor-title");
  assert.match(await label(name), /in doubt$/);
  assert.ok(message.endsWith(`Read as: ${(await label(name)).split(",")[0]}`));
  assert.equal(await page.getAttribute("#fields input", "inputmode"), "numeric");
  await press("It is right");
  assert.doesNotMatch(await label(name), /in doubt$/);
  assert.ok(!(await texts("#doubts button")).includes(message));
});

furtherTest("corrections outlast a choice of game, even a wrong one, and a bad file", async () => {
  await choose(sample("tents.png"));
  await setTile("row 1, column 2", "grass");
  for (const game of ["tents", "set", ""]) {
    await select("#game", game);
    if (game !== "set") assert.equal(await label("row 1, column 2"), "grass");
  }
  await choose({ name: "empty.png", mimeType: "image/png", buffer: Buffer.alloc(0) });
  assert.ok(await page.isVisible("#error"));
  assert.equal(await label("row 1, column 2"), "grass");
});

furtherTest("a list that is being typed outlasts corrections and hints, and stays text", async () => {
  await chooseText("CATX\nOAKY\nDOGZ");
  await page.fill("#list", "cat, <b>oak</b>");
  await setText("row 1, column 4", "S");
  await toggleHints();
  await toggleHints();
  assert.equal(await page.inputValue("#list"), "cat, <b>oak</b>");
  await press("Search");
  assert.ok((await texts(".found")).includes("CAT"));
  assert.equal(await count("#result span b"), 0);
});

mainTest("the picture and its corrections outlast a reload", async () => {
  await choose(sample("tents.png"));
  await setTile("row 1, column 2", "grass");
  await page.reload();
  assert.equal(await label("row 1, column 2"), "grass");
});

mainTest("Undo outlasts a reload, so a stray paste costs nothing", async () => {
  await choose(sample("tents.png"));
  await setTile("row 1, column 2", "grass");
  await transfer("paste", { string: "QZXV" });
  await page.reload();
  assert.equal(await label("row 1, column 1"), "Q");
  await press("Undo");
  assert.equal(await label("row 1, column 2"), "grass");
});

chromiumTest("what Undo can't reach is deleted, and so is all on request", async () => {
  const stored = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("gamevision"));
      return result(database.transaction("files").objectStore("files").count()).finally(() => database.close());
    });
  const forget = () => Promise.all([page.waitForEvent("load"), page.click("#forget")]).then(idle);
  await chooseText("CAT\nDOG");
  await forget();
  const others = await stored();
  for (const letter of "BCFHMPR") await chooseText(`${letter}AT\nDOG`);
  assert.equal(await stored(), others + 5);
  await forget();
  assert.deepEqual([await stored(), await page.evaluate(() => sessionStorage.length), await count(".piece")], [others, 0, 0]);
});

chromiumTest("they outlast the licences and Back too, and so does a list that is being typed", async () => {
  await chooseText("CATX\nOAKY\nDOGZ");
  await setText("row 1, column 4", "S");
  await page.fill("#list", "cat, oa");
  await page.goto(new URL(await page.getAttribute("footer a", "href"), page.url()).href);
  await page.goBack();
  assert.deepEqual([await label("row 1, column 4"), await page.inputValue("#list")], ["S", "cat, oa"]);
});

chromiumTest("each tab keeps its own work, and none leaves a file that another can read", async () => {
  await chooseText("CATX\nOAKY\nDOGZ");
  await setText("row 1, column 4", "S");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.setInputFiles("#file", { name: "other.txt", mimeType: "text/plain", buffer: Buffer.from("HENX\nELMY\nPIGZ") });
  await other.waitForFunction(() => sessionStorage.length > 0);
  await other.close();

  const files = await page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("gamevision"));
    const all = await result(database.transaction("files").objectStore("files").getAll());
    database.close();
    return all.map((file) => new TextDecoder().decode(file));
  });
  assert.ok(files.length > 0);
  assert.deepEqual(files.filter((file) => /OAKY|ELMY/.test(file)), []);
  await page.reload();
  await page.waitForSelector("#board [aria-label='row 1, column 4: S']");
});

chromiumTest("a file that could not be stored is stored with the next change", async () => {
  await page.evaluate(() => {
    crypto.subtle.encrypt = () => {
      delete crypto.subtle.encrypt;
      return Promise.reject(new Error("no room"));
    };
  });
  await chooseText("HENX\nELMY\nPIGZ");
  await setText("row 1, column 4", "S");
  await page.reload();
  assert.deepEqual([await label("row 1, column 1"), await label("row 1, column 4")], ["H", "S"]);
});
