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

/** @typedef {Record<string, string | number | null>} Attributes Null takes one away. */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {...(Element | string)} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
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

/**
 * A headline and a line below it. What is the same is left alone, or it would be read out again.
 * @param {HTMLElement} element
 * @param {{headline: string, detail?: string, tone?: string}} verdict
 */
export function showVerdict(element, { headline, detail = '', tone = '' }) {
  element.className = `verdict ${tone}`;
  if (element.textContent === headline + detail) return;
  element.replaceChildren(make('strong', {}, headline), make('span', {}, detail));
}

/**
 * Whether a key is meant for the page as a whole, and not for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const fields = 'select, input:not([type=checkbox], [type=radio])';
  const isTyped = event.target instanceof Element && event.target.matches(fields);
  return !isTyped && !event.altKey && !document.querySelector('dialog[open]');
}
