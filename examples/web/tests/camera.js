// The live view, on a generated video of a sample that sways.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { bytesIn, VIDEO } from "./browser.js";
import { box, chooseText, chromiumTest, count, covers, furtherTest, idle, mainTest, page, press, sample, select, text, toggleHints } from "./user.js";

/** In the page: a function that draws the video's frame of some index on its canvas. */
async function painter(name) {
  const make = async (bytes) => {
    const picture = bytes && (await createImageBitmap(new Blob([bytes])));
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    const context = canvas.getContext("2d");
    return (index) => {
      context.fillStyle = "#654";
      context.fillRect(0, 0, 1280, 720);
      const [angle, scale] = [(index * Math.PI) / 30, 660 / picture?.height];
      const [x, y] = [640 + 60 * Math.sin(angle), 360 + 20 * Math.cos(angle)];
      if (picture) context.drawImage(picture, x - (scale * picture.width) / 2, y - 330, scale * picture.width, 660);
      return canvas;
    };
  };
  return page.evaluateHandle(make, name && (await bytesIn(page, sample(name))));
}

/** Gives Chromium's fake camera two seconds of a sample, or of a bare table, and starts the view. */
export async function film(name) {
  const encode = (paint) => Array.from({ length: 60 }, (_, index) => paint(index).toDataURL("image/jpeg", 0.92).split(",")[1]);
  const frames = await page.evaluate(encode, await painter(name));
  writeFileSync(VIDEO, Buffer.concat(frames.map((frame) => Buffer.from(frame, "base64"))));
  await press("Use the camera");
}

const says = (selector, words) => page.locator(selector).filter({ hasText: words }).waitFor();
const track = () => page.evaluateHandle(() => document.getElementById("video").srcObject.getTracks()[0]);
const isOn = (handle) => handle.evaluate(({ readyState }) => readyState === "live");

mainTest("a stream's board is solved, and a touch freezes it for correcting", async () => {
  const stream = (paint) => {
    navigator.mediaDevices.getUserMedia = async () => {
      delete navigator.mediaDevices.getUserMedia;
      let index = 0;
      const stream = paint(index).captureStream();
      const timer = setInterval(() => (stream.active ? paint(++index) : clearInterval(timer)), 100);
      return stream;
    };
  };
  await page.evaluate(stream, await painter("words.png"));
  await press("Use the camera");
  await says("#live-summary", "Found 10 of the list's 10 words");
  assert.equal(await count("#overlay .mark"), 10);
  const camera = await track();
  await page.click("#live");
  await says("#name", "camera.png");
  assert.deepEqual([await count(".piece"), await isOn(camera), await page.isHidden("#live")], [121, false, true]);
});

chromiumTest("the answer moves with the picture, and stays on its cards", async (t) => {
  await film("set.jpg");
  await says("#live-summary", /^There are \d sets on this table/);
  const follow = () =>
    new Promise((done) => {
      const [overlay, lefts, start] = [document.getElementById("overlay"), [], performance.now()];
      const observer = new MutationObserver(() => {
        if (lefts.push(overlay.querySelector(".mark").getBBox().x) < 120) return;
        observer.disconnect();
        done({ sway: Math.max(...lefts) - Math.min(...lefts), rate: (1000 * lefts.length) / (performance.now() - start) });
      });
      observer.observe(overlay, { childList: true });
    });
  const { sway, rate } = await page.evaluate(follow);
  t.diagnostic(`${rate.toFixed(0)} frames a second`);
  assert.ok(Math.abs(sway - 120) < 15, `it sways by ${sway}`);
  // Each frame replaces the marks, so one is found and measured in one go.
  const mark = await page.evaluate(() => document.querySelector("#overlay .mark").getBoundingClientRect().toJSON());
  assert.ok(covers(await box("#live"), [mark.x, mark.y]));
  await press("Stop");
});

chromiumTest("a game that was chosen for a file is not forced on the camera, and is back afterwards", async () => {
  await chooseText("CATX\nOAKY\nDOGZ");
  await select("#game", "words");
  await film("set.jpg");
  assert.equal(await page.inputValue("#game"), "");
  await says("#live-title", "SET");
  await press("Stop");
  assert.equal(await page.inputValue("#game"), "words");
});

chromiumTest("with hints only, it counts the sets and then gives one card", async () => {
  await toggleHints();
  await film("set.jpg");
  await says("#live-summary", /^There are \d sets/);
  assert.equal(await count("#overlay .stroke"), 0);
  await press("Give me a hint");
  await says("#live-summary", /^Card \d+ .* is in a set/);
  assert.equal(await count("#overlay .stroke"), 1);
  await press("Stop");
});

chromiumTest("a frozen frame is not stored", async () => {
  await chooseText("CATX\nOAKY\nDOGZ");
  await film("set.jpg");
  await says("#live-title", "SET");
  await press("Freeze");
  await says("#name", "camera.png");
  await idle();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /camera/);
  await page.reload();
  await says("#name", "puzzle.txt");
});

chromiumTest("it says what to do when nothing settles, and stops when it is left or hidden", async () => {
  const hide = () => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  };
  await film();
  for (const leave of [() => press("Stop"), () => page.keyboard.press("Escape"), () => page.evaluate(hide), () => chooseText("CAT\nDOG")]) {
    if (await page.isHidden("#live")) await press("Use the camera");
    await says("#live-advice", /Come closer.*glare/);
    const camera = await track();
    assert.ok(await isOn(camera));
    await leave();
    assert.deepEqual([await isOn(camera), await page.isHidden("#live")], [false, true]);
  }
});

furtherTest("a camera that is refused, missing or in use is called so", async () => {
  for (const [name, words] of [["NotAllowedError", "was refused"], ["NotFoundError", "No camera"], ["NotReadableError", "Another program"]]) {
    await page.evaluate((name) => {
      navigator.mediaDevices.getUserMedia = () => {
        delete navigator.mediaDevices.getUserMedia;
        return Promise.reject(new DOMException("", name));
      };
    }, name);
    await press("Use the camera");
    await says("#error", words);
    assert.ok((await page.isHidden("#live")) && (await text("#retry")) === "Try again");
  }
});
