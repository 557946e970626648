// The page's state. Every change goes through here, is persisted, and schedules one render.
import { countDiscardedSteps } from "./game.js";
import { formatLink, parseLink } from "./link.js";
import { cancelDeferredWrite, readStorage, writeHistory, writeStorage } from "./persistence.js";

/**
 * @import {Cell, Reply, RequestError} from "../api/client.js"
 * @import {Puzzle} from "../puzzles/puzzle.js"
 * @import {Game, Step} from "./game.js"
 * @typedef {object} SolverLine Marks the steps from `startIndex` on as the solver's.
 * @property {Step[]} steps It applies while `game.steps` is this same array.
 * @property {number} startIndex
 * @property {Reply<"plan">} [plan] Absent if the line is a solution.
 * @typedef {object} State
 * @property {Game} game
 * @property {string} draft The user's text for a board that is not in play; "" if there is none.
 * @property {boolean} isDraftActive The draft is more recent than the user's last move or deal.
 * @property {boolean} [isTyping] Defers the validation of the draft.
 * @property {Cell} [pickerCell] The cell of the draft that the card picker fills next.
 * @property {Cell} [selectedCell] One end of a move, while the other end is being chosen.
 * @property {SolverLine} [solverLine]
 * @property {boolean} [isPlaying]
 * @property {boolean} [isReviewOpen]
 * @property {boolean} [isTruncated] Malformed or illegal steps were removed from the game.
 * @property {{error: RequestError, retry: () => void}} [failure] Of the latest task.
 */

/** @type {State} */
export const state = { game: parseLink("").game, draft: "", isDraftActive: false };

/** Dispatches "change" after every update. */
export const storeEvents = new EventTarget();

/** @param {Partial<State>} [changes] */
export function updateState(changes) {
  Object.assign(state, changes);
  if (changes && "isDraftActive" in changes)
    writeStorage("isDraftActive", String(state.isDraftActive));
  storeEvents.dispatchEvent(new Event("change"));
}

/**
 * Returns the link to the most recent game of `puzzle`.
 * @param {Puzzle} puzzle
 */
export const getSavedLink = ({ id }) => readStorage(`game.${id}`) || `#puzzle=${id}`;

/**
 * @param {Game} game
 * @param {boolean} isNewEntry Whether Back returns to the previous game.
 * @param {Partial<State>} changes
 */
function commitGame(game, isNewEntry, changes) {
  const link = formatLink(game);
  writeHistory(link, isNewEntry);
  writeStorage("game", link);
  writeStorage(`game.${game.puzzle.id}`, link);
  const transientState = {
    selectedCell: undefined,
    isTruncated: false,
    failure: undefined,
    isPlaying: false,
  };
  updateState({ ...transientState, ...changes, game });
}

/**
 * Replaces the game by a successor. If that discards a line of steps, Back restores the line.
 * @param {Game} game
 * @param {Partial<State>} [changes]
 */
export function updateGame(game, changes = {}) {
  commitGame(game, countDiscardedSteps(state.game, game) > 1, changes);
}

/**
 * Replaces the game by an unrelated one, in a new history entry.
 * @param {Game} game
 * @param {Partial<State>} [changes]
 */
export function startGame(game, changes = {}) {
  commitGame(game, true, { isReviewOpen: false, ...changes });
}

/**
 * Marks the game as verified, without the steps from `legalStepCount` on.
 * @param {number} legalStepCount
 */
export function confirmSteps(legalStepCount) {
  const { game } = state;
  if (legalStepCount === game.steps.length) {
    updateState({ game: { ...game, isVerified: true } });
    return;
  }
  const steps = game.steps.slice(0, legalStepCount);
  const cursor = Math.min(game.cursor, legalStepCount);
  commitGame({ ...game, steps, cursor, isVerified: true }, false, {
    isTruncated: true,
  });
}

/**
 * @param {string} draft
 * @param {Partial<State>} [changes]
 */
export function setDraft(draft, changes = {}) {
  writeStorage(`draft.${state.game.puzzle.id}`, draft);
  updateState({ draft, isDraftActive: draft !== "", failure: undefined, ...changes });
}

/**
 * Loads the game that the URL names, or else the most recent one. This is synchronous, so no reply
 * can arrive later and write to another history entry.
 * @param {boolean} isFirstLoad
 */
export function loadFromLocation(isFirstLoad) {
  cancelDeferredWrite();
  const { game, isTruncated } = parseLink(location.hash || readStorage("game"));
  if (!isFirstLoad && location.hash === formatLink(state.game)) return;
  const isSamePuzzle = !isFirstLoad && game.puzzle === state.game.puzzle;
  const draft = isSamePuzzle ? state.draft : readStorage(`draft.${game.puzzle.id}`);
  commitGame(game, false, {
    draft,
    isDraftActive:
      draft !== "" && isFirstLoad && isPageReload() && readStorage("isDraftActive") === "true",
    pickerCell: undefined,
    isReviewOpen: false,
    isTruncated,
  });
}

/** A reload resumes editing, whereas a followed link is about the game that it names. */
function isPageReload() {
  const [entry] = performance.getEntriesByType("navigation");
  return entry instanceof PerformanceNavigationTiming && entry.type === "reload";
}
