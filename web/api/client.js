// Sends requests to the public API. Their types are generated from the OpenAPI document.

/**
 * @import {components, paths} from "#openapi"
 * @typedef {"solve" | "hint" | "verify" | "generate" | "plan" | "redeal" | "review"} Endpoint
 * @typedef {components["schemas"]["Board"]} Board
 * @typedef {components["schemas"]["Piece"]} Piece
 * @typedef {components["schemas"]["Cell"]} Cell
 * @typedef {components["schemas"]["Move"]} Move
 * @typedef {components["schemas"]["Problem"]} Problem
 */

/**
 * The union of the endpoint's operations over the puzzles that have it.
 * @template {Endpoint} Name
 * @typedef {{[Key in Endpoint]: paths[Extract<keyof paths, `/v1/${string}/${Key}`>]["post"]}[Name]} Operation
 */

/**
 * @template {Endpoint} Name
 * @typedef {Operation<Name>["responses"][200]["content"]["application/json"]} Reply
 */

/**
 * @template {Endpoint} Name
 * @typedef {NonNullable<Operation<Name>["requestBody"]>["content"]["application/json"]} Body
 */

/**
 * @template {Endpoint} [Name=Endpoint]
 * @typedef {{puzzleId: string, endpoint: Name, body: Body<Name>}} ApiRequest
 */

/** How long after its own `timeout_ms` a request is abandoned. */
const responseGraceMs = 10_000;

export class RequestError extends Error {
  /**
   * @param {"network" | "timeout" | "cancelled" | "http"} kind
   * @param {number} [httpStatus]
   * @param {Problem} [problem] Absent if a proxy wrote the response.
   */
  constructor(kind, httpStatus = 0, problem) {
    super(problem?.detail ?? `request failed: kind=${kind}, httpStatus=${httpStatus}`);
    this.kind = kind;
    this.httpStatus = httpStatus;
    this.problem = problem;
  }

  /** Whether the same request may succeed later. */
  get isTransient() {
    if (this.kind !== "http") return this.kind !== "cancelled";
    return this.httpStatus >= 500 || this.httpStatus === 408 || this.httpStatus === 429;
  }
}

/**
 * The URL is relative to the page, so that a proxy may serve both under any prefix.
 * @param {ApiRequest} request
 */
export function getRequestUrl({ puzzleId, endpoint }) {
  return new URL(`v1/${puzzleId}/${endpoint}`, document.baseURI).href;
}

/**
 * Rejects only with a RequestError, and never resolves after `signal` has been aborted.
 * @template {Endpoint} Name
 * @param {ApiRequest<Name>} request
 * @param {AbortSignal} signal Aborting also ends the search on the server.
 * @returns {Promise<Reply<Name>>}
 */
export async function sendRequest(request, signal) {
  const { body } = /** @type {ApiRequest} */ (request);
  const searchTimeoutMs = ("timeout_ms" in body && body.timeout_ms) || 0;
  const timeoutSignal = AbortSignal.timeout(searchTimeoutMs + responseGraceMs);
  try {
    const response = await fetch(getRequestUrl(request), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.any([signal, timeoutSignal]),
    });
    if (!response.ok)
      throw new RequestError("http", response.status, await response.json().catch(() => undefined));
    const reply = await response.json();
    signal.throwIfAborted();
    return reply;
  } catch (error) {
    if (signal.aborted) throw new RequestError("cancelled");
    if (error instanceof RequestError) throw error;
    throw new RequestError(timeoutSignal.aborted ? "timeout" : "network");
  }
}
