// The layout on a phone, and accessibility in both colour schemes.
import assert from "node:assert/strict";
import axe from "axe-core";
import * as boards from "./support/boards.js";
import { phone, setUpPlayground } from "./support/fixture.js";
import { clickButton, followHints, waitForBoard, waitForStatus } from "./support/page.js";

const testPage = setUpPlayground();

const fullDeck = { puzzle: "cards", board: boards.cardsIn109, hints: 1, timeout_ms: 60000 };

async function assertInViewport(page, selector) {
  const { width, height } = page.viewportSize();
  const boxes = await page
    .locator(selector)
    .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length > 0, `${selector} matches nothing`);
  for (const box of boxes)
    assert.ok(
      box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height,
      `${selector}: ${JSON.stringify(box)} exceeds ${width} x ${height}`,
    );
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
}

for (const [title, fields] of [
  ["a full deck", fullDeck],
  ["a triangle", { board: boards.triangleIn20, hints: 1 }],
])
  testPage(
    `fits ${title} and its controls on a phone, in both orientations`,
    { ...fields, context: phone },
    async (page) => {
      const mark = page.locator("#board [data-mark]").first();
      const fontSize = await mark.evaluate(
        (element) => globalThis.getComputedStyle(element, "::after").fontSize,
      );
      assert.ok(Number.parseFloat(fontSize) >= 12, `a hint mark is ${fontSize}`);
      for (const [width, height] of [
        [375, 667],
        [667, 375],
        [320, 640],
      ]) {
        await page.setViewportSize({ width, height });
        await assertInViewport(
          page,
          "#status, #board .cell, #move-buttons button, #actions button, #player button",
        );
      }
    },
  );

testPage(
  "fits a row of 14 cells on one line of the box",
  { ...fullDeck, context: phone },
  async (page) => {
    const field = page.locator("#board-text");
    await field.fill(Array(4).fill(Array(14).fill("QH").join(" ")).join("\n"));
    const overflow = await field.evaluate((box) => [
      box.scrollWidth - box.clientWidth,
      box.scrollHeight - box.clientHeight,
    ]);
    assert.deepEqual(overflow, [0, 0]);
  },
);

testPage(
  "shows a win, its review and an error in view on a phone",
  { board: boards.triangleIn3, hints: 1, context: phone },
  async (page) => {
    // A second tap on the same button within 350 ms would be a double tap.
    const tapBestPiece = () => page.locator("#board [data-rating=best]").tap();
    assert.equal(await followHints(page, tapBestPiece), 3);
    await waitForStatus(page, "You won!");
    await assertInViewport(page, "#status");
    await page.locator("#status").getByRole("button", { name: "Review" }).tap();
    await page.locator("#review").waitFor();
    await assertInViewport(page, "#review");
    await page.locator("#board-text").fill("1/2");
    await page.locator("#editor-error:not(:empty)").waitFor();
    await assertInViewport(page, "#editor-error");
    await clickButton(page, "Solve");
    await waitForStatus(page, "Check your board");
    await assertInViewport(page, "#status");
  },
);

async function assertAccessible(page, stateName) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
    const findings = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target }) => `${id}: ${target}`),
    );
    assert.deepEqual(findings, [], `${stateName}, ${colorScheme}`);
  }
}

testPage(
  "has no axe-core violation in either colour scheme",
  { puzzle: "montana", board: boards.montanaIn7, moves: "c3a2.a2a4", hints: 1 },
  async (page) => {
    await page.evaluate(axe.source);
    await clickButton(page, "Review");
    await page.locator("#review-chart .point").first().waitFor();
    await page.locator("#move-buttons [data-rating]").first().waitFor();
    await assertAccessible(page, "hints and a review");
    await page.locator("#board-text").fill("2S 2C 3H/- - -/3C 3S 2S/- 2D 3D");
    await clickButton(page, "Copy by clicking");
    await page.locator("#preview .at-fault").first().waitFor();
    await assertAccessible(page, "an error and the picker");
    await clickButton(page, "New game");
    await assertAccessible(page, "the dialog");
    await page.goto(`/#${new URLSearchParams({ board: boards.triangleIn3, hints: 1 })}`);
    await waitForStatus(page, "Solvable in 3 moves");
    await waitForBoard(page);
    await assertAccessible(page, "a triangle");
  },
);
