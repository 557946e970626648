// Runs the examples in README.md and docs/ against a real server. See lib/transcript.js.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { before, describe, it } from "node:test";
import { program } from "../support/server.js";
import { waitUntilReady, useServer } from "./lib/client.js";
import { findExamples, findUnsafeReason, matchesOutput } from "./lib/transcript.js";

const root = new URL("../../", import.meta.url);
const pages = [
  ...readdirSync(root).filter((name) => name === "README.md"),
  ...readdirSync(new URL("docs", root)).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));

const examples = pages.flatMap((page) =>
  findExamples(readFileSync(new URL(page, root), "utf8")).map((found) => ({ page, ...found })),
);

// Whatever its arguments name, curl connects to the test server.
const prelude = `
  exec 2>&1
  curl() { command curl -q -sS --noproxy '*' --connect-to "::$FEWEST_HOST:$FEWEST_PORT" "$@"; }
`;

/** What the command prints, on both streams. */
function runCommand(command, server) {
  const { hostname, port } = new URL(server.url);
  const PATH = `${dirname(program)}:${process.env.PATH}`;
  const { stdout, error } = spawnSync("bash", ["-c", prelude + command], {
    cwd: root,
    env: { PATH, FEWEST_HOST: hostname, FEWEST_PORT: port },
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.ifError(error);
  return stdout;
}

describe("the manuals", () => {
  const server = useServer();
  before(() => waitUntilReady(server));

  it("have examples", () => assert.notEqual(examples.length, 0));

  for (const { page, line, command, output } of examples) {
    it(`${page}:${line}`, () => {
      const unsafeReason = findUnsafeReason(command);
      assert.ok(!unsafeReason, `${unsafeReason}; an sh block is not run\n$ ${command}`);
      const printed = runCommand(command, server);
      assert.ok(matchesOutput(output, printed), `$ ${command}\n${printed}\nexpected:\n${output}`);
    });
  }
});
