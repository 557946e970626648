// Slow, failed and reordered replies.
import assert from "node:assert/strict";
import * as boards from "./support/boards.js";
import { setUpPlayground } from "./support/fixture.js";
import { failRequests, holdRequests, ignoreAborts } from "./support/network.js";
import {
  clickButton,
  dealGame,
  getLinkFields,
  playMoves,
  waitForBoard,
  waitForMoveCount,
  waitForStatus,
  waitForText,
  waitUntil,
} from "./support/page.js";

const testPage = setUpPlayground();

const triangle = { board: boards.triangleIn3 };

function waitForMetric(page, name, expected) {
  const hasValue = async () =>
    (await (await page.request.get("/metrics")).text()).includes(`\nfewest_${name} ${expected}\n`);
  return waitUntil(hasValue, `${name} ${expected}`);
}

/** No single deal is certain to be slow, so this makes the page's request ask for 10,000. */
function enlargeGenerateRequests(page) {
  return page.route("**/generate", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), count: 10000 } }),
  );
}

testPage(
  "shows a long search, and Cancel ends it on the server",
  { puzzle: "cards", timeout_ms: 60000 },
  async (page) => {
    await enlargeGenerateRequests(page);
    await dealGame(page, { Ranks: "13" });
    await waitForText(page, "#progress-title", "Dealing…");
    assert.match(await page.getByRole("timer").textContent(), /^\d+\.\d s$/);
    await waitForMetric(page, "requests_abandoned_total", 0);
    await clickButton(page, "Cancel");
    await waitForStatus(page, "Cancelled");
    await waitForMetric(page, "requests_abandoned_total", 1);
    await waitForMetric(page, "busy_workers", 0);
    assert.equal(await page.getByRole("timer").isVisible(), false);
    await clickButton(page, "Solve");
    await waitForStatus(page, "Solvable in 33 moves");
  },
);

testPage(
  "reports a deal's timeout in the page's terms",
  { puzzle: "cards", timeout_ms: 1 },
  async (page) => {
    await enlargeGenerateRequests(page);
    await dealGame(page, { Ranks: "13" });
    await waitForStatus(page, "Time ran out");
    await waitForText(page, "#status-detail", /^Raise the time limit/);
  },
);

testPage("stays usable while a request hangs, and offers Cancel", triangle, async (page) => {
  const checks = await holdRequests(page, "verify");
  await playMoves(page, 1);
  await waitForMoveCount(page, "1 of 1");
  await clickButton(page, "Undo");
  await waitForBoard(page);
  await clickButton(page, "Step forward");
  await waitForText(page, "#progress-title", "Waiting for the server…");
  await clickButton(page, "Cancel");
  await waitForStatus(page, "Cancelled");
  checks.stop();
  await clickButton(page, "Try again");
  await playMoves(page, 1);
  await waitForMoveCount(page, "2 of 2");
});

testPage(
  "abandons a request that is never answered",
  { ...triangle, context: {} },
  async (page) => {
    await page.clock.install();
    const searches = await holdRequests(page, "solve");
    await clickButton(page, "Solve");
    await searches.waitForCount(1);
    await page.clock.fastForward(21_000);
    await waitForStatus(page, "No answer");
    searches.stop();
    await clickButton(page, "Try again");
    await waitForStatus(page, "Solvable in 3 moves");
  },
);

testPage("retries a failed hint", triangle, async (page) => {
  await failRequests(page, "hint");
  await clickButton(page, "Hints");
  await waitForStatus(page, "No connection");
  await page.unrouteAll();
  await waitForStatus(page, "Solvable in 3 moves");
  assert.equal(await page.locator("#board [data-rating]").count(), 3);
});

testPage(
  "shows the hints of the current board when replies are reordered",
  triangle,
  async (page) => {
    await ignoreAborts(page);
    const hints = await holdRequests(page, "hint");
    await clickButton(page, "Hints");
    await hints.waitForCount(1);
    await clickButton(page, "ship 1 down and right …");
    await hints.waitForCount(2);
    await hints.release(1);
    await waitForStatus(page, "Solvable in 4 moves");
    const expectedRatings = await page.locator("#move-buttons").textContent();
    await hints.release(0);
    assert.equal(await page.locator("#status-title").textContent(), "Solvable in 4 moves");
    assert.equal(await page.locator("#move-buttons").textContent(), expectedRatings);
  },
);

for (const [endpoint, startTask] of [
  ["solve", (page) => clickButton(page, "Solve")],
  ["generate", dealGame],
])
  testPage(`drops a late ${endpoint} reply once a move has been played`, triangle, async (page) => {
    await ignoreAborts(page);
    const requests = await holdRequests(page, endpoint);
    await startTask(page);
    await requests.waitForCount(1);
    await playMoves(page, 1);
    await waitForBoard(page);
    const expectedFields = await getLinkFields(page);
    await requests.release(0);
    assert.deepEqual(await getLinkFields(page), expectedFields);
    assert.equal(await page.locator("#status-title").textContent(), "Your move");
  });
