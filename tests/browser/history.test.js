// The game in the URL: reloads, tabs, Back and Forward, and the links of release 1.0.0.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import releasedLinks from "./links-1.0.0.json" with { type: "json" };
import * as boards from "./support/boards.js";
import { setUpPlayground } from "./support/fixture.js";
import { failRequests, holdRequests, ignoreAborts } from "./support/network.js";
import {
  clickButton,
  followHints,
  getLinkFields,
  playMoves,
  readBoard,
  waitForBoard,
  waitForMoveCount,
  waitForStatus,
  waitForText,
  waitUntil,
} from "./support/page.js";

const testPage = setUpPlayground();

const cards = { puzzle: "cards", board: boards.cardsIn33 };
const clickTab = (page, name) => page.getByRole("link", { name, exact: true }).click();

// links-1.0.0.json has each link with the board that the 1.0.0 playground drew for it.
testPage("opens the same puzzle for every kind of 1.0.0 link", {}, async (page) => {
  for (const { title, link, puzzle, rows } of releasedLinks) {
    await page.goto(`/${link}`);
    await waitUntil(
      async () => (await page.locator("[aria-current=true]").getAttribute("href")) === link,
      title,
    );
    await waitForBoard(page);
    const actualRows = await page
      .locator("#board .row")
      .evaluateAll((elements) =>
        elements.map((row) =>
          [...row.children].map((cell) => cell.ariaLabel.replace(/( 0)?,.*/, "")).join(", "),
        ),
      );
    assert.deepEqual(actualRows, rows, title);
    assert.equal(await page.locator("nav [aria-current=true]").textContent(), puzzle, title);
  }
});

testPage(
  "keeps the moves, the cursor and the hints in a second tab",
  { board: boards.triangleIn3 },
  async (page) => {
    await clickButton(page, "Hints");
    await playMoves(page, 1);
    await page.locator("#move-buttons [data-rating=best]").click();
    await page.locator("#move-buttons [data-rating=best]").click();
    await clickButton(page, "Undo");
    await waitForMoveCount(page, "2 of 3");
    // The second page has no storage in common with the first.
    const secondPage = await page.context().browser().newPage();
    try {
      await secondPage.goto(page.url());
      await waitForMoveCount(secondPage, "2 of 3");
      await waitForBoard(secondPage);
      assert.equal(await readBoard(secondPage), await readBoard(page));
      assert.equal(await followHints(secondPage), 5);
      await secondPage.reload();
      await waitForText(secondPage, "#status-detail", "It took 5 moves.");
    } finally {
      await secondPage.close();
    }
  },
);

testPage(
  "keeps the game across the puzzle tabs, the Ranks field and a bare URL",
  cards,
  async (page) => {
    await playMoves(page, 2);
    const expectedFields = await getLinkFields(page);
    async function checkGame() {
      await waitForMoveCount(page, "2 of 2");
      assert.deepEqual(await getLinkFields(page), expectedFields);
    }
    await clickTab(page, "Cards");
    await checkGame();
    await clickTab(page, "Triangle");
    await page.locator("#board[data-layout=triangle]").waitFor();
    await clickTab(page, "Cards");
    await checkGame();

    await clickButton(page, "New game");
    await page.getByLabel("Ranks").press("ArrowUp");
    assert.equal(await page.getByLabel("Ranks").inputValue(), "8");
    await page.keyboard.press("Escape");
    await checkGame();
    await clickButton(page, "New game");
    assert.equal(await page.getByLabel("Ranks").inputValue(), "7");

    await page.goto("/");
    await checkGame();
  },
);

testPage("keeps the game when a request fails during a reload", cards, async (page) => {
  await playMoves(page, 2);
  const [expectedUrl, expectedBoard] = [page.url(), await readBoard(page)];
  await failRequests(page, "verify", { status: 502 });
  await page.reload();
  await waitForStatus(page, "The server is unavailable");
  assert.equal(page.url(), expectedUrl);
  await page.unrouteAll();
  await waitForBoard(page);
  await waitForStatus(page, "Your move");
  assert.equal(await readBoard(page), expectedBoard);
  assert.equal(page.url(), expectedUrl);
});

testPage(
  "leaves every history entry intact under quick Back presses on a slow link",
  { board: boards.triangleIn3 },
  async (page) => {
    const entries = [boards.triangleIn3, boards.triangleUnsolvable, boards.triangleGoal];
    for (const board of entries.slice(1)) {
      await page.goto(`/#${new URLSearchParams({ board })}`);
      await waitUntil(async () => (await readBoard(page)) === board, board);
    }
    await page.reload();
    await waitForBoard(page);
    await ignoreAborts(page);
    const checks = await holdRequests(page, "verify");
    for (const count of [1, 2]) {
      await page.goBack();
      await checks.waitForCount(count);
    }
    checks.stop();
    await checks.release(1);
    await checks.release(0);
    for (const board of entries) {
      await waitUntil(async () => (await readBoard(page)) === board, board);
      assert.equal((await getLinkFields(page)).board, board);
      if (board !== entries.at(-1)) await page.goForward();
    }
  },
);

testPage(
  "plays a damaged link as far as it is legal",
  { board: boards.triangleIn3 },
  async (page) => {
    for (const moves of ["a1b2.b2a1.a1", "a1b2.b2a1.a6b2", "a1b2.b2a1.n1b2", "a1b2.b2a1.r5"]) {
      await page.goto(
        `/#${new URLSearchParams({ board: boards.triangleIn3, moves, max_steps: "x" })}`,
      );
      await waitUntil(async () => (await getLinkFields(page)).moves === "a1b2.b2a1", moves);
      await waitForStatus(page, "The last moves were dropped");
      await waitForBoard(page);
      assert.equal(await readBoard(page), boards.triangleIn3);
      await clickButton(page, "Undo");
      await waitForStatus(page, "Your move");
    }
  },
);

testPage("writes the URL after the browser has throttled history updates", cards, async (page) => {
  await page.evaluate(() => {
    const { history } = globalThis;
    history.replaceState = () => delete history.replaceState;
  });
  await playMoves(page, 1);
  await waitUntil(async () => "moves" in (await getLinkFields(page)), "the retried write");
});

testPage("opens the link that the manual shows", { puzzle: "triangle" }, async (page) => {
  const manual = await readFile(new URL("../../docs/playground.md", import.meta.url), "utf8");
  await page.goto(/\/#puzzle=\S+/.exec(manual)[0]);
  await page.locator("#board [data-rating]").first().waitFor();
  assert.match(await readBoard(page), /^7D 8D 5C /);
  await clickButton(page, "Step forward");
  await waitForText(page, "#redeal-count", "1 left");
});
