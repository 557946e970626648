// Delays, fails and reorders the page's API requests.
import { waitUntil } from "./page.js";

const getPattern = (endpoint) => `**/v1/*/${endpoint}`;

/**
 * Holds the requests to `endpoint` until they are released. `stop` lets later requests through.
 * `release` forwards a held request, and resolves when the page has received the whole reply.
 */
export async function holdRequests(page, endpoint) {
  const routes = [];
  let isHolding = true;
  await page.route(getPattern(endpoint), (route) =>
    isHolding ? void routes.push(route) : route.fallback(),
  );
  return {
    waitForCount: (count) => waitUntil(() => routes.length >= count, `${count} ${endpoint} calls`),
    stop: () => (isHolding = false),
    async release(index) {
      await routes[index].continue();
      await (await routes[index].request().response()).finished();
      await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
    },
  };
}

/** Fails the next `times` requests to `endpoint`, with `status` or else as a network error. */
export function failRequests(page, endpoint, { times, status } = {}) {
  const handleRoute = (route) =>
    status ? route.fulfill({ status, contentType: "text/html", body: "<h1>" }) : route.abort();
  return page.route(getPattern(endpoint), handleRoute, { times });
}

/** Makes replies arrive even after the page has aborted their requests, as they can in a race. */
export function ignoreAborts(page) {
  return page.evaluate(() => {
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => fetch(url, { ...options, signal: undefined });
  });
}
