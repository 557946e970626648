// Reads each limit from the document, and probes the server at it and just past it.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { boards, makeJudgeRequest, makeMinimalRequest } from "./lib/requests.js";
import { callOperation, callRaw, formatRequestHead, useServer } from "./lib/client.js";
import {
  getPuzzleComponents,
  getContent,
  document,
  findOperation,
  operations,
  puzzles,
  resolveReference,
} from "./lib/document.js";

const limits = document["x-limits"];

// A board, and two legal moves that undo each other. In cards, no game has the maximum length.
const cycles = {
  triangle: {
    board: boards.triangle.easy,
    cells: [
      [2, 1],
      [1, 1],
    ],
  },
  montana: {
    board: boards.montana.easy,
    cells: [
      [0, 0],
      [3, 0],
    ],
  },
};

function makeMoves(puzzle, length) {
  const { move } = boards[puzzle];
  const cells = cycles[puzzle]?.cells ?? [move.from, move.to];
  return Array.from({ length }, (_, i) => ({ from: cells[i % 2], to: cells[1 - (i % 2)] }));
}

/** The schemas that a value of this puzzle may match, with $ref and anyOf followed. */
function listAlternatives(schema, puzzle) {
  if (schema.$ref)
    return listAlternatives(
      getPuzzleComponents(puzzle).schemas[schema.$ref.split("/").pop()],
      puzzle,
    );
  return (
    schema.anyOf?.flatMap((each) => listAlternatives(each, puzzle)) ?? (schema ? [schema] : [])
  );
}

/** Every schema that a field of the operation's query or body may match. */
function listFields({ puzzle, parameters = [], requestBody }) {
  const properties = requestBody && resolveReference(getContent(requestBody).schema).properties;
  return [
    ...parameters.map(resolveReference).map(({ name, schema }) => ["query", name, schema]),
    ...Object.entries(properties ?? {}).map(([name, schema]) => ["body", name, schema]),
  ].flatMap(([location, name, schema]) =>
    listAlternatives(schema, puzzle).map((bounds) => ({ location, name, bounds })),
  );
}

/** The goal as a deal. */
function formatSortedDeck(ranks) {
  const names = [..."A23456789TJQK".slice(0, ranks)];
  return [..."CDHS"].map((suit) => names.map((rank) => rank + suit).join(" ")).join("/");
}

/** A request that is valid but for, perhaps, this one field. */
function makeRequestWithField(operation, location, name, value) {
  const { id, puzzle } = operation;
  if (id === "judge" && name === "ranks")
    return makeJudgeRequest(puzzle, formatSortedDeck(value), 1, { ranks: value });
  const request = makeMinimalRequest(operation);
  if (id.startsWith("generate")) {
    // The largest recipes would search for long, and only the largest deck allows the most steps.
    const hasSteps = name.endsWith("steps");
    const size = puzzle === "triangle" ? {} : { ranks: hasSteps ? 13 : 4 };
    const rules = puzzle === "montana" ? { lock_twos: true } : {};
    request[location] = { timeout_ms: 1, ...size, ...rules };
  }
  if (name === "moves") request.body.board = cycles[puzzle]?.board ?? request.body.board;
  return { ...request, [location]: { ...request[location], [name]: value } };
}

function assertAccepted({ status, body }) {
  // These are within the schema's limits: a timeout, an illegal move.
  const isWithinLimits = body.reason === "timeout" || /is illegal/.test(body.detail);
  assert.ok(status === 200 || isWithinLimits, JSON.stringify(body));
}

function assertRefused({ status, body }, cause) {
  assert.equal(status, 422);
  assert.match(body.detail, new RegExp(cause));
}

describe("the document's limits", () => {
  const server = useServer();

  for (const operation of operations.filter(({ puzzle }) => puzzle)) {
    const { easy } = boards[operation.puzzle];

    for (const { location, name, bounds } of listFields(operation)) {
      const send = (value) =>
        callOperation(server, operation, makeRequestWithField(operation, location, name, value));
      const probe = (keyword, excess, makeValue = (number) => number) =>
        it(`${operation.name}: ${name} has ${keyword} ${bounds[keyword]}`, async () => {
          assertAccepted(await send(makeValue(bounds[keyword])));
          assertRefused(await send(makeValue(bounds[keyword] + excess)), `^${name} `);
        });
      // In a query, a seed that is out of range is a valid string.
      if (name === "seed" && location === "query") continue;
      if ("minimum" in bounds) probe("minimum", -1);
      if ("maximum" in bounds) probe("maximum", +1);
      if ("maxItems" in bounds && ["boards", "moves"].includes(name))
        probe("maxItems", +1, (length) =>
          name === "moves" ? makeMoves(operation.puzzle, length) : Array(length).fill(easy),
        );
    }

    if (!operation.requestBody) continue;
    const bytes = operation.requestBody["x-max-bytes"];
    it(`${operation.name}: the body may have ${bytes} bytes`, async () => {
      const { query, body } = makeMinimalRequest(operation);
      const text = typeof body === "string" ? body : JSON.stringify(body);
      assertAccepted(await callOperation(server, operation, { query, body: text.padEnd(bytes) }));
      const excess = await callOperation(server, operation, {
        query,
        body: text.padEnd(bytes + 1),
      });
      assert.equal(excess.status, 413);
    });
  }

  for (const puzzle of puzzles) {
    it(`${puzzle}: a judge's input may have ${limits.judge_boards} boards`, async () => {
      const judge = findOperation("judge", puzzle);
      const send = (count) =>
        callOperation(server, judge, makeJudgeRequest(puzzle, boards[puzzle].easy, count));
      assertAccepted(await send(limits.judge_boards));
      assertRefused(await send(limits.judge_boards + 1), "the limit is");
    });
  }

  it("cards: the maximum of steps depends on ranks", async () => {
    const send = (steps) =>
      callOperation(server, findOperation("generate", "cards"), {
        body: { ranks: 5, steps, timeout_ms: 1 },
      });
    assertAccepted(await send(39));
    assertRefused(await send(40), "^steps ");
  });

  it("a cell's row and column have a maximum", async () => {
    const { maximum } = document.components.schemas.Coordinate;
    const send = (number) =>
      callOperation(server, findOperation("verify", "triangle"), {
        body: { board: boards.triangle.easy, moves: [{ from: [number, number], to: [0, 0] }] },
      });
    assertAccepted(await send(maximum));
    assertRefused(await send(maximum + 1), "^a cell ");
  });

  it(`the line and headers may have ${limits.head_bytes} bytes`, async () => {
    const health = findOperation("health");
    const padding = limits.head_bytes - formatRequestHead(health, "Padding: ").length;
    const send = (length) =>
      callRaw(server, health, formatRequestHead(health, `Padding: ${"a".repeat(length)}`));
    assertAccepted(await send(padding));
    assert.equal((await send(padding + 1)).status, 431);
  });
});
