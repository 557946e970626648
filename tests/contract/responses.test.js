// Draws every documented response, and every result status, from real servers.
import assert from "node:assert/strict";
import { once } from "node:events";
import { before, describe, it } from "node:test";
import { boards, makeJudgeRequest, makeMinimalRequest } from "./lib/requests.js";
import {
  callOperation,
  callRaw,
  callWithFields,
  exercisedResponses,
  formatRequestHead,
  openConnection,
  waitUntilReady,
  useServer,
} from "./lib/client.js";
import { getContent, document, findOperation, operations, puzzles } from "./lib/document.js";

const statuses = document.components.schemas.Status.enum.filter((name) => name !== "solvable");

const getProofFields = (puzzle) => (puzzle === "montana" ? { optimal: true } : {});

function makeFieldsForStatus(puzzle, status) {
  const { easy, unsolvable, hard } = boards[puzzle];
  return {
    solved: { board: easy, ...getProofFields(puzzle) },
    too_difficult: { board: easy, max_steps: 0 },
    unsolvable: { board: unsolvable },
    undecided: { board: hard, max_steps: 1000, timeout_ms: 1 },
  }[status];
}

function assertBudgetExceeded({ status, headers, body }, reason) {
  assert.deepEqual([status, body.reason, headers.get("Retry-After")], [503, reason, null]);
}

// With so little memory the large distance tables do not fit, so a hard triangle stays hard.
describe("results, on a server short of memory", () => {
  const server = useServer("--memory-mib", "32", "--threads", "1");

  for (const puzzle of puzzles) {
    const send = (id, fields) => callWithFields(server, findOperation(id, puzzle), fields);
    const { easy, steps, move, hard, bad } = boards[puzzle];

    for (const status of statuses) {
      const { board, ...options } = makeFieldsForStatus(puzzle, status);

      it(`${puzzle}: ${status} from solve, hint and batch`, async () => {
        assert.equal((await send("solve", { board, ...options })).body.status, status);
        const hint = (await send("hint", { board, ...options })).body;
        assert.equal(hint.status, status);
        assert.equal(hint.options[0].status, status);
        const { results } = (await send("batch", { boards: [board, bad], ...options })).body;
        assert.deepEqual(
          results.map((result) => result.status),
          [status, "invalid"],
        );
      });

      it(`${puzzle}: ${status} from a GET, which is cacheable only if decided`, async () => {
        const { body, headers } = await send("solveByQuery", { board, ...options });
        assert.equal(body.status, status);
        assert.equal(headers.get("Cache-Control") === "no-store", status === "undecided");
      });
    }

    it(`${puzzle}: a solution's moves verify, and moves:false leaves them out`, async () => {
      const { start = easy, moves } = (await send("solve", makeFieldsForStatus(puzzle, "solved")))
        .body;
      assert.equal(moves.length, steps);
      assert.equal((await send("verify", { board: start, moves })).body.solved, true);
      const withoutMoves = (
        await send("solve", { ...makeFieldsForStatus(puzzle, "solved"), moves: false })
      ).body;
      assert.deepEqual(withoutMoves, { status: "solved", steps, answer: `${steps}` });
    });

    it(`${puzzle}: verify tells an unfinished game from an illegal one`, async () => {
      const unfinished = (await send("verify", { board: easy, moves: [move] })).body;
      assert.deepEqual([unfinished.legal, unfinished.solved], [true, false]);
      const illegal = (await send("verify", { board: easy, moves: [move, move] })).body;
      assert.deepEqual([illegal.failed_at, illegal.board], [1, unfinished.board]);
    });

    it(`${puzzle}: generate returns a seed that gives its boards again`, async () => {
      const { body } = makeMinimalRequest(findOperation("generate", puzzle));
      const first = (await send("generate", { ...body, count: 3 })).body;
      const second = (await send("generate", { ...body, count: 3, seed: first.seed })).body;
      assert.deepEqual(second, first);
    });

    it(`${puzzle}: judge and generate give 503 when time runs out`, async () => {
      const request = makeJudgeRequest(puzzle, hard, 1, { max_steps: "none", timeout_ms: 1 });
      assertBudgetExceeded(
        await callOperation(server, findOperation("judge", puzzle), request),
        "timeout",
      );
      assertBudgetExceeded(await send("generate", { count: 10000, timeout_ms: 1 }), "timeout");
    });
  }
});

describe("a Montana solution that is not proven shortest", () => {
  const server = useServer("--memory-mib", "256");

  it("is solvable in generate, solve, hint, review and judge", async () => {
    const send = async (id, fields) =>
      (await callWithFields(server, findOperation(id, "montana"), fields)).body;
    const [{ board, status }] = (await send("generate", { seed: 1, timeout_ms: 60000 })).boards;
    assert.equal(status, "solvable");
    const result = await send("solve", { board, timeout_ms: 60000 });
    assert.equal(result.status, "solvable");
    assert.equal((await send("hint", { board, timeout_ms: 60000 })).options[0].status, "solvable");
    const review = await send("review", { board, moves: result.moves, timeout_ms: 60000 });
    assert.deepEqual([review.status, review.first_losing_move], ["solvable", null]);
    const text = board.map((row) => row.map((card) => card ?? "-").join(" ")).join("/");
    const request = makeJudgeRequest("montana", text, 1, { timeout_ms: 60000 });
    const judged = await callOperation(server, findOperation("judge", "montana"), request);
    assert.equal(judged.body, `${result.answer}\n`);
  });
});

describe("a server with the minimum memory", () => {
  const server = useServer("--memory-mib", "16", "--threads", "1");

  it("names memory when that is what ran out", async () => {
    const fields = { board: boards.cards.hard, timeout_ms: 60000 };
    const { body } = await callWithFields(server, findOperation("solve", "cards"), fields);
    assert.deepEqual([body.status, body.reason], ["undecided", "memory"]);
  });
});

describe("a ready server", () => {
  const server = useServer();
  before(() => waitUntilReady(server));

  for (const operation of operations) {
    const itResponds = (status, why, send) =>
      it(`${operation.name}: ${status} for ${why}`, async () => {
        assert.equal((await send()).status, status);
      });
    const request = makeMinimalRequest(operation);
    const sendChanged = (changes) => () =>
      callOperation(server, operation, { ...request, ...changes });
    const sendHeader = (line) => () =>
      callRaw(server, operation, formatRequestHead(operation, line));

    itResponds(200, "a plain request", sendChanged({}));
    itResponds(400, "an unknown encoding", sendHeader("Transfer-Encoding: gzip"));
    itResponds(405, "PUT", sendChanged({ method: "PUT" }));
    itResponds(413, "a huge body", sendHeader("Content-Length: 1000000000"));
    itResponds(415, "a Content-Encoding", sendHeader("Content-Encoding: gzip"));
    itResponds(
      431,
      "a huge header",
      sendHeader(`Padding: ${"a".repeat(document["x-limits"].head_bytes)}`),
    );
    if (!operation.puzzle) continue;
    itResponds(
      404,
      "no such puzzle",
      sendChanged({ path: operation.path.replace(operation.puzzle, "go") }),
    );
    itResponds(
      422,
      "an unknown parameter",
      sendChanged({ query: { ...request.query, colour: "red" } }),
    );
    if (!operation.requestBody || getContent(operation.requestBody).type !== "application/json")
      continue;
    itResponds(400, "a body that is not JSON", sendChanged({ body: "{" }));
    it(`${operation.name}: 422 with a pointer for an unknown field`, async () => {
      const { body } = await sendChanged({ body: { ...request.body, colour: "red" } })();
      assert.deepEqual([body.status, body.pointer], [422, "/colour"]);
    });
  }
});

describe("a server with a short request timeout", () => {
  const server = useServer("--request-timeout-ms", "100");

  it("gives 408 for a body that never comes", () =>
    Promise.all(
      operations.map(async (operation) => {
        const reply = await callRaw(
          server,
          operation,
          formatRequestHead(operation, "Content-Length: 1"),
        );
        assert.equal(reply.status, 408);
      }),
    ));
});

describe("a full server", () => {
  const server = useServer("--max-connections", "1", "--request-timeout-ms", "600000");

  it("gives 503 on every path, once even the connections kept for probes are taken", async () => {
    // Each of these sends only a probe's request line, and so keeps its connection.
    const connections = [];
    while (connections.length < 40) {
      const connection = openConnection(server).on("error", () => {});
      await new Promise((resume) => connection.write("GET /healthz HTTP/1.1\r\n", resume));
      connections.push(connection);
    }
    await Promise.any(connections.map((connection) => once(connection, "data")));
    for (const operation of operations)
      assert.equal((await callRaw(server, operation, formatRequestHead(operation))).status, 503);
    for (const connection of connections) connection.destroy();
  });
});

describe("the document", () => {
  it("has no response that the tests above never saw", () => {
    const documented = operations.flatMap(({ name, responses }) =>
      Object.keys(responses).map((status) => `${name} ${status}`),
    );
    assert.deepEqual(
      documented.filter((response) => !exercisedResponses.has(response)),
      [],
    );
  });
});
