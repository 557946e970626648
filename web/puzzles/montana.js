// Montana: the card game with no aces, in which any two may start any row.
import { createElement } from "../dom.js";
import { createSortedBoard, drawCard, drawCardOrGap, parseCard, reshapeCardRows } from "./deck.js";
import { redealOptions, searchOptions } from "./options.js";

/** @import {Face, Puzzle} from "./puzzle.js" */

/** @param {unknown[][]} board */
const countRanks = (board) => board[0].length;

/**
 * Adds the destination to the face of a two, which may have several.
 * @param {Face} face
 * @param {number} row
 * @returns {Face}
 */
function appendRow({ name, className, children }, row) {
  const destination = createElement("small", {}, `→${row + 1}`);
  return { name: `${name} to row ${row + 1}`, className, children: [...children, destination] };
}

/** @type {Puzzle} */
export const montana = {
  id: "montana",
  title: "Montana",
  layout: "grid",
  objective: "Build each suit in order from its two.",
  rules:
    "A gap takes the card that follows the one on its left, in the same suit. A gap at the " +
    "start of a row takes any two. A redeal keeps each row's run from its two and shuffles the " +
    "other cards.",
  notation: "Four rows of cards, such as 7H or TS. An ace or “-” is a gap.",
  defaultBoard:
    "3S 4S 5H QH 8H 9S 6C 7S KC JD 6S 9C KD/JS 7C TC 2C 3D QC 5D 8S 9D 2D 5C TD JH/" +
    "3H 8C JC 3C KH QS 4C 2S 6D 7H TS KS -/- - 5S TH 6H - 8D 9H QD 7D 4D 2H 4H",
  examples: {
    "Seven ranks":
      "- 6C 2D 5H 7H 7C 7S/2S - 5D 3D 4S 4D 3H/6H 5S 6S 2C 4C - 7D/3C 4H 6D 2H 5C 3S -",
    "Needs a redeal":
      "2C 3C 6D 7D 4D 5D 3D/2H 3H 4H - 5C 6C 7C/2S 3S 4S 5H 5S 6S 7S/2D 6H 7H - - - 4C",
  },
  options: [
    { name: "lock_twos", label: "A two that starts a row never moves again", defaultValue: "0" },
    ...redealOptions,
    ...searchOptions,
  ],
  getRuleFields: (options) => (options.lock_twos === "1" ? { lock_twos: true } : {}),
  // A hint uses its whole timeout whenever one move is hard to decide.
  maxHintTimeoutMs: 750,
  deck: {
    countRanks,
    describeDraft: (rows) => ({ lowestRank: 2, rankCount: countRanks(rows), gapCount: 4 }),
  },
  listLevels: (ranks) => [
    { label: "Surely winnable", fields: { ranks } },
    { label: "Any shuffle", fields: { ranks, status: "any" } },
  ],
  dailyFields: { ranks: 13 },
  createGoal: (board) => createSortedBoard(2, countRanks(board)),
  parsePiece(token) {
    const card = parseCard(token);
    return card?.startsWith("A") ? null : card;
  },
  reshapeRows: reshapeCardRows,
  drawPiece: drawCardOrGap,
  drawMove: ({ piece, to: [row, column] }) =>
    column > 0 ? drawCard(piece) : appendRow(drawCard(piece), row),
  drawMoveGroup: ([row]) => appendRow({ name: "any 2", className: "", children: ["Any 2"] }, row),
};
