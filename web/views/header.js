// What describes the game around the board: the tabs, the caption, the rules and the goal picture.
import { createElement, getElement, patchChildren, setText, setVisible } from "../dom.js";
import { countRemainingRedeals } from "../model/game.js";
import { getSavedLink } from "../model/store.js";
import { formatLink } from "../model/link.js";
import { puzzles } from "../puzzles/registry.js";
import { createPiece, renderGrid } from "./grid.js";

/** @import {Snapshot} from "../model/snapshot.js" */

/** @param {Snapshot} snapshot */
function describeDeal({ game, boards }) {
  const rankCount = boards[0] && game.puzzle.deck?.countRanks(boards[0]);
  const gameNumber = /^\s*pysolfc:(\d+)\s*$/i.exec(game.board)?.[1];
  const parts = [
    game.day && `Puzzle of ${game.day}`,
    gameNumber && `PySolFC ${gameNumber}`,
    rankCount && `${rankCount} ranks`,
    game.options.lock_twos === "1" && "twos locked",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Snapshot} snapshot */
export function renderHeader(snapshot) {
  const { game, boards } = snapshot;
  const { puzzle } = game;
  const tabs = puzzles.map((other) => {
    const isCurrent = other === puzzle;
    const href = isCurrent ? formatLink(game) : getSavedLink(other);
    return createElement("a", { href, "aria-current": isCurrent }, other.title);
  });
  patchChildren(getElement("tabs", HTMLElement), tabs);
  document.title = `${puzzle.title} · fewest`;
  setText("caption", describeDeal(snapshot));
  setText("rules", puzzle.rules);

  setVisible("redeal", "redeals" in game.options);
  setVisible("redeal-key", "redeals" in game.options);
  setText("redeal-count", `${countRemainingRedeals(game)} left`);
  getElement("hints", HTMLElement).ariaPressed = String(game.options.hints === "1");

  const goal = boards[0] ? puzzle.createGoal(boards[0]) : [];
  // Only a triangle leaves room for the picture in a corner of the board.
  setVisible("goal-inset", puzzle.layout === "triangle");
  for (const id of ["goal-cells", "goal-inset-cells"])
    renderGrid(getElement(id, HTMLElement), puzzle, goal, (piece) =>
      createElement("span", { class: "cell" }, createPiece(puzzle.drawPiece(piece))),
    );
}
