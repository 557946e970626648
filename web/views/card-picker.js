// Fills the draft by clicking: the selected cell takes one of the cards that are not yet used.
import { createElement, getElement, setVisible } from "../dom.js";
import { getCellValue } from "../model/board.js";
import { blankToken, findNextBlankCell, joinDraft, splitDraft } from "../model/draft.js";
import { discardDraft } from "../model/new-game.js";
import { deriveSnapshot } from "../model/snapshot.js";
import { setDraft, state, updateState } from "../model/store.js";
import { drawCard, listSuits, maxRankCount } from "../puzzles/deck.js";
import { createPiece, renderGrid } from "./grid.js";

const rowCount = 4;

/** Returns the draft, or else the starting board with one row on each line. */
export function getEditorText() {
  const { draft, game } = state;
  return draft || (game.board.includes("\n") ? game.board : game.board.replaceAll("/", "\n"));
}

const hasDraftContent = () => state.draft.replaceAll(blankToken, "").trim() !== "";

/**
 * Opens the picker on the draft, which is blank if the user has none.
 * @param {number} [rankCount] Of a blank draft. The default is that of the board on the table.
 */
export function openPicker(rankCount) {
  const { game, board } = deriveSnapshot();
  const columnCount = rankCount ?? (board && game.puzzle.deck?.countRanks(board)) ?? maxRankCount;
  const blankRows = Array(rowCount).fill(Array(columnCount).fill(blankToken));
  const draft = hasDraftContent() ? state.draft : joinDraft(blankRows);
  const pickerCell = findNextBlankCell(splitDraft(game.puzzle, draft)) ?? [0, 0];
  setDraft(draft, { pickerCell, isPlaying: false });
}

export function togglePicker() {
  if (!state.pickerCell) openPicker();
  else if (hasDraftContent()) updateState({ pickerCell: undefined });
  else discardDraft();
}

/**
 * Writes `token` into the selected cell, and selects the next blank cell.
 * @param {string} token
 */
export function fillPickerCell(token) {
  const { game, draft, pickerCell } = state;
  const rows = splitDraft(game.puzzle, draft);
  if (!pickerCell || getCellValue(rows, pickerCell) === undefined) return;
  rows[pickerCell[0]][pickerCell[1]] = token;
  const nextCell = token === blankToken ? undefined : findNextBlankCell(rows, pickerCell);
  setDraft(joinDraft(rows), { pickerCell: nextCell ?? pickerCell });
}

export function renderPicker() {
  const { game, draft, pickerCell } = state;
  const { puzzle } = game;
  const rows = splitDraft(puzzle, draft);
  const deck = pickerCell && rows.length > 0 ? puzzle.deck?.describeDraft(rows) : undefined;
  getElement("picker-toggle", HTMLElement).ariaPressed = String(pickerCell !== undefined);
  setVisible("picker", deck !== undefined);
  if (!deck) return;

  const usedPieces = rows.flat().map(puzzle.parsePiece);
  const suits = listSuits(deck.lowestRank, deck.rankCount);
  renderGrid(getElement("picker-cards", HTMLElement), puzzle, suits, (card) => {
    const face = drawCard(card);
    const attributes = {
      class: "cell",
      "aria-label": face.name,
      "aria-disabled": usedPieces.includes(card),
      "data-command": "fillPickerCell",
      "data-token": card,
    };
    return createElement("button", attributes, createPiece(face));
  });
  const usedGapCount = usedPieces.filter((piece) => piece === null).length;
  setVisible("picker-gap", deck.gapCount > 0);
  getElement("picker-gap", HTMLElement).ariaDisabled = String(usedGapCount >= deck.gapCount);
}
