// Converts a game to and from a URL fragment: #puzzle=montana&board=...&moves=c2a1.r617&cursor=1
import { puzzles } from "../puzzles/registry.js";
import { triangle } from "../puzzles/triangle.js";
import { createGame, isRedeal, moveCursor } from "./game.js";

/**
 * @import {Cell} from "../api/client.js"
 * @import {Option} from "../puzzles/options.js"
 * @import {Game, Step} from "./game.js"
 */

const columnLetters = "abcdefghijklmn";

/** @param {Cell} cell */
const formatCell = ([row, column]) => `${columnLetters[column]}${row + 1}`;

/**
 * @param {string} text
 * @returns {Cell}
 */
const parseCell = ([column, row]) => [Number(row) - 1, columnLetters.indexOf(column)];

/** @param {Step} step */
function formatStep(step) {
  if (isRedeal(step)) return `${step.gaps === "random" ? "x" : "r"}${step.seed}`;
  return formatCell(step.from) + formatCell(step.to);
}

/**
 * @param {string} token
 * @param {boolean} allowsRedeal
 * @returns {Step | undefined}
 */
function parseStep(token, allowsRedeal) {
  if (/^([a-n][1-6]){2}$/.test(token))
    return { from: parseCell(token), to: parseCell(token.slice(2)) };
  if (allowsRedeal && /^[rx]\d{1,15}$/.test(token))
    return { seed: Number(token.slice(1)), gaps: token[0] === "x" ? "random" : "after_sequence" };
  return undefined;
}

/**
 * @param {Option} option
 * @param {string | null} text
 */
function parseOption({ choices, defaultValue }, text) {
  const values = choices?.map(([value]) => value) ?? ["0", "1"];
  return text !== null && values.includes(text) ? text : defaultValue;
}

/** @param {Game} game */
export function formatLink({ puzzle, options, board, day, steps, cursor }) {
  const fields = new URLSearchParams({ puzzle: puzzle.id, board });
  for (const { name, defaultValue } of puzzle.options)
    if (options[name] !== defaultValue) fields.set(name, options[name]);
  if (day) fields.set("day", day);
  if (steps.length > 0) fields.set("moves", steps.map(formatStep).join("."));
  if (cursor < steps.length) fields.set("cursor", String(cursor));
  return `#${fields}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

/**
 * Missing and invalid fields get their defaults. The steps end before the first malformed one.
 * @param {string} link
 * @returns {{game: Game, isTruncated: boolean}}
 */
export function parseLink(link) {
  const fields = new URLSearchParams(link.slice(1));
  const board = fields.get("board");
  const puzzle =
    puzzles.find(({ id }) => id === fields.get("puzzle")) ?? (board ? triangle : puzzles[0]);
  const options = Object.fromEntries(
    puzzle.options.map((option) => [option.name, parseOption(option, fields.get(option.name))]),
  );
  const tokens = fields.get("moves")?.split(".").filter(Boolean) ?? [];
  const steps = [];
  for (const token of tokens) {
    const step = parseStep(token, "redeals" in options);
    if (!step) break;
    steps.push(step);
  }
  const game = {
    ...createGame(puzzle, options, board ?? puzzle.defaultBoard),
    day: fields.get("day")?.match(/^\d{4}-\d\d-\d\d$/)?.[0],
    steps,
    isVerified: steps.length === 0,
  };
  const cursor = Number(fields.get("cursor")?.match(/^\d+$/)?.[0] ?? Infinity);
  return { game: moveCursor(game, cursor), isTruncated: steps.length < tokens.length };
}
