// The page on a home screen, and without a connection.

import assert from "node:assert/strict";

import { start } from "./browser.js";
import { chromiumTest } from "./user.js";

chromiumTest("the page can be installed, and works after one visit with its server gone", async () => {
  const site = await start();
  try {
    const page = await site.browser.newPage();
    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const driver = await page.context().newCDPSession(page);
    const { installabilityErrors } = await driver.send("Page.getInstallabilityErrors");
    // A test's browser is always incognito.
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
    assert.deepEqual((await driver.send("Page.getAppManifest")).errors, []);
    await site.stopServer();
    await page.reload();
    await page.getByRole("button", { name: "Tents" }).click();
    await page.locator("#summary").filter({ hasText: /^Solved/ }).waitFor();
  } finally {
    await site.stop();
  }
});
