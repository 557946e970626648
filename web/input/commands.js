// Runs the command that a button names in `data-command`, and marks the unavailable ones.
import { cancelPendingQueries, retryFailedQueries } from "../api/queries.js";
import { findEventTarget } from "../dom.js";
import { planDeal, reviewDeal, solveBoard, toggleHints } from "../model/analysis.js";
import { countRemainingRedeals, getDeal } from "../model/game.js";
import { commitDraft, discardDraft } from "../model/new-game.js";
import {
  activateCell,
  playMoveBetween,
  playRedeal,
  seekCursor,
  togglePlayback,
} from "../model/play.js";
import { state, updateState } from "../model/store.js";
import { cancelTask } from "../model/tasks.js";
import { fillPickerCell, togglePicker } from "../views/card-picker.js";
import { copyCurlCommand } from "../views/curl.js";
import { focusEditor } from "../views/editor.js";
import { parseCellAttribute } from "../views/grid.js";
import { openNewGameDialog } from "../views/new-game-dialog.js";
import { revealStatus } from "../views/status.js";

/**
 * @import {Snapshot} from "../model/snapshot.js"
 * @typedef {object} Command
 * @property {(data: DOMStringMap) => unknown} run Receives the button's `dataset`.
 * @property {(snapshot: Snapshot) => boolean} [isAvailable]
 */

/** @param {Snapshot} snapshot */
const hasPastSteps = ({ game }) => game.cursor > 0;
/** @param {Snapshot} snapshot */
const hasFutureSteps = ({ game }) => game.cursor < game.steps.length;
const hasDraft = () => state.draft !== "";

/** @type {Record<string, Command>} */
const commands = {
  activateCell: { run: ({ cell }) => activateCell(parseCellAttribute(cell)) },
  playMove: {
    run: ({ from, to }) => playMoveBetween(parseCellAttribute(from), parseCellAttribute(to)),
  },
  redeal: {
    run: playRedeal,
    isAvailable: ({ game, position }) =>
      position?.solved === false && countRemainingRedeals(game) > 0,
  },
  seek: { run: ({ cursor }) => seekCursor(Number(cursor)) },
  seekStart: { run: () => seekCursor(0), isAvailable: hasPastSteps },
  stepBack: { run: () => seekCursor(state.game.cursor - 1), isAvailable: hasPastSteps },
  stepForward: { run: () => seekCursor(state.game.cursor + 1), isAvailable: hasFutureSteps },
  seekEnd: { run: () => seekCursor(Infinity), isAvailable: hasFutureSteps },
  togglePlayback: { run: togglePlayback, isAvailable: ({ game }) => game.steps.length > 0 },
  toggleHints: { run: toggleHints },
  solve: {
    run() {
      revealStatus();
      solveBoard();
    },
    isAvailable: ({ board, position }) => state.isDraftActive || (!!board && !position?.solved),
  },
  solveOptimally: { run: () => solveBoard({ optimal: true }) },
  plan: { run: planDeal },
  review: {
    run: reviewDeal,
    isAvailable: ({ game, board }) => !!board && getDeal(game, game.cursor).moves.length > 0,
  },
  closeReview: { run: () => updateState({ isReviewOpen: false }) },
  openNewGameDialog: { run: openNewGameDialog },
  focusEditor: { run: focusEditor },
  commitDraft: { run: () => commitDraft(), isAvailable: hasDraft },
  discardDraft: { run: discardDraft, isAvailable: hasDraft },
  togglePicker: { run: () => togglePicker() },
  selectPickerCell: { run: ({ cell }) => updateState({ pickerCell: parseCellAttribute(cell) }) },
  fillPickerCell: { run: ({ token }) => fillPickerCell(String(token)) },
  copyCurlCommand: { run: copyCurlCommand },
  cancel: {
    run() {
      cancelTask();
      cancelPendingQueries();
    },
  },
  retry: {
    run() {
      retryFailedQueries();
      state.failure?.retry();
    },
  },
};

/**
 * Unlike `disabled`, `aria-disabled` leaves the focus on a button that becomes unavailable.
 * @param {Snapshot} snapshot
 */
export function renderCommands(snapshot) {
  for (const [name, { isAvailable }] of Object.entries(commands)) {
    if (!isAvailable) continue;
    for (const button of document.querySelectorAll(`[data-command=${name}]`))
      button.ariaDisabled = String(!isAvailable(snapshot));
  }
}

document.addEventListener("click", (event) => {
  const button = findEventTarget(event, "[data-command]");
  if (!button || button.ariaDisabled === "true") return;
  commands[String(button.dataset.command)].run(button.dataset);
});
