// The built site on a free loopback port, and a browser looking at it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CORPUS = join(ROOT, "../shared/corpus");
/** What Chromium's fake camera plays, once a test has written it. */
export const VIDEO = join(ROOT, "target/camera.mjpeg");

/** The browser under test: `chromium` or `firefox`. */
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

/** The first of these programs that is on PATH. */
export function installed(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

export async function serve() {
  const server = spawn(join(ROOT, "target/debug/gamevision-site"), ["--no-build", "--port=0"]);
  const ended = once(server, "exit");
  return { url: String(await once(server.stdout, "data")).trim(), stop: () => (server.kill(), ended) };
}

function launch() {
  if (BROWSER === "firefox") {
    // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright is held at 1.63:
    // 1.65 sends a command that Firefox ESR 153 doesn't know.
    const executablePath = process.env.FIREFOX ?? installed("firefox-esr", "firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"];
  args.push("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", `--use-file-for-fake-video-capture=${VIDEO}`);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? installed("chromium"), args });
}

export async function start() {
  const server = await serve();
  const browser = await launch().catch((error) => {
    server.stop();
    throw error;
  });
  return { url: server.url, browser, stopServer: server.stop, stop: () => browser.close().finally(server.stop) };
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

/** A buffer's bytes in the page, as a handle to pass to `page.evaluate`. */
export function bytesOf(page, buffer) {
  const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return page.evaluateHandle(decode, buffer.toString("base64"));
}

export const bytesIn = (page, file) => bytesOf(page, readFileSync(file));
