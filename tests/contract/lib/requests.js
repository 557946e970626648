// Boards with known results, for each puzzle. `easy` takes `steps` moves, and `hard` far longer
// than a millisecond to decide.
export const boards = {
  triangle: {
    easy: "1/20/212/3333/44444/555555",
    steps: 3,
    move: { from: [2, 1], to: [1, 1] },
    unsolvable: "0/11/222/3333/44445/455555",
    hard: "5/54/343/1245/13432/502455",
    bad: "1/20/212/33333/4444/555555",
  },
  cards: {
    easy: "AC 2C 3C -/AD 2D 3D -/AH 2H 3H -/AS - 2S 3S",
    steps: 2,
    move: { from: [3, 2], to: [3, 1] },
    unsolvable: "AC 2C - 3C/AD 2D 3D -/AH 2H 3H -/AS 3S - 2S",
    hard:
      "2D TH 5H 3S 9H JD AC 5D 4D 6H 2C QS 3D/9D 3H KS 7D 5S 2S JS AS 4C 8C 6C 6S KC/" +
      "5C 8S KH 6D QH 8H AH JH 8D TS 2H 3C QC/7H 7C JC 4S 4H 7S TD AD KD 9C QD TC 9S",
    bad: "11 12 13/21 22 23/31 23 33/41 42 43",
  },
  montana: {
    easy: "2C 3C -/2D 3D -/2H 3H -/- 2S 3S",
    steps: 2,
    move: { from: [3, 1], to: [3, 0] },
    unsolvable: "- 2S 2D/3H - 2H/2C 3D -/3S 3C -",
    hard: "pysolfc:3",
    bad: "2C 3C -/2D 3D -/2H 3H -/- 2S 2S",
  },
};

/** A request to the judge endpoint for `count` copies of a board. */
export function makeJudgeRequest(puzzle, board, count, query = {}) {
  return { query, body: `${count}\n${`${board}\n`.repeat(count)}` };
}

/** A minimal request that succeeds at once. */
export function makeMinimalRequest({ id, puzzle }) {
  const board = boards[puzzle]?.easy;
  const recipe = puzzle === "triangle" ? { max_steps: 20 } : { ranks: 4 };
  const requests = {
    solve: () => ({ body: { board } }),
    solveByQuery: () => ({ query: { board } }),
    batch: () => ({ body: { boards: [board] } }),
    judge: () => makeJudgeRequest(puzzle, board, 1),
    hint: () => ({ body: { board } }),
    verify: () => ({ body: { board, moves: [] } }),
    review: () => ({ body: { board, moves: [] } }),
    plan: () => ({ body: { board } }),
    redeal: () => ({ body: { board } }),
    generate: () => ({ body: recipe }),
    generateByQuery: () => ({ query: recipe }),
  };
  return puzzle ? requests[id]() : {};
}
