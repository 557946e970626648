// The reply schemas must refuse wrong replies, or matching them would prove nothing.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertMatches } from "./lib/document.js";

const move = { piece: 1, from: [0, 0], to: [1, 0] };
const goal = [[0], [1, 1], [2, 2, 2], [3, 3, 3, 3], [4, 4, 4, 4, 4], [5, 5, 5, 5, 5, 5]];
const layout = [11, 21, 31, 41].map((ace) => [ace, ace + 1, 0]);
const undecided = { status: "undecided", steps: null, reason: "timeout", lower_bound: 4 };

// A schema, a puzzle, a right value, and changes that each make it wrong.
const cases = [
  [
    "Result",
    "triangle",
    { status: "solved", steps: 1, answer: "1", moves: [move] },
    [
      { steps: null },
      { answer: 1 },
      { answer: undefined },
      { reason: "timeout" },
      { start: layout },
      { extra: 1 },
      { moves: [{ ...move, piece: 0 }] },
      { moves: [{ ...move, piece: "2S" }] },
      { moves: [{ ...move, to: [1] }] },
    ],
  ],
  [
    "Result",
    "cards",
    { status: "unsolvable", steps: null, answer: "-1" },
    [
      { steps: 0 },
      { answer: "too difficult" },
      { status: "too_difficult" },
      { status: "invalid" },
      { moves: [] },
      { start: layout },
    ],
  ],
  [
    "Result",
    "cards",
    { ...undecided, answer: null },
    [{ answer: "-1" }, { lower_bound: undefined }, { reason: "cancelled" }],
  ],
  [
    "Result",
    "cards",
    { status: "solved", steps: 0, answer: "0", start: layout, moves: [] },
    [
      { start: layout.map((row) => row.slice(1)) },
      { states: 1 },
      { status: "solvable", answer: "<=0", lower_bound: 0 },
    ],
  ],
  [
    "Result",
    "montana",
    { status: "solvable", steps: 9, lower_bound: 4, answer: "<=9" },
    [{ lower_bound: undefined }, { answer: "9" }, { steps: null }, { start: layout, moves: [] }],
  ],
  [
    "Hint",
    "triangle",
    { ...undecided, options: [{ move, ...undecided }] },
    [{ answer: null }, { options: [undecided] }, { options: [{ move, ...undecided, steps: 4 }] }],
  ],
  [
    "Verdict",
    "cards",
    { legal: true, solved: true, board: layout, legal_moves: [] },
    [
      { legal: false },
      { legal: false, failed_at: 0, detail: "no" },
      { failed_at: 0 },
      { board: goal },
      { board: layout.slice(1) },
    ],
  ],
  [
    "Generated",
    "triangle",
    { seed: 1, boards: [{ board: goal, status: "solved", steps: 0 }] },
    [
      { seed: undefined },
      { boards: [] },
      { boards: [{ board: [...goal].reverse(), status: "solved", steps: 0 }] },
    ],
  ],
  [
    "Problem",
    "cards",
    { status: 422, title: "Unprocessable", detail: "no", pointer: "/a" },
    [{ status: 400 }, { detail: "" }, { reason: "memory" }],
  ],
];

describe("the reply schemas", () => {
  for (const [name, puzzle, valid, changes] of cases) {
    const schema = { $ref: `#/components/schemas/${name}` };
    // The round trip drops the fields that a change sets to undefined.
    const check = (value) => assertMatches(schema, JSON.parse(JSON.stringify(value)), puzzle);

    it(`${name} takes one ${puzzle} reply and refuses ${changes.length} wrong ones`, () => {
      check(valid);
      for (const change of changes)
        assert.throws(() => check({ ...valid, ...change }), JSON.stringify(change));
    });
  }
});
