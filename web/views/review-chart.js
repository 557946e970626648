// Draws the moves still needed after each move played, as SVG.
import { createSvgElement } from "../dom.js";

/**
 * @import {Bounds} from "../model/bounds.js"
 * @typedef {{index: number, isLosing: boolean}} Mistake `index` is the move's, within its deal.
 */

/** The plot area, within the viewBox in index.html. */
const plot = { left: 30, right: 330, top: 10, bottom: 92 };

/**
 * Returns the index of the point nearest to `x`.
 * @param {number} x In the coordinates of the viewBox.
 * @param {number} moveCount
 */
export function getChartIndex(x, moveCount) {
  const index = Math.round(((x - plot.left) / (plot.right - plot.left)) * moveCount);
  return Math.max(0, Math.min(index, moveCount));
}

/**
 * @param {number | string} text
 * @param {number} x
 * @param {number} y
 * @param {"start" | "middle" | "end"} anchor
 */
const createLabel = (text, x, y, anchor) =>
  createSvgElement("text", { x, y, "text-anchor": anchor }, String(text));

/**
 * @param {Bounds[]} series At least two points.
 * @param {number} currentIndex
 * @param {Mistake | undefined} mistake
 * @param {number} moveOffset The number of moves played before `series`.
 */
export function drawChart(series, currentIndex, mistake, moveOffset) {
  const { left, right, top, bottom } = plot;
  const moveCount = series.length - 1;
  const maxSteps = Math.max(1, ...series.map(({ upper }) => upper).filter(Number.isFinite));
  /** @param {number} index */
  const getX = (index) => left + ((right - left) * index) / moveCount;
  /** @param {number} steps */
  const getY = (steps) => bottom - ((bottom - top) * steps) / maxSteps;
  /**
   * @param {string} className
   * @param {string} path
   */
  const createPath = (className, path) => createSvgElement("path", { class: className, d: path });

  const radius = Math.max(1.6, Math.min(3.5, 110 / moveCount));
  const points = [];
  let curve = "";
  for (const [index, { lower, upper }] of series.entries()) {
    if (upper === Infinity) continue;
    const [cx, cy] = [getX(index), getY(upper)];
    curve += `${series[index - 1]?.upper < Infinity ? "L" : "M"}${cx} ${cy}`;
    const className = lower >= upper ? "point" : "point unproven";
    points.push(createSvgElement("circle", { class: className, cx, cy, r: radius }));
  }

  const regions = [];
  const lostIndex = series.findIndex(({ lower }) => lower === Infinity);
  if (lostIndex >= 0) {
    const start = getX(Math.max(lostIndex - 0.5, 0));
    regions.push(createPath("lost", `M${start} ${top}H${right}V${bottom}H${start}z`));
    if (right - start > 80)
      regions.push(createLabel("cannot be won", (start + right) / 2, (top + bottom) / 2, "middle"));
  }
  if (mistake) {
    const x = getX(mistake.index + 0.5);
    const className = mistake.isLosing ? "mistake losing" : "mistake";
    regions.push(createPath(className, `M${x} ${bottom}V${top - 2}l-4-6h8l-4 6`));
  }

  return [
    ...regions,
    createPath("axis", `M${left} ${top}V${bottom}H${right}`),
    createLabel(maxSteps, left - 7, top + 4, "end"),
    createLabel(0, left - 7, bottom + 3, "end"),
    createLabel(moveOffset, left, bottom + 15, "middle"),
    createLabel("moves played", (left + right) / 2, bottom + 15, "middle"),
    createLabel(moveOffset + moveCount, right, bottom + 15, "middle"),
    createPath("cursor", `M${getX(currentIndex)} ${top}V${bottom}`),
    createPath("curve", curve),
    ...points,
  ];
}
