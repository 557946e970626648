// The banner for a slow request, with its elapsed time and a Cancel button.
import { findPendingQuery } from "../api/queries.js";
import { setText, setVisible } from "../dom.js";
import { getRunningTask } from "../model/tasks.js";

/** Most requests end before these delays, and never show the banner. */
const taskDelayMs = 200;
const queryDelayMs = 1000;
const refreshIntervalMs = 100;

/** @type {Record<import("../api/client.js").Endpoint, string>} */
const titles = {
  solve: "Solving…",
  hint: "Rating the moves…",
  verify: "Waiting for the server…",
  generate: "Dealing…",
  plan: "Planning…",
  redeal: "Redealing…",
  review: "Reviewing…",
};

/** @type {number | undefined} */
let refreshTimer;

function findPendingRequest() {
  const task = getRunningTask();
  if (task) return { endpoint: task.endpoint, startTime: task.startTime, delayMs: taskDelayMs };
  const { request, attempt } = findPendingQuery() ?? {};
  if (!request || !attempt) return undefined;
  return { endpoint: request.endpoint, startTime: attempt.startTime, delayMs: queryDelayMs };
}

export function renderProgress() {
  clearTimeout(refreshTimer);
  const pending = findPendingRequest();
  const elapsedMs = pending ? performance.now() - pending.startTime : 0;
  setVisible("progress", pending !== undefined && elapsedMs >= pending.delayMs);
  if (!pending) return;
  setText("progress-title", titles[pending.endpoint]);
  setText("progress-time", `${(elapsedMs / 1000).toFixed(1)} s`);
  refreshTimer = setTimeout(renderProgress, refreshIntervalMs);
}
