// The dialog that starts a game. Its fields affect nothing until one of its buttons is pressed.
import {
  createElement,
  findEventTarget,
  getElement,
  patchChildren,
  setChoices,
  setVisible,
} from "../dom.js";
import { dealDailyGame, dealGame, openBoard } from "../model/new-game.js";
import { getRuleFields } from "../model/requests.js";
import { deriveSnapshot } from "../model/snapshot.js";
import { state } from "../model/store.js";
import { maxRankCount, minRankCount } from "../puzzles/deck.js";
import { openPicker } from "./card-picker.js";
import { focusEditor } from "./editor.js";

const dialog = getElement("new-game", HTMLDialogElement);
const ranksField = getElement("ranks", HTMLSelectElement);
const levelField = getElement("level", HTMLSelectElement);
const gameNumberField = getElement("game-number", HTMLInputElement);

/** @param {number} rankCount */
function findLevel(rankCount) {
  const levels = state.game.puzzle.listLevels(rankCount);
  return levels.find(({ label }) => label === levelField.value) ?? levels[0];
}

/**
 * Returns the fields of the `generate` request for the chosen level.
 * @param {number} rankCount
 */
export const getGenerateFields = (rankCount) => ({
  ...findLevel(rankCount).fields,
  ...getRuleFields(state.game),
});

function renderLevels() {
  const levels = state.game.puzzle.listLevels(Number(ranksField.value));
  setChoices(
    levelField,
    levels.map(({ label }) => [label, label]),
  );
}

export function openNewGameDialog() {
  const { game, boards } = deriveSnapshot();
  const { deck, examples } = game.puzzle;
  ranksField.value = String((boards[0] && deck?.countRanks(boards[0])) ?? maxRankCount);
  renderLevels();
  for (const id of ["ranks-field", "game-number-form", "copy-deal"]) setVisible(id, !!deck);
  const buttons = Object.entries(examples).map(([title, board]) =>
    createElement("button", { "data-board": board }, title),
  );
  patchChildren(getElement("examples", HTMLElement), buttons);
  dialog.showModal();
}

/**
 * @param {string} id
 * @param {"click" | "submit"} eventType
 * @param {(event: Event) => void} action Runs after the dialog has closed.
 */
function addAction(id, eventType, action) {
  getElement(id, HTMLElement).addEventListener(eventType, (event) => {
    event.preventDefault();
    dialog.close();
    action(event);
  });
}

for (let rankCount = maxRankCount; rankCount >= minRankCount; rankCount--)
  ranksField.add(new Option(String(rankCount)));
ranksField.addEventListener("change", renderLevels);

addAction("deal", "click", () => dealGame(getGenerateFields(Number(ranksField.value))));
addAction("daily", "click", dealDailyGame);
addAction("game-number-form", "submit", () =>
  // PySolFC shows a long number in groups, as #12345-67890.
  openBoard(`pysolfc:${gameNumberField.value.replace(/\D/g, "")}`),
);
addAction("examples", "click", (event) => {
  const board = findEventTarget(event, "[data-board]")?.dataset.board;
  if (board) openBoard(board);
});
addAction("type-board", "click", () => {
  focusEditor();
  getElement("board-text", HTMLTextAreaElement).select();
  getElement("board-text", HTMLTextAreaElement).focus({ preventScroll: true });
});
addAction("copy-deal", "click", () => {
  openPicker(Number(ranksField.value));
  // The picker must be rendered before the page scrolls to it.
  requestAnimationFrame(focusEditor);
});
addAction("close-new-game", "click", () => {});
addEventListener("popstate", () => dialog.close());
