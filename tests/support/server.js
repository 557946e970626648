// Starts the built program as a server on a free port, for the tests written in JavaScript.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const program = fileURLToPath(new URL("../../build/fewest", import.meta.url));

/**
 * Runs `fewest serve` and resolves once it listens. `url` has no trailing slash. `stop`, which
 * `await using` also calls, rejects unless the server exits with 0, and may be called again.
 * @param {...(string | string[])} extraArguments
 */
export const startServer = (...extraArguments) =>
  startServerProgram(program, extraArguments.flat());

/** The same for the executable `path`, such as an earlier release. */
export async function startServerProgram(path, extraArguments) {
  const child = spawn(path, ["serve", "--port", "0", ...extraArguments.map(String)], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));

  // A test that throws before it calls stop must not leave a server behind.
  const killServer = () => child.kill("SIGKILL");
  process.once("exit", killServer);
  const closed = once(child, "close").finally(() => process.off("exit", killServer));

  const [firstLine] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const url = /http:\/\/\S+/.exec(firstLine)?.[0];
  assert.ok(url, `the server did not start:\n${log}`);

  async function stopServer() {
    if (!child.killed) child.kill("SIGTERM");
    const [code, signal] = await closed;
    assert.equal(code, 0, `the server exited with ${signal ?? code}:\n${log}`);
  }
  return {
    url,
    pid: child.pid,
    program: path,
    stop: stopServer,
    [Symbol.asyncDispose]: stopServer,
  };
}
