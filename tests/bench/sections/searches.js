// Any triangle and full deals of `cards`, one request at a time: latency, timeouts and memory.
import {
  anyTriangles,
  formatJudgeFile,
  formatSolveBody,
  fullDeals,
  generateTypicalBoards,
  smallDeals,
} from "../lib/boards.js";
import { MEBIBYTE, formatInteger, formatMemory, formatTime } from "../lib/format.js";
import { measureLibrary, measureProcess } from "../lib/processes.js";
import { callEndpointForEach, measureServer, startReadyServer } from "../lib/servers.js";
import { getMean, getMedian, getPercentile } from "../lib/statistics.js";

const SHORT_TIMEOUT_MS = 5;

const solveBoards = (server, kind, boards, fields) =>
  callEndpointForEach(
    server,
    `${kind.puzzle}/solve`,
    boards.map((board) => formatSolveBody(kind, board, fields)),
  );

/** The baseline's CPU seconds for one of `boards`, or undefined without a baseline. */
const measureBaselineUnit = (baseline, boards) =>
  baseline && measureProcess([baseline], formatJudgeFile(boards)).cpu / boards.length;

function checkInBaselineUnits(report, label, seconds, baselineUnit, maximum) {
  if (!baselineUnit) return report.addFigure({ label, result: formatTime(seconds) });
  const detail = `${formatTime(seconds)}; the baseline takes ${formatTime(baselineUnit)} a board`;
  report.checkTarget({ label, value: seconds / baselineUnit, maximum, unit: "×", detail });
}

async function measureTriangles({ report, baselines }, server, boards) {
  const unit = measureBaselineUnit(baselines.triangle, boards.slice(0, 500));
  const times = (await solveBoards(server, anyTriangles, boards)).map((result) => result.wall);
  checkInBaselineUnits(report, "any triangle, median latency", getMedian(times), unit, 0.5);
  checkInBaselineUnits(report, "any triangle, 99%", getPercentile(times, 0.99), unit, 20);
}

async function measureDeals({ report, baselines, seed }, server, boards) {
  const { name } = fullDeals;
  const smallBoards = generateTypicalBoards(smallDeals, boards.length, seed);
  const unit = measureBaselineUnit(baselines.cards, smallBoards);
  const { cpu, memory, result } = await measureServer(server, () =>
    solveBoards(server, fullDeals, boards),
  );
  checkInBaselineUnits(report, `${name}, mean server CPU`, cpu / boards.length, unit, 20);
  report.checkTarget({
    label: `${name}, decided`,
    value: 100 * getMean(result.map(({ text }) => Number(!text.includes("undecided")))),
    minimum: 99.9,
    unit: "%",
  });
  report.checkTarget({
    label: `${name}, the server's peak memory`,
    value: memory / MEBIBYTE,
    maximum: 1024,
    unit: " MiB",
  });

  const slowThreshold = getPercentile(
    result.map(({ wall }) => wall),
    0.98,
  );
  const slowBoards = boards.filter((_, i) => result[i].wall >= slowThreshold);
  const limited = await solveBoards(server, fullDeals, slowBoards, {
    timeout_ms: SHORT_TIMEOUT_MS,
  });
  report.checkTarget({
    label: "longest overrun of `timeout_ms`",
    value: Math.max(0, ...limited.map(({ wall }) => wall * 1000 - SHORT_TIMEOUT_MS)),
    maximum: 10,
    unit: " ms",
    detail: `on the ${slowBoards.length} slowest deals`,
  });
}

function measureDistributions(kind, boards) {
  const summarizeFeature = (feature, key, formatValue) => {
    const { samples } = measureLibrary(feature, kind, formatJudgeFile(boards));
    const values = samples.map((sample) => sample[key]);
    const percentiles = [0.5, 0.9, 0.99, 1].map((fraction) => getPercentile(values, fraction));
    return [getMean(values), ...percentiles].map(formatValue);
  };
  return [
    [`${kind.name}: time`, ...summarizeFeature("solve", "wall", formatTime)],
    [`${kind.name}: working memory`, ...summarizeFeature("solve-memory", "memory", formatMemory)],
  ];
}

export async function measureSection(context) {
  const count = context.scaleCount(2000);
  const triangles = generateTypicalBoards(anyTriangles, count, context.seed);
  const deals = generateTypicalBoards(fullDeals, count, context.seed);
  {
    await using server = await startReadyServer();
    await measureTriangles(context, server, triangles);
    await measureDeals(context, server, deals);
  }
  context.report.addTable({
    header: [`One of ${formatInteger(count)} boards`, "Mean", "Median", "90%", "99%", "Maximum"],
    rows: [
      ...measureDistributions(anyTriangles, triangles),
      ...measureDistributions(fullDeals, deals),
    ],
    publish: true,
  });
}
