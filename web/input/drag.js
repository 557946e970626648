// Drags a movable piece with any pointer. Dropping it on one of its destinations plays that move.
import { findEventTarget, getElement } from "../dom.js";
import { clearSelection, playMoveBetween } from "../model/play.js";
import { updateState } from "../model/store.js";
import { skipNextSlide } from "../views/board.js";
import { parseCellAttribute } from "../views/grid.js";

/** A shorter movement is a click. */
const minDragDistance = 10;

const board = getElement("board", HTMLElement);

/** @type {{press: PointerEvent, cell: HTMLElement, piece: HTMLElement, hasMoved: boolean} | undefined} */
let drag;
let shouldDropClick = false;

/** @param {PointerEvent} event */
function endDrag(event) {
  if (event.pointerId !== drag?.press.pointerId) return;
  const { cell, piece, hasMoved } = drag;
  drag = undefined;
  if (!hasMoved) return;
  piece.removeAttribute("style");
  shouldDropClick = true;
  const target = document.elementFromPoint(event.x, event.y)?.closest("#board [data-cell]");
  const isPlayed =
    event.type === "pointerup" &&
    target instanceof HTMLElement &&
    playMoveBetween(parseCellAttribute(cell.dataset.cell), parseCellAttribute(target.dataset.cell));
  if (isPlayed) skipNextSlide();
  else clearSelection();
}

addEventListener("pointerdown", (press) => {
  shouldDropClick = false;
  const cell = findEventTarget(press, "#board .movable");
  const piece = cell?.firstElementChild;
  if (cell && piece instanceof HTMLElement && press.isPrimary && press.button === 0)
    drag = { press, cell, piece, hasMoved: false };
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  const [x, y] = [event.x - drag.press.x, event.y - drag.press.y];
  if (!drag.hasMoved && Math.hypot(x, y) < minDragDistance) return;
  if (!drag.hasMoved)
    updateState({ selectedCell: parseCellAttribute(drag.cell.dataset.cell), isPlaying: false });
  drag.hasMoved = true;
  Object.assign(drag.piece.style, { translate: `${x}px ${y}px`, zIndex: "4" });
});

addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);

board.addEventListener("click", (event) => {
  if (shouldDropClick && event.detail > 0) event.stopPropagation();
});
