// Writes to the session history and to Web Storage, both of which a browser may refuse.

const historyRetryDelayMs = 1000;

/** @type {{timer: number, isNewEntry: boolean} | undefined} */
let deferredWrite;

/** Call it when the current history entry changes: the write was meant for the previous one. */
export function cancelDeferredWrite() {
  clearTimeout(deferredWrite?.timer);
  deferredWrite = undefined;
}

/**
 * Browsers limit the rate of history writes, which a held key exceeds, so a write is retried.
 * @param {string} link
 * @param {boolean} isNewEntry
 */
export function writeHistory(link, isNewEntry) {
  isNewEntry ||= deferredWrite?.isNewEntry ?? false;
  cancelDeferredWrite();
  if (location.hash === link) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
  } catch {
    // Firefox and Safari throw at the limit. Chromium ignores the call.
  }
  if (location.hash !== link)
    deferredWrite = { timer: setTimeout(writeHistory, historyRetryDelayMs, link), isNewEntry };
}

/**
 * The tab's own value takes precedence over the one that all tabs share.
 * @param {string} key
 */
export function readStorage(key) {
  try {
    return sessionStorage.getItem(`fewest.${key}`) ?? localStorage.getItem(`fewest.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function writeStorage(key, value) {
  try {
    sessionStorage.setItem(`fewest.${key}`, value);
    localStorage.setItem(`fewest.${key}`, value);
  } catch {
    // Storage is disabled or full. The URL still holds the game.
  }
}
