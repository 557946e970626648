// Valid, invalid and abandoned requests for all three puzzles, checking for leaks and the budget.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  anyTriangles,
  formatSolveBody,
  fullDeals,
  generateTypicalBoards,
  montanaDeals,
  shallowTriangles,
  smallDeals,
} from "../lib/boards.js";
import { MEBIBYTE, formatInteger, formatMemory } from "../lib/format.js";
import { getMemory } from "../lib/processes.js";
import { getMetric, sendRequest, startReadyServer } from "../lib/servers.js";
import { getTime } from "../lib/statistics.js";

const ROUND_COUNT = 4;
const ROUND_SECONDS = 8;
const CLIENT_COUNT = 8;
const BOARD_COUNT = 200;
const BUDGET_MIB = 256; // low enough that concurrent Montana searches compete for it
const SEARCH_TIMEOUT_MS = 2000;

/** Sends raw `bytes` and disconnects after `delayMs`, without reading. */
async function abandonRequest(server, bytes, delayMs) {
  const socket = connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
  await once(socket, "connect");
  socket.write(bytes);
  await sleep(delayMs);
  socket.destroy();
}

/** Each action takes a board index, and resolves to true if its response had an unexpected status. */
function listActions(server, seed) {
  const expectStatus = async (expected, path, body) =>
    (await sendRequest(`${server.url}/v1/${path}`, body)).status !== expected;
  const kinds = [shallowTriangles, anyTriangles, smallDeals, fullDeals, montanaDeals];
  const searches = kinds.flatMap((kind) => {
    const boards = generateTypicalBoards(kind, BOARD_COUNT, seed);
    const fields = { timeout_ms: SEARCH_TIMEOUT_MS };
    const callWith = (endpoint, formatBody) => (i) =>
      expectStatus(200, `${kind.puzzle}/${endpoint}`, formatBody(boards[i % BOARD_COUNT]));
    return [
      callWith("solve", (board) => formatSolveBody(kind, board, fields)),
      callWith("hint", (board) => formatSolveBody(kind, board, { timeout_ms: 250 })),
      ...(kind.ranks
        ? [callWith("plan", (board) => JSON.stringify({ board, timeout_ms: 250 }))]
        : []),
    ];
  });
  const batch = JSON.stringify({
    boards: [...generateTypicalBoards(smallDeals, 200, seed), "bad"],
  });
  const slowRecipe = { ranks: 13, steps: 130, count: 100 };
  const slowBody = JSON.stringify(slowRecipe);
  const formatHead = (length) =>
    `POST /v1/cards/generate HTTP/1.1\r\nHost: soak\r\nContent-Length: ${length}\r\n\r\n`;
  return [
    ...searches,
    () => expectStatus(200, "cards/batch", batch),
    () => expectStatus(503, "cards/generate", JSON.stringify({ ...slowRecipe, timeout_ms: 3 })),
    () => expectStatus(422, "cards/solve", '{"board":[[1.5]]}'),
    () => expectStatus(400, "cards/solve", "{{{"),
    () => expectStatus(404, "nothing", "{}"),
    () => abandonRequest(server, formatHead(slowBody.length) + slowBody, 3),
    () => abandonRequest(server, formatHead(60_000) + " ".repeat(30_000), 0),
    () => abandonRequest(server, formatHead(2 ** 30), 1),
    () => abandonRequest(server, "POST /v1/ca", 0),
  ];
}

async function sampleIdleState(server) {
  await sleep(2500); // the server closes abandoned connections and releases memory
  const connectionCount = await getMetric(server, "connections");
  return {
    resident: getMemory(server.pid, "VmRSS"),
    charged: await getMetric(server, "memory_used_bytes"),
    descriptorCount: readdirSync(`/proc/${server.pid}/fd`).length - connectionCount,
  };
}

export async function measureSection({ report, seed, scale }) {
  await using server = await startReadyServer([
    ...["--memory-mib", BUDGET_MIB],
    ...["--request-timeout-ms", 1000],
  ]);
  const actions = listActions(server, seed);
  const states = [];
  let [requestCount, failureCount] = [0, 0];
  while (states.length < ROUND_COUNT) {
    const deadline = getTime() + ROUND_SECONDS * scale;
    const runClient = async () => {
      while (getTime() < deadline) {
        const index = requestCount++;
        if (await actions[index % actions.length](Math.floor(index / actions.length)))
          failureCount++;
      }
    };
    await Promise.all(Array.from({ length: CLIENT_COUNT }, runClient));
    states.push({ requestCount, ...(await sampleIdleState(server)) });
  }

  const [first, last] = [states[0], states.at(-1)];
  report.checkTarget({
    label: `peak resident memory with \`--memory-mib ${BUDGET_MIB}\``,
    value: getMemory(server.pid, "VmHWM") / MEBIBYTE,
    maximum: BUDGET_MIB,
    unit: " MiB",
    detail: `${formatInteger(requestCount)} requests; ${formatMemory(last.resident)} afterwards`,
    publish: true,
  });
  report.checkTarget({ label: "unexpected statuses", value: failureCount, maximum: 0 });
  report.checkTarget({
    label: "growth of idle memory after the first round",
    value: (last.resident - first.resident) / MEBIBYTE,
    maximum: 16,
    unit: " MiB",
  });
  report.checkTarget({
    label: "descriptors leaked after the first round",
    value: last.descriptorCount - first.descriptorCount,
    maximum: 0,
  });
  report.addTable({
    header: ["Requests so far", "Resident", "Charged to the budget", "Other descriptors"],
    rows: states.map((state) => [
      formatInteger(state.requestCount),
      formatMemory(state.resident),
      formatMemory(state.charged),
      state.descriptorCount,
    ]),
  });
}
