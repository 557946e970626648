// The actions that ask the solver about the game: solve, plan, hints and review.
import { sendRequest } from "../api/client.js";
import { formatBoard } from "./board.js";
import { getBoardKey, recordReview, recordSolution } from "./bounds.js";
import { getDeal, replaceFutureSteps } from "./game.js";
import { commitDraft } from "./new-game.js";
import { setOption } from "./play.js";
import {
  createPlanRequest,
  createReviewRequest,
  createSolveRequest,
  getMaxSteps,
} from "./requests.js";
import { deriveSnapshot } from "./snapshot.js";
import { state, updateGame, updateState } from "./store.js";
import { runTask } from "./tasks.js";

/** @import {Move, Reply} from "../api/client.js" */

function getPositionKey() {
  const { game, board } = deriveSnapshot();
  return board && getBoardKey(game, board);
}

/**
 * Replaces the steps after the cursor by the solver's `moves`.
 * @param {Move[]} moves
 * @param {Reply<"plan">} [plan]
 */
function adoptSolverLine(moves, plan) {
  const steps = moves.map(({ from, to }) => ({ from, to }));
  const game = replaceFutureSteps(state.game, steps);
  updateGame(game, { solverLine: { steps: game.steps, startIndex: game.cursor, plan } });
}

/**
 * Solves the active draft, or else the board at the cursor.
 * @param {{optimal?: boolean}} [fields]
 */
export async function solveBoard(fields) {
  const retry = () => solveBoard(fields);
  if (state.isDraftActive && !(await commitDraft(retry))) return;
  const { game, board, position, solverLine } = deriveSnapshot();
  if (!board || position?.solved) return;
  const hasSolution = solverLine && !solverLine.plan;
  const knownLength = hasSolution ? game.steps.length - game.cursor : Infinity;
  updateState({ isPlaying: false, selectedCell: undefined });
  runTask({
    endpoint: "solve",
    getInput: getPositionKey,
    retry,
    async run(signal) {
      const reply = await sendRequest(createSolveRequest(game, formatBoard(board), fields), signal);
      recordSolution(game, board, reply, getMaxSteps(game));
      if (reply.moves && reply.moves.length < knownLength) adoptSolverLine(reply.moves);
    },
  });
}

export function planDeal() {
  const { game, board } = deriveSnapshot();
  if (!board) return;
  updateState({ isPlaying: false });
  runTask({
    endpoint: "plan",
    getInput: getPositionKey,
    retry: planDeal,
    async run(signal) {
      const plan = await sendRequest(createPlanRequest(game, formatBoard(board)), signal);
      adoptSolverLine(plan.moves, plan);
    },
  });
}

export async function toggleHints() {
  const isEnabled = state.game.options.hints === "1";
  if (!isEnabled && state.isDraftActive && !(await commitDraft(toggleHints))) return;
  setOption("hints", isEnabled ? "0" : "1");
}

/** Reviews the deal that contains the cursor. */
export function reviewDeal() {
  const { game, boards } = deriveSnapshot();
  const { startIndex, moves } = getDeal(game, game.cursor);
  const board = boards.at(startIndex);
  if (!board) return;
  runTask({
    endpoint: "review",
    getInput: () => state.game.board,
    retry: reviewDeal,
    async run(signal) {
      const reply = await sendRequest(createReviewRequest(game, formatBoard(board), moves), signal);
      recordReview(game, board, reply);
      updateState({ isReviewOpen: true });
    },
  });
}
