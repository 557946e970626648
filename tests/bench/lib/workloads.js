// Every feature through every interface that has it, as workloads that can be run on any boards.
import { program } from "../../support/server.js";
import {
  formatJudgeFile,
  formatSolveBody,
  getRanksFlags,
  getSolveArguments,
  splitRows,
} from "./boards.js";
import { measureLibrary, measureProcess, runProgram } from "./processes.js";
import { callEndpointForEach, measureServer } from "./servers.js";

const CONNECTION_COUNT = 8;
const LONG_TIMEOUT_MS = 60_000;

/** Each board with its solution as `moves`, which are empty if it has none. */
function listGames(kind, boards) {
  const uniqueBoards = [...new Set(boards)];
  const command = [program, ...getSolveArguments(kind, "--json")];
  const lines = runProgram(command, formatJudgeFile(uniqueBoards)).split("\n");
  const solutions = new Map(uniqueBoards.map((board, i) => [board, JSON.parse(lines[i]).moves]));
  return boards.map((board) => ({ board, moves: solutions.get(board) ?? [] }));
}

const formatGameBodies = (kind, boards, fields) =>
  listGames(kind, boards).map(({ board, moves }) =>
    JSON.stringify({ board: splitRows(board), moves, ...fields }),
  );

// Each `prepare` takes boards and returns a function that measures one run. That function takes a
// ready server, and uses its `program` and `threadCount` for the command line.

const makeLibraryWorkload = (kind, feature) => ({
  feature,
  interfaceName: "library",
  prepare(boards) {
    const file = formatJudgeFile(boards);
    return () => measureLibrary(feature, kind, file);
  },
});

function makeCommandWorkload(feature, getArguments, formatInput = formatJudgeFile) {
  const isParallel = !["verify", "redeal"].includes(feature);
  return {
    feature,
    interfaceName: "command line",
    isParallel,
    prepare(boards) {
      const [commandArguments, input] = [getArguments(boards), formatInput(boards)];
      return (server) => {
        const threadFlags = isParallel ? ["--threads", server.threadCount] : [];
        return measureProcess([server.program, ...commandArguments, ...threadFlags], input);
      };
    },
  };
}

/** `--moves` applies to every board of a file, so the file repeats the game in the middle. */
function makeGameCommandWorkload(kind, feature, flags) {
  const getBoard = (boards) => [...new Set(boards)][new Set(boards).size >> 1];
  const formatMoves = (boards) => JSON.stringify(listGames(kind, [getBoard(boards)])[0].moves);
  return makeCommandWorkload(
    feature,
    (boards) => [feature, kind.puzzle, "--moves", formatMoves(boards), ...flags],
    (boards) => formatJudgeFile(Array(boards.length).fill(getBoard(boards))),
  );
}

const makeHttpWorkload = (kind, feature, formatBodies, query = "") => ({
  feature,
  interfaceName: "HTTP",
  isParallel: ["batch", "judge", "generate"].includes(feature),
  prepare(boards) {
    const [path, bodies] = [`${kind.puzzle}/${feature}${query}`, formatBodies(boards)];
    return (server) =>
      measureServer(server, () => callEndpointForEach(server, path, bodies, CONNECTION_COUNT));
  },
});

/** The workloads that 1.0.0 can run too. */
export function listReleasedWorkloads(kind, seed) {
  const { puzzle, ranks, maxSteps, timeoutMs } = kind;
  const formatSolveBodies = (boards) =>
    boards.map((board) => formatSolveBody(kind, board, { timeout_ms: timeoutMs }));
  const formatBody = (fields) => [JSON.stringify({ ...fields, timeout_ms: LONG_TIMEOUT_MS })];
  const query = `?max_steps=${maxSteps ?? "none"}&timeout_ms=${LONG_TIMEOUT_MS}`;
  return [
    makeCommandWorkload("solve", () => getSolveArguments(kind)),
    makeCommandWorkload("solve --json", () => getSolveArguments(kind, "--json")),
    makeCommandWorkload(
      "generate",
      (boards) => [
        ...["generate", puzzle, "--count", boards.length, "--seed", seed],
        ...getRanksFlags(kind),
        ...(maxSteps ? ["--steps", maxSteps] : []),
      ],
      () => "",
    ),
    makeHttpWorkload(kind, "solve", formatSolveBodies),
    makeHttpWorkload(kind, "hint", formatSolveBodies),
    makeHttpWorkload(kind, "verify", (boards) => formatGameBodies(kind, boards)),
    makeHttpWorkload(kind, "batch", (boards) =>
      formatBody({ boards: boards.map(splitRows), moves: false, max_steps: maxSteps ?? null }),
    ),
    makeHttpWorkload(
      kind,
      "judge",
      (boards) => [formatJudgeFile(boards)],
      ranks ? `${query}&ranks=${ranks}` : query,
    ),
    makeHttpWorkload(kind, "generate", (boards) =>
      formatBody({ count: boards.length, seed, steps: maxSteps, ranks }),
    ),
  ];
}

/** `plan` and `redeal`, which only the card games have. */
function listRedealWorkloads(kind, seed, timeoutFlags) {
  const formatBodies = (fields) => (boards) =>
    boards.map((board) => JSON.stringify({ board: splitRows(board), ...fields }));
  return [
    makeLibraryWorkload(kind, "plan"),
    makeCommandWorkload("plan", () => ["plan", kind.puzzle, ...timeoutFlags]),
    makeHttpWorkload(kind, "plan", formatBodies({ timeout_ms: kind.timeoutMs })),
    makeLibraryWorkload(kind, "redeal"),
    makeCommandWorkload("redeal", () => ["redeal", kind.puzzle, "--seed", seed]),
    makeHttpWorkload(kind, "redeal", formatBodies({ seed })),
  ];
}

export function listAllWorkloads(kind, seed) {
  const { puzzle, maxSteps, timeoutMs } = kind;
  const timeoutFlags = ["--timeout-ms", timeoutMs ?? "none"];
  const searchFlags = [...timeoutFlags, "--allow-undecided"];
  const workloads = [
    ...["solve", "hint", "verify", "review", "generate"].map((feature) =>
      makeLibraryWorkload(kind, feature),
    ),
    ...listReleasedWorkloads(kind, seed),
    makeCommandWorkload("solve --summary", () => getSolveArguments(kind, "--summary", "--stats")),
    makeCommandWorkload("hint", () => [
      "hint",
      puzzle,
      "--max-steps",
      maxSteps ?? "none",
      ...searchFlags,
    ]),
    makeGameCommandWorkload(kind, "verify", []),
    makeGameCommandWorkload(kind, "review", searchFlags),
    makeHttpWorkload(kind, "review", (boards) =>
      formatGameBodies(kind, boards, { timeout_ms: timeoutMs }),
    ),
    ...(kind.ranks ? listRedealWorkloads(kind, seed, timeoutFlags) : []),
  ];
  return workloads.toSorted((a, b) => a.feature.localeCompare(b.feature));
}
