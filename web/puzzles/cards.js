// Cards: the card game with an ace at the start of each row.
import { createSortedBoard, drawCard, drawCardOrGap, parseCard, reshapeCardRows } from "./deck.js";
import { redealOptions, searchOptions } from "./options.js";

/** @type {Record<number, Record<string, number> | undefined>} */
const optimaByRankCount = {
  7: { Easy: 10, Medium: 28, Hard: 36, Expert: 44 },
  13: { Easy: 15, Medium: 40, Hard: 94, Expert: 110 },
};

/**
 * A row has one cell more than there are ranks.
 * @param {unknown[][]} board
 */
const countRanks = (board) => board[0].length - 1;

/** @type {import("./puzzle.js").Puzzle} */
export const cards = {
  id: "cards",
  title: "Cards",
  layout: "grid",
  objective: "Build each suit in order from its ace.",
  rules:
    "A gap takes the card that follows the one on its left, in the same suit. The aces stay " +
    "where they are. A redeal keeps each row's run from its ace and shuffles the other cards.",
  notation:
    "Four rows of cards, as names (7H, TS) or as suit × 10 + rank (37). " +
    "A game in progress has its aces first and “-” for each gap.",
  defaultBoard:
    "2S 6D 3D 3H 5D AC 2H/4H 4C 7H 3C 6C AH 7S/5C 6H 5S 2C 7D 6S 2D/4D 3S AD AS 5H 7C 4S",
  examples: {
    "Full deck":
      "9C 3D 8S 8C AH 2H 5S 3C 4C 5D 7C JD 5H/4D 2S QH QS 7D 2D 3H 9H TC KC QD AS KH/" +
      "TS 8H JS 4S 7S 6C 7H AC JH JC 9D 4H KD/5C 3S TD KS 2C 6S 9S 6D 8D AD TH QC 6H",
    Unsolvable:
      "17 23 16 27 37 22 46/33 35 31 43 24 47 25/13 36 21 34 45 42 12/41 15 26 44 14 32 11",
  },
  options: [...redealOptions, ...searchOptions],
  deck: {
    countRanks,
    describeDraft(rows) {
      const hasGap = rows.flat().some((token) => parseCard(token) === null);
      if (hasGap) return { lowestRank: 1, rankCount: countRanks(rows), gapCount: 4 };
      return { lowestRank: 1, rankCount: rows[0].length, gapCount: 0 };
    },
  },
  listLevels: (ranks) => [
    { label: "Surely winnable", fields: { ranks } },
    ...Object.entries(optimaByRankCount[ranks] ?? {}).map(([name, steps]) => ({
      label: `${name} · ${steps} moves`,
      fields: { ranks, steps },
    })),
    { label: "Any shuffle", fields: { ranks, status: "any" } },
  ],
  dailyFields: { ranks: 7 },
  createGoal: (board) => createSortedBoard(1, countRanks(board)),
  parsePiece: parseCard,
  reshapeRows: reshapeCardRows,
  drawPiece: drawCardOrGap,
  drawMove: (move) => drawCard(move.piece),
};
