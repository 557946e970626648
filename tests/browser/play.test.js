// Playing by hand, by mouse, touch and keyboard, and the main flows in Chromium.
import assert from "node:assert/strict";
import * as boards from "./support/boards.js";
import { phone, setUpPlayground } from "./support/fixture.js";
import { defineMainFlows } from "./support/main-flows.js";
import { holdRequests } from "./support/network.js";
import {
  clickButton,
  followHints,
  getButton,
  getCell,
  getLinkFields,
  playMoves,
  readBoard,
  selectOption,
  waitForBoard,
  waitForMoveCount,
  waitForStatus,
  waitForText,
} from "./support/page.js";

const testPage = setUpPlayground();
defineMainFlows(testPage);

const triangle = { board: boards.triangleIn3 };
const cards = { puzzle: "cards", board: boards.cardsIn33 };
const smallMontana = { puzzle: "montana", board: boards.montanaIn7 };

async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

testPage(
  "wins cards in its optimum by clicking the hints",
  { ...cards, hints: 1 },
  async (page) => {
    const clickBestPiece = () => page.locator("#board [data-rating=best]").first().click();
    assert.equal(await followHints(page, clickBestPiece), 33);
    await waitForText(page, "#status-detail", "It took 33 moves. No way is shorter.");
    assert.equal(await page.locator("#board .movable").count(), 0);
  },
);

testPage(
  "wins by keyboard, with no click to focus the board",
  { board: boards.triangleIn20 },
  async (page) => {
    await page.keyboard.press("h");
    async function pressBestPiece() {
      const focusedBest = page.locator("#board [data-rating=best]:focus");
      for (let count = 0; count < 4 && !(await focusedBest.count()); count++)
        await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
    }
    assert.equal(await followHints(page, pressBestPiece), 20);
    await page.keyboard.press("u");
    await waitForStatus(page, "Solvable in 1 move");
    await page.keyboard.press("r");
    await waitForStatus(page, "You won!");
  },
);

testPage(
  "chooses a gap by keyboard, and leaves keys in a field alone",
  smallMontana,
  async (page) => {
    const keys = await page.locator("#keys").boundingBox();
    assert.ok(keys.y + keys.height <= page.viewportSize().height, "the keys are listed in view");
    for (const key of ["ArrowRight", "Enter", "Escape", "Enter", "ArrowLeft", "Enter"])
      await page.keyboard.press(key);
    await waitForMoveCount(page, "1 of 1");
    assert.equal(await readBoard(page), "- 2C 3H/- - -/3C 3S 2H/2S 2D 3D");
    await page.locator("#board-text").pressSequentially("uhsd");
    assert.deepEqual(await getLinkFields(page), { ...smallMontana, moves: "a1a4" });
  },
);

testPage("chooses a two for a gap from the move buttons", smallMontana, async (page) => {
  await clickButton(page, "any 2 to row 2");
  await waitForStatus(page, "Choose what goes there");
  await clickButton(page, "2 of diamonds to row 2");
  await waitForMoveCount(page, "1 of 1");
  assert.equal(await readBoard(page), "2S 2C 3H/2D - -/3C 3S 2H/- - 3D");
});

testPage(
  "locks a two in column 0, and drops the moves that break the rule",
  { ...smallMontana, moves: "c3a2.a1a4" },
  async (page) => {
    await page.getByLabel("never moves again").check();
    await waitForStatus(page, "The last moves were dropped");
    await waitForMoveCount(page, "1 of 1");
    await waitForBoard(page);
    assert.equal(await getCell(page, 0, 0).getAttribute("aria-disabled"), "true");
    assert.equal((await getLinkFields(page)).lock_twos, "1");
    await page.goBack();
    await waitForMoveCount(page, "2 of 2");
    assert.equal(await page.getByLabel("never moves again").isChecked(), false);
  },
);

testPage(
  "counts redeals, and repeats an undone one",
  { puzzle: "montana", board: boards.montanaFullDeck },
  async (page) => {
    await selectOption(page, "Redeals", "1");
    await getButton(page, "Redeal 1 left").dblclick();
    await waitForBoard(page);
    assert.equal(await getButton(page, "Redeal 0 left").getAttribute("aria-disabled"), "true");
    const redealtBoard = await readBoard(page);
    assert.match(redealtBoard, /^- .*\/- .*\/- .*\/- /);
    await clickButton(page, "Undo");
    assert.equal(await readBoard(page), boards.montanaFullDeck);
    await clickButton(page, "Redeal 1 left");
    await waitForBoard(page);
    assert.equal(await readBoard(page), redealtBoard);
  },
);

testPage("undoes, and replaces the undone move by another", triangle, async (page) => {
  await clickButton(page, "ship 1 down and right");
  await waitForMoveCount(page, "1 of 1");
  assert.equal(await readBoard(page), "0/2 1/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5");
  await clickButton(page, "Undo");
  await waitForMoveCount(page, "0 of 1");
  assert.equal(await readBoard(page), boards.triangleIn3);
  await clickButton(page, "ship 2 up and left");
  await waitForMoveCount(page, "1 of 1");
  assert.equal(await readBoard(page), "1/2 2/2 1 0/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5");
});

testPage(
  "fills a clicked gap, and slides the card",
  { puzzle: "cards", board: "AC - 2D/AD - 2C/AH 2H -/AS 2S -" },
  async (page) => {
    const animationCount = await getCell(page, 0, 1).evaluate(async (gap) => {
      await gap.click();
      return gap.getAnimations({ subtree: true }).length;
    });
    assert.equal(animationCount, 1);
    assert.equal(await readBoard(page), "AC 2C 2D/AD - -/AH 2H -/AS 2S -");
  },
);

testPage("plays one move for a double click", cards, async (page) => {
  const { x, y } = await getCenter(page.locator("#move-buttons button").first());
  await page.mouse.move(x, y);
  for (const clickCount of [1, 2, 3]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await waitForBoard(page);
  }
  assert.equal(await page.locator("#move-count").textContent(), "1 of 1");
});

testPage(
  "plays one move for a double tap, and another for a later tap",
  { ...cards, context: phone },
  async (page) => {
    const touchPoints = [await getCenter(page.locator("#move-buttons button").first())];
    const session = await page.context().newCDPSession(page);
    // Explicit timestamps make the interval between taps independent of the machine's load.
    const startSeconds = Date.now() / 1000;
    async function tapAt(offsetSeconds) {
      const timestamp = startSeconds + offsetSeconds;
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints,
        timestamp,
      });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp,
      });
      await waitForBoard(page);
    }
    await tapAt(0);
    await waitForMoveCount(page, "1 of 1");
    await waitForBoard(page);
    await tapAt(0.15);
    assert.equal(await page.locator("#move-count").textContent(), "1 of 1");
    await tapAt(2);
    await waitForMoveCount(page, "2 of 2");
  },
);

for (const key of ["Enter", "1"])
  testPage(`plays one move while ${key} is held`, cards, async (page) => {
    await page.locator("#move-buttons button").first().focus();
    for (let count = 0; count < 4; count++) {
      await page.keyboard.down(key);
      await waitForBoard(page);
    }
    assert.equal(await page.locator("#move-count").textContent(), "1 of 1");
  });

testPage(
  "moves no button when hints arrive",
  { puzzle: "montana", board: boards.montanaIn32, context: phone },
  async (page) => {
    const measureButtons = () =>
      page
        .locator("#board button, #move-buttons button, #actions button")
        .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
    const hints = await holdRequests(page, "hint");
    await clickButton(page, "Hints");
    await hints.waitForCount(1);
    const expected = await measureButtons();
    await hints.release(0);
    await page.locator("#move-buttons [data-rating]").first().waitFor();
    assert.deepEqual(await measureButtons(), expected);
  },
);

testPage("restores by Back a line that another move replaced", cards, async (page) => {
  await playMoves(page, 3);
  await clickButton(page, "Go to the start");
  await page.locator("#move-buttons [data-command=playMove]").last().click();
  await waitForMoveCount(page, "1 of 1");
  await page.goBack();
  await waitForMoveCount(page, "0 of 3");
});
