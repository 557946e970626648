// Rates moves from a hint, never claiming more than the reply proves.
import { isSameMove } from "../model/board.js";
import { getMaxSteps } from "../model/requests.js";

/**
 * @import {Move} from "../api/client.js"
 * @import {Snapshot} from "../model/snapshot.js"
 * @typedef {{kind: string, mark: string, text: string}} Rating
 */

/**
 * Returns the rating of the best of `moves`, or undefined if there is no hint.
 * @param {Snapshot} snapshot
 * @param {Move[]} moves
 * @returns {Rating | undefined}
 */
export function rateMoves({ game, hintQuery }, moves) {
  const hints = hintQuery?.reply;
  // The server sorts the options from best to worst.
  const option = hints?.options.find(({ move }) => moves.some((other) => isSameMove(move, other)));
  if (!hints || !option) return undefined;
  if (option.status === "unsolvable") return { kind: "losing", mark: "✕", text: "losing" };
  if (option.status === "undecided") return { kind: "undecided", mark: "?", text: "undecided" };

  // The server applies max_steps to the board after the move, and the page to the one before it.
  const maxSteps = getMaxSteps(game) ?? Infinity;
  const totalSteps = (option.steps ?? Infinity) + 1;
  if (totalSteps > maxSteps) return { kind: "beyond", mark: ">", text: `over ${maxSteps}` };

  if (hints.status === "solved") {
    const extraSteps = totalSteps - Number(hints.steps);
    if (extraSteps === 0) return { kind: "best", mark: "★", text: "best" };
    if (option.status === "solved")
      return { kind: "longer", mark: `+${extraSteps}`, text: `${extraSteps} longer` };
  }
  const text = `wins in ${totalSteps}`;
  const isRecommended = option === hints.options[0];
  return isRecommended ? { kind: "best", mark: "★", text } : { kind: "wins", mark: "✓", text };
}
