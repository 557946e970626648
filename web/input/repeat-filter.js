// Drops the repeats of a double click, a double tap and a held Enter. The first activation changes
// what is under the pointer or the focus, so a repeat would run a command that was never chosen.
// A button with `data-repeatable` keeps its meaning, and is exempt.
import { findEventTarget } from "../dom.js";

const doubleTapIntervalMs = 350;
const doubleTapRadius = 24;

/** @type {PointerEvent | undefined} */
let previousPress;
let isDoubleTap = false;

/** @param {Event} event */
function dropEvent(event) {
  if (!findEventTarget(event, "button:not([data-repeatable])")) return;
  event.preventDefault();
  event.stopPropagation();
}

// Not every browser counts taps in `detail`.
addEventListener("pointerdown", (press) => {
  isDoubleTap =
    press.pointerType !== "mouse" &&
    previousPress !== undefined &&
    press.timeStamp - previousPress.timeStamp < doubleTapIntervalMs &&
    Math.hypot(press.x - previousPress.x, press.y - previousPress.y) < doubleTapRadius;
  previousPress = press;
});

addEventListener(
  "click",
  (event) => {
    // `detail` is 0 for a click from the keyboard.
    if (event.detail > (isDoubleTap ? 0 : 1)) dropEvent(event);
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    if (event.repeat && event.key === "Enter") dropEvent(event);
  },
  { capture: true },
);
