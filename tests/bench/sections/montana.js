// Montana on fresh 52-card deals, through a server with one worker and default limits.
import assert from "node:assert/strict";
import { generateBoards, generateTypicalBoards, montanaDeals, splitRows } from "../lib/boards.js";
import { formatNumber, formatTime } from "../lib/format.js";
import { callEndpoint, measureServer, startReadyServer } from "../lib/servers.js";
import { solveWithSolvitaire } from "../lib/solvitaire.js";
import { getMean, getMedian, getPercentile } from "../lib/statistics.js";

const REDEAL_COUNT = 2;
const DEFAULT_TIMEOUT_MS = 10_000;

const listPermutations = (items) =>
  items.length
    ? items.flatMap((item, i) => listPermutations(items.toSpliced(i, 1)).map((p) => [item, ...p]))
    : [[]];
const suitOrders = listPermutations([..."CDHS"]);

const call = async (server, path, fields) =>
  JSON.parse(await callEndpoint(server, path, JSON.stringify(fields)));
const isWin = ({ status }) => status === "solved" || status === "solvable";
const getShare = (items, predicate) => (100 * items.filter(predicate).length) / items.length;
const sum = (values) => getMean(values) * values.length;

/** Resolves to the reply, with the server's `cpu` seconds for it. */
async function measureCall(server, path, fields) {
  const { result, cpu } = await measureServer(server, () => call(server, path, fields));
  return { ...result, cpu };
}

/** Solves `board` as `cards` under each of `orders`. `steps` is the best, or Infinity. */
async function solveAceOrders(previous, board, orders) {
  const rows = board.split("/");
  const boards = orders.map((order) => rows.map((row, i) => `A${order[i]} ${row}`).join("/"));
  const { results, cpu } = await measureCall(previous, "cards/batch", {
    boards,
    moves: false,
    timeout_ms: 60_000,
  });
  return { cpu, steps: Math.min(...results.map((result) => result.steps ?? Infinity)) };
}

async function measureSolve(report, server, previous, boards) {
  const deals = [];
  for (const board of boards) {
    const fixed = await solveAceOrders(previous, board, suitOrders);
    const result = await measureCall(server, "montana/solve", { board });
    const replay =
      isWin(result) && (await call(server, "montana/verify", { board, moves: result.moves }));
    const isWrong =
      (replay && !replay.solved) ||
      (fixed.steps < Infinity &&
        (result.status === "unsolvable" || result.lower_bound > fixed.steps));
    deals.push({ board, fixed, result, isWrong });
  }
  const times = deals.map((deal) => deal.result.cpu);
  const previousMedian = getMedian(deals.map((deal) => deal.fixed.cpu));
  const fixedWins = deals.filter((deal) => deal.fixed.steps < Infinity);
  report.checkTarget({
    label: "wrong verdicts, illegal moves or false bounds",
    value: deals.filter((deal) => deal.isWrong).length,
    maximum: 0,
  });
  report.checkTarget({
    label: "`solve`: decided within the default 10 s",
    value: getShare(deals, (deal) => deal.result.status !== "undecided"),
    minimum: 90,
    unit: "%",
    detail: `${deals.length} deals`,
    publish: true,
  });
  report.checkTarget({
    label: "`solve`: median CPU, against 1.0.0 on the 24 ace orders",
    value: previousMedian / getMedian(times),
    minimum: 4,
    unit: "× less",
    detail: `${formatTime(getMedian(times))} against ${formatTime(previousMedian)}; mean ${formatTime(getMean(times))}, 90% within ${formatTime(getPercentile(times, 0.9))}`,
    publish: true,
  });
  report.checkTarget({
    label: "`solve`: median length, against the best fixed-suit win",
    value: getMedian(fixedWins.map((deal) => (deal.result.steps ?? Infinity) / deal.fixed.steps)),
    maximum: 1.1,
    unit: "×",
    detail: `${fixedWins.length} deals that fixed suits win`,
    publish: true,
  });
  return deals;
}

async function measureLockedTwos(report, server, previous, boards) {
  const pairs = [];
  for (const board of boards) {
    const firstCards = splitRows(board).map(([card]) => `${card}`);
    const orders = suitOrders.filter((order) =>
      firstCards.every((card, row) => card[0] !== "2" || card[1] === order[row]),
    );
    const fixed = await solveAceOrders(previous, board, orders);
    const result = await measureCall(server, "montana/solve", { board, lock_twos: true });
    assert.equal(result.status, fixed.steps < Infinity ? "solved" : "unsolvable", board);
    assert.equal(result.steps ?? Infinity, fixed.steps, board);
    pairs.push([fixed.cpu, result.cpu]);
  }
  const [previousCpu, cpu] = [0, 1].map((side) => getMean(pairs.map((pair) => pair[side])));
  report.checkTarget({
    label: "`lock_twos`: mean CPU, against 1.0.0 on the same orders",
    value: previousCpu / cpu,
    minimum: 2,
    unit: "× less",
    detail: `${formatTime(cpu)} against ${formatTime(previousCpu)}; all ${boards.length} proven`,
    publish: true,
  });
}

async function measureHints(report, server, boards) {
  const firstOptions = [];
  for (const board of boards)
    firstOptions.push((await call(server, "montana/hint", { board, timeout_ms: 250 })).options[0]);
  report.checkTarget({
    label: "`hint` in 250 ms: a winning first option",
    value: getShare(firstOptions, isWin),
    minimum: 95,
    unit: "%",
    detail: `${boards.length} deals that fixed suits win`,
    publish: true,
  });
}

/** Resolves to the number of redeals after which the game is won, or Infinity. */
async function playGame(server, board, seed, followsAdvice) {
  for (let redeals = 0; redeals <= REDEAL_COUNT; redeals++) {
    if (isWin(await call(server, "montana/solve", { board, timeout_ms: 1000 }))) return redeals;
    const plan = await call(server, "montana/plan", { board, timeout_ms: 1000 });
    const moves = followsAdvice && plan.redeal_now ? [] : plan.moves;
    const end = await call(server, "montana/verify", { board, moves });
    if (end.solved) return redeals;
    ({ board } = await call(server, "montana/redeal", { board: end.board, seed: seed + redeals }));
  }
  return Infinity;
}

async function measureGames(report, server, boards) {
  const games = [];
  const unadvisedGames = [];
  for (const [index, board] of boards.entries()) {
    games.push(await playGame(server, board, 10 * index, true));
    unadvisedGames.push(games.at(-1) && (await playGame(server, board, 10 * index, false)));
  }
  const formatWins = (list, maxRedeals) =>
    `${formatNumber(getShare(list, (redeals) => redeals <= maxRedeals))}%`;
  report.checkTarget({
    label: "whole games with two redeals, 1 s a call: won",
    value: getShare(games, (redeals) => redeals <= REDEAL_COUNT),
    minimum: 99,
    unit: "%",
    detail: `${games.length} games; ${formatWins(games, 0)} without a redeal, ${formatWins(unadvisedGames, REDEAL_COUNT)} if \`redeal_now\` is ignored`,
    publish: true,
  });
}

function compareWithSolvitaire(report, solvitaire, deals) {
  const results = deals.map(({ board }) =>
    solveWithSolvitaire(solvitaire, board, DEFAULT_TIMEOUT_MS),
  );
  const countDecided = (list) => list.filter(({ status }) => status !== "undecided").length;
  const ownResults = deals.map((deal) => deal.result);
  for (const [i, result] of results.entries())
    assert.ok(
      countDecided([result, ownResults[i]]) < 2 || isWin(result) === isWin(ownResults[i]),
      deals[i].board,
    );
  const describe = (list) =>
    `${countDecided(list)} in ${formatTime(sum(list.map(({ cpu }) => cpu)))}`;
  report.addFigure({
    label: `decided of ${deals.length} deals, 10 s each, against Solvitaire`,
    result: describe(ownResults),
    detail: `Solvitaire: ${describe(results)}`,
    publish: true,
  });
}

export async function measureSection({ report, seed, scaleCount, baselines, getPreviousProgram }) {
  await using server = await startReadyServer(["--threads", 1]);
  await using previous = await startReadyServer(["--threads", 1], getPreviousProgram());
  const boards = generateTypicalBoards(montanaDeals, scaleCount(300), seed);
  const deals = await measureSolve(report, server, previous, boards.slice(0, scaleCount(200)));
  await measureLockedTwos(report, server, previous, boards.slice(0, scaleCount(200)));
  await measureHints(report, server, generateBoards(montanaDeals, scaleCount(100), seed));
  await measureGames(report, server, boards);
  if (baselines.solvitaire)
    compareWithSolvitaire(report, baselines.solvitaire, deals.slice(0, scaleCount(12)));
}
