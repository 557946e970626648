// Derives each request from the game.

/**
 * @import {ApiRequest, Body} from "../api/client.js"
 * @import {MoveStep} from "./board.js"
 * @import {Game, RedealStep} from "./game.js"
 * @typedef {Pick<Game, "puzzle" | "options">} Variant
 */

/**
 * Returns the request fields that decide which moves are legal.
 * @param {Variant} variant
 */
export const getRuleFields = ({ puzzle, options }) => puzzle.getRuleFields?.(options) ?? {};

/** @param {Variant} variant */
export const getMaxSteps = ({ options }) => Number(options.max_steps) || null;

/**
 * @param {Variant} variant
 * @param {number} [maxTimeoutMs]
 */
const getSearchFields = (variant, maxTimeoutMs = Infinity) => ({
  ...getRuleFields(variant),
  timeout_ms: Math.min(Number(variant.options.timeout_ms), maxTimeoutMs),
});

/**
 * @param {Variant} variant
 * @param {string} board
 * @param {MoveStep[]} [moves]
 * @returns {ApiRequest<"verify">}
 */
export function createVerifyRequest(variant, board, moves = []) {
  return {
    puzzleId: variant.puzzle.id,
    endpoint: "verify",
    body: { board, moves, ...getRuleFields(variant) },
  };
}

/**
 * @param {Variant} variant
 * @param {string} board
 * @param {{optimal?: boolean}} [fields]
 * @returns {ApiRequest<"solve">}
 */
export function createSolveRequest(variant, board, fields) {
  return {
    puzzleId: variant.puzzle.id,
    endpoint: "solve",
    body: { board, max_steps: getMaxSteps(variant), ...getSearchFields(variant), ...fields },
  };
}

/**
 * @param {Variant} variant
 * @param {string} board
 * @returns {ApiRequest<"hint">}
 */
export function createHintRequest(variant, board) {
  return {
    puzzleId: variant.puzzle.id,
    endpoint: "hint",
    body: {
      board,
      max_steps: getMaxSteps(variant),
      ...getSearchFields(variant, variant.puzzle.maxHintTimeoutMs),
    },
  };
}

/**
 * @param {Variant} variant
 * @param {string} board
 * @returns {ApiRequest<"plan">}
 */
export function createPlanRequest(variant, board) {
  return {
    puzzleId: variant.puzzle.id,
    endpoint: "plan",
    body: { board, ...getSearchFields(variant) },
  };
}

/**
 * @param {Variant} variant
 * @param {string} board
 * @param {MoveStep[]} moves
 * @returns {ApiRequest<"review">}
 */
export function createReviewRequest(variant, board, moves) {
  return {
    puzzleId: variant.puzzle.id,
    endpoint: "review",
    body: { board, moves, ...getSearchFields(variant) },
  };
}

/**
 * @param {Variant} variant
 * @param {string} board
 * @param {RedealStep} redeal
 * @returns {ApiRequest<"redeal">}
 */
export function createRedealRequest(variant, board, { seed, gaps }) {
  return { puzzleId: variant.puzzle.id, endpoint: "redeal", body: { board, seed, gaps } };
}

/**
 * @param {Variant} variant
 * @param {Body<"generate">} fields
 * @returns {ApiRequest<"generate">}
 */
export function createGenerateRequest({ puzzle, options }, fields) {
  return {
    puzzleId: puzzle.id,
    endpoint: "generate",
    body: { ...fields, timeout_ms: Number(options.timeout_ms) },
  };
}
