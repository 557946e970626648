// A picture of the text in the editor, with the cells at fault marked.
import { createElement, getElement } from "../dom.js";
import { isSameCell } from "../model/board.js";
import { isBlankToken, splitDraft } from "../model/draft.js";
import { state } from "../model/store.js";
import { createPiece, renderGrid } from "./grid.js";

/**
 * @import {Cell} from "../api/client.js"
 * @import {Query} from "../api/queries.js"
 * @import {Face, Puzzle} from "../puzzles/puzzle.js"
 */

/** A pasted file may be of any size. */
const maxRowCount = 8;
const maxColumnCount = 20;

/**
 * @param {Puzzle} puzzle
 * @param {string} token
 * @returns {Face | null}
 */
function drawToken(puzzle, token) {
  if (isBlankToken(token)) return { name: "empty", className: "blank", children: [] };
  const piece = puzzle.parsePiece(token);
  if (piece !== undefined) return puzzle.drawPiece(piece);
  return { name: token, className: "invalid", children: [createElement("b", {}, token)] };
}

/**
 * @param {Face | null} face
 * @param {Cell} cell
 * @param {boolean} isAtFault
 */
function createCell(face, cell, isAtFault) {
  const attributes = {
    class: isAtFault ? "cell at-fault" : "cell",
    "aria-label": `${face?.name ?? "gap"}, column ${cell[1] + 1}${isAtFault ? ": mistake" : ""}`,
    "data-cell": String(cell),
    "data-mark": isAtFault ? "!" : undefined,
  };
  if (!state.pickerCell)
    return createElement("span", { ...attributes, role: "img" }, createPiece(face));
  const pickerAttributes = {
    "aria-pressed": isSameCell(cell, state.pickerCell),
    "data-command": "selectPickerCell",
  };
  return createElement("button", { ...attributes, ...pickerAttributes }, createPiece(face));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @param {Query<"verify"> | undefined} query The validation of `text`.
 */
export function renderPreview(puzzle, text, query) {
  // The server's reading is authoritative, but the picker edits the cells as they were typed.
  const board = state.pickerCell ? undefined : query?.reply?.board;
  const faces =
    board?.map((pieces) => pieces.map(puzzle.drawPiece)) ??
    splitDraft(puzzle, text)
      .slice(0, maxRowCount)
      .map((tokens) => tokens.slice(0, maxColumnCount).map((token) => drawToken(puzzle, token)));
  const faultCells = query?.error?.problem?.cells ?? [];
  renderGrid(getElement("preview", HTMLElement), puzzle, faces, (face, cell) => {
    const isAtFault = faultCells.some((faultCell) => isSameCell(faultCell, cell));
    return createCell(face, cell, isAtFault);
  });
}
