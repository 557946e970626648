// Finds, creates and patches elements. Strings only ever become text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} Type
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new TypeError(`#${id} is not a ${type.name}`);
}

/**
 * Returns the innermost element that matches `selector` and contains the target of `event`.
 * @param {Event} event
 * @param {string} selector
 */
export function findEventTarget({ target }, selector) {
  const element = target instanceof Element ? target.closest(selector) : null;
  return element instanceof HTMLElement ? element : undefined;
}

/**
 * @template {Element} Type
 * @param {Type} element
 * @param {Attributes} attributes Undefined values are omitted.
 * @param {(Node | string)[]} children
 */
function initializeElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function createElement(tag, attributes, ...children) {
  return initializeElement(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return initializeElement(element, attributes, children);
}

/**
 * @param {string} symbolId The id of a `<symbol>` in index.html.
 * @param {string} [className]
 */
export function createIcon(symbolId, className) {
  const use = createSvgElement("use", { href: `#${symbolId}` });
  return createSvgElement("svg", { "aria-hidden": true, class: className }, use);
}

/**
 * @param {Node} current
 * @param {Node} next Has the same node name as `current`.
 */
function patchNode(current, next) {
  if (!(current instanceof Element && next instanceof Element)) {
    if (current.nodeValue !== next.nodeValue) current.nodeValue = next.nodeValue;
    return;
  }
  // `style` is set only through the CSSOM, by a drag in progress.
  for (const name of current.getAttributeNames())
    if (name !== "style" && !next.hasAttribute(name)) current.removeAttribute(name);
  for (const { name, value } of next.attributes)
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  patchChildren(current, [...next.childNodes]);
}

/**
 * Makes the children of `parent` equal to `children`. Existing nodes are updated in place, so a
 * render preserves the focus and a click in progress. Event listeners must be delegated.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patchChildren(parent, children) {
  for (const [index, next] of children.entries()) {
    const current = parent.childNodes[index];
    if (!current) parent.append(next);
    else if (current.nodeName !== next.nodeName) current.replaceWith(next);
    else if (!current.isEqualNode(next)) patchNode(current, next);
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * Leaves unchanged text alone, because a live region would announce it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = getElement(id, Element);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} isVisible
 */
export function setVisible(id, isVisible) {
  getElement(id, HTMLElement).hidden = !isVisible;
}

/**
 * Replaces the options of `select`. Its value is preserved if it is still among `choices`.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 */
export function setChoices(select, choices) {
  const previousValue = select.value;
  const options = choices.map(([value, label]) => createElement("option", { value }, label));
  patchChildren(select, options);
  const index = choices.findIndex(([value]) => value === previousValue);
  if (select.selectedIndex !== Math.max(index, 0)) select.selectedIndex = Math.max(index, 0);
}
