// The form for the options of the game: its rules and its search limits.
import { createElement, getElement, patchChildren } from "../dom.js";
import { setOption } from "../model/play.js";

/**
 * @import {Snapshot} from "../model/snapshot.js"
 * @import {Option} from "../puzzles/options.js"
 */

const container = getElement("settings-fields", HTMLElement);

/** @param {Option} option */
function createField({ name, label = "", choices }) {
  const text = createElement("span", {}, label);
  if (!choices) {
    const checkbox = createElement("input", { type: "checkbox", name });
    return createElement("label", { class: "checkbox" }, checkbox, text);
  }
  const options = choices.map(([value, title]) => createElement("option", { value }, title));
  return createElement("label", {}, text, createElement("select", { name }, ...options));
}

/** @param {Snapshot} snapshot */
export function renderSettings({ game }) {
  patchChildren(container, game.puzzle.options.filter(({ label }) => label).map(createField));
  for (const checkbox of container.querySelectorAll("input"))
    checkbox.checked = game.options[checkbox.name] === "1";
  for (const select of container.querySelectorAll("select"))
    if (select.value !== game.options[select.name]) select.value = game.options[select.name];
}

container.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) setOption(target.name, target.value);
  if (target instanceof HTMLInputElement) setOption(target.name, target.checked ? "1" : "0");
});
