// Starts the playground. Each change of the state or of a query renders every view from one snapshot.
import { queryEvents, trackQueries } from "./api/queries.js";
import { renderCommands } from "./input/commands.js";
import "./input/drag.js";
import "./input/keyboard.js";
import "./input/repeat-filter.js";
import { deriveSnapshot } from "./model/snapshot.js";
import { confirmSteps, loadFromLocation, storeEvents } from "./model/store.js";
import { renderBoard } from "./views/board.js";
import { renderCurl } from "./views/curl.js";
import { renderEditor } from "./views/editor.js";
import { renderHeader } from "./views/header.js";
import { renderMoveButtons } from "./views/move-buttons.js";
import { renderProgress } from "./views/progress.js";
import { renderReview } from "./views/review.js";
import { renderSettings } from "./views/settings.js";
import { renderStatus } from "./views/status.js";
import { renderStepList } from "./views/step-list.js";

const renderers = [
  renderHeader,
  renderStatus,
  renderBoard,
  renderMoveButtons,
  renderReview,
  renderStepList, // After the review, which changes the height of the list.
  renderEditor,
  renderSettings,
  renderCurl,
  renderProgress,
  renderCommands, // Last, because other views create command buttons.
];

let isRenderScheduled = false;

function renderPage() {
  isRenderScheduled = false;
  const snapshot = trackQueries(deriveSnapshot);
  if (snapshot.legalStepCount !== undefined) confirmSteps(snapshot.legalStepCount);
  else for (const render of renderers) render(snapshot);
}

function scheduleRender() {
  if (!isRenderScheduled) queueMicrotask(renderPage);
  isRenderScheduled = true;
}

storeEvents.addEventListener("change", scheduleRender);
queryEvents.addEventListener("change", scheduleRender);
addEventListener("popstate", () => loadFromLocation(false));
loadFromLocation(true);
