// Shows a request about the game as a curl command, and copies it.
import { getRequestUrl } from "../api/client.js";
import { getElement, setChoices, setText } from "../dom.js";
import { formatBoard } from "../model/board.js";
import { getDeal } from "../model/game.js";
import {
  createGenerateRequest,
  createHintRequest,
  createPlanRequest,
  createReviewRequest,
  createSolveRequest,
} from "../model/requests.js";
import { state, updateState } from "../model/store.js";
import { maxRankCount } from "../puzzles/deck.js";
import { getGenerateFields } from "./new-game-dialog.js";

/**
 * @import {ApiRequest} from "../api/client.js"
 * @import {Snapshot} from "../model/snapshot.js"
 */

const output = getElement("curl", HTMLElement);
const endpointField = getElement("endpoint", HTMLSelectElement);

/**
 * Between single quotes, a POSIX shell interprets nothing but the next single quote.
 * @param {string} word
 */
const quoteForShell = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @param {Snapshot} snapshot
 * @returns {ApiRequest}
 */
function createRequest({ game, boards, position, solverLine }) {
  /** @param {number} cursor */
  const getBoardText = (cursor) =>
    cursor && boards[cursor] ? formatBoard(boards[cursor]) : game.board;
  const { startIndex, moves } = getDeal(game, game.cursor);
  const currentIndex = position?.solved ? startIndex : game.cursor;
  const draft = state.isDraftActive ? state.draft : undefined;
  // During and after playback, the board of interest is the one that the solver was given.
  const solvedBoard = draft ?? getBoardText(solverLine?.startIndex ?? currentIndex);
  switch (endpointField.value) {
    case "hint":
      return createHintRequest(game, draft ?? getBoardText(currentIndex));
    case "plan":
      return createPlanRequest(game, solvedBoard);
    case "review":
      return createReviewRequest(game, getBoardText(startIndex), moves);
    case "generate": {
      const rankCount = (boards[0] && game.puzzle.deck?.countRanks(boards[0])) ?? maxRankCount;
      return createGenerateRequest(game, getGenerateFields(rankCount));
    }
    default:
      return createSolveRequest(game, solvedBoard);
  }
}

/** @param {Snapshot} snapshot */
export function renderCurl(snapshot) {
  const planEndpoints = "redeals" in snapshot.game.options ? ["plan"] : [];
  const endpoints = ["solve", "hint", ...planEndpoints, "review", "generate"];
  setChoices(
    endpointField,
    endpoints.map((name) => [name, name]),
  );
  const request = createRequest(snapshot);
  const [url, body] = [getRequestUrl(request), JSON.stringify(request.body)].map(quoteForShell);
  const command = `curl ${url} -d ${body}`;
  if (command !== output.textContent) setText("copy-result", "");
  setText("curl", command);
}

export async function copyCurlCommand() {
  try {
    await navigator.clipboard.writeText(output.textContent);
    setText("copy-result", "Copied");
  } catch {
    // Over plain HTTP, only a page on localhost has the Clipboard API.
    getSelection()?.selectAllChildren(output);
    setText("copy-result", document.execCommand("copy") ? "Copied" : "Copy the selection");
  }
}

endpointField.addEventListener("change", () => updateState());
