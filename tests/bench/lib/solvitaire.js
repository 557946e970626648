// Runs Solvitaire, the published solver of Blake and Gent, as a baseline for Montana.
import { splitRows } from "./boards.js";
import { measureProcess, writeTemporaryFile } from "./processes.js";

const statuses = { solved: "solvable", unsolvable: "unsolvable" };

/**
 * Solves a 52-card Montana `board`, with its cards as names. Returns `status` ("solvable",
 * "unsolvable" or "undecided"), `steps` if it is solvable, and `cpu`, `wall` and `memory`.
 */
export function solveWithSolvitaire(solvitaire, board, timeoutMs) {
  // Its files spell a ten "10", and a gap as the ace of spades.
  const sequences = splitRows(board).map((row) =>
    row.map((card) =>
      /^[2-9TJQK]\d?[CDHS]$|^10[CDHS]$/.test(card) ? card.replace("T", "10") : "AS",
    ),
  );
  const path = writeTemporaryFile("deal.json", JSON.stringify({ sequences }));
  const options = ["--type", "gaps-one-deal", "--classify", "--timeout", timeoutMs];
  const { output, cpu, wall, memory } = measureProcess([solvitaire, ...options, path]);

  // The line ends with the depth at which the search stopped, and the outcome.
  const match = /, (\d+), ([a-z-]+)$/m.exec(output);
  if (!match) throw new Error(`${solvitaire} printed no outcome: ${output}`);
  const status = statuses[match[2]] ?? "undecided";
  return { status, steps: status === "solvable" ? Number(match[1]) : null, cpu, wall, memory };
}
