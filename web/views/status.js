// The box that says what is known about the game, and offers the obvious next action.
import { createElement, getElement, patchChildren, setText } from "../dom.js";
import { getCellValue } from "../model/board.js";
import { getBounds, getStatus } from "../model/bounds.js";
import { countBlankCells } from "../model/draft.js";
import { countRemainingRedeals, countUsedRedeals } from "../model/game.js";
import { getMaxSteps } from "../model/requests.js";
import { state } from "../model/store.js";
import { describeError, formatCount, isBoardError } from "./messages.js";

/**
 * @import {RequestError} from "../api/client.js"
 * @import {Snapshot} from "../model/snapshot.js"
 * @typedef {object} StatusMessage
 * @property {string} kind Selects the colour and the icon.
 * @property {string} title
 * @property {string} detail
 * @property {Record<string, string>} [actions] Button labels by command.
 */

const container = getElement("status", HTMLElement);

/**
 * @param {RequestError | undefined} error
 * @returns {StatusMessage | undefined}
 */
function describeFailure(error) {
  if (!error) return undefined;
  const kind = error.kind === "cancelled" ? "cancelled" : "failed";
  if (!isBoardError(error))
    return { kind, ...describeError(error), actions: { retry: "Try again" } };
  return { kind, ...describeError(error), actions: { focusEditor: "Show me" } };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describeDraft({ game, draftQuery }) {
  if (!state.isDraftActive) return undefined;
  if (isBoardError(draftQuery?.error)) return describeFailure(draftQuery?.error);
  const blankCount = countBlankCells(game.puzzle, state.draft);
  if (blankCount > 0) {
    const detail = `${formatCount(blankCount, "cell")} still to fill.`;
    return { kind: "draft", title: "Copying a deal", detail, actions: { focusEditor: "Show me" } };
  }
  const detail = "It is not on the table yet. Solve and Hints will put it there.";
  return {
    kind: "draft",
    title: "You have a new board",
    detail,
    actions: { commitDraft: "Play it" },
  };
}

/** @returns {StatusMessage | undefined} */
function describeTruncation() {
  if (!state.isTruncated) return undefined;
  const detail = "They were cut short, or these rules do not allow them.";
  return { kind: "too_difficult", title: "The last moves were dropped", detail };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describeGoal({ game, boards, position, bounds, solverLine }) {
  if (!position?.solved && bounds?.upper !== 0) return undefined;
  if (game.cursor === 0)
    return { kind: "goal", title: "Goal reached", detail: "No move is needed." };
  const redealCount = countUsedRedeals(game);
  const moveCount = formatCount(game.cursor - redealCount, "move");
  const startBounds = getBounds(game, boards[0]);
  let detail = `It took ${moveCount}.`;
  if (redealCount > 0) detail = `It took ${moveCount} and ${formatCount(redealCount, "redeal")}.`;
  else if (startBounds && getStatus(startBounds, null) === "solved")
    detail +=
      startBounds.upper === game.cursor
        ? " No way is shorter."
        : ` The fewest is ${startBounds.upper}.`;
  const title = solverLine ? "Goal reached" : "You won!";
  return { kind: "goal", title, detail, actions: { review: "Review" } };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describeSelection({ game, board, legalMoves }) {
  const { selectedCell } = state;
  if (!board || !selectedCell) return undefined;
  const piece = getCellValue(board, selectedCell);
  const isSource = legalMoves.some((move) => String(move.from) === String(selectedCell));
  const title = isSource ? "Choose where it goes" : "Choose what goes there";
  const name = game.puzzle.drawPiece(piece)?.name ?? `gap in row ${selectedCell[0] + 1}`;
  return { kind: "idle", title, detail: `You picked the ${name}. Pick it again to cancel.` };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describePlan({ game, solverLine, bounds }) {
  if (!solverLine?.plan) return undefined;
  const remainingCount = game.steps.length - game.cursor;
  const { placed, proven } = solverLine.plan;
  const cardCount = formatCount(placed, "card");
  const proof = proven ? "Proven: no plan places more." : "A better plan may exist.";
  if (remainingCount > 0) {
    const title = `Plan: ${formatCount(remainingCount, "move")}`;
    const detail = `That leaves ${cardCount} in place. ${proof}`;
    const isAtStart = game.cursor === solverLine.startIndex;
    if (!solverLine.plan.redeal_now || !isAtStart || countRemainingRedeals(game) === 0)
      return { kind: "plan", title, detail };
    const advice = "But the next deal is likelier to be winnable if you redeal without playing it.";
    return {
      kind: "plan",
      title,
      detail: `${detail} ${advice}`,
      actions: { redeal: "Redeal now" },
    };
  }
  if (bounds && bounds.upper < Infinity) return undefined;
  const detail = `${cardCount} in place. ${proof}`;
  if (countRemainingRedeals(game) === 0)
    return { kind: "plan", title: "No redeal is left", detail };
  return { kind: "plan", title: "Time to redeal", detail, actions: { redeal: "Redeal now" } };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describeDeadEnd({ game, position }) {
  if (position?.legal_moves.length !== 0) return undefined;
  const message = { kind: "unsolvable", title: "No move is left" };
  if (countRemainingRedeals(game) > 0)
    return { ...message, detail: "Redeal, or undo.", actions: { redeal: "Redeal now" } };
  return { ...message, detail: "Undo, or start a new game.", actions: { review: "Review" } };
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage | undefined}
 */
function describeBounds({ game, bounds, solverLine }) {
  if (!bounds) return undefined;
  const maxSteps = getMaxSteps(game);
  // The count must be that of the line on display, even if a hint has found a shorter one.
  const hasSolution = solverLine && !solverLine.plan;
  const stepCount = hasSolution ? game.steps.length - game.cursor : bounds.upper;
  const kind = getStatus({ ...bounds, upper: stepCount }, maxSteps);
  const title = `Solvable in ${formatCount(stepCount, "move")}`;
  const limitName = bounds.reason === "memory" ? "Memory" : "Time";
  const hasRedeals = "redeals" in game.options;
  /** @type {StatusMessage["actions"]} */
  const planAction = hasRedeals ? { plan: "Show a plan" } : {};
  switch (kind) {
    case "solved":
      return { kind, title, detail: "Proven: no way is shorter." };
    case "solvable": {
      let detail = `Not proven shortest. The fewest is at least ${bounds.lower}.`;
      if (bounds.upper < stepCount) detail = "A shorter way exists.";
      else if (bounds.reason) detail += ` ${limitName} ran out.`;
      return { kind, title, detail, actions: { solveOptimally: "Search for shorter" } };
    }
    case "too_difficult": {
      const detail = `Proven: no solution within ${maxSteps} moves. Raise the move limit to look further.`;
      return { kind, title: "Too difficult", detail };
    }
    case "unsolvable": {
      const detail = `Proven: no moves lead from here to the goal${hasRedeals ? " without a redeal" : ""}.`;
      return { kind, title: "Unsolvable", detail, actions: planAction };
    }
    case "undecided": {
      const minimum = bounds.lower > 1 ? `, of at least ${bounds.lower} moves` : "";
      const detail = `${limitName} ran out, so there may still be a solution${minimum}.`;
      return { kind, title: "Undecided", detail, actions: planAction };
    }
  }
}

/**
 * @param {Snapshot} snapshot
 * @returns {StatusMessage}
 */
function describeGame(snapshot) {
  return (
    describeFailure(state.failure?.error) ??
    describeDraft(snapshot) ??
    describeFailure(snapshot.error) ??
    describeTruncation() ??
    describeGoal(snapshot) ??
    describeSelection(snapshot) ??
    describePlan(snapshot) ??
    describeDeadEnd(snapshot) ??
    describeBounds(snapshot) ?? {
      kind: "idle",
      title: snapshot.board ? "Your move" : "Loading…",
      detail: snapshot.game.puzzle.objective,
    }
  );
}

/** @param {Snapshot} snapshot */
export function renderStatus(snapshot) {
  const { kind, title, detail, actions = {} } = describeGame(snapshot);
  const isNewKind = container.dataset.kind !== kind;
  container.dataset.kind = kind;
  getElement("status-icon", SVGElement).setAttribute("href", `#icon-${kind}`);
  setText("status-title", title);
  setText("status-detail", detail);
  const buttons = Object.entries(actions).map(([command, label]) =>
    createElement("button", { "data-command": command }, label),
  );
  patchChildren(getElement("status-actions", HTMLElement), buttons);

  // The editor shows its own errors, and must not scroll away while it is in use.
  const isEditing = document.activeElement?.closest("#editor");
  if (isNewKind && (kind === "goal" || kind === "failed") && !isEditing) revealStatus();
}

export function revealStatus() {
  container.scrollIntoView({ block: "nearest" });
}
