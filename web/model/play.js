// The actions that take effect at once: moves, redeals, the cursor, playback and options.
import { involvesCell, isSameCell } from "./board.js";
import { applyStep, moveCursor } from "./game.js";
import { getRuleFields } from "./requests.js";
import { deriveSnapshot } from "./snapshot.js";
import { startGame, state, updateGame, updateState } from "./store.js";

/**
 * @import {Cell} from "../api/client.js"
 * @import {Step} from "./game.js"
 */

const playbackIntervalMs = 450;
const redealSeedLimit = 1e9;

/** @type {number | undefined} */
let playbackTimer;

/** @param {Step} step */
function playStep(step) {
  updateGame(applyStep(state.game, step), { isDraftActive: false });
}

/**
 * Plays the move between two cells, in either direction. Returns whether there is one.
 * @param {Cell} cell
 * @param {Cell} otherCell
 */
export function playMoveBetween(cell, otherCell) {
  const move = deriveSnapshot().legalMoves.find(
    (candidate) => involvesCell(candidate, cell) && involvesCell(candidate, otherCell),
  );
  if (!move || isSameCell(cell, otherCell)) return false;
  playStep({ from: move.from, to: move.to });
  return true;
}

/**
 * Completes the selection with `cell`, or plays the only move of `cell`, or else selects it.
 * @param {Cell} cell
 */
export function activateCell(cell) {
  const { selectedCell } = state;
  if (selectedCell && playMoveBetween(selectedCell, cell)) return;
  const moves = deriveSnapshot().legalMoves.filter((move) => involvesCell(move, cell));
  if (moves.length === 1) playMoveBetween(moves[0].from, moves[0].to);
  else if (moves.length === 0 || isSameCell(cell, selectedCell)) clearSelection();
  else updateState({ selectedCell: cell, isPlaying: false, isDraftActive: false });
}

export function clearSelection() {
  updateState({ selectedCell: undefined });
}

export function playRedeal() {
  const gaps = state.game.options.gaps === "random" ? "random" : "after_sequence";
  playStep({ seed: Math.floor(Math.random() * redealSeedLimit), gaps });
}

/** @param {number} cursor */
export function seekCursor(cursor) {
  updateGame(moveCursor(state.game, cursor));
}

function advancePlayback() {
  const { game, isPlaying } = state;
  if (!isPlaying) return;
  const next = moveCursor(game, (game.cursor + 1) % (game.steps.length + 1));
  updateGame(next, { isPlaying: next.cursor < next.steps.length });
  playbackTimer = setTimeout(advancePlayback, playbackIntervalMs);
}

/** At the last step, playback restarts from the first. */
export function togglePlayback() {
  clearTimeout(playbackTimer);
  updateState({ isPlaying: !state.isPlaying });
  advancePlayback();
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setOption(name, value) {
  const { game } = state;
  const next = { ...game, options: { ...game.options, [name]: value } };
  if (JSON.stringify(getRuleFields(next)) === JSON.stringify(getRuleFields(game))) updateGame(next);
  // Other rules may make a step illegal, and they invalidate the solver's line.
  else startGame({ ...next, isVerified: next.steps.length === 0 }, { solverLine: undefined });
}
