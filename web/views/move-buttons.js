// The legal moves as four fixed slots under the board: large targets, with hints in words.
import { createElement, getElement, patchChildren } from "../dom.js";
import { involvesCell } from "../model/board.js";
import { state } from "../model/store.js";
import { createToken } from "./grid.js";
import { rateMoves } from "./ratings.js";

/**
 * @import {Move} from "../api/client.js"
 * @import {Snapshot} from "../model/snapshot.js"
 */

const slotCount = 4;

/**
 * Returns the moves of each slot. If they outnumber the slots, those into one gap share a slot.
 * @param {Move[]} legalMoves
 */
function assignSlots(legalMoves) {
  const { selectedCell } = state;
  const moves = legalMoves.filter((move) => !selectedCell || involvesCell(move, selectedCell));
  if (moves.length <= slotCount) return moves.map((move) => [move]);
  return [...Map.groupBy(moves, (move) => String(move.to)).values()];
}

/**
 * @param {Snapshot} snapshot
 * @param {Move[] | undefined} moves
 * @param {number} index
 */
function createSlot(snapshot, moves, index) {
  if (!moves)
    return createElement("button", {
      tabindex: -1,
      "aria-disabled": true,
      "aria-label": "No move",
    });
  const { puzzle } = snapshot.game;
  const [{ from, to }] = moves;
  const rating = rateMoves(snapshot, moves);
  const isGroup = moves.length > 1;
  const command = isGroup
    ? { "data-command": "activateCell", "data-cell": String(to) }
    : { "data-command": "playMove", "data-from": String(from), "data-to": String(to) };
  const ratingText = rating?.text ?? (snapshot.hintQuery?.attempt ? "…" : "");
  return createElement(
    "button",
    { ...command, "data-rating": rating?.kind, "aria-keyshortcuts": index + 1 },
    createToken((isGroup && puzzle.drawMoveGroup?.(to)) || puzzle.drawMove(moves[0])),
    createElement("span", { class: "rating" }, ratingText),
  );
}

/** @param {Snapshot} snapshot */
export function renderMoveButtons(snapshot) {
  const slots = assignSlots(snapshot.legalMoves);
  patchChildren(
    getElement("move-buttons", HTMLElement),
    Array.from({ length: slotCount }, (_, index) => createSlot(snapshot, slots[index], index)),
  );
}
