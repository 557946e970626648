// Derives from the state everything that the views show, reading the replies that it depends on.
import { readQuery } from "../api/queries.js";
import { applyMove, formatBoard } from "./board.js";
import { getBounds, recordHints } from "./bounds.js";
import { countBlankCells } from "./draft.js";
import { getDeal, isRedeal } from "./game.js";
import {
  createHintRequest,
  createRedealRequest,
  createVerifyRequest,
  getMaxSteps,
} from "./requests.js";
import { state } from "./store.js";

/**
 * @import {Board, Move, Reply, RequestError} from "../api/client.js"
 * @import {Query} from "../api/queries.js"
 * @import {Bounds} from "./bounds.js"
 * @import {Game} from "./game.js"
 * @import {SolverLine} from "./store.js"
 * @typedef {object} Snapshot An optional member is absent until its reply has arrived.
 * @property {Game} game
 * @property {Board[]} boards The board after each number of steps, as far as it is known.
 * @property {Board} [board] The one at the cursor.
 * @property {number} [legalStepCount] Present when the verification of the game has just ended.
 * @property {Reply<"verify">} [position]
 * @property {Move[]} legalMoves Empty at the goal.
 * @property {Query<"hint">} [hintQuery]
 * @property {Bounds} [bounds]
 * @property {SolverLine} [solverLine] Present if the cursor is on it.
 * @property {RequestError} [error] Of the first failed query about the game.
 * @property {Query<"verify">} startQuery
 * @property {Query<"verify">} [draftQuery]
 */

/**
 * Applies the steps of `game`, up to the first whose result is unknown or off the board.
 * @param {Game} game
 * @param {Board} startBoard
 * @returns {{boards: Board[], blockingQuery?: Query}}
 */
function replaySteps(game, startBoard) {
  const boards = [startBoard];
  for (const [index, step] of game.steps.entries()) {
    if (isRedeal(step)) {
      const query = readQuery(createRedealRequest(game, formatBoard(boards[index]), step));
      if (!query.reply) return { boards, blockingQuery: query };
      boards.push(query.reply.board);
    } else {
      const board = applyMove(boards[index], step);
      if (!board) break;
      boards.push(board);
    }
  }
  return { boards };
}

/**
 * Has the server check each deal of `game` in turn. The result has no `legalStepCount` while a
 * reply is outstanding.
 * @param {Game} game
 * @param {ReturnType<typeof replaySteps>} replay
 * @returns {{legalStepCount?: number, blockingQuery?: Query}}
 */
function verifySteps(game, { boards, blockingQuery }) {
  for (let startIndex = 0; startIndex < boards.length;) {
    const moves = getDeal(game, startIndex).moves.slice(0, boards.length - 1 - startIndex);
    const query = readQuery(createVerifyRequest(game, formatBoard(boards[startIndex]), moves));
    if (!query.reply) return { blockingQuery: query };
    if (!query.reply.legal) return { legalStepCount: startIndex + Number(query.reply.failed_at) };
    startIndex += moves.length + 1;
  }
  return blockingQuery ? { blockingQuery } : { legalStepCount: boards.length - 1 };
}

/** A draft is validated once it is complete and the user has paused. */
function readDraftQuery() {
  const { game, draft, isTyping } = state;
  if (draft.trim() === "" || isTyping || countBlankCells(game.puzzle, draft) > 0) return undefined;
  return readQuery(createVerifyRequest(game, draft));
}

/** @returns {Snapshot} */
export function deriveSnapshot() {
  const { game, solverLine } = state;
  const startQuery = readQuery(createVerifyRequest(game, game.board));
  /** @type {Snapshot} */
  const snapshot = { game, boards: [], legalMoves: [], startQuery, draftQuery: readDraftQuery() };
  if (!startQuery.reply) return { ...snapshot, error: startQuery.error };

  const replay = replaySteps(game, startQuery.reply.board);
  if (!game.isVerified) {
    const { legalStepCount, blockingQuery } = verifySteps(game, replay);
    return { ...snapshot, legalStepCount, error: blockingQuery?.error };
  }
  snapshot.boards = replay.boards;
  const board = replay.boards.at(game.cursor);
  if (!board) return { ...snapshot, error: replay.blockingQuery?.error };

  const boardText = formatBoard(board);
  const positionQuery = game.cursor ? readQuery(createVerifyRequest(game, boardText)) : startQuery;
  const position = positionQuery.reply;
  if (position && !position.solved) snapshot.legalMoves = position.legal_moves;
  if (game.options.hints === "1" && snapshot.legalMoves.length > 0 && !state.isPlaying) {
    snapshot.hintQuery = readQuery(createHintRequest(game, boardText));
    const hints = snapshot.hintQuery.reply;
    if (hints) recordHints(game, board, hints, getMaxSteps(game));
  }
  if (solverLine?.steps === game.steps && game.cursor >= solverLine.startIndex)
    snapshot.solverLine = solverLine;
  const error = positionQuery.error ?? snapshot.hintQuery?.error;
  return { ...snapshot, board, position, bounds: getBounds(game, board), error };
}
