// The text box. It shows the draft, or else the starting board. Only the user changes a draft.
import { getElement, setText, setVisible } from "../dom.js";
import { countBlankCells } from "../model/draft.js";
import { setDraft, state, updateState } from "../model/store.js";
import { getEditorText, renderPicker } from "./card-picker.js";
import { describeError, formatCount, isBoardError } from "./messages.js";
import { renderPreview } from "./preview.js";

/** @import {Snapshot} from "../model/snapshot.js" */

const typingDebounceMs = 300;
const field = getElement("board-text", HTMLTextAreaElement);

/** @type {number | undefined} */
let typingTimer;
/** The user has deleted all the text, so the starting board must not reappear under the caret. */
let isCleared = false;

export function focusEditor() {
  getElement("editor", HTMLElement).scrollIntoView({ block: "start" });
  getElement("editor", HTMLElement).focus({ preventScroll: true });
}

/** @param {Snapshot} snapshot */
function describeDraftState({ game }) {
  if (state.draft === "") return "This is the starting board of the game on the table.";
  const blankCount = countBlankCells(game.puzzle, state.draft);
  if (blankCount > 0) return `${formatCount(blankCount, "cell")} still to fill.`;
  return state.isDraftActive
    ? "Not on the table yet."
    : "Kept for later. Solve and Hints use the board on the table.";
}

/** @param {string} message */
function renderError(message) {
  const element = getElement("editor-error", HTMLElement);
  if (element.textContent === message) return;
  element.textContent = message;
  if (message && document.activeElement === field) element.scrollIntoView({ block: "nearest" });
}

/** @param {Snapshot} snapshot */
export function renderEditor(snapshot) {
  const { game, draftQuery, startQuery } = snapshot;
  const hasDraft = state.draft !== "";
  const text = isCleared && !hasDraft ? "" : getEditorText();
  if (field.value !== text) field.value = text;
  field.rows = game.puzzle.layout === "triangle" ? 6 : 4;

  const query = hasDraft ? draftQuery : startQuery;
  const error = hasDraft || isBoardError(query?.error) ? query?.error : undefined;
  renderError(error ? describeError(error).detail : "");
  field.ariaInvalid = String(isBoardError(error));
  setText("editor-state", describeDraftState(snapshot));
  setText("notation", game.puzzle.notation);
  setVisible("picker-toggle", game.puzzle.deck !== undefined);
  setVisible("preview", hasDraft || error !== undefined);
  renderPreview(game.puzzle, text, query);
  renderPicker();
}

field.addEventListener("input", () => {
  isCleared = field.value === "";
  setDraft(field.value, { isTyping: true, isPlaying: false });
  clearTimeout(typingTimer);
  typingTimer = setTimeout(updateState, typingDebounceMs, { isTyping: false });
});

field.addEventListener("blur", () => {
  isCleared = false;
  updateState();
});
