// Keyboard shortcuts. They work wherever the focus is, except in a form field or a dialog.
import { findEventTarget, getElement } from "../dom.js";
import { clearSelection } from "../model/play.js";

/** @type {Record<string, number | undefined>} */
const directions = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Focuses the next playable cell in cyclic reading order.
 * @param {number} direction
 */
function focusNextCell(direction) {
  const cells = [...getElement("board", HTMLElement).querySelectorAll("button")];
  if (direction < 0) cells.reverse();
  const nextIndex = cells.findIndex((cell) => cell === document.activeElement) + 1;
  const rotatedCells = [...cells.slice(nextIndex), ...cells.slice(0, nextIndex)];
  rotatedCells.find((cell) => cell.tabIndex === 0)?.focus();
}

/**
 * Returns whether `event` is a shortcut.
 * @param {KeyboardEvent} event
 */
function runShortcut(event) {
  const direction = directions[event.key];
  if (direction) {
    // Outside the board, the vertical arrows scroll the page.
    if (/Up|Down/.test(event.key) && !findEventTarget(event, "#board")) return false;
    focusNextCell(direction);
    return true;
  }
  if (event.key === "Escape") clearSelection();
  const key = CSS.escape(event.key.toUpperCase());
  const button = document.querySelector(`[aria-keyshortcuts="${key}"]:not([hidden])`);
  if (!(button instanceof HTMLElement)) return false;
  if (!event.repeat || "repeatable" in button.dataset) button.click();
  return true;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (findEventTarget(event, "textarea, select, input:not([type=checkbox]), dialog[open]")) return;
  if (runShortcut(event)) event.preventDefault();
});
