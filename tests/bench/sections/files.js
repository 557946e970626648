// `fewest solve` on judges' files, as a whole process: beside the contest programs, and on two threads.
import { program } from "../../support/server.js";
import {
  SHALLOW_FILE_COUNT,
  formatJudgeFile,
  generateTypicalBoards,
  getSolveArguments,
  shallowTriangles,
  smallDeals,
} from "../lib/boards.js";
import { MEBIBYTE, formatInteger, formatTime } from "../lib/format.js";
import { measureProcess } from "../lib/processes.js";
import { getMean, measureAlternately } from "../lib/statistics.js";

const cases = [
  { kind: shallowTriangles, count: SHALLOW_FILE_COUNT, ratio: 1000, baselineRuns: 1, copies: 80 },
  { kind: smallDeals, count: 5000, ratio: 25, baselineRuns: 3, copies: 20 },
];

async function compareWithBaseline(kind, baseline, boards, baselineRuns) {
  const file = formatJudgeFile(boards);
  const measureBest = async (command, minimumRounds) =>
    (await measureAlternately([() => measureProcess(command, file)], { minimumRounds }))[0];
  return {
    baseline: await measureBest([baseline], baselineRuns),
    current: await measureBest([program, ...getSolveArguments(kind)], 5),
  };
}

function checkRatio(report, label, cpu, baselineCpu, minimum) {
  const detail = `${formatTime(cpu)} against ${formatTime(baselineCpu)}`;
  const value = baselineCpu / cpu;
  report.checkTarget({ label, value, minimum, unit: "× less CPU", detail, publish: true });
  report.bars.push([label, value]);
}

async function measureLargeFile({ report, baselines }, { kind, ratio, baselineRuns }, boards) {
  const { current, baseline } = await compareWithBaseline(
    kind,
    baselines[kind.puzzle],
    boards,
    baselineRuns,
  );
  const label = `${kind.name}: ${formatInteger(boards.length)} boards`;
  checkRatio(report, label, current.cpu, baseline.cpu, ratio);
  report.checkTarget({
    label: `${label}, peak memory`,
    value: current.memory / MEBIBYTE,
    maximum: 32,
    unit: " MiB",
  });
  const answers = current.output.split("\n");
  const differences = baseline.output.split("\n").filter((line, i) => line !== answers[i]);
  report.addFigure({
    label: `${label}, answers on which the baseline differs`,
    result: differences.length,
  });
}

async function measureSmallFiles({ report, baselines, seed, scaleCount }, { kind }) {
  const results = [];
  for (let i = 0; i < scaleCount(10); i++) {
    const boards = generateTypicalBoards(kind, 10, seed + i);
    results.push(await compareWithBaseline(kind, baselines[kind.puzzle], boards, 5));
  }
  const getMeanCpu = (side) => getMean(results.map((result) => result[side].cpu));
  checkRatio(report, `${kind.name}: 10 boards`, getMeanCpu("current"), getMeanCpu("baseline"), 2);
}

async function measureSpeedup({ report, scaleCount }, { kind, copies }, boards) {
  const file = formatJudgeFile(Array(copies).fill(boards).flat());
  const [one, two] = await measureAlternately(
    [1, 2].map(
      (count) => () =>
        measureProcess([program, ...getSolveArguments(kind, "--threads", count)], file),
    ),
    { key: "wall", minimumRounds: scaleCount(5) },
  );
  report.checkTarget({
    label: `${kind.name}: ${formatInteger(boards.length * copies)} boards, two threads against one`,
    value: one.wall / two.wall,
    minimum: 1.8,
    maximum: 2.2, // more than that is an error of measurement
    unit: "× faster",
    detail: `${formatTime(two.wall)} against ${formatTime(one.wall)}`,
    publish: true,
  });
}

export async function measureSection(context) {
  for (const fileCase of cases) {
    const { kind, count } = fileCase;
    const boards = generateTypicalBoards(kind, context.scaleCount(count), context.seed);
    if (context.baselines[kind.puzzle]) {
      await measureLargeFile(context, fileCase, boards);
      await measureSmallFiles(context, fileCase);
    }
    await measureSpeedup(context, fileCase, boards);
  }
}
