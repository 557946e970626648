// The solver in the page: solutions, hints, plans, reviews and new deals.
import assert from "node:assert/strict";
import * as boards from "./support/boards.js";
import { setUpPlayground } from "./support/fixture.js";
import {
  clickButton,
  dealGame,
  getButton,
  getLinkFields,
  readBoard,
  selectOption,
  waitForBoard,
  waitForMoveCount,
  waitForNewGame,
  waitForStatus,
  waitForText,
} from "./support/page.js";

const testPage = setUpPlayground();

async function readRatings(page) {
  await page.locator("#move-buttons [data-rating]").first().waitFor();
  return (await page.locator("#move-buttons [data-rating] .rating").allTextContents()).sort();
}

testPage(
  "pauses, steps and jumps along a solution",
  { puzzle: "cards", board: boards.cardsIn109, timeout_ms: 60000, context: {} },
  async (page) => {
    await page.clock.install();
    await clickButton(page, "Solve");
    await waitForStatus(page, "Solvable in 109 moves");
    await clickButton(page, "Play");
    await clickButton(page, "Pause");
    await clickButton(page, "Go to the start");
    await page.clock.runFor(2000);
    assert.equal(await page.locator("#move-count").textContent(), "0 of 109");
    await page.locator("#steps button").nth(49).click();
    await waitForStatus(page, "Solvable in 59 moves");
    await getButton(page, "Step forward").dblclick();
    await waitForMoveCount(page, "52 of 109");
    await clickButton(page, "Step back");
    await waitForMoveCount(page, "51 of 109");
    await clickButton(page, "Go to the end");
    await waitForStatus(page, "Goal reached");
  },
);

testPage(
  "distinguishes the statuses by text and by icon",
  { board: boards.triangleIn75 },
  async (page) => {
    const icons = new Set();
    async function checkSolve(moveLimit, timeLimit, title, detail) {
      await selectOption(page, "Move limit", moveLimit);
      await selectOption(page, "Time limit", timeLimit);
      await clickButton(page, "Solve");
      await waitForStatus(page, title);
      await waitForText(page, "#status-detail", detail);
      icons.add(await page.locator("#status-icon").getAttribute("href"));
    }
    await checkSolve(
      "None",
      "1 ms",
      "Undecided",
      /^Time ran out, so there may still be a solution/,
    );
    await checkSolve("20", "60 s", "Too difficult", /^Proven: no solution within 20 moves/);
    await checkSolve("None", "60 s", "Solvable in 75 moves", /^Proven/);
    await clickButton(page, "New game");
    await waitForNewGame(page, () => clickButton(page, "Unsolvable"));
    await checkSolve("None", "60 s", "Unsolvable", /^Proven/);
    assert.equal(icons.size, 4);
  },
);

testPage(
  "rates moves in words and marks",
  { board: boards.triangleIn3, hints: 1 },
  async (page) => {
    assert.deepEqual(await readRatings(page), ["2 longer", "2 longer", "best"]);
    const marks = await page.$$eval("#board [data-mark]", (cells) =>
      cells.map((cell) => cell.dataset.mark),
    );
    assert.deepEqual(marks, ["+2", "★", "+2"]);
    await clickButton(page, "Hints");
    assert.equal(await page.locator("[data-rating]").count(), 0);
  },
);

for (const [rating, title, fields] of [
  ["losing", "Unsolvable", { board: boards.triangleUnsolvable }],
  ["undecided", "Undecided", { board: boards.triangleIn75, timeout_ms: 1 }],
  // One move from triangleIn20, so its best move leaves exactly max_steps.
  ["over 20", "Too difficult", { board: boards.triangleIn20, moves: "c4c3", max_steps: 20 }],
])
  testPage(
    `rates moves as "${rating}" beside "${title}"`,
    { ...fields, hints: 1 },
    async (page) => {
      assert.deepEqual(new Set(await readRatings(page)), new Set([rating]));
      await waitForStatus(page, title);
    },
  );

testPage(
  "says when a solution is not proven shortest, and finds the shortest",
  { puzzle: "montana", board: boards.montanaIn32, timeout_ms: 60000 },
  async (page) => {
    await clickButton(page, "Solve");
    await waitForText(page, "#status-detail", /^Not proven shortest/);
    await clickButton(page, "Search for shorter");
    await waitForText(page, "#status-detail", "Proven: no way is shorter.");
    await waitForStatus(page, "Solvable in 32 moves");
    await waitForMoveCount(page, "0 of 32");
  },
);

testPage(
  "offers the plan for an unsolvable deal, and then the redeal",
  { puzzle: "montana", board: boards.montanaUnsolvable },
  async (page) => {
    await clickButton(page, "Solve");
    await waitForStatus(page, "Unsolvable");
    await clickButton(page, "Show a plan");
    await waitForText(page, "#status-detail", /13 cards in place\. Proven/);
    await clickButton(page, "Go to the end");
    await waitForStatus(page, "Time to redeal");
    await clickButton(page, "Redeal now");
    await getButton(page, "Redeal 1 left").waitFor();
    await waitForBoard(page);
    assert.match(await readBoard(page), /^2C 3C .*\/2H 3H 4H .*\/2S 3S 4S 5S 6S 7S -\/2D /);
  },
);

testPage(
  "offers the redeal first if the plan would spoil the next deal",
  { puzzle: "montana", board: boards.montanaUnsolvableFullDeck },
  async (page) => {
    await clickButton(page, "Solve");
    await clickButton(page, "Show a plan");
    await waitForText(page, "#status-detail", /29 cards in place.*if you redeal without/);
    await clickButton(page, "Redeal now");
    await getButton(page, "Redeal 1 left").waitFor();
    await waitForBoard(page);
    assert.match(await readBoard(page), /^(- [^/]*\/){3}- /);
  },
);

testPage(
  "marks the first losing move, and goes back to it",
  { puzzle: "cards", board: boards.cardsIn109, hints: 1, timeout_ms: 60000 },
  async (page) => {
    await page.locator("#move-buttons [data-rating=best]").first().click();
    const losingMove = page.locator("#move-buttons [data-rating=losing]").first();
    await losingMove.waitFor();
    const expectedBoard = await readBoard(page);
    await losingMove.click();
    await page.locator("#move-buttons [data-command=playMove]").first().click();
    await clickButton(page, "Hints");
    // A reload discards what the hints have proven, so the chart comes from the review alone.
    await page.reload();
    await waitForBoard(page);
    await clickButton(page, "Review");
    await waitForText(page, "#review-summary", /^Move 2 lost a deal that could be won\. Better: /);
    assert.equal(await page.locator("#review-chart .mistake.losing").count(), 1);
    assert.equal(await page.locator("#review-chart .point").count(), 2);
    await clickButton(page, "Go back to move 2");
    await waitForMoveCount(page, "1 of 3");
    await waitForStatus(page, "Solvable in 108 moves");
    assert.equal(await readBoard(page), expectedBoard);
  },
);

testPage(
  "counts wasted moves, and seeks by the chart",
  { board: boards.triangleIn3, moves: "a1b2.b2a1" },
  async (page) => {
    await clickButton(page, "Review");
    await waitForText(page, "#review-summary", /^2 moves more than the fewest, 3\. Move 1 was/);
    await page.locator("#review-chart .point").nth(1).click();
    await waitForStatus(page, "Solvable in 4 moves");
  },
);

for (const [puzzle, level, optimum] of [
  ["triangle", "Medium", 12],
  ["triangle", "The hardest", 75],
  ["cards", "Hard", 36],
])
  testPage(`deals ${puzzle} in ${optimum} moves`, { puzzle, timeout_ms: 60000 }, async (page) => {
    await waitForNewGame(page, () => dealGame(page, { Difficulty: `${level} · ${optimum} moves` }));
    await clickButton(page, "Solve");
    await waitForStatus(page, `Solvable in ${optimum} moves`);
  });

testPage(
  "deals a winnable Montana, and a plain shuffle",
  { puzzle: "montana", lock_twos: 1, timeout_ms: 60000 },
  async (page) => {
    await waitForNewGame(page, () => dealGame(page, { Ranks: "9", Difficulty: "Surely winnable" }));
    await waitForText(page, "#caption", "9 ranks · twos locked");
    await clickButton(page, "Solve");
    await waitForText(page, "#status-detail", "Proven: no way is shorter.");
    await waitForNewGame(page, () => dealGame(page, { Ranks: "13", Difficulty: "Any shuffle" }));
    assert.equal(await page.locator("#board .piece").count(), 48);
  },
);

testPage("opens a PySolFC game by its number", { puzzle: "montana" }, async (page) => {
  await clickButton(page, "New game");
  await page.getByLabel("PySolFC game number").fill("#617");
  await waitForNewGame(page, () => page.keyboard.press("Enter"));
  assert.match(await readBoard(page), /^7D - 5C 3S 5S 8C 2D - TD 7S QD - 6D\/8H - KH/);
  await waitForText(page, "#caption", "PySolFC 617 · 13 ranks");
});

testPage(
  "deals the puzzle of the local date",
  { puzzle: "triangle", context: { timezoneId: "Asia/Tokyo" } },
  async (page) => {
    await page.clock.setFixedTime("2027-01-05T20:00:00Z");
    await clickButton(page, "New game");
    await waitForNewGame(page, () => clickButton(page, "Puzzle of the day"));
    const data = { seed: "2027-01-06", steps: 20 };
    const reply = await (await page.request.post("/v1/triangle/generate", { data })).json();
    assert.equal(
      await readBoard(page),
      reply.boards[0].board.map((row) => row.join(" ")).join("/"),
    );
    assert.equal((await getLinkFields(page)).day, data.seed);
    await waitForText(page, "#caption", "Puzzle of 2027-01-06");
    assert.equal(await readBoard(page, "#goal"), boards.triangleGoal);
  },
);
