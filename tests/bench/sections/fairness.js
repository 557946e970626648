// The latency of short requests beside 100 long ones, and what that costs the long ones.
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  fullDeals,
  generateTypicalBoards,
  montanaDeals,
  readTestFile,
  smallDeals,
  splitRows,
} from "../lib/boards.js";
import { formatNumber, formatTime } from "../lib/format.js";
import { getCpuTime } from "../lib/processes.js";
import { callEndpoint, getMetric, sendRequest, startReadyServer } from "../lib/servers.js";
import { formatRequestHead, openSocket } from "../lib/sockets.js";
import { getMedian, getTime } from "../lib/statistics.js";

const LONG_REQUEST_COUNT = 100;
const WARM_UP_CPU_SECONDS = 8; // then every long request has had more than a short one needs
const MAX_WARM_UP_SECONDS = 30;
const SAMPLE_SECONDS = 5;
const THROUGHPUT_ROUND_COUNT = 5;
const PROBE_INTERVAL_MS = 150;
const LARGE_BATCH_COUNT = 24;

const readVectorBoards = (name) =>
  readTestFile(`vectors/${name}`)
    .trim()
    .split("\n")
    .map((line) => line.slice(line.indexOf(" ") + 1));

/** `hasSteadyRate`: a state costs the same early and late in a search, so states measure work. */
function listWorkloads(seed) {
  const hardestTriangles = readVectorBoards("triangle-hardest.txt");
  const deals = generateTypicalBoards(fullDeals, 2000, seed);
  const montanaBoards = generateTypicalBoards(montanaDeals, LONG_REQUEST_COUNT, seed);
  return [
    {
      name: "hints on the hardest triangles",
      path: "triangle/hint",
      getFields: (i) => ({ board: hardestTriangles[i % hardestTriangles.length], max_steps: null }),
      hasSteadyRate: true,
    },
    {
      name: "batches of 2,000 full deals",
      path: "cards/batch",
      // Each starts at another deal, so that 100 short prefixes are as varied as one long one.
      getFields: (i) => ({
        boards: deals.map((_, j) => deals[(j + 20 * i) % deals.length]),
        moves: false,
      }),
      hasSteadyRate: true,
    },
    {
      name: "generates of long deals",
      path: "cards/generate",
      getFields: (i) => ({ ranks: 13, steps: 125, count: 100, seed: i }),
    },
    {
      name: "Montana searches with `optimal`",
      path: "montana/solve",
      getFields: (i) => ({ board: montanaBoards[i % montanaBoards.length], optimal: true }),
      isNew: true,
    },
  ];
}

/** Keeps `count` requests of `workload` in flight while `measure` runs, and returns its result. */
async function measureUnderLoad(server, workload, count, measure) {
  const controllers = Array.from({ length: count }, () => new AbortController());
  const clients = controllers.map(async ({ signal }, first) => {
    for (let index = first; !signal.aborted; index += count) {
      const body = JSON.stringify({ ...workload.getFields(index), timeout_ms: 60_000 });
      await sendRequest(`${server.url}/v1/${workload.path}`, body, signal).catch(() => {});
    }
  });
  try {
    return await measure();
  } finally {
    for (const controller of controllers) controller.abort();
    await Promise.all(clients);
    while ((await getMetric(server, "busy_workers")) > 0) await sleep(20);
  }
}

async function timeRequest(server, path, body) {
  const start = getTime();
  await callEndpoint(server, path, body);
  return getTime() - start;
}

/** Resolves to the median `latency` of `probeBody`, and the `stateRate` of all other requests. */
async function sampleServer(server, seconds, probeBody, probeStateCount = 0) {
  const initialStateCount = await getMetric(server, "states_searched_total");
  const initialCpu = getCpuTime(server.pid);
  const start = getTime();
  const latencies = [];
  do {
    if (probeBody) latencies.push(await timeRequest(server, "cards/solve", probeBody));
    await sleep(PROBE_INTERVAL_MS);
  } while (getTime() < start + seconds);
  const stateCount = (await getMetric(server, "states_searched_total")) - initialStateCount;
  return {
    latency: getMedian(latencies),
    stateRate: (stateCount - latencies.length * probeStateCount) / (getTime() - start),
    statesPerCpuSecond: stateCount / (getCpuTime(server.pid) - initialCpu),
    stateCountPerProbe: stateCount / latencies.length,
  };
}

async function measureWorkload(server, workload, scale) {
  const probeBody = JSON.stringify({ board: readVectorBoards("cards-13.txt")[0] });
  const idle = await sampleServer(server, 1, probeBody);
  const loaded = await measureUnderLoad(server, workload, LONG_REQUEST_COUNT, async () => {
    const warmCpu = getCpuTime(server.pid) + WARM_UP_CPU_SECONDS;
    const deadline = getTime() + MAX_WARM_UP_SECONDS;
    while (getCpuTime(server.pid) < warmCpu && getTime() < deadline) await sleep(250);
    return sampleServer(server, SAMPLE_SECONDS * scale, probeBody, idle.stateCountPerProbe);
  });
  return { idle, loaded };
}

/** The sides alternate, because a machine's speed drifts. Resolves to a function of a rate's name. */
async function compareThroughput(server, workload, scale) {
  const rounds = [];
  while (rounds.length < Math.ceil(THROUGHPUT_ROUND_COUNT * scale)) {
    const { loaded } = await measureWorkload(server, workload, scale);
    const unshared = await measureUnderLoad(server, workload, availableParallelism(), () =>
      sampleServer(server, SAMPLE_SECONDS * scale),
    );
    rounds.push({ loaded, unshared });
  }
  return (rate) =>
    getMedian(rounds.map(({ loaded, unshared }) => (100 * loaded[rate]) / unshared[rate]));
}

/** Resolves to the latency of a 5 KB batch that is sent while large ones are being parsed. */
async function measureParseBacklog(server, seed, scaleCount) {
  const boards = generateTypicalBoards(smallDeals, 1000, seed).map(splitRows);
  const largeBody = JSON.stringify({ boards: Array(80).fill(boards).flat(), moves: false });
  const smallBody = JSON.stringify({ boards: boards.slice(0, 55), timeout_ms: 100 });
  const request = Buffer.from(formatRequestHead("cards/batch", largeBody.length) + largeBody);
  const sockets = await Promise.all(
    Array.from({ length: scaleCount(LARGE_BATCH_COUNT) }, () =>
      openSocket(server, request.subarray(0, -1)),
    ),
  );
  // The last bytes are held back, so that all the bodies are complete at once.
  await sleep(500);
  for (const socket of sockets) socket.write(request.subarray(-1));
  await sleep(20);
  const latency = await timeRequest(server, "cards/batch", smallBody);
  for (const socket of sockets) socket.destroy();
  return latency;
}

export async function measureSection({ report, seed, scale, scaleCount, getPreviousProgram }) {
  await using server = await startReadyServer();
  await using previousServer = await startReadyServer([], getPreviousProgram());
  for (const workload of listWorkloads(seed)) {
    const { idle, loaded } = await measureWorkload(server, workload, scale);
    const previous = workload.isNew ? null : await measureWorkload(previousServer, workload, 0);
    report.checkTarget({
      label: `a 52-card deal beside ${LONG_REQUEST_COUNT} ${workload.name}`,
      value: loaded.latency / idle.latency,
      maximum: 10,
      unit: "× its idle time",
      detail:
        `${formatTime(loaded.latency)}` +
        (previous ? `; 1.0.0 takes ${formatTime(previous.loaded.latency)}` : ""),
      publish: true,
    });
    if (!workload.hasSteadyRate) continue;
    const getPercentage = await compareThroughput(server, workload, scale);
    report.checkTarget({
      label: `throughput of those ${workload.name}`,
      value: getPercentage("stateRate"),
      minimum: 90,
      unit: "%",
      detail: `of one request a core, undisturbed; ${formatNumber(getPercentage("statesPerCpuSecond"))}% by CPU time`,
      publish: true,
    });
  }

  const latency = await measureParseBacklog(server, seed, scaleCount);
  const previousLatency = await measureParseBacklog(previousServer, seed, scaleCount);
  report.checkTarget({
    label: `a 5 KB batch with \`timeout_ms\` 100 behind ${LARGE_BATCH_COUNT} large ones`,
    value: latency * 1000,
    maximum: 150,
    unit: " ms",
    detail: `1.0.0 takes ${formatTime(previousLatency)}`,
  });
}
