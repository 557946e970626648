// The review of the current deal: its summary, its first mistake, and its chart.
import { getElement, patchChildren, setText, setVisible } from "../dom.js";
import { getBounds, getStatus } from "../model/bounds.js";
import { getDeal } from "../model/game.js";
import { seekCursor } from "../model/play.js";
import { state } from "../model/store.js";
import { formatCount } from "./messages.js";
import { drawChart, getChartIndex } from "./review-chart.js";

/**
 * @import {Bounds} from "../model/bounds.js"
 * @import {Snapshot} from "../model/snapshot.js"
 * @import {Mistake} from "./review-chart.js"
 */

const container = getElement("review", HTMLElement);
const chart = getElement("review-chart", SVGSVGElement);

/** @type {Bounds} */
const unknownBounds = { lower: 0, upper: Infinity };

/**
 * Returns the first move that is proven to lose, or else the first that is proven to be wasteful.
 * @param {Bounds[]} series The bounds after each number of moves.
 * @returns {Mistake | undefined}
 */
function findMistake(series) {
  /** @param {(before: Bounds, after: Bounds) => boolean} predicate */
  const findMove = (predicate) =>
    series.slice(1).findIndex((after, index) => predicate(series[index], after));
  const losingIndex = findMove(
    (before, after) => before.upper < Infinity && after.lower === Infinity,
  );
  if (losingIndex >= 0) return { index: losingIndex, isLosing: true };
  const index = findMove((before, after) => before.upper < Infinity && after.lower >= before.upper);
  return index >= 0 ? { index, isLosing: false } : undefined;
}

/**
 * @param {Bounds[]} series
 * @param {Mistake | undefined} mistake
 * @param {number} firstMoveNumber
 */
function summarizeReview(series, mistake, firstMoveNumber) {
  const [first, last] = [series[0], series[series.length - 1]];
  const moveName = `Move ${firstMoveNumber + (mistake?.index ?? 0)}`;
  if (mistake?.isLosing) return `${moveName} lost a deal that could be won.`;
  if (first.lower === Infinity) return "This deal could not be won from the start.";
  if ([first, last].every((bounds) => getStatus(bounds, null) === "solved")) {
    const wastedCount = series.length - 1 + last.upper - first.upper;
    if (wastedCount === 0) return "Every move was a best move.";
    const origin = mistake ? ` ${moveName} was the first detour.` : "";
    return `${formatCount(wastedCount, "move")} more than the fewest, ${first.upper}.${origin}`;
  }
  if (last.upper < Infinity)
    return "No move has lost the deal. Hollow points are not proven shortest.";
  return "Some positions are undecided. Review again, or with a longer time limit.";
}

/** @param {Snapshot} snapshot */
export function renderReview({ game, boards }) {
  const { startIndex, moves } = getDeal(game, game.cursor);
  const series = boards
    .slice(startIndex, startIndex + moves.length + 1)
    .map((board) => getBounds(game, board) ?? unknownBounds);
  const isVisible = Boolean(state.isReviewOpen) && series.length > 1;
  const isOpening = isVisible && container.hidden;
  container.hidden = !isVisible;
  if (!isVisible) return;

  const mistake = findMistake(series);
  const firstMoveNumber =
    game.steps.slice(0, startIndex).filter((step) => "from" in step).length + 1;
  const bestMove = mistake && series[mistake.index].bestMove;
  const advice = bestMove ? ` Better: ${game.puzzle.drawMove(bestMove).name}.` : "";
  setText("review-summary", summarizeReview(series, mistake, firstMoveNumber) + advice);
  patchChildren(chart, drawChart(series, game.cursor - startIndex, mistake, firstMoveNumber - 1));

  setVisible("review-mistake", mistake !== undefined);
  if (mistake) {
    getElement("review-mistake", HTMLElement).dataset.cursor = String(startIndex + mistake.index);
    setText("review-mistake", `Go back to move ${firstMoveNumber + mistake.index}`);
  }
  if (isOpening) container.scrollIntoView({ block: "nearest" });
}

chart.addEventListener("click", (event) => {
  const { startIndex, moves } = getDeal(state.game, state.game.cursor);
  const { x } = new DOMPoint(event.x, event.y).matrixTransform(chart.getScreenCTM()?.inverse());
  seekCursor(startIndex + getChartIndex(x, moves.length));
});
