// Every feature through every interface, at a usual size and ten times that, and on two threads.
import {
  anyTriangles,
  fullDeals,
  generateBoards,
  generateTypicalBoards,
  montanaDeals,
  shallowTriangles,
  smallDeals,
} from "../lib/boards.js";
import { formatInteger, formatMemory, formatNumber, formatTime } from "../lib/format.js";
import { startReadyServer } from "../lib/servers.js";
import { measureAlternately } from "../lib/statistics.js";
import { listAllWorkloads } from "../lib/workloads.js";

// Montana's deals are winnable ones, since an unsolvable deal may use any timeout up.
const cases = [
  { kind: shallowTriangles, usualCount: 500, generateInput: generateTypicalBoards },
  { kind: anyTriangles, usualCount: 10, generateInput: generateTypicalBoards },
  { kind: smallDeals, usualCount: 300, generateInput: generateTypicalBoards },
  { kind: fullDeals, usualCount: 5, generateInput: generateTypicalBoards },
  { kind: { ...montanaDeals, timeoutMs: 50 }, usualCount: 2, generateInput: generateBoards },
];

/** A process that solves deep triangles mostly builds its tables, so two such features suffice. */
const isWorthMeasuring = (kind, { feature, interfaceName }) =>
  kind !== anyTriangles || interfaceName === "HTTP" || ["solve", "review"].includes(feature);

// A shorter run is dominated by scheduling latency.
const MIN_SPEEDUP_SECONDS = 0.02;

/** Returns the costs of `boards`, of ten copies of them, and of the copies on two threads. */
async function measureWorkload(workload, boards, [oneThread, twoThreads], scale) {
  const measureUsual = workload.prepare(boards);
  const measureLarge = workload.prepare(Array(10).fill(boards).flat());
  const measurements = [() => measureUsual(oneThread), () => measureLarge(oneThread)];
  if (workload.isParallel) measurements.push(() => measureLarge(twoThreads));
  const minimumRounds = workload.isParallel ? Math.ceil(2 * Math.min(scale, 1)) : 1;
  const options = { key: "wall", minimumRounds, seconds: 0.4 * scale };
  const costs = await measureAlternately(measurements, options);
  // A gain above 2 means that every run on one thread was disturbed, so more rounds are needed.
  const isDisturbed = workload.isParallel && costs[1].wall > 2 * costs[2].wall;
  return isDisturbed ? measureAlternately(measurements, { ...options, minimumRounds: 8 }) : costs;
}

/** Checks the result with the highest `getValue`. */
function checkWorst(report, results, { label, getValue, ...target }) {
  const [worst] = results.toSorted((a, b) => getValue(b) - getValue(a));
  report.checkTarget({ label, value: getValue(worst), detail: worst.labels.join(", "), ...target });
}

const formatCost = ({ cpu, wall, memory }) =>
  `${formatTime(cpu)} / ${formatTime(wall)} / ${formatMemory(memory)}`;

export async function measureSection({ report, seed, scale, scaleCount }) {
  await using oneThread = await startReadyServer(["--threads", 1]);
  await using twoThreads = await startReadyServer(["--threads", 2]);
  const servers = [oneThread, twoThreads].map((server, i) => ({ ...server, threadCount: i + 1 }));
  const results = [];
  for (const { kind, usualCount, generateInput } of cases) {
    const boards = generateInput(kind, scaleCount(usualCount), seed);
    for (const workload of listAllWorkloads(kind, seed)) {
      const { feature, interfaceName } = workload;
      if (!isWorthMeasuring(kind, workload)) continue;
      const [usual, large, parallel] = await measureWorkload(workload, boards, servers, scale);
      const labels = [kind.name, feature, interfaceName, formatInteger(boards.length)];
      results.push({
        feature,
        labels,
        usual,
        large,
        speedup: parallel && large.wall > MIN_SPEEDUP_SECONDS ? large.wall / parallel.wall : null,
      });
    }
  }

  // `generate` cannot repeat its boards, and the cost of a few varies too much for a ratio.
  const repeated = results.filter(({ feature }) => !feature.startsWith("generate"));
  checkWorst(report, repeated, {
    label: "CPU for ten times the boards, worst",
    getValue: ({ usual, large }) => large.cpu / usual.cpu,
    maximum: 20,
    unit: "×",
  });
  checkWorst(report, repeated, {
    label: "peak memory for ten times the boards, worst",
    getValue: ({ usual, large }) => large.memory / usual.memory,
    maximum: 10,
    unit: "×",
  });
  checkWorst(report, results, {
    label: "highest gain from a second thread, which only an error of measurement puts over 2",
    getValue: ({ speedup }) => speedup ?? 0,
    maximum: 2.2,
    unit: "×",
  });
  report.addTable({
    header: [
      ...["Boards", "Feature", "Interface", "n"],
      ...["n boards: CPU / wall / peak memory", "10 n boards", "Two threads"],
    ],
    rows: results.map(({ labels, usual, large, speedup }) => [
      ...labels,
      formatCost(usual),
      formatCost(large),
      speedup ? `${formatNumber(speedup, 2)}×` : "",
    ]),
  });
}
