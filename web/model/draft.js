// Splits a draft into cells for the preview and the card picker. Only the server validates it.
import { getCellValue, listCells } from "./board.js";

/**
 * @import {Cell} from "../api/client.js"
 * @import {Puzzle} from "../puzzles/puzzle.js"
 */

/** A cell that the user has not filled yet. */
export const blankToken = "??";

/** @param {string | undefined} token */
export const isBlankToken = (token) => token === blankToken;

/** @param {string} text */
function splitRow(text) {
  const unquoted = text.replace(/["'[\]]/g, "");
  if (!/[,;\t]/.test(text)) return unquoted.trim().split(/\s+/);
  return unquoted.split(/[,;\t]/).flatMap((field) => field.trim().split(/\s+/));
}

/**
 * Approximates the server's rule: a title has a word, and too few digits to be a board.
 * @param {string} line
 */
const isTitle = (line) =>
  /\p{L}{3}/u.test(line.replaceAll("null", "")) && line.replace(/\D/g, "").length < 14;

/**
 * Returns the tokens of each row, without comments and titles.
 * @param {Puzzle} puzzle
 * @param {string} text
 */
export function splitDraft(puzzle, text) {
  const lines = text.split(/[\r\n]+/).filter((line) => !/^\s*(#|$)/.test(line));
  const titleCount = lines.findIndex((line) => !isTitle(line));
  const rows = lines
    .slice(Math.max(titleCount, 0))
    .flatMap((line) => line.split(/\/|\]\s*,?/))
    .filter((row) => /[^\s,;[]/.test(row))
    .map(splitRow);
  return puzzle.reshapeRows(rows.map((tokens) => puzzle.normalizeRow?.(tokens) ?? tokens));
}

/** @param {string[][]} rows */
export const joinDraft = (rows) =>
  rows.map((tokens) => tokens.map((token) => token || "--").join(" ")).join("\n");

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 */
export const countBlankCells = (puzzle, text) =>
  splitDraft(puzzle, text).flat().filter(isBlankToken).length;

/**
 * Returns the first blank cell after `cell`, in cyclic reading order.
 * @param {string[][]} rows
 * @param {Cell} [cell]
 */
export function findNextBlankCell(rows, [row, column] = [0, -1]) {
  const blankCells = listCells(rows).filter((cell) => isBlankToken(getCellValue(rows, cell)));
  const nextCell = blankCells.find((cell) => (cell[0] - row || cell[1] - column) > 0);
  return nextCell ?? blankCells.at(0);
}
