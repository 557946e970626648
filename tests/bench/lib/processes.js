// Runs and measures whole programs, on files in a temporary directory.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { program } from "../../support/server.js";

export const temporaryDirectory = mkdtempSync(join(tmpdir(), "fewest-bench-"));
process.once("exit", () => rmSync(temporaryDirectory, { recursive: true }));

/** Returns the path of the new file. */
export function writeTemporaryFile(name, text) {
  const path = join(temporaryDirectory, name);
  writeFileSync(path, text);
  return path;
}

/** Returns the standard output of `command`, an array, and throws unless it exits with 0. */
export function runProgram(command, input) {
  const [file, ...commandArguments] = command.map(String);
  return execFileSync(file, commandArguments, {
    input,
    stdio: "pipe",
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
}

const getToolPath = (name) => join(dirname(program), "tests/bench", `bench_${name}`);

/** The CPU seconds that a running process has used, on all its threads. */
export const getCpuTime = (pid) => Number(runProgram([getToolPath("cpu_time"), pid]));

/** In bytes. `field` is VmRSS, or VmHWM for the peak. */
export const getMemory = (pid, field) =>
  1024 * new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];

/**
 * Runs `command` with the text `input` on its standard input, and kills it after `cpuLimit` seconds.
 * Returns its `cpu` and `wall` seconds, peak `memory` in bytes, exit `status` and `output`.
 */
export function measureProcess(command, input = "", { statuses = [0], cpuLimit = 300 } = {}) {
  const outputPath = join(temporaryDirectory, "output");
  rmSync(outputPath, { force: true }); // otherwise the cost of truncating it would be counted
  const files = [writeTemporaryFile("input", input), outputPath];
  const cost = JSON.parse(runProgram([getToolPath("run_process"), cpuLimit, ...files, ...command]));
  assert.ok(statuses.includes(cost.status), `exit status ${cost.status}: ${command.join(" ")}`);
  return { ...cost, output: readFileSync(outputPath, "utf8") };
}

/**
 * Runs a feature of library.c on a judge's file. Returns its `cpu` and `wall` seconds without
 * start-up, the process's peak `memory`, the `tableSize`, and one entry of `samples` for each board.
 */
export function measureLibrary(feature, { puzzle, ranks, maxSteps, timeoutMs }, file) {
  const settings = [puzzle, ranks ?? 0, maxSteps ?? "none", timeoutMs ?? 60_000];
  const { memory, output } = measureProcess([getToolPath("library"), feature, ...settings], file);
  return { ...JSON.parse(output), memory };
}
