// The main flows, which run in Chromium through Playwright and in Firefox through Puppeteer.
import assert from "node:assert/strict";
import * as boards from "./boards.js";
import {
  countElements,
  followHints,
  getCell,
  getLinkFields,
  playMoves,
  readBoard,
  readTexts,
  waitForBoard,
  waitForMoveCount,
  waitForNewGame,
  waitForStatus,
  waitForText,
} from "./page.js";

const clickCommand = (page, name, scope = "") =>
  page.locator(`${scope} [data-command=${name}]`).click();

async function dragCell(page, from, to) {
  const [start, end] = await page.evaluate(
    (cells) =>
      cells.map((cell) => {
        const { x, y, width, height } = globalThis.document
          .querySelector(`#board [data-cell="${cell}"]`)
          .getBoundingClientRect();
        return [x + width / 2, y + height / 2].map(Math.round);
      }),
    [from, to],
  );
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.mouse.up();
}

export function defineMainFlows(testPage) {
  const smallMontana = { puzzle: "montana", board: boards.montanaIn7 };

  testPage("opens on Montana, solves it and goes to the goal", {}, async (page) => {
    assert.deepEqual(await readTexts(page, "nav a"), ["Montana", "Cards", "Triangle"]);
    assert.equal(await countElements(page, "#board .piece"), 48);
    await clickCommand(page, "solve");
    await waitForStatus(page, /^Solvable in \d+ moves$/);
    await clickCommand(page, "seekEnd");
    await waitForStatus(page, "Goal reached");
    for (const row of (await readBoard(page)).split("/"))
      assert.equal(row.replaceAll(row[1], ""), "2 3 4 5 6 7 8 9 T J Q K -");
  });

  testPage("wins Montana by its hints, and reviews the game", smallMontana, async (page) => {
    await clickCommand(page, "toggleHints");
    async function pressBestButton() {
      const key = await page.$eval(
        "#move-buttons [data-rating=best]",
        (button) => button.ariaKeyShortcuts,
      );
      await page.keyboard.press(key);
    }
    const moveCount = await followHints(page, pressBestButton);
    await waitForStatus(page, "You won!");
    await waitForText(page, "#status-detail", new RegExp(`^It took ${moveCount} moves\\.`));
    await clickCommand(page, "review", "#status");
    await page.waitForSelector("#review-chart .point");
    assert.equal(await countElements(page, "#review-chart .point"), moveCount + 1);
  });

  testPage("lets the player choose the gap for a two", smallMontana, async (page) => {
    await getCell(page, 0, 1).click();
    await waitForStatus(page, "Choose where it goes");
    assert.equal(await countElements(page, "#board .offered"), 2);
    await getCell(page, 3, 0).click();
    await waitForMoveCount(page, "1 of 1");
    assert.equal(await readBoard(page), "2S - 3H/- - -/3C 3S 2H/2C 2D 3D");
  });

  testPage("plays a dragged card only if it is dropped on its gap", smallMontana, async (page) => {
    await dragCell(page, [2, 2], [1, 1]);
    await waitForStatus(page, "Your move");
    assert.equal(await readBoard(page), boards.montanaIn7);
    await dragCell(page, [2, 2], [1, 0]);
    await waitForMoveCount(page, "1 of 1");
    assert.equal(await readBoard(page), "2S 2C 3H/2H - -/3C 3S -/- 2D 3D");
  });

  testPage("plays a solution to the goal", { board: boards.triangleIn3 }, async (page) => {
    await page.keyboard.press("s");
    await waitForStatus(page, "Solvable in 3 moves");
    assert.deepEqual(await readTexts(page, "#steps small"), ["1", "2", "3"]);
    await clickCommand(page, "togglePlayback");
    await waitForStatus(page, "Goal reached");
    await waitForText(page, "#playback-label", "Play");
    assert.equal(await readBoard(page), boards.triangleGoal);
  });

  testPage("keeps moves and redeals across a deal, Back and a reload", {}, async (page) => {
    await clickCommand(page, "redeal", "#actions");
    await waitForText(page, "#redeal-count", "1 left");
    await waitForBoard(page);
    // No row has a sequence yet, so with any seed the redeal puts every gap in column 0.
    await getCell(page, 0, 0).click();
    await playMoves(page, 1);
    await waitForMoveCount(page, "1 of 1");
    const [expectedBoard, expectedFields] = [await readBoard(page), await getLinkFields(page)];
    await clickCommand(page, "openNewGameDialog");
    await waitForNewGame(page, () => page.locator("#deal").click());
    await page.evaluate(() => globalThis.history.back());
    await waitForMoveCount(page, "1 of 1");
    await page.reload();
    await waitForBoard(page);
    assert.equal(await readBoard(page), expectedBoard);
    assert.deepEqual(await getLinkFields(page), expectedFields);
    await waitForText(page, "#redeal-count", "1 left");
  });

  testPage("marks a typed board's faults, then solves it", { puzzle: "cards" }, async (page) => {
    await page.$eval("#board-text", (field) => {
      field.focus();
      field.select();
    });
    await page.keyboard.type("2C AC/2D AD/2H AH/AS 2C");
    await page.waitForSelector("#preview .at-fault");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("S");
    await clickCommand(page, "solve");
    await waitForStatus(page, "Solvable in 1 move");
  });
}
