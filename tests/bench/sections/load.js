// The server under wrk, beside nginx.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "../../support/server.js";
import {
  anyTriangles,
  formatJudgeFile,
  formatSolveBody,
  fullDeals,
  generateTypicalBoards,
  getSolveArguments,
  shallowTriangles,
  smallDeals,
  splitRows,
} from "../lib/boards.js";
import { formatInteger, formatNumber, formatTime } from "../lib/format.js";
import { measureProcess } from "../lib/processes.js";
import {
  callEndpoint,
  callEndpointForEach,
  measureServer,
  runWrk,
  startNginx,
  startReadyServer,
} from "../lib/servers.js";
import { measureAlternately } from "../lib/statistics.js";

const PATH = "triangle/solve";
const USUAL_CONNECTION_COUNT = 64;

/** Resolves to nginx's CPU seconds for each request. */
async function measureRequestCost({ report, scaleCount }, server, bodies) {
  await using nginx = await startNginx();
  const settings = { connectionCount: USUAL_CONNECTION_COUNT, seconds: 1 };
  const [current, baseline] = await measureAlternately(
    [server, nginx].map((target) => () => runWrk(target, PATH, bodies, settings)),
    { minimumRounds: scaleCount(5) },
  );
  report.checkTarget({
    label: "server CPU for a triangle with its moves",
    value: current.cpu / baseline.cpu,
    maximum: 1.5 * 1.25, // 1.0.0 had 1.5, and cJSON may add a quarter now that it parses every number
    unit: "× nginx",
    detail: `${formatTime(current.cpu)} against ${formatTime(baseline.cpu)}`,
    publish: true,
  });
  return baseline.cpu;
}

async function measureConnectionCounts({ report, scaleCount }, server, bodies) {
  const runWith = (connectionCount) =>
    runWrk(server, PATH, bodies, { connectionCount, seconds: scaleCount(2) });
  const usual = await runWith(USUAL_CONNECTION_COUNT);
  for (const connectionCount of [128, 256, 1000]) {
    const { rate, failureCount } = await runWith(connectionCount);
    report.checkTarget({
      label: `throughput on ${formatInteger(connectionCount)} connections against ${USUAL_CONNECTION_COUNT}`,
      value: failureCount ? 0 : rate / usual.rate,
      minimum: 0.5,
      unit: "×",
      detail: `${formatNumber(rate)} a second against ${formatNumber(usual.rate)}; ${failureCount} failed`,
      publish: connectionCount === 1000,
    });
  }
}

async function measureIdleConnections({ report, scaleCount }, server) {
  const sockets = [];
  while (sockets.length < Math.min(scaleCount(5000), 5000)) {
    sockets.push(connect(new URL(server.url).port, "127.0.0.1"));
    await once(sockets.at(-1), "connect");
  }
  await sleep(500);
  const { cpu, wall } = await measureServer(server, () => sleep(scaleCount(5000)));
  for (const socket of sockets) socket.destroy();
  report.checkTarget({
    label: `${formatInteger(sockets.length)} idle connections`,
    value: (100 * cpu) / wall,
    maximum: 1,
    unit: "% of a core",
  });
}

async function measureCheapLatency({ report, seed, scaleCount }, server, bodies) {
  const seconds = scaleCount(2);
  const runCheapClient = () => runWrk(server, PATH, bodies, { connectionCount: 1, seconds });
  const deals = generateTypicalBoards(fullDeals, 1000, seed).map((board) =>
    formatSolveBody(fullDeals, board),
  );
  const idle = await runCheapClient();
  const [background, busy] = await Promise.all([
    runWrk(server, "cards/solve", deals, { connectionCount: 16, seconds: seconds + 1 }),
    sleep(500).then(runCheapClient),
  ]);
  report.checkTarget({
    label: "a cheap request's 90th percentile, workers busy against idle",
    value: busy.p90 / idle.p90,
    maximum: 10,
    unit: "×",
    detail: `${formatTime(busy.p90)} against ${formatTime(idle.p90)}, beside ${formatNumber(background.rate)} deals a second`,
  });
}

async function measureBatchOverhead({ report, seed, scaleCount }, server, nginxCpu) {
  const boards = generateTypicalBoards(shallowTriangles, scaleCount(10_000), seed);
  const body = JSON.stringify({ boards: boards.map(splitRows), moves: false });
  const [batch, file] = await measureAlternately(
    [
      () => measureServer(server, () => callEndpoint(server, "triangle/batch", body)),
      () =>
        measureProcess([program, ...getSolveArguments(shallowTriangles)], formatJudgeFile(boards)),
    ],
    { minimumRounds: scaleCount(9) },
  );
  const overhead = (batch.cpu - file.cpu) / boards.length;
  report.checkTarget({
    label: "CPU that a batch adds to `fewest solve`, for each board",
    value: overhead / nginxCpu,
    maximum: 0.5,
    unit: "× nginx",
    detail: formatTime(overhead),
  });
}

async function measureHintCost({ report, seed, scaleCount }, server, kind) {
  const bodies = generateTypicalBoards(kind, scaleCount(500), seed).map((board) =>
    formatSolveBody(kind, board),
  );
  const [hint, solve] = await measureAlternately(
    ["hint", "solve"].map(
      (endpoint) => () =>
        measureServer(server, () =>
          callEndpointForEach(server, `${kind.puzzle}/${endpoint}`, bodies),
        ),
    ),
    { minimumRounds: scaleCount(2) },
  );
  report.checkTarget({
    label: `${kind.name}: a hint`,
    value: hint.cpu / solve.cpu,
    maximum: kind.ranks ? 2 : 3,
    unit: " solves",
    detail: `${formatTime(hint.cpu / bodies.length)} against ${formatTime(solve.cpu / bodies.length)}`,
  });
}

export async function measureSection(context) {
  // The boards come in the order of their optima, so a stride mixes them.
  const bodies = generateTypicalBoards(shallowTriangles, 5000, context.seed).map((_, i, boards) =>
    JSON.stringify({ board: splitRows(boards[(i * 1237) % boards.length]) }),
  );
  await using server = await startReadyServer();
  const nginxCpu = await measureRequestCost(context, server, bodies);
  await measureConnectionCounts(context, server, bodies);
  await measureIdleConnections(context, server);
  await measureCheapLatency(context, server, bodies);
  await measureBatchOverhead(context, server, nginxCpu);
  for (const kind of [shallowTriangles, anyTriangles, smallDeals, fullDeals])
    await measureHintCost(context, server, kind);
}
