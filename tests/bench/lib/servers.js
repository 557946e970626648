// Starts the measured servers on loopback, and sends them requests.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import http from "node:http";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { program, startServerProgram } from "../../support/server.js";
import { getCpuTime, getMemory, temporaryDirectory, writeTemporaryFile } from "./processes.js";
import { getTime } from "./statistics.js";

const agent = new http.Agent({ keepAlive: true });

/** Resolves to the `status` and the body as `text`. Without a `body`, the method is GET. */
export function sendRequest(url, body, signal) {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? "GET" : "POST";
    const request = http.request(url, { method, agent, signal }, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () =>
        resolve({ status: response.statusCode, text: `${Buffer.concat(chunks)}` }),
      );
    });
    request.on("error", reject).end(body);
  });
}

/** Posts `body` to /v1/`path`. Resolves to the response's text, and rejects unless it is a 200. */
export async function callEndpoint(server, path, body) {
  const { status, text } = await sendRequest(`${server.url}/v1/${path}`, body);
  assert.equal(status, 200, `${path}: status ${status}: ${text}`);
  return text;
}

/** Posts all `bodies` over that many connections. Resolves to each one's `wall` time and `text`. */
export async function callEndpointForEach(server, path, bodies, connectionCount = 1) {
  const results = [];
  const entries = bodies.entries(); // shared by the connections
  const runConnection = async () => {
    for (const [index, body] of entries) {
      const start = getTime();
      const text = await callEndpoint(server, path, body);
      results[index] = { wall: getTime() - start, text };
    }
  };
  await Promise.all(Array.from({ length: connectionCount }, runConnection));
  return results;
}

/** The value of the sample fewest_`name` in /metrics. */
export async function getMetric(server, name) {
  const { text } = await sendRequest(`${server.url}/metrics`);
  return Number(new RegExp(`^fewest_${name} (\\S+)`, "m").exec(text)[1]);
}

async function waitUntilReady(server) {
  for (const deadline = getTime() + 60; getTime() < deadline; await sleep(20))
    if ((await sendRequest(`${server.url}/readyz`).catch(() => ({}))).status === 200) return;
  assert.fail(`${server.url}/readyz did not return 200 within 60 s`);
}

/**
 * Resolves to a ready `fewest serve` with its `url`, `pid` and `program`. Declare it with
 * `await using`, which stops it.
 */
export async function startReadyServer(serverArguments = [], serverProgram = program) {
  const server = await startServerProgram(serverProgram, serverArguments);
  await waitUntilReady(server);
  return server;
}

async function findFreePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** The same for a one-process nginx that gives every request the same short response. */
export async function startNginx() {
  const address = `127.0.0.1:${await findFreePort()}`;
  const modules = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const configuration = writeTemporaryFile(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; error_log stderr;
     events { worker_connections 2048; }
     http {
       access_log off; keepalive_requests 1000000000;
       ${modules.map((name) => `${name}_temp_path .;`).join(" ")}
       server { listen ${address}; return 200 '{"status":"ok"}'; }
     }`,
  );
  const child = spawn("nginx", ["-p", temporaryDirectory, "-c", configuration, "-e", "stderr"], {
    stdio: "inherit",
  });
  const server = {
    url: `http://${address}`,
    pid: child.pid,
    [Symbol.asyncDispose]: () => child.kill() && once(child, "close"),
  };
  await waitUntilReady(server);
  return server;
}

/**
 * Awaits `sendLoad()`. Resolves to its `result`, the `wall` seconds, the server's `cpu` seconds, and
 * the server's peak resident `memory` meanwhile and its `initialMemory`, in bytes.
 */
export async function measureServer(server, sendLoad) {
  // After a synchronous child process, the agent may still hold connections that have been closed.
  await waitUntilReady(server);
  writeFileSync(`/proc/${server.pid}/clear_refs`, "5"); // resets VmHWM
  const initialMemory = getMemory(server.pid, "VmRSS");
  const startCpu = getCpuTime(server.pid);
  const start = getTime();
  const result = await sendLoad();
  const wall = getTime() - start;
  const cpu = getCpuTime(server.pid) - startCpu;
  return { result, wall, cpu, initialMemory, memory: getMemory(server.pid, "VmHWM") };
}

let bodyFileCount = 0;

/**
 * Has wrk post `bodies` to /v1/`path` in rotation. Resolves to the `rate` a second, `failureCount`,
 * the latency's `p90` in seconds, and the server's `cpu` seconds for each request.
 */
export async function runWrk(server, path, bodies, { connectionCount, seconds }) {
  const wrkArguments = [
    ...["--threads", "1", "--connections", `${connectionCount}`, "--duration", `${seconds}s`],
    ...["--script", `${import.meta.dirname}/../requests.lua`, `${server.url}/v1/${path}`],
    writeTemporaryFile(`bodies-${bodyFileCount++}`, bodies.join("\n")),
  ];
  const { cpu, result } = await measureServer(server, () =>
    promisify(execFile)("wrk", wrkArguments),
  );
  const totals = JSON.parse(result.stdout.trim().split("\n").at(-1));
  return { ...totals, rate: totals.requestCount / totals.wall, cpu: cpu / totals.requestCount };
}
