// Operations on boards and cells that hold for every puzzle. The rules stay on the server.

/**
 * @import {Board, Cell} from "../api/client.js"
 * @typedef {{from: Cell, to: Cell}} MoveStep
 */

/**
 * @param {Cell} cell
 * @param {Cell | undefined} other
 */
export const isSameCell = (cell, other) => cell[0] === other?.[0] && cell[1] === other[1];

/**
 * @param {MoveStep} move
 * @param {MoveStep} other
 */
export const isSameMove = (move, other) =>
  isSameCell(move.from, other.from) && isSameCell(move.to, other.to);

/**
 * @param {MoveStep} move
 * @param {Cell} cell
 */
export const involvesCell = (move, cell) =>
  isSameCell(move.from, cell) || isSameCell(move.to, cell);

/**
 * Lists the cells of `rows` in reading order.
 * @param {unknown[][]} rows
 * @returns {Cell[]}
 */
export const listCells = (rows) =>
  rows.flatMap((values, row) => values.map((_, column) => /** @type {Cell} */ ([row, column])));

/**
 * @template Value
 * @param {Value[][]} rows
 * @param {Cell} cell
 */
export const getCellValue = (rows, [row, column]) => rows[row]?.[column];

/**
 * A move swaps two cells in every puzzle. Returns undefined if either is off the board.
 * @param {Board} board
 * @param {MoveStep} move
 * @returns {Board | undefined}
 */
export function applyMove(board, { from, to }) {
  const [source, target] = [from, to].map((cell) => getCellValue(board, cell));
  if (source === undefined || target === undefined) return undefined;
  const next = board.map((row) => [...row]);
  next[from[0]][from[1]] = target;
  next[to[0]][to[1]] = source;
  return next;
}

/**
 * Returns `board` in the API's string notation.
 * @param {Board} board
 */
export function formatBoard(board) {
  return board.map((row) => row.map((piece) => piece ?? "-").join(" ")).join("/");
}
