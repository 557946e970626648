// The server and the document's request schemas must accept the same fields, pieces and shapes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { callOperation, useServer } from "./lib/client.js";
import { findOperation, getContent, getValidator, operations, puzzles } from "./lib/document.js";
import { makeMinimalRequest } from "./lib/requests.js";

// Every field of any operation, with values of the right and of a wrong type.
const fieldValues = {
  max_steps: [20, null, "20"],
  min_steps: [0, null],
  steps: [null, 1.5],
  timeout_ms: [60000, null],
  moves: [true, [], null],
  stats: [true, 1],
  count: [1, "1"],
  seed: [1, "monday", "", null],
  start: [1, null],
  status: ["solvable", "solved"],
  gaps: ["random", 1],
  ranks: [4, null],
  ace_order: ["dealt", "Dealt"],
  lock_twos: [true, "true"],
  optimal: [true, 0],
  sequences: ["2C -/2D -/2H -/2S -"],
  boards: [[], null],
};

// prettier-ignore
const goals = {
  triangle: [[0], [1, 1], [2, 2, 2], [3, 3, 3, 3], [4, 4, 4, 4, 4], [5, 5, 5, 5, 5, 5]],
  cards: [[11, 12, 0], [21, 22, 0], [31, 32, 0], [41, 42, 0]],
  montana: [[12, 0], [22, 0], [32, 0], [42, 0]],
};

const gapSpellings = [
  0,
  "0",
  null,
  "",
  "-",
  "--",
  "_",
  "__",
  ".",
  "null",
  "None",
  "–",
  "—",
  "---",
  " ",
  '""',
  false,
];
const twoSpellings = [12, "12", "2C", "2c", "2♣", "2♧", "2♣\uFE0F", "2C\uFE0F", " 2C", "C2", 12.5];

function listShapes(rows) {
  return [
    rows,
    rows.flat(),
    [rows.flat()],
    [[], ...rows, []],
    [],
    [[]],
    [[], ...rows.slice(1)],
    rows.slice(1),
    [...rows, rows[0]],
    [rows.flat().slice(0, 4), rows.flat().slice(4)],
    [rows[0], ...rows.slice(1).flat()],
    [rows],
    rows.map((row) => row.join(" ")),
    { sequences: rows },
  ];
}

function replaceFirst(rows, piece, spelling) {
  const first = rows[0].map((cell) => (cell === piece ? spelling : cell));
  return [first, ...rows.slice(1)];
}

describe("the server and the request schemas", () => {
  const server = useServer("--memory-mib", "32");

  async function assertAgreement(operation, body) {
    const { schema } = getContent(operation.requestBody);
    const reply = await callOperation(server, operation, { body: JSON.stringify(body) });
    assert.equal(
      reply.body.reason === "timeout" ? 200 : reply.status,
      getValidator(schema, operation.puzzle)(body) ? 200 : 422,
      `${JSON.stringify(body)}: ${reply.body.detail}`,
    );
  }

  for (const operation of operations.filter(({ requestBody, id }) => requestBody && id !== "judge"))
    it(`${operation.name}: agree on the fields`, async () => {
      const { body } = makeMinimalRequest(operation);
      if (operation.id === "generate") body.timeout_ms = 100;
      for (const [name, values] of Object.entries(fieldValues))
        for (const value of values) await assertAgreement(operation, { ...body, [name]: value });
    });

  for (const puzzle of puzzles)
    it(`${puzzle}: agree on which fields of generate combine`, async () => {
      const base = { timeout_ms: 1, ...(puzzle === "triangle" ? {} : { ranks: 4 }) };
      for (const steps of [undefined, null, 5])
        for (const range of [{}, { min_steps: 0 }, { max_steps: 9 }, { max_steps: null }])
          for (const status of [undefined, "solvable", "unsolvable", "any"])
            await assertAgreement(findOperation("generate", puzzle), {
              ...base,
              ...range,
              steps,
              status,
            });
    });

  for (const puzzle of puzzles)
    it(`${puzzle}: agree on shapes and spellings`, async () => {
      const rows = goals[puzzle];
      const cardBoards = twoSpellings.map((spelling) => replaceFirst(rows, 12, spelling));
      for (const board of [
        ...listShapes(rows),
        ...gapSpellings.map((spelling) => replaceFirst(rows, 0, spelling)),
        ...cardBoards,
      ])
        await assertAgreement(findOperation("verify", puzzle), { board, moves: [] });
    });
});
