// Replies that a render depends on, keyed by their requests. A render can read only the reply to
// the request that it derived, so a late or reordered reply is never shown for another board.
import { sendRequest } from "./client.js";

/** @import {ApiRequest, Endpoint, Reply, RequestError} from "./client.js" */

/**
 * @template {Endpoint} [Name=Endpoint]
 * @typedef {object} Query
 * @property {ApiRequest<Name>} request
 * @property {Reply<Name>} [reply]
 * @property {RequestError} [error] Of the latest attempt; it remains during an automatic retry.
 * @property {{controller: AbortController, startTime: number}} [attempt] Present while pending.
 * @property {number} failureCount
 * @property {number} [retryTimer]
 */

const maxUnusedReplies = 500;
const initialRetryDelayMs = 1000;
const maxRetryDelayMs = 15_000;

/** @type {Map<string, Query>} In order of creation. */
const queries = new Map();
/** @type {Set<Query>} Those read since the latest call of trackQueries began. */
const usedQueries = new Set();

/** Dispatches "change" whenever a query starts or settles. */
export const queryEvents = new EventTarget();

/** @param {Query} query */
async function startAttempt(query) {
  clearTimeout(query.retryTimer);
  const controller = new AbortController();
  query.attempt = { controller, startTime: performance.now() };
  queryEvents.dispatchEvent(new Event("change"));
  try {
    query.reply = await sendRequest(query.request, controller.signal);
    query.error = undefined;
  } catch (error) {
    query.error = /** @type {RequestError} */ (error);
    const delayMs = Math.min(initialRetryDelayMs * 2 ** query.failureCount++, maxRetryDelayMs);
    if (query.error.isTransient) query.retryTimer = setTimeout(startAttempt, delayMs, query);
  }
  query.attempt = undefined;
  queryEvents.dispatchEvent(new Event("change"));
}

/**
 * Returns the current state of `request`, and sends it if it is new.
 * @template {Endpoint} Name
 * @param {ApiRequest<Name>} request
 * @returns {Query<Name>}
 */
export function readQuery(request) {
  const key = JSON.stringify(request);
  let query = queries.get(key);
  if (!query) {
    query = { request, failureCount: 0 };
    queries.set(key, query);
    startAttempt(query);
  }
  usedQueries.add(query);
  return /** @type {Query<Name>} */ (query);
}

/**
 * Like sendRequest, but shares the reply with readQuery.
 * @template {Endpoint} Name
 * @param {ApiRequest<Name>} request
 * @param {AbortSignal} signal
 */
export async function prefetchQuery(request, signal) {
  const key = JSON.stringify(request);
  if (queries.get(key)?.reply) return;
  const reply = await sendRequest(request, signal);
  deleteQuery(key);
  queries.set(key, { request, reply, failureCount: 0 });
}

/** @param {string} key */
function deleteQuery(key) {
  const query = queries.get(key);
  query?.attempt?.controller.abort();
  clearTimeout(query?.retryTimer);
  queries.delete(key);
}

/**
 * Returns the result of `derive`. Aborts the queries that it did not read, and evicts old replies.
 * @template Result
 * @param {() => Result} derive
 */
export function trackQueries(derive) {
  usedQueries.clear();
  const result = derive();
  for (const [key, query] of queries) {
    if (usedQueries.has(query)) continue;
    // A hint depends on its timeout, so the next one for the same board may be better.
    const isReusable = query.reply && query.request.endpoint !== "hint";
    if (!isReusable || queries.size > usedQueries.size + maxUnusedReplies) deleteQuery(key);
  }
  return result;
}

export const findPendingQuery = () => queries.values().find((query) => query.attempt);

export function cancelPendingQueries() {
  for (const query of queries.values()) query.attempt?.controller.abort();
}

export function retryFailedQueries() {
  for (const query of queries.values()) {
    if (!query.error) continue;
    query.error = undefined;
    if (!query.attempt) startAttempt(query);
  }
}
