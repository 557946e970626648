// Sends the document's request examples, and compares the replies with its reply examples.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";
import { program } from "../support/server.js";
import { callOperation, useServer } from "./lib/client.js";
import {
  getContent,
  document,
  findOperation,
  operations,
  resolveReference,
} from "./lib/document.js";

/** The operation's example requests, by name. */
function listExampleRequests({ parameters = [], requestBody }) {
  const requests = {};
  const getRequest = (name) => (requests[name] ??= { query: {} });
  for (const parameter of parameters.map(resolveReference))
    for (const [name, { value }] of Object.entries(parameter.examples ?? {}))
      getRequest(name).query[parameter.name] = value;
  const bodies = requestBody ? getContent(requestBody).examples : {};
  for (const [name, { value }] of Object.entries(bodies)) getRequest(name).body = value;
  return Object.entries(requests);
}

function listExampleReplies({ responses }) {
  return Object.entries(responses).flatMap(([status, response]) =>
    Object.entries(getContent(response).examples).map(([name, example]) => ({
      name,
      status: Number(status),
      example,
    })),
  );
}

describe("the document's examples", () => {
  const server = useServer();
  const compared = new Set();

  for (const operation of operations) {
    for (const [name, request] of listExampleRequests(operation)) {
      it(`${operation.name}: ${name}`, async () => {
        const expected = listExampleReplies(operation).find((reply) => reply.name === name);
        const { status, body } = await callOperation(server, operation, request);
        assert.equal(status, expected?.status ?? 200);
        if (!expected) return;
        compared.add(expected.example);
        assert.deepEqual(body, expected.example.value);
      });
    }
  }

  it("cover every operation of each puzzle", () => {
    for (const operation of operations.filter(({ puzzle }) => puzzle))
      assert.notEqual(listExampleRequests(operation).length, 0, `${operation.name} has no example`);
  });

  it("hold no reply without a request", () => {
    for (const { name, example } of operations.flatMap(listExampleReplies))
      assert.ok(compared.has(example), `no request example is named ${name}`);
  });

  it("are served by the program, whose version the document states", async () => {
    assert.deepEqual((await callOperation(server, findOperation("openapi"))).body, document);
    assert.equal(`${execFileSync(program, ["--version"])}`, `fewest ${document.info.version}\n`);
  });
});
