// Runs the requests that the user starts explicitly, one at a time. A task is aborted as soon as the
// state that it was started for has changed, so its result is never applied to another game.
import { RequestError } from "../api/client.js";
import { storeEvents, updateState } from "./store.js";

/**
 * @import {Endpoint} from "../api/client.js"
 * @typedef {object} Task
 * @property {Endpoint} endpoint Of its main request.
 * @property {() => unknown} getInput Returns the state that it depends on, compared by identity.
 * @property {(signal: AbortSignal) => Promise<void>} run
 * @property {() => void} retry
 */

/** @type {(Task & {input: unknown, controller: AbortController, startTime: number}) | undefined} */
let runningTask;

export const getRunningTask = () => runningTask;

function abortTask() {
  runningTask?.controller.abort();
  runningTask = undefined;
}

export function cancelTask() {
  if (!runningTask) return;
  const failure = { error: new RequestError("cancelled"), retry: runningTask.retry };
  abortTask();
  updateState({ failure });
}

/**
 * Replaces the running task. Resolves with whether `task` succeeded.
 * @param {Task} task
 */
export async function runTask(task) {
  abortTask();
  const controller = new AbortController();
  runningTask = { ...task, input: task.getInput(), controller, startTime: performance.now() };
  updateState({ failure: undefined });
  try {
    await task.run(controller.signal);
    return true;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (!controller.signal.aborted) updateState({ failure: { error, retry: task.retry } });
    return false;
  } finally {
    if (runningTask?.controller === controller) runningTask = undefined;
    updateState();
  }
}

storeEvents.addEventListener("change", () => {
  if (runningTask && runningTask.getInput() !== runningTask.input) abortTask();
});
