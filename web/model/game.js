// The model of a game, and its transitions. A game is immutable: each transition returns a new one.
import { isSameMove } from "./board.js";

/**
 * @import {Puzzle} from "../puzzles/puzzle.js"
 * @import {MoveStep} from "./board.js"
 * @typedef {{seed: number, gaps: "after_sequence" | "random"}} RedealStep
 * @typedef {MoveStep | RedealStep} Step
 * @typedef {object} Game
 * @property {Puzzle} puzzle
 * @property {Record<string, string>} options A value for each of `puzzle.options`.
 * @property {string} board The starting board, in any notation that the server reads.
 * @property {string} [day] The date, if `board` is a puzzle of the day.
 * @property {Step[]} steps
 * @property {number} cursor How many of `steps` have been applied to the board on display.
 * @property {boolean} isVerified False until the server has confirmed that `steps` are legal.
 */

/**
 * @param {Step} step
 * @returns {step is RedealStep}
 */
export const isRedeal = (step) => "seed" in step;

/**
 * @param {Puzzle} puzzle
 * @param {Game["options"]} options
 * @param {string} board
 * @returns {Game}
 */
export function createGame(puzzle, options, board) {
  return { puzzle, options, board, steps: [], cursor: 0, isVerified: true };
}

/**
 * @param {Game} game
 * @param {number} cursor Clamped to the valid range.
 * @returns {Game}
 */
export function moveCursor(game, cursor) {
  return { ...game, cursor: Math.max(0, Math.min(cursor, game.steps.length)) };
}

/**
 * @param {Game} game
 * @param {Step[]} steps Replace those after the cursor.
 * @returns {Game}
 */
export function replaceFutureSteps(game, steps) {
  return { ...game, steps: [...game.steps.slice(0, game.cursor), ...steps] };
}

/**
 * Any two redeals match, so that Undo and Redeal do not reshuffle.
 * @param {Step} step
 * @param {Step | undefined} other
 */
function isEquivalentStep(step, other) {
  if (!other) return false;
  if (isRedeal(step)) return isRedeal(other) && step.gaps === other.gaps;
  return !isRedeal(other) && isSameMove(step, other);
}

/**
 * Plays `step` at the cursor. The later steps remain if `step` is the next of them.
 * @param {Game} game
 * @param {Step} step
 */
export function applyStep(game, step) {
  const isNext = isEquivalentStep(step, game.steps[game.cursor]);
  return moveCursor(isNext ? game : replaceFutureSteps(game, [step]), game.cursor + 1);
}

/**
 * Counts the steps of `previous` after the prefix that it shares with `next`.
 * @param {Game} previous
 * @param {Game} next
 */
export function countDiscardedSteps(previous, next) {
  const index = previous.steps.findIndex((step, at) => !isEquivalentStep(step, next.steps[at]));
  return index < 0 ? 0 : previous.steps.length - index;
}

/** @param {Game} game */
export const countUsedRedeals = ({ steps, cursor }) =>
  steps.slice(0, cursor).filter(isRedeal).length;

/** @param {Game} game */
export const countRemainingRedeals = (game) =>
  Math.max(0, Number(game.options.redeals ?? 0) - countUsedRedeals(game));

/**
 * Returns the deal that contains `cursor`: the longest run of moves around it with no redeal.
 * @param {Game} game
 * @param {number} cursor
 * @returns {{startIndex: number, moves: MoveStep[]}}
 */
export function getDeal({ steps }, cursor) {
  const startIndex = steps.slice(0, cursor).findLastIndex(isRedeal) + 1;
  const moves = [];
  for (const step of steps.slice(startIndex)) {
    if (isRedeal(step)) break;
    moves.push(step);
  }
  return { startIndex, moves };
}
