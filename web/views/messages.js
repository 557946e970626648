// Text that several views show to the player, in the page's terms and not the API's.

/**
 * @import {RequestError} from "../api/client.js"
 * @typedef {{title: string, detail: string}} Message
 */

/**
 * @param {number} count
 * @param {string} noun In the singular.
 */
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {RequestError | undefined} error */
export const isBoardError = (error) => Boolean(error?.problem?.pointer?.startsWith("/board"));

/** @param {string} text */
const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text A part of the API's message that is not a quotation of the user's text. */
const translateFragment = (text) =>
  text
    .replace(/\bline \d+[:,] /g, "")
    .replace(/ \((row \d+, column \d+; ){3,}.*?\)/g, "")
    .replace(/\b(row|column) (\d+)/g, (_, axis, index) => `${axis} ${Number(index) + 1}`)
    .replace(
      /the puzzle (\w+(?: or \w+)*)/,
      (_, ids) => `the ${ids.split(" or ").map(capitalize).join(" or ")} tab`,
    );

/**
 * Rewrites the API's message about a board for the page, which counts rows and columns from 1, has
 * no line numbers, and marks the cells at fault, so that a long list of them is redundant.
 * @param {string} detail
 */
function translateBoardError(detail) {
  const parts = detail.split(/((?<!\w)'.*?'(?!\w))/);
  const text = parts.map((part, index) => (index % 2 ? part : translateFragment(part))).join("");
  return `${capitalize(text)}.`;
}

/**
 * @param {RequestError} error
 * @returns {Message}
 */
export function describeError(error) {
  const { kind, httpStatus, problem } = error;
  if (kind === "cancelled") return { title: "Cancelled", detail: "Your game is as you left it." };
  if (kind === "network")
    return { title: "No connection", detail: "The server cannot be reached. Your game is safe." };
  if (kind === "timeout")
    return { title: "No answer", detail: "The server took too long. Your game is safe." };
  if (isBoardError(error))
    return { title: "Check your board", detail: translateBoardError(error.message) };
  if (problem?.reason === "timeout")
    return { title: "Time ran out", detail: "Raise the time limit, or ask for something easier." };
  if (problem?.reason === "memory")
    return { title: "Memory ran out", detail: "The server has too little memory for this." };
  if (problem?.pointer === "/timeout_ms")
    return { title: "The time limit is too long", detail: "This server needs a shorter one." };
  if (error.isTransient)
    return { title: "The server is unavailable", detail: "Try again soon. Your game is safe." };
  return { title: "The server refused", detail: problem?.detail ?? `HTTP ${httpStatus}` };
}
