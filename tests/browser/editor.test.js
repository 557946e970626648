// The draft: typed or picked, validated, and copied as curl. Text must stay text throughout.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as boards from "./support/boards.js";
import { setUpPlayground } from "./support/fixture.js";
import { failRequests, holdRequests, ignoreAborts } from "./support/network.js";
import {
  clickButton,
  dealGame,
  getButton,
  playMoves,
  readBoard,
  selectOption,
  waitForBoard,
  waitForMoveCount,
  waitForNewGame,
  waitForStatus,
  waitForText,
  waitUntil,
} from "./support/page.js";

const testPage = setUpPlayground();

const cards = { puzzle: "cards", board: boards.cardsIn33 };
const clipboardContext = { permissions: ["clipboard-read", "clipboard-write"] };
const dealWithDuplicate = "2C AC\n2D AD\n2C AH\nAS 2S";

const getField = (page) => page.locator("#board-text");
const readFaultCells = (page) =>
  page.locator("#preview .at-fault").evaluateAll((cells) => cells.map((cell) => cell.dataset.cell));

async function copyCommand(page) {
  await clickButton(page, "Copy as curl");
  await waitForText(page, "#copy-result", "Copied");
  return page.evaluate(() => globalThis.navigator.clipboard.readText());
}

async function runShellScript(script) {
  const env = { PATH: process.env.PATH };
  return (await promisify(execFile)("sh", ["-c", script], { env })).stdout;
}

testPage(
  "answers Solve with the draft's error, and keeps the draft through playback and a reload",
  cards,
  async (page) => {
    await clickButton(page, "Solve");
    await waitForStatus(page, "Solvable in 33 moves");
    await getField(page).fill(dealWithDuplicate);
    await clickButton(page, "Solve");
    await waitForStatus(page, "Check your board");
    await clickButton(page, "Play");
    await clickButton(page, "Go to the end");
    await waitForMoveCount(page, "33 of 33");
    assert.equal(await getField(page).inputValue(), dealWithDuplicate);
    await page.reload();
    await waitForStatus(page, "Check your board");
    assert.equal(await getField(page).inputValue(), dealWithDuplicate);
    await clickButton(page, "Discard");
    await waitForStatus(page, "You won!");
  },
);

testPage("solves a board that was typed while the server was down", cards, async (page) => {
  await failRequests(page, "*");
  await getField(page).fill(boards.cardsIn1);
  await waitForText(page, "#editor-error", /cannot be reached/);
  await clickButton(page, "Solve");
  await waitForStatus(page, "No connection");
  await page.unrouteAll();
  await clickButton(page, "Solve");
  await waitForStatus(page, "Solvable in 1 move");
});

testPage("keeps what is typed during a slow deal", cards, async (page) => {
  const deals = await holdRequests(page, "generate");
  await dealGame(page);
  await deals.waitForCount(1);
  await getField(page).fill("2C AC 3");
  await waitForNewGame(page, () => deals.release(0));
  assert.equal(await getField(page).inputValue(), "2C AC 3");
});

testPage("solves the table's board after a move, and keeps the draft", cards, async (page) => {
  await getField(page).fill(dealWithDuplicate);
  await playMoves(page, 1);
  await page.reload();
  await clickButton(page, "Solve");
  await waitForStatus(page, /^Solvable in/);
  await waitForText(page, "#editor-state", /^Kept for later/);
  assert.equal(await getField(page).inputValue(), dealWithDuplicate);
});

testPage("ignores the late verdict on an earlier draft", cards, async (page) => {
  await ignoreAborts(page);
  const checks = await holdRequests(page, "verify");
  await getField(page).fill(dealWithDuplicate);
  await checks.waitForCount(1);
  await getField(page).fill(boards.cardsIn1);
  await checks.waitForCount(2);
  await checks.release(1);
  await checks.release(0);
  assert.equal(await page.locator("#editor-error").textContent(), "");
  assert.equal(await readBoard(page, "#preview"), "AC 2C -/AD 2D -/AH 2H -/AS - 2S");
});

testPage("counts rows and columns from 1, and marks the cells at fault", cards, async (page) => {
  for (const [text, message, cells] of [
    [
      dealWithDuplicate,
      /2C appears twice \(row 1, column 1; row 3, column 1\).*2H/,
      ["0,0", "2,0"],
    ],
    ["My deal\n# row 0\n2C,AC\n2D,AD\n2H,AH\nAS,row0", /'row0'.*row 4, column 2/, ["3,1"]],
    [
      "Deal 12\n2C AC\n2D AD\n2H AH\n2D 2S",
      /^Card 2D .*\(row 2, column 1; row 4, column 1\)/,
      ["1,0", "3,0"],
    ],
    ['[["2C","AC"],["2D","AD"],["2H","AH"],["AS","AC"]]', /AC appears twice/, ["0,1", "3,1"]],
    [boards.montanaIn7, /use the Montana tab\.$/, []],
    ["2C AC 2D AD 2H AH AS 2X", /'2X'.*row 4, column 2/, ["3,1"]],
  ]) {
    await getField(page).fill(text);
    await waitForText(page, "#editor-error", message);
    assert.deepEqual(await readFaultCells(page), cells);
    assert.equal(await getField(page).getAttribute("aria-invalid"), "true");
  }
});

testPage(
  "plays a corrected board, whose text stays as typed",
  { puzzle: "triangle" },
  async (page) => {
    const initialBoard = await readBoard(page);
    await getField(page).fill("1\n20\n212\n33333\n44444\n555555");
    await waitForText(page, "#editor-error", /Row 4 has 5 ships, expected 4/);
    assert.equal(await readBoard(page), initialBoard);
    const corrected = "1\n20\n212\n3333\n44444\n555555";
    await getField(page).fill(corrected);
    await waitForNewGame(page, () => clickButton(page, "Play this board"));
    assert.equal(await readBoard(page), boards.triangleIn3);
    assert.equal(await getField(page).inputValue(), corrected);
  },
);

testPage(
  "shows an invalid board from a link as text",
  { puzzle: "cards", board: "<i>x</i>", isInvalid: true },
  async (page) => {
    await waitForText(page, "#editor-error", /<i>/);
    await waitForStatus(page, "Check your board");
    assert.match(await getField(page).inputValue(), /^<i>x</);
    assert.equal(await page.locator("i").count(), 0);
  },
);

testPage("leaves no draft if the picker is closed unused", cards, async (page) => {
  await clickButton(page, "Copy by clicking");
  await waitForText(page, "#editor-state", "28 cells still to fill.");
  await clickButton(page, "Copy by clicking");
  await waitForStatus(page, "Your move");
  assert.equal(await getField(page).inputValue(), boards.cardsIn33.replaceAll("/", "\n"));
});

testPage("copies a deal by clicking its cards", { puzzle: "montana" }, async (page) => {
  await clickButton(page, "New game");
  await selectOption(page, "Ranks", "3");
  await clickButton(page, "Copy a deal by clicking");
  const getCard = (token) => page.locator(`#picker [data-token="${token.replace("-", "--")}"]`);
  const [firstToken, ...otherTokens] = boards.montanaIn7.split(/[ /]/);
  await getCard("3D").click();
  assert.equal(await getCard("3D").getAttribute("aria-disabled"), "true");
  await waitForText(page, "#editor-state", "11 cells still to fill.");
  await page.locator("#preview button").first().click();
  await getCard(firstToken).click();
  await page.reload();
  await clickButton(page, "Copy by clicking");
  for (const token of otherTokens) await getCard(token).click();
  assert.equal(await getButton(page, "Gap").getAttribute("aria-disabled"), "true");
  await waitForNewGame(page, () => clickButton(page, "Play this board"));
  assert.equal(await readBoard(page), boards.montanaIn7);
});

testPage(
  "holds the solved board in the box and in curl after playback",
  { board: boards.triangleIn3, context: clipboardContext },
  async (page) => {
    await clickButton(page, "Solve");
    await waitForStatus(page, "Solvable in 3 moves");
    await clickButton(page, "Go to the end");
    await waitForStatus(page, "Goal reached");
    assert.equal(await getField(page).inputValue(), boards.triangleIn3.replaceAll("/", "\n"));
    async function runCommand(endpoint) {
      await selectOption(page, "Request", endpoint);
      return JSON.parse(await runShellScript(await copyCommand(page)));
    }
    assert.equal((await runCommand("solve")).steps, 3);
    await page.reload();
    await waitForBoard(page);
    assert.equal((await runCommand("solve")).steps, 3);
    assert.equal((await runCommand("hint")).options.length, 3);
    assert.equal((await runCommand("review")).wasted_steps, 0);
    await clickButton(page, "New game");
    await selectOption(page, "Difficulty", "Easy · 6 moves");
    await clickButton(page, "Close");
    assert.equal((await runCommand("generate")).boards[0].steps, 6);
  },
);

testPage("quotes the draft for the shell", { context: clipboardContext }, async (page) => {
  const draft = `it's '$(echo a)' \`echo b\` "$PATH" \\' ; echo ! *`;
  await getField(page).fill(draft);
  const output = await runShellScript(
    `curl() { printf '%s\\n' "$@"; }\n${await copyCommand(page)}`,
  );
  const [, flag, body, ...rest] = output.trimEnd().split("\n");
  assert.deepEqual([flag, JSON.parse(body).board, rest], ["-d", draft, []]);
});

testPage("runs under a policy that blocks inline script", {}, async (page, violations) => {
  const hasRun = await page.evaluate(async () => {
    const { document } = globalThis;
    const blocked = new Promise((resolve) =>
      globalThis.addEventListener("securitypolicyviolation", resolve),
    );
    const script = document.createElement("script");
    script.textContent = "globalThis.hasRun = true";
    document.head.append(script);
    return globalThis.hasRun ?? blocked.then(() => false);
  });
  assert.equal(hasRun, false);
  // This also proves that the fixture detects a violation in every other test.
  assert.deepEqual(violations.splice(0), ["CSP: script-src-elem"]);
  await page.evaluate(() => fetch("missing.js"));
  await waitUntil(() => violations.length > 0, "the 404");
  assert.match(violations.pop(), /^404: .*missing\.js$/);
});
