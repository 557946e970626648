// The boards that are hardest to generate: every optimum of the triangle, and long deals.
import assert from "node:assert/strict";
import { program } from "../../support/server.js";
import { sampleEvenly } from "../lib/boards.js";
import { formatTime } from "../lib/format.js";
import { callEndpointForEach, sendRequest, startReadyServer } from "../lib/servers.js";
import { getMean, getTime } from "../lib/statistics.js";

const MAX_TRIANGLE_STEPS = 75;
const DEFAULT_TIMEOUT_SECONDS = 10;
const LONG_DEAL_STEPS = 130;
const LONG_DEAL_SECONDS = 30; // no further deal is started after this

/** A request that exceeds the default timeout is a 503, which fails the section. */
async function measureTriangles({ report, seed, scaleCount }, server) {
  const allOptima = Array.from({ length: MAX_TRIANGLE_STEPS + 1 }, (_, steps) => steps);
  const optima = sampleEvenly(allOptima, Math.min(scaleCount(allOptima.length), allOptima.length));
  const bodies = optima.map((steps, i) => JSON.stringify({ steps, seed: seed + i }));
  const results = await callEndpointForEach(server, "triangle/generate", bodies);
  const times = results.map(({ wall }) => wall);
  const slowest = Math.max(...times);
  report.checkTarget({
    label: `one triangle of each optimum up to ${MAX_TRIANGLE_STEPS}, slowest`,
    value: slowest,
    maximum: DEFAULT_TIMEOUT_SECONDS,
    unit: " s",
    detail: `at ${optima[times.indexOf(slowest)]} moves; mean ${formatTime(getMean(times))}`,
    publish: true,
  });
}

/** A seed gives the same deal in both releases, so both examine the same candidates. */
async function measureLongDeals({ report, seed, scale }, current, previous) {
  const steps = scale < 1 ? 100 : LONG_DEAL_STEPS;
  const [currentTimes, previousTimes] = [[], []];
  const deadline = getTime() + LONG_DEAL_SECONDS * scale;
  do {
    const fields = { ranks: 13, steps, seed: seed + currentTimes.length, timeout_ms: 60_000 };
    const body = JSON.stringify(fields);
    const [{ wall }] = await callEndpointForEach(current, "cards/generate", [body]);
    currentTimes.push(wall);
    // If the previous release times out, its time is a lower bound.
    const start = getTime();
    const { status } = await sendRequest(`${previous.url}/v1/cards/generate`, body);
    assert.ok([200, 503].includes(status), `the previous release answered ${status}`);
    previousTimes.push(getTime() - start);
  } while (getTime() < deadline);
  const means = [currentTimes, previousTimes].map(getMean);
  report.checkTarget({
    label: `one 52-card deal of ${steps} moves, on an idle server`,
    value: means[1] / means[0],
    minimum: 4,
    unit: "× faster",
    detail: `${formatTime(means[0])} against ${formatTime(means[1])}, the mean of ${currentTimes.length}`,
    publish: true,
  });
}

export async function measureSection(context) {
  await using current = await startReadyServer([], program);
  await using previous = await startReadyServer([], context.getPreviousProgram());
  await measureTriangles(context, current);
  await measureLongDeals(context, current, previous);
}
