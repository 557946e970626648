// Opens the playground for a test, and fails the test if the page violates an invariant meanwhile.
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { startServer } from "../../support/server.js";
import { launchChromium } from "./browsers.js";
import { actionTimeoutMs, clearStorage, waitForBoard } from "./page.js";

export const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

async function collectViolations(context) {
  const violations = [];
  context.on("weberror", (event) => violations.push(`uncaught: ${event.error().stack}`));
  context.on("console", (message) => {
    const { url } = message.location();
    // The browser requests favicon.ico for the image that clearStorage opens between tests.
    if (message.text().includes("status of 404") && !url.endsWith("/favicon.ico"))
      violations.push(`404: ${url}`);
  });
  // A request to another origin is a violation of the policy too.
  await context.exposeFunction("reportViolation", (violation) => violations.push(violation));
  await context.addInitScript(() =>
    globalThis.addEventListener("securitypolicyviolation", (event) =>
      globalThis.reportViolation(`CSP: ${event.violatedDirective}`),
    ),
  );
  return violations;
}

async function openSession(browser, baseURL, contextOptions) {
  const context = await browser.newContext({ baseURL, ...contextOptions });
  context.setDefaultTimeout(actionTimeoutMs);
  const violations = await collectViolations(context);
  return { page: await context.newPage(), violations };
}

/**
 * Starts one server and one browser for the test file, and returns `testPage(name, setup, body)`,
 * which calls `body(page, violations)`. `setup` has the fields of the link to open, and optionally:
 * - `context`: options for a browser context of the test's own. Otherwise the tests share a page,
 *   because a new context costs more than most tests do.
 * - `isInvalid`: do not wait for a board.
 */
export function setUpPlayground() {
  let server, browser, sharedSession;
  before(async () => {
    server = await startServer("--threads", "2");
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return (name, { context, isInvalid, ...fields }, body) =>
    it(name, async () => {
      const { page, violations } = context
        ? await openSession(browser, server.url, context)
        : (sharedSession ??= await openSession(browser, server.url));
      try {
        await page.goto(`/#${new URLSearchParams(fields)}`);
        if (!isInvalid) await waitForBoard(page);
        await body(page, violations);
        assert.deepEqual(violations.splice(0), []);
      } finally {
        await (context ? page.context().close() : clearStorage(page, server.url));
        if (!context) await page.unrouteAll({ behavior: "ignoreErrors" });
      }
    });
}
