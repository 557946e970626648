// Reads and operates the playground as a user does. The functions that main-flows.js imports use
// only the methods that a Playwright page and a Puppeteer page have in common.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const actionTimeoutMs = Number(process.env.ACTION_TIMEOUT_MS ?? 60_000);

export const waitForBoard = (page) => page.waitForSelector("#board[aria-busy=false]");

/** Returns the text of each rendered element that matches `selector`. */
export function readTexts(page, selector) {
  return page.$$eval(selector, (elements) =>
    elements.filter((element) => element.checkVisibility()).map((element) => element.textContent),
  );
}

export const countElements = async (page, selector) => (await readTexts(page, selector)).length;

/** Waits until the text of `selector` equals `expected`, a string, or matches it, a RegExp. */
export async function waitForText(page, selector, expected) {
  let actual;
  async function hasExpectedText() {
    [actual = ""] = await readTexts(page, selector);
    return expected instanceof RegExp ? expected.test(actual) : actual === expected;
  }
  await waitUntil(hasExpectedText, expected).catch((cause) => {
    throw new Error(`${selector}: expected "${expected}", found "${actual}"`, { cause });
  });
}

export const waitForStatus = (page, title) => waitForText(page, "#status-title", title);
export const waitForMoveCount = (page, text) => waitForText(page, "#move-count", text);

export const getButton = (page, name) => page.getByRole("button", { name, exact: true });
export const clickButton = (page, name) => getButton(page, name).click();
export const getCell = (page, row, column) => page.locator(`#board [data-cell="${row},${column}"]`);

export async function selectOption(page, name, label) {
  await page.getByRole("combobox", { name }).selectOption({ label });
}

/** Plays the first legal move `count` times. */
export async function playMoves(page, count) {
  for (let index = 0; index < count; index++)
    await page.locator("#move-buttons :nth-child(1 of [data-command=playMove])").click();
}

/** Calls `playBestMove` until the goal, and returns the number of moves in the game. */
export async function followHints(page, playBestMove) {
  const bestButton = "#move-buttons :nth-child(1 of [data-rating=best])";
  const goal = "#status[data-kind=goal]";
  for (let actionCount = 0; actionCount < 200; actionCount++) {
    await waitUntil(() => countElements(page, `${bestButton}, ${goal}`), "a hint or the goal");
    if (await countElements(page, goal))
      return Number.parseInt(await readTexts(page, "#move-count"));
    await (playBestMove?.() ?? page.locator(bestButton).click());
  }
  assert.fail("the hints did not reach the goal in 200 actions");
}

export async function dealGame(page, choices = {}) {
  await clickButton(page, "New game");
  for (const [name, label] of Object.entries(choices)) await selectOption(page, name, label);
  await clickButton(page, "Deal");
}

/** Runs `action`, and waits until it has started a game on another board. */
export async function waitForNewGame(page, action) {
  const { board } = await getLinkFields(page);
  await action();
  await waitUntil(async () => (await getLinkFields(page)).board !== board, "a new board");
  await waitForBoard(page);
}

/** Returns the board as it is drawn, in the API's notation with cards as names. */
export function readBoard(page, selector = "#board") {
  return page.$$eval(`${selector} .row`, (rows) => {
    const readCell = (cell) => {
      const suit = /#suit-(.)/.exec(cell.querySelector("use")?.getAttribute("href"))?.[1] ?? "";
      return (cell.querySelector("b")?.textContent.replace("10", "T") ?? "-") + suit.toUpperCase();
    };
    return rows.map((row) => [...row.children].map(readCell).join(" ")).join("/");
  });
}

export async function getLinkFields(page) {
  const hash = await page.evaluate(() => globalThis.location.hash);
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

export async function waitUntil(predicate, description) {
  const deadline = Date.now() + actionTimeoutMs;
  while (!(await predicate())) {
    assert.ok(Date.now() < deadline, `timed out waiting for ${description}`);
    await sleep(20);
  }
}

/** Unloads the playground, and removes the games and drafts that it stored. */
export async function clearStorage(page, origin) {
  await page.goto(`${origin}/icon.svg`);
  await page.evaluate(() => [sessionStorage, localStorage].forEach((storage) => storage.clear()));
}
