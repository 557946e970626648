// The triangle of 21 ships.
import { createElement, createIcon } from "../dom.js";
import { searchOptions } from "./options.js";

const shipTypes = [0, 1, 2, 3, 4, 5];
const optimaByLevel = {
  Easy: 6,
  Medium: 12,
  Hard: 20,
  Expert: 40,
  Extreme: 60,
  Brutal: 70,
  "The hardest": 75,
};

/** @type {import("./puzzle.js").Puzzle} */
export const triangle = {
  id: "triangle",
  title: "Triangle",
  layout: "triangle",
  objective: "Sort the rows from 0 at the top to 5.",
  rules:
    "A ringed ship touches the flagship, 0, from the row above or below, and may swap with it. " +
    "The goal has the flagship at the top, then the ships of each type in a row of their own.",
  notation: "Six rows of ship types, split by line breaks or “/”. The flagship is 0.",
  defaultBoard: "1/22/140/3233/44445/555535",
  examples: {
    "Three moves": "1/20/212/3333/44444/555555",
    "75 moves": "5/55/354/0344/23242/513415",
    Unsolvable: "1/20/212/3335/44444/355555",
  },
  options: searchOptions,
  listLevels: () => [
    { label: "Any", fields: {} },
    ...Object.entries(optimaByLevel).map(([name, steps]) => ({
      label: `${name} · ${steps} moves`,
      fields: { steps },
    })),
  ],
  dailyFields: { steps: 20 },
  createGoal: () => shipTypes.map((type) => Array(type + 1).fill(type)),
  parsePiece: (token) => (/^[0-5]$/.test(token) ? Number(token) : undefined),
  normalizeRow: (tokens) => tokens.flatMap((token) => (/^\d*$/.test(token) ? [...token] : [token])),
  reshapeRows(rows) {
    if (rows.length !== 1 || rows[0].length !== 21) return rows;
    const tokens = [...rows[0]];
    return shipTypes.map((row) => tokens.splice(0, row + 1));
  },
  drawPiece: (type) => ({
    name: type === 0 ? "flagship 0" : `ship ${type}`,
    className: `type-${type}`,
    children: [createIcon(`ship-${type}`), createElement("b", {}, String(type))],
  }),
  drawMove({ piece, from, to }) {
    // On the page, each row starts half a cell to the left of the one above.
    const rowOffset = to[0] - from[0];
    const vertical = rowOffset > 0 ? "down" : "up";
    const horizontal = to[1] - from[1] > rowOffset / 2 ? "right" : "left";
    return {
      name: `ship ${piece} ${vertical} and ${horizontal}`,
      className: "",
      children: [
        createElement("b", {}, String(piece)),
        createIcon("icon-arrow", `${vertical}-${horizontal}`),
      ],
    };
  },
};
