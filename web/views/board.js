// Draws the board at the cursor, with a button for each cell, and slides the pieces of a move.
import { createElement, getElement } from "../dom.js";
import { getCellValue, involvesCell, isSameCell, listCells } from "../model/board.js";
import { state } from "../model/store.js";
import { createPiece, renderGrid } from "./grid.js";
import { rateMoves } from "./ratings.js";

/**
 * @import {Board, Cell, Piece} from "../api/client.js"
 * @import {Snapshot} from "../model/snapshot.js"
 */

const slideDurationMs = 220;
const container = getElement("board", HTMLElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Board | undefined} */
let previousBoard;

/** A dragged piece is already at its destination. */
export function skipNextSlide() {
  previousBoard = undefined;
}

/**
 * @param {Snapshot} snapshot
 * @param {Piece} piece
 * @param {Cell} cell
 */
function createCell(snapshot, piece, cell) {
  const { selectedCell } = state;
  const face = snapshot.game.puzzle.drawPiece(piece);
  const moves = snapshot.legalMoves.filter((move) => involvesCell(move, cell));
  const isMovable = moves.some((move) => isSameCell(move.from, cell));
  const isSelected = isSameCell(cell, selectedCell);
  const offeredMoves = moves.filter((move) =>
    selectedCell ? !isSelected && involvesCell(move, selectedCell) : isMovable,
  );
  const rating = rateMoves(snapshot, offeredMoves);
  const classes = {
    cell: true,
    movable: isMovable,
    target: moves.length > 0 && !isMovable,
    offered: offeredMoves.length > 0,
    selected: isSelected,
  };
  const name = `${face?.name ?? "gap"}, column ${cell[1] + 1}`;
  const attributes = {
    class: Object.entries(classes)
      .flatMap(([className, isSet]) => (isSet ? [className] : []))
      .join(" "),
    tabindex: classes.offered ? 0 : -1,
    "aria-label": rating ? `${name}: ${rating.text}` : name,
    "aria-disabled": moves.length === 0,
    "aria-pressed": isSelected || undefined,
    "data-command": "activateCell",
    "data-cell": String(cell),
    "data-rating": rating?.kind,
    "data-mark": rating?.mark,
  };
  return createElement("button", attributes, createPiece(face));
}

/**
 * Animates the piece that is now at `to`.
 * @param {Cell} from
 * @param {Cell} to
 */
function slidePiece(from, to) {
  const [source, target] = [from, to].map(
    ([row, column]) => container.children[row].children[column],
  );
  const [start, end] = [source, target].map((cell) => cell.getBoundingClientRect());
  target
    .querySelector(".piece")
    ?.animate(
      { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"], zIndex: [3, 3] },
      { duration: slideDurationMs, easing: "ease-out" },
    );
}

/** @param {Snapshot} snapshot */
export function renderBoard(snapshot) {
  const { game, board = [], position, error } = snapshot;
  renderGrid(container, game.puzzle, board, (piece, cell) => createCell(snapshot, piece, cell));
  container.ariaBusy = String(!position && !error);

  const previous = previousBoard ?? board;
  previousBoard = board;
  const changedCells = listCells(board).filter(
    (cell) => getCellValue(board, cell) !== getCellValue(previous, cell),
  );
  if (changedCells.length !== 2 || reducedMotion.matches) return;
  for (const animation of container.getAnimations({ subtree: true })) animation.finish();
  slidePiece(changedCells[0], changedCells[1]);
  slidePiece(changedCells[1], changedCells[0]);
}
