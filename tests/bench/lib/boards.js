// The kinds of board that are measured, generated afresh as strings by `fewest generate`.
import { readFileSync } from "node:fs";
import { program } from "../../support/server.js";
import { runProgram } from "./processes.js";

// `maxSteps` is absent where there is no limit, and `ranks` where there is one size.
export const shallowTriangles = { name: "triangle within 20", puzzle: "triangle", maxSteps: 20 };
export const anyTriangles = { name: "any triangle", puzzle: "triangle" };
export const smallDeals = { name: "cards 4 x 7", puzzle: "cards", ranks: 7 };
export const fullDeals = { name: "cards 4 x 13", puzzle: "cards", ranks: 13 };
export const montanaDeals = { name: "Montana", puzzle: "montana", ranks: 13 };

export const getRanksFlags = ({ ranks }) => (ranks ? ["--ranks", ranks] : []);

export function parseJudgeFile(file) {
  const boards = file.slice(file.indexOf("\n")).trim().split("\n\n");
  return boards.map((board) => board.replaceAll("\n", "/"));
}

export const formatJudgeFile = (boards) =>
  `${boards.length}\n${boards.map((board) => `${board.replaceAll("/", "\n")}\n`).join("\n")}`;

/** The boards of `fewest generate` with `flags`: by default, solvable ones. */
export function generateBoards(kind, count, seed, ...flags) {
  const command = [program, "generate", kind.puzzle, "--count", count, "--seed", seed];
  return parseJudgeFile(runProgram([...command, ...getRanksFlags(kind), ...flags]));
}

/** Returns `count` of `items`, evenly spaced. */
export const sampleEvenly = (items, count) =>
  Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);

// As in tests/vectors/triangle.in: every board of up to 9 moves, then 1,500 of each optimum to 24.
const countsByOptimum = [1, 2, 4, 10, 26, 66, 109, 266, 474, 1120, ...Array(15).fill(1500)];
export const SHALLOW_FILE_COUNT = countsByOptimum.reduce((sum, count) => sum + count);

function generateShallowTriangles(count, seed) {
  const factor = count / SHALLOW_FILE_COUNT;
  const boards = countsByOptimum.flatMap((share, steps) =>
    generateBoards(shallowTriangles, Math.ceil(share * factor), seed, "--steps", steps),
  );
  return sampleEvenly(boards, count);
}

/** Typical input: solvable triangles, or plain shuffles of cards, whether solvable or not. */
export function generateTypicalBoards(kind, count, seed) {
  if (kind === shallowTriangles) return generateShallowTriangles(count, seed);
  return generateBoards(kind, count, seed, ...(kind.ranks ? ["--shuffled"] : []));
}

/** `path` is relative to tests/. */
export const readTestFile = (path) => readFileSync(`${import.meta.dirname}/../../${path}`, "utf8");

/** A board as most programs send it: rows of numbers, or of names. */
export const splitRows = (board) =>
  board.split("/").map((row) => row.split(" ").map((word) => (/^\d+$/.test(word) ? +word : word)));

/** The arguments of `fewest solve`, without the program. */
export const getSolveArguments = (kind, ...flags) => [
  ...["solve", kind.puzzle, "--max-steps", kind.maxSteps ?? "none"],
  ...getRanksFlags(kind),
  ...flags,
];

/** The body of a request to `solve` or `hint`. */
export const formatSolveBody = (kind, board, fields = {}) =>
  JSON.stringify({ board: splitRows(board), max_steps: kind.maxSteps ?? null, ...fields });
