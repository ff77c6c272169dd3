// Elements are made here and never from markup, so that a track's name or a message stays text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);

/** @param {string} selector */
export function all(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Null takes one away, and a function is a handler such as `onclick`.
 * @typedef {Record<string, string | number | null | ((event: Event) => unknown)>} Attributes
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {...(Element | string)} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (typeof value === 'function') Object.assign(element, { [name]: value });
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Element | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, ...children);
}

/** @type {(tag: string, attributes: Attributes, ...children: (Element | string)[]) => SVGElement} */
export const drawn = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);

/** @type {(kind: string, sign: string) => HTMLElement} */
export const badge = (kind, sign) => make('span', { class: `badge ${kind}` }, sign);

/**
 * A finding or a key moment in its list. With an `onclick`, it is a button.
 * @type {(attributes: Attributes, sign: Element, lead: string, text: string) => HTMLElement}
 */
export function listed(attributes, sign, lead, text) {
  const words = make('span', {}, make('b', {}, lead), text);
  return make('li', {}, make(attributes.onclick ? 'button' : 'div', attributes, sign, words));
}

/**
 * A headline and a line below it. What is the same is left alone, or it would be read out again.
 * @param {HTMLElement} element
 * @param {{headline: string, detail?: string, tone?: string}} verdict
 */
export function showVerdict(element, { headline, detail = '', tone = '' }) {
  element.className = `verdict ${tone}`;
  if (element.textContent === headline + detail) return;
  element.replaceChildren(make('strong', {}, headline), make('span', {}, detail));
  if (tone === 'bad') element.scrollIntoView({ block: 'nearest' });
}

/**
 * Sets a live region's text. What is the same is left alone, or it would be read out again.
 * @type {(element: HTMLElement, text: string) => void}
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A key to the signs that are showing.
 * @type {(element: HTMLElement, meanings: Record<string, string>, isShowing: (sign: string) => unknown) => void}
 */
export function explainSigns(element, meanings, isShowing) {
  const entries = Object.entries(meanings).filter(([sign]) => isShowing(sign));
  element.replaceChildren(
    ...entries.map(([sign, meaning]) => make('span', {}, make('b', {}, sign), ` ${meaning}`)),
  );
}
