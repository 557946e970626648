// The kernel's peak against --memory-mib, and whether searches get the memory that is free.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  formatJudgeFile,
  fullDeals,
  generateBoards,
  generateTypicalBoards,
  montanaDeals,
  readTestFile,
  shallowTriangles,
  smallDeals,
  splitRows,
} from "../lib/boards.js";
import { MEBIBYTE, formatInteger, formatMemory } from "../lib/format.js";
import { getMemory } from "../lib/processes.js";
import { callEndpoint, getMetric, sendRequest, startReadyServer } from "../lib/servers.js";
import { formatRequestHead, openSocket } from "../lib/sockets.js";

/** Fills the heap with `count` connections that sent `text`, and closes all but the last. */
async function fragmentHeap(server, count, text) {
  const sockets = [];
  while (sockets.length < count) sockets.push(await openSocket(server, text));
  await sleep(500);
  for (const socket of sockets.slice(0, -1)) socket.destroy();
  return sockets.at(-1);
}

const sendConcurrently = (server, count, path, getBody) =>
  Promise.all(
    Array.from({ length: count }, (_, i) => sendRequest(`${server.url}/v1/${path}`, getBody(i))),
  );

const countOccurrences = (text, part) => text.split(part).length - 1;

/** Each scenario resolves to its count of failures, which are described by `failures`. */
function listScenarios(seed, scaleCount) {
  const repeatBoards = (boards, count) =>
    Array.from({ length: count }, (_, i) => boards[i % boards.length]);
  const triangles = generateBoards(shallowTriangles, 1000, seed, "--steps", 12);
  const solvableDeals = generateBoards(smallDeals, 1000, seed);
  const hardDeal = readTestFile("inputs/hard-deal.txt");
  const judgeHardDeal = (server) =>
    sendRequest(`${server.url}/v1/cards/judge?ranks=13&timeout_ms=60000`, hardDeal);
  const countRefusals = (responses) => responses.filter(({ status }) => status !== 200).length;
  return [
    {
      name: "9,900 uploads, then 50 large batches",
      budgetMib: 1024,
      failures: "batches refused",
      async run(server) {
        const upload = formatRequestHead("cards/solve", 60_000) + " ".repeat(30_000);
        const socket = await fragmentHeap(server, scaleCount(9900), upload);
        const boards = repeatBoards(triangles.map(splitRows), 100_000);
        const body = JSON.stringify({ boards, moves: false, timeout_ms: 60_000 });
        const responses = await sendConcurrently(
          server,
          scaleCount(50),
          "triangle/batch",
          () => body,
        );
        socket.destroy();
        return countRefusals(responses);
      },
    },
    {
      name: "3,000 connections, then 16 judge files",
      budgetMib: 128,
      failures: "files refused",
      async run(server) {
        const request = "GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n";
        const socket = await fragmentHeap(server, scaleCount(3000), request);
        const file = formatJudgeFile(repeatBoards(triangles, 50_000));
        const path = "triangle/judge?timeout_ms=60000";
        const responses = await sendConcurrently(server, scaleCount(16), path, () => file);
        socket.destroy();
        return countRefusals(responses);
      },
    },
    {
      name: "ten unread replies of 50,000 solved deals",
      budgetMib: 1024,
      failures: "of 100 full deals not decided beside them",
      async run(server) {
        const boards = repeatBoards(solvableDeals, scaleCount(50_000));
        const body = JSON.stringify({ boards, timeout_ms: 60_000 });
        const sockets = [];
        while (sockets.length < 10) {
          sockets.push(
            await openSocket(server, formatRequestHead("cards/batch", body.length) + body),
          );
          await once(sockets.at(-1), "readable");
        }
        const deals = JSON.stringify({ boards: generateTypicalBoards(fullDeals, 100, seed) });
        const { status, text } = await sendRequest(`${server.url}/v1/cards/batch`, deals);
        for (const socket of sockets) socket.destroy();
        return status === 200 ? countOccurrences(text, "undecided") : 100;
      },
    },
    {
      name: "1,000 full deals on 8 threads",
      budgetMib: 256,
      serverArguments: ["--threads", 8],
      failures: "deals undecided that are decided alone",
      async run(server) {
        const boards = generateTypicalBoards(fullDeals, scaleCount(1000), seed);
        const body = JSON.stringify({ boards, moves: false, timeout_ms: 60_000 });
        const { results } = JSON.parse(await callEndpoint(server, "cards/batch", body));
        let failureCount = 0;
        for (const board of boards.filter((_, i) => results[i].status === "undecided")) {
          const text = await callEndpoint(server, "cards/solve", JSON.stringify({ board }));
          if (!text.includes("undecided")) failureCount++;
        }
        return failureCount;
      },
    },
    {
      name: "hard-deal.txt",
      budgetMib: 1024,
      failures: "wrong or missing answers",
      run: async (server) => Number((await judgeHardDeal(server)).text !== "79\n"),
    },
    {
      name: "100 Montana searches with `optimal`",
      budgetMib: 256,
      isNew: true,
      failures: "requests refused",
      async run(server) {
        const boards = generateTypicalBoards(montanaDeals, 100, seed);
        const responses = await sendConcurrently(server, 100, "montana/solve", (i) =>
          JSON.stringify({ board: boards[i], optimal: true, timeout_ms: scaleCount(10_000) }),
        );
        return countRefusals(responses);
      },
    },
  ];
}

async function measureScenario({ budgetMib, serverArguments = [], run }, program) {
  await using server = await startReadyServer(
    ["--memory-mib", budgetMib, "--request-timeout-ms", 60_000, ...serverArguments],
    program,
  );
  const idle = getMemory(server.pid, "VmRSS");
  const failureCount = await run(server);
  await sleep(3500); // idle workers exit after 2 s, and the heap is trimmed every second
  return {
    failureCount,
    peak: getMemory(server.pid, "VmHWM"),
    retained: getMemory(server.pid, "VmRSS") - idle,
    evictionCount: program ? null : await getMetric(server, "searches_evicted_total"),
  };
}

export async function measureSection({ report, seed, scaleCount, getPreviousProgram }) {
  for (const scenario of listScenarios(seed, scaleCount)) {
    const { name, budgetMib, failures } = scenario;
    const current = await measureScenario(scenario);
    const previous = scenario.isNew ? null : await measureScenario(scenario, getPreviousProgram());
    const describePrevious = (format) => (previous ? `1.0.0: ${format(previous)}` : undefined);
    report.checkTarget({
      label: `${name}: peak with \`--memory-mib ${budgetMib}\``,
      value: current.peak / MEBIBYTE,
      maximum: budgetMib,
      unit: " MiB",
      detail:
        describePrevious(({ peak }) => formatMemory(peak)) ??
        `${formatInteger(current.evictionCount)} evictions`,
      publish: true,
    });
    report.checkTarget({
      label: `${name}: resident above idle afterwards`,
      value: current.retained / MEBIBYTE,
      maximum: 16,
      unit: " MiB",
      detail: describePrevious(({ retained }) => formatMemory(retained)),
    });
    report.checkTarget({
      label: `${name}: ${failures}`,
      value: current.failureCount,
      maximum: 0,
      detail: describePrevious(({ failureCount }) => formatInteger(failureCount)),
    });
  }
}
