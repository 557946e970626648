// The cost of reviewing a game, in solves of its starting board.
import { anyTriangles, formatJudgeFile, fullDeals, generateBoards } from "../lib/boards.js";
import { formatNumber, formatTime } from "../lib/format.js";
import { measureLibrary } from "../lib/processes.js";
import { getMean, measureAlternately } from "../lib/statistics.js";

// A game with mistakes starts from a board with a lower optimum, and ends at `moveCount` at most.
const cases = [
  { kind: fullDeals, moveCount: 90, maximum: 5, boardCount: 20 },
  { kind: anyTriangles, moveCount: 60, maximum: 10, boardCount: 40 },
];
const games = [
  { feature: "review", name: "a shortest game", spareMoves: 0 },
  { feature: "review-mistakes", name: "a game with every tenth move arbitrary", spareMoves: 8 },
];

export async function measureSection({ report, seed, scaleCount }) {
  for (const { kind, moveCount, maximum, boardCount } of cases)
    for (const { feature, name, spareMoves } of games) {
      const count = scaleCount(boardCount);
      const boards = generateBoards(kind, count, seed, "--steps", moveCount - spareMoves);
      const file = formatJudgeFile(boards);
      const [review, solve] = await measureAlternately(
        [
          () => measureLibrary(feature, { ...kind, maxSteps: moveCount }, file),
          () => measureLibrary("solve", kind, file),
        ],
        { minimumRounds: scaleCount(2) },
      );
      const meanLength = formatNumber(getMean(review.samples.map((sample) => sample.moveCount)));
      report.checkTarget({
        label: `${kind.name}: review of ${name}`,
        value: review.cpu / solve.cpu,
        maximum,
        unit: " solves",
        detail: `${formatTime(review.cpu / count)} for ${meanLength} moves`,
        publish: true,
      });
    }
}
