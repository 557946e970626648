// What the server has proven about each board, as bounds on its optimum. Bounds only tighten, so a
// search that times out never replaces a proof.
import { applyMove, formatBoard } from "./board.js";
import { getRuleFields } from "./requests.js";

/**
 * @import {Board, Move, Reply} from "../api/client.js"
 * @import {Variant} from "./requests.js"
 * @typedef {"solved" | "solvable" | "too_difficult" | "unsolvable" | "undecided"} Status
 * @typedef {{status: Status, steps?: number | null, lower_bound?: number, reason?: string}} Outcome
 * @typedef {object} Bounds
 * @property {number} lower No solution is shorter. Infinity if the board is unsolvable.
 * @property {number} upper The length of the shortest known solution, or Infinity.
 * @property {string} [reason] Why the latest search stopped early.
 * @property {Move} [bestMove] From a review.
 */

const maxEntryCount = 20_000;

/** @type {Map<string, Bounds>} In order of creation. */
const boundsByKey = new Map();

/**
 * Boards with equal keys have the same solutions.
 * @param {Variant} variant
 * @param {Board} board
 */
export const getBoardKey = (variant, board) =>
  JSON.stringify([variant.puzzle.id, getRuleFields(variant), formatBoard(board)]);

/**
 * Returns undefined if `board` has not been searched.
 * @param {Variant} variant
 * @param {Board} board
 */
export const getBounds = (variant, board) => boundsByKey.get(getBoardKey(variant, board));

/**
 * @param {Bounds} bounds
 * @param {number | null} maxSteps
 * @returns {Status}
 */
export function getStatus({ lower, upper }, maxSteps) {
  if (lower === Infinity) return "unsolvable";
  if (maxSteps !== null && lower > maxSteps) return "too_difficult";
  if (upper === Infinity) return "undecided";
  return lower >= upper ? "solved" : "solvable";
}

/**
 * @param {Outcome} outcome
 * @param {number | null} maxSteps As in the request that `outcome` answers.
 * @returns {Bounds}
 */
export function convertToBounds({ status, steps, lower_bound = 0, reason }, maxSteps) {
  const upper = steps ?? Infinity;
  if (status === "too_difficult") return { lower: Number(maxSteps) + 1, upper };
  if (status === "solved" || status === "unsolvable") return { lower: upper, upper };
  // Only a goal needs no move, and a goal is always "solved".
  return { lower: Math.max(lower_bound, 1), upper, reason };
}

/**
 * @param {Variant} variant
 * @param {Board} board
 * @param {Bounds} bounds
 */
function recordBounds(variant, board, bounds) {
  const key = getBoardKey(variant, board);
  const known = boundsByKey.get(key) ?? bounds;
  const lower = Math.max(known.lower, bounds.lower);
  boundsByKey.set(key, { ...known, ...bounds, lower, upper: Math.min(known.upper, bounds.upper) });
  if (boundsByKey.size > maxEntryCount) boundsByKey.delete(boundsByKey.keys().next().value ?? "");
}

/**
 * Records `board` and every board on its solution.
 * @param {Variant} variant
 * @param {Board} board
 * @param {Reply<"solve">} reply
 * @param {number | null} maxSteps
 */
export function recordSolution(variant, board, reply, maxSteps) {
  let bounds = convertToBounds(reply, maxSteps);
  recordBounds(variant, board, bounds);
  for (const move of reply.moves ?? []) {
    board = applyMove(board, move) ?? board;
    const upper = bounds.upper - 1;
    bounds = { lower: Math.max(bounds.lower - 1, Math.min(upper, 1)), upper };
    recordBounds(variant, board, bounds);
  }
}

/**
 * Records `board` and each of its successors.
 * @param {Variant} variant
 * @param {Board} board
 * @param {Reply<"hint">} reply
 * @param {number | null} maxSteps
 */
export function recordHints(variant, board, reply, maxSteps) {
  recordBounds(variant, board, convertToBounds(reply, maxSteps));
  for (const option of reply.options) {
    const successor = applyMove(board, option.move);
    if (successor && option.status !== "undecided")
      recordBounds(variant, successor, convertToBounds(option, maxSteps));
  }
}

/**
 * Records `board` and the board after each reviewed move.
 * @param {Variant} variant
 * @param {Board} board
 * @param {Reply<"review">} reply
 */
export function recordReview(variant, board, reply) {
  let bounds = convertToBounds(reply, null);
  for (const reviewed of reply.moves) {
    recordBounds(variant, board, reviewed.best ? { ...bounds, bestMove: reviewed.best } : bounds);
    board = applyMove(board, reviewed.move) ?? board;
    bounds = convertToBounds(reviewed, null);
  }
  recordBounds(variant, board, bounds);
}
