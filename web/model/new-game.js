// The actions that start a game: from the generator, from a given board, or from the draft.
import { sendRequest } from "../api/client.js";
import { prefetchQuery } from "../api/queries.js";
import { formatBoard } from "./board.js";
import { countBlankCells } from "./draft.js";
import { createGame } from "./game.js";
import { createGenerateRequest, createVerifyRequest } from "./requests.js";
import { setDraft, startGame, state, updateState } from "./store.js";
import { runTask } from "./tasks.js";

/** @import {Body} from "../api/client.js" */

/**
 * The current game remains until the server has accepted `board`.
 * @param {string} board
 * @param {AbortSignal} signal
 * @param {string} [day]
 */
async function startVerifiedGame(board, signal, day) {
  const { puzzle, options } = state.game;
  await prefetchQuery(createVerifyRequest(state.game, board), signal);
  startGame({ ...createGame(puzzle, options, board), day });
}

/**
 * @param {Body<"generate">} fields
 * @param {string} [day]
 */
export function dealGame(fields, day) {
  updateState({ isDraftActive: false, isPlaying: false });
  runTask({
    endpoint: "generate",
    getInput: () => state.game.steps,
    retry: () => dealGame(fields, day),
    async run(signal) {
      const { boards } = await sendRequest(createGenerateRequest(state.game, fields), signal);
      await startVerifiedGame(formatBoard(boards[0].board), signal, day);
    },
  });
}

/** The seed is the local date, so everyone gets the same board on the same date. */
export function dealDailyGame() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const day = parts.map((part) => String(part).padStart(2, "0")).join("-");
  dealGame({ ...state.game.puzzle.dailyFields, seed: day }, day);
}

/** @param {string} board */
export function openBoard(board) {
  updateState({ isDraftActive: false, isPlaying: false });
  runTask({
    endpoint: "verify",
    getInput: () => state.game.steps,
    retry: () => openBoard(board),
    run: (signal) => startVerifiedGame(board, signal),
  });
}

export function discardDraft() {
  setDraft("", { isTyping: false, pickerCell: undefined });
}

/**
 * Makes the draft the starting board of a new game. Resolves with whether it did.
 * @param {() => void} [retry] Repeats the action that needed the draft.
 */
export async function commitDraft(retry = commitDraft) {
  const { game, draft } = state;
  updateState({ isDraftActive: true, isTyping: false, isPlaying: false });
  if (countBlankCells(game.puzzle, draft) > 0) return false;
  return runTask({
    endpoint: "verify",
    getInput: () => state.game.steps === game.steps && state.draft,
    retry,
    async run(signal) {
      await startVerifiedGame(draft, signal);
      discardDraft();
    },
  });
}
