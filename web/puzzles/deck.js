// What the card games share: reading and drawing cards.
import { createElement, createIcon } from "../dom.js";

/**
 * @import {Board, Piece} from "../api/client.js"
 * @import {Face} from "./puzzle.js"
 */

export const minRankCount = 2;
export const maxRankCount = 13;

const suitLetters = "CDHS";
const suitSymbols = "♣♦♥♠♧♢♡♤";
const suitNames = ["clubs", "diamonds", "hearts", "spades"];
const rankLetters = "A23456789TJQK";

/**
 * Returns the card's name, such as "TH"; null for a gap; or undefined if `token` is neither.
 * @param {string} token A name, or suit * 10 + rank.
 */
export function parseCard(token) {
  if (/^(|0|--?|__?|\.|null)$/.test(token)) return null;
  if (/^[1-4][1-9]$/.test(token))
    return rankLetters[Number(token[1]) - 1] + suitLetters[Number(token[0]) - 1];
  const match = /^(10|[1-9ATJQK])([CDHS♣♦♥♠♧♢♡♤])\uFE0F?$/u.exec(token.toUpperCase());
  if (!match) return undefined;
  const rank = match[1].replace("10", "T").replace("1", "A");
  return rank + suitLetters[(suitLetters + suitSymbols).indexOf(match[2]) % suitLetters.length];
}

/**
 * Returns one row for each suit, in ascending order.
 * @param {number} lowestRank
 * @param {number} rankCount
 */
export function listSuits(lowestRank, rankCount) {
  const ranks = [...rankLetters.slice(lowestRank - 1, rankCount)];
  return [...suitLetters].map((suit) => ranks.map((rank) => rank + suit));
}

/**
 * @param {number} lowestRank
 * @param {number} rankCount
 * @returns {Board}
 */
export const createSortedBoard = (lowestRank, rankCount) =>
  listSuits(lowestRank, rankCount).map((cards) => [...cards, null]);

/**
 * @param {Piece} piece Not a gap.
 * @returns {Face}
 */
export function drawCard(piece) {
  const [rankLetter, suitLetter] = String(parseCard(String(piece)));
  const suit = suitNames[suitLetters.indexOf(suitLetter)];
  const rank = rankLetter.replace("T", "10");
  return {
    name: `${rank} of ${suit}`,
    className: suit,
    children: [createElement("b", {}, rank), createIcon(`suit-${suit}`)],
  };
}

/** @param {Piece} piece */
export const drawCardOrGap = (piece) => (piece ? drawCard(piece) : null);

/** @param {string[][]} rows */
export function reshapeCardRows(rows) {
  const rowLength = rows[0]?.length / suitLetters.length;
  if (rows.length !== 1 || !Number.isInteger(rowLength)) return rows;
  return [...suitLetters].map((_, row) => rows[0].slice(row * rowLength, (row + 1) * rowLength));
}
