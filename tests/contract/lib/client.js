// Calls a server, and checks every reply against the document before a test sees it.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../support/server.js";
import { assertMatches, getContent, resolveReference } from "./document.js";

/** "METHOD path status" for each documented response that this process has seen. */
export const exercisedResponses = new Set();

/** A server for the enclosing `describe`. It has its `url` once the tests run. */
export function useServer(...extraArguments) {
  const server = {};
  before(async () => Object.assign(server, await startServer(extraArguments)));
  after(() => server.stop());
  return server;
}

export async function waitUntilReady(server) {
  const deadline = Date.now() + 300_000;
  while ((await fetch(`${server.url}/readyz`, { method: "HEAD" })).status !== 200) {
    assert.ok(Date.now() < deadline, "the server never became ready");
    await sleep(100);
  }
}

function checkReply(operation, status, headers, bodyText) {
  const key = [`${status}`, `${Math.floor(status / 100)}XX`].find((k) => k in operation.responses);
  assert.ok(key, `${operation.name} does not document ${status}: ${bodyText}`);
  const response = resolveReference(operation.responses[key]);
  for (const [name, reference] of Object.entries(response.headers ?? {})) {
    const header = resolveReference(reference);
    if (header.required || headers.has(name)) assertMatches(header.schema, headers.get(name));
  }

  const { type, schema } = getContent(response);
  assert.equal(headers.get("Content-Type")?.split(";")[0], type);
  const body = type.endsWith("json") ? JSON.parse(bodyText) : bodyText;
  assertMatches(schema, body, operation.puzzle);
  if (status >= 400) assert.equal(body.status, status);
  exercisedResponses.add(`${operation.name} ${key}`);
  return { status, headers, body };
}

/**
 * A `body` that is not a string is sent as JSON, and if the server takes it, so must the document.
 * `method` and `path` replace the operation's own.
 */
export async function callOperation(server, operation, request = {}) {
  const { query, body, method = operation.method, path = operation.path } = request;
  const isJson = typeof body === "object";
  const reply = await fetch(`${server.url}${path}?${new URLSearchParams(query)}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
  });
  const checked = checkReply(operation, reply.status, reply.headers, await reply.text());
  if (isJson && reply.ok)
    assertMatches(getContent(operation.requestBody).schema, body, operation.puzzle);
  return checked;
}

/** Sends `fields` where the operation takes them: in the body, or for a GET in the query. */
export function callWithFields(server, operation, fields) {
  return callOperation(
    server,
    operation,
    operation.requestBody ? { body: fields } : { query: fields },
  );
}

export function openConnection(server) {
  const { hostname, port } = new URL(server.url);
  return connect(Number(port), hostname);
}

/** A request's line and headers, with the empty line that ends them. */
export function formatRequestHead(operation, ...headerLines) {
  const lines = [`${operation.name} HTTP/1.1`, "Host: localhost", "Connection: close"];
  return [...lines, ...headerLines, "", ""].join("\r\n");
}

/** For requests that fetch will not send. Reads until the server closes the connection. */
export async function callRaw(server, operation, bytes) {
  const socket = openConnection(server);
  socket.write(bytes);
  const [head, body] = (await text(socket)).split("\r\n\r\n");
  const [statusLine, ...lines] = head.split("\r\n");
  const headers = new Headers(lines.map((line) => line.split(/: (.*)/, 2)));
  return checkReply(operation, Number(statusLine.split(" ")[1]), headers, body);
}
