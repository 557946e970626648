// A page on a second origin calls the API. Only a real browser enforces CORS.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, it } from "node:test";
import { startServer } from "../support/server.js";
import { triangleIn3 } from "./support/boards.js";
import { launchChromium } from "./support/browsers.js";

/** Runs in the page. A JSON Content-Type makes the browser send a preflight first. */
function callApi({ url, board }) {
  const createPost = (text) => ({
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ board: text }),
  });
  const readField = (reply, field) =>
    reply.then(async (response) => (await response.json())[field]).catch((error) => error.name);
  return Promise.all([
    readField(fetch(`${url}?${new URLSearchParams({ board })}`), "steps"),
    readField(fetch(url, createPost(board)), "steps"),
    readField(fetch(url, createPost("no board")), "status"),
    // no-cors needs no permission, so it distinguishes a CORS block from an unreachable server.
    fetch(url, { mode: "no-cors" }).then((response) => response.type),
  ]);
}

const allowedResults = [3, 3, 422, "opaque"];
const blockedResults = ["TypeError", "TypeError", "TypeError", "opaque"];

describe("a page on another origin", () => {
  const pageServer = createServer((request, response) => {
    response
      .writeHead(200, { "Content-Type": "text/html" })
      .end("<!doctype html><title>site</title>");
  });
  const getOrigin = () => `http://127.0.0.1:${pageServer.address().port}`;
  let browser;

  before(async () => {
    await once(pageServer.listen(0, "127.0.0.1"), "listening");
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    pageServer.close();
  });

  async function getResults(...serverArguments) {
    const server = await startServer(serverArguments);
    const page = await browser.newPage();
    try {
      await page.goto(getOrigin());
      const url = `${server.url}/v1/triangle/solve`;
      return await page.evaluate(callApi, { url, board: triangleIn3 });
    } finally {
      await page.close();
      await server.stop();
    }
  }

  it("is refused by default", async () => assert.deepEqual(await getResults(), blockedResults));

  it("reads results and errors when it is listed", async () =>
    assert.deepEqual(await getResults("--cors-origin", getOrigin()), allowedResults));

  it("reads them when every origin is allowed", async () =>
    assert.deepEqual(await getResults("--cors-origin", "*"), allowedResults));

  it("is refused when only another origin is listed", async () =>
    assert.deepEqual(
      await getResults("--cors-origin", getOrigin().replace("http:", "https:")),
      blockedResults,
    ));
});
