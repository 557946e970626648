// Start-up and the most expensive inputs, beside the previous release.
import { program, startServer } from "../../support/server.js";
import {
  anyTriangles,
  formatJudgeFile,
  formatSolveBody,
  fullDeals,
  generateTypicalBoards,
  getSolveArguments,
  readTestFile,
  sampleEvenly,
  shallowTriangles,
  splitRows,
} from "../lib/boards.js";
import { MEBIBYTE, formatInteger, formatMemory, formatTime } from "../lib/format.js";
import { getCpuTime, measureLibrary, measureProcess } from "../lib/processes.js";
import {
  callEndpoint,
  callEndpointForEach,
  measureServer,
  startReadyServer,
} from "../lib/servers.js";
import { getMedian, getTime, measureAlternately } from "../lib/statistics.js";

/** Checks that `current` is `minimum` times less than `previous`, and publishes it. */
function checkReduction(report, label, [current, previous], minimum, formatValue = formatTime) {
  report.checkTarget({
    label,
    value: previous / current,
    minimum,
    unit: "× less",
    detail: `${formatValue(current)} against ${formatValue(previous)}`,
    publish: true,
  });
}

const listCpuTimes = (costs) => costs.map((cost) => cost.cpu);

async function measureStartUp({ report, seed, scaleCount }, programs) {
  const startProgram = (path) => async () => {
    await using server = await startReadyServer([], path);
    return { cpu: getCpuTime(server.pid) };
  };
  const costs = await measureAlternately(programs.map(startProgram), {
    minimumRounds: scaleCount(2),
  });
  checkReduction(report, "CPU from start to `/readyz`", listCpuTimes(costs), 4);

  const [board] = generateTypicalBoards(shallowTriangles, 1, seed);
  const start = getTime();
  await using server = await startServer();
  await callEndpoint(server, "triangle/solve", formatSolveBody(shallowTriangles, board));
  const value = 1000 * (getTime() - start);
  report.checkTarget({ label: "from start to the first answer", value, maximum: 100, unit: " ms" });
}

function measureSingleTriangles({ report, seed, scaleCount }, programs) {
  const costs = generateTypicalBoards(anyTriangles, scaleCount(31), seed).map((board) =>
    programs.map((path) =>
      measureProcess([path, ...getSolveArguments(anyTriangles)], formatJudgeFile([board])),
    ),
  );
  const medians = programs.map((_, side) => getMedian(costs.map((pair) => pair[side].cpu)));
  checkReduction(report, "one shuffled triangle on the command line, median CPU", medians, 4);
  report.checkTarget({
    label: `one shuffled triangle on the command line, slowest of ${costs.length}`,
    value: Math.max(...costs.map(([current]) => current.wall)),
    maximum: 2,
    unit: " s",
  });
}

async function measureHardestTriangles({ report, scaleCount }, servers) {
  const matches = readTestFile("vectors/triangle-hardest.txt").matchAll(/^(?:6[89]|7\d) (.*)$/gm);
  const allBoards = Array.from(matches, ([, board]) => board);
  const boards = sampleEvenly(allBoards, Math.min(allBoards.length, scaleCount(24)));
  const bodies = boards.map((board) => JSON.stringify({ board, max_steps: null }));
  const costs = await measureAlternately(
    servers.map(
      (server) => () =>
        measureServer(server, () => callEndpointForEach(server, "triangle/solve", bodies)),
    ),
    { minimumRounds: scaleCount(2) },
  );
  const means = costs.map(({ cpu }) => cpu / boards.length);
  checkReduction(report, "a triangle of 68 to 75 moves, tables ready, mean CPU", means, 3);
  report.checkTarget({
    label: "the triangle's tables",
    value: measureLibrary("solve", anyTriangles, formatJudgeFile([boards[0]])).tableSize / MEBIBYTE,
    maximum: 128,
    unit: " MiB",
    publish: true,
  });
}

async function measureFullDeals({ report, seed, scaleCount }, programs) {
  const solveArguments = getSolveArguments(fullDeals, "--threads", 1, "--memory-mib", 4096);
  const solveFile = (file) =>
    programs.map((path) => () => measureProcess([path, ...solveArguments], file));
  const deals = generateTypicalBoards(fullDeals, scaleCount(1000), seed);
  const costs = await measureAlternately(solveFile(formatJudgeFile(deals)), {
    minimumRounds: scaleCount(2),
  });
  const means = costs.map(({ cpu }) => cpu / deals.length);
  checkReduction(report, "a 52-card deal of `cards`, mean CPU", means, 2);

  const peaks = solveFile(readTestFile("inputs/hard-deal.txt")).map((solve) => solve().memory);
  checkReduction(report, "peak memory for tests/inputs/hard-deal.txt", peaks, 2, formatMemory);
}

async function measureLargestBatch({ report, seed, scaleCount }, servers) {
  const boards = generateTypicalBoards(shallowTriangles, Math.min(scaleCount(1e5), 1e5), seed);
  const body = JSON.stringify({ boards: boards.map(splitRows), moves: false });
  const growths = [];
  for (const server of servers) {
    const cost = await measureServer(server, () => callEndpoint(server, "triangle/batch", body));
    growths.push(cost.memory - cost.initialMemory);
  }
  report.checkTarget({
    label: `added memory for a batch of ${formatInteger(boards.length)} triangles as arrays`,
    value: growths[0] / MEBIBYTE,
    maximum: 64,
    unit: " MiB",
    detail: `against ${formatMemory(growths[1])}, for a body of ${formatMemory(body.length)}`,
    publish: true,
  });
}

export async function measureSection(context) {
  const programs = [program, context.getPreviousProgram()];
  await measureStartUp(context, programs);
  measureSingleTriangles(context, programs);
  await measureFullDeals(context, programs);
  await using current = await startReadyServer([], programs[0]);
  await using previous = await startReadyServer([], programs[1]);
  await measureLargestBatch(context, [current, previous]);
  await measureHardestTriangles(context, [current, previous]);
}
