// Times reading in Chromium beside the command, on ten corpus pictures.
// Usage: node tests/measure.js COMMAND

import { bytesIn, corpusPictures, native, start } from "./browser.js";

const ROUNDS = 7;

async function timeInPage(bytes) {
  const { default: init, Session } = await import("./gamevision_web.js");
  await init();
  const start = performance.now();
  const session = new Session(bytes);
  const decoded = performance.now();
  session.view(JSON.stringify({ edits: [], hintsOnly: false }));
  const read = performance.now() - decoded;
  session.free();
  return { decode: decoded - start, read };
}

const site = await start();
const page = await site.browser.newPage();
await page.goto(site.url);
const totals = { page: { decode: 0, read: 0 }, command: { decode: 0, read: 0 } };
for (const file of corpusPictures()) {
  const bytes = await bytesIn(page, file);
  const rounds = { page: [], command: [] };
  for (let round = 0; round < ROUNDS; round++) {
    rounds.page.push(await page.evaluate(timeInPage, bytes));
    const { ms } = native(process.argv[2], file);
    rounds.command.push({ decode: ms.decode, read: ms.read + ms.solve });
  }
  for (const [side, total] of Object.entries(totals)) {
    for (const step of Object.keys(total)) total[step] += Math.min(...rounds[side].map((times) => times[step]));
  }
}
await site.stop();
for (const step of ["decode", "read"]) {
  const [ours, theirs] = [totals.page[step], totals.command[step]];
  console.log(`${step}: page ${ours.toFixed(0)} ms, command ${theirs.toFixed(0)} ms, ratio ${(ours / theirs).toFixed(2)}`);
}
