// Runs the main flows in Firefox.
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { startServer } from "../support/server.js";
import { launchFirefox } from "./support/browsers.js";
import { defineMainFlows } from "./support/main-flows.js";
import { actionTimeoutMs, clearStorage, waitForBoard } from "./support/page.js";

let server, browser, page;
const uncaughtErrors = [];

before(async () => {
  server = await startServer("--threads", "2");
  browser = await launchFirefox();
  page = await browser.newPage();
  page.setDefaultTimeout(actionTimeoutMs);
  page.on("pageerror", (error) => uncaughtErrors.push(error.message));
});
after(() => Promise.all([browser?.close(), server?.stop()]));

defineMainFlows((name, fields, body) =>
  it(`Firefox ${name}`, async () => {
    await clearStorage(page, server.url);
    await page.goto(`${server.url}/#${new URLSearchParams(fields)}`);
    await waitForBoard(page);
    await body(page);
    assert.deepEqual(uncaughtErrors.splice(0), []);
  }),
);
