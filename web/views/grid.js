// The markup that every picture of a board shares: rows of cells, each with a piece or none.
import { createElement, patchChildren } from "../dom.js";

/**
 * @import {Cell} from "../api/client.js"
 * @import {Face, Puzzle} from "../puzzles/puzzle.js"
 */

/**
 * @param {string | undefined} text As written by `String(cell)`.
 * @returns {Cell}
 */
export function parseCellAttribute(text) {
  const [row, column] = String(text).split(",").map(Number);
  return [row, column];
}

/** @param {Face | null} face */
export function createPiece(face) {
  const className = face ? `piece ${face.className}` : "gap";
  return createElement("span", { class: className }, ...(face?.children ?? []));
}

/**
 * Returns the face of a move as inline content, for a button.
 * @param {Face} face
 */
export function createToken({ name, className, children }) {
  const attributes = { class: `token ${className}`, role: "img", "aria-label": name };
  return createElement("span", attributes, ...children);
}

/**
 * @template Value
 * @param {HTMLElement} container Has the class "cells".
 * @param {Puzzle} puzzle
 * @param {Value[][]} rows
 * @param {(value: Value, cell: Cell) => HTMLElement} createCell
 */
export function renderGrid(container, puzzle, rows, createCell) {
  container.dataset.layout = puzzle.layout;
  container.style.setProperty("--columns", String(Math.max(1, ...rows.map((row) => row.length))));
  const rowElements = rows.map((values, row) => {
    const cells = values.map((value, column) => createCell(value, [row, column]));
    const attributes = { class: "row", role: "group", "aria-label": `row ${row + 1}` };
    return createElement("div", attributes, ...cells);
  });
  patchChildren(container, rowElements);
}
