// The built site on a free loopback port, and Chromium looking at it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CORPUS = join(ROOT, "../shared/corpus");

export async function start() {
  const server = spawn(join(ROOT, "target/debug/gamevision-site"), ["--no-build", "--port=0"]);
  const url = String(await once(server.stdout, "data")).trim();
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args }).catch((error) => {
    server.kill();
    throw error;
  });
  return { url, browser, stop: () => browser.close().finally(() => server.kill()) };
}

/** Ten boards spread evenly over the corpus's three manifests. */
export function corpusPictures() {
  const boards = ["tents", "set", "words"].flatMap((game) => {
    const lines = readFileSync(join(CORPUS, game, "images.jsonl"), "utf8").trim().split("\n");
    const entries = lines.map((line) => JSON.parse(line)).filter((entry) => entry.truth);
    return entries.map((entry) => join(CORPUS, game, entry.file));
  });
  return Array.from({ length: 10 }, (_, index) => boards[Math.floor((index * boards.length) / 10)]);
}

/** The command's report on a file, whatever its exit status. */
export function native(command, file) {
  try {
    return JSON.parse(execFileSync(command, ["solve", "--json", "--timing", file], { maxBuffer: 1e9 }));
  } catch (error) {
    return JSON.parse(error.stdout);
  }
}

/** A file's bytes in the page, as a handle to pass to `page.evaluate`. */
export function bytesIn(page, file) {
  const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return page.evaluateHandle(decode, readFileSync(file, "base64"));
}
