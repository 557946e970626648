// The numbered moves and redeals, and the playback button. Choosing a step moves the cursor past it.
import { createElement, getElement, patchChildren, setText } from "../dom.js";
import { getCellValue } from "../model/board.js";
import { countUsedRedeals, isRedeal } from "../model/game.js";
import { state } from "../model/store.js";
import { createToken } from "./grid.js";

/** @import {Snapshot} from "../model/snapshot.js" */

const list = getElement("steps", HTMLOListElement);

/** The list scrolls only when this changes, so that a reply does not undo the user's scrolling. */
let previousScrollKey = "";

/** @param {Snapshot} snapshot */
function createEntries({ game, boards }) {
  let moveNumber = 0;
  return game.steps.slice(0, boards.length).map((step, index) => {
    const cursor = index + 1;
    const attributes = {
      class: cursor > game.cursor ? "future" : undefined,
      // One tab stop for the list, however long it is. The step buttons reach the other entries.
      tabindex: cursor === Math.max(game.cursor, 1) ? 0 : -1,
      "aria-current": cursor === game.cursor,
      "data-command": "seek",
      "data-cursor": cursor,
    };
    const children = isRedeal(step)
      ? ["Redeal"]
      : [
          createElement("small", {}, String(++moveNumber)),
          createToken(
            game.puzzle.drawMove({
              ...step,
              piece: getCellValue(boards[index], step.from) ?? 0,
            }),
          ),
        ];
    return createElement("li", {}, createElement("button", attributes, ...children));
  });
}

/** @param {Snapshot} snapshot */
export function renderStepList(snapshot) {
  const { game } = snapshot;
  patchChildren(list, createEntries(snapshot));
  const playedCount = game.cursor - countUsedRedeals(game);
  const totalCount = game.steps.filter((step) => !isRedeal(step)).length;
  setText("move-count", game.steps.length > 0 ? `${playedCount} of ${totalCount}` : "");
  setText("playback-label", state.isPlaying ? "Pause" : "Play");
  const icon = state.isPlaying ? "#icon-pause" : "#icon-play";
  getElement("playback-icon", SVGElement).setAttribute("href", icon);

  const entry = list.children[Math.max(game.cursor - 1, 0)];
  const scrollKey = String([game.cursor, list.children.length, state.isReviewOpen]);
  if (!(entry instanceof HTMLElement) || scrollKey === previousScrollKey) return;
  previousScrollKey = scrollKey;
  // scrollIntoView would also scroll the page, and take the board out of sight on a phone.
  list.scrollTop = entry.offsetTop - (list.clientHeight - entry.offsetHeight) / 2;
}
