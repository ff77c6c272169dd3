/** @import {Node} from './types.js' */

export const letters = ['A', 'B'];
export const carNames = letters.map((letter) => `Car ${letter}`);

export const seatOf = (/** @type {string} */ name) => (name === 'first' ? 0 : 1);
export const place = (/** @type {Node} */ node) => `${node.x},${node.y}`;
export const capital = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (/** @type {string} */ text) => capital(text).replace(/([^.!?])$/, '$1.');

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * "You win", but "The engine wins".
 * @param {string} name
 * @param {string} verb
 */
export function does(name, verb) {
  return `${name} ${verb}${name === 'You' ? '' : 's'}`;
}

/** @param {string | null | undefined} limit */
export function limitInWords(limit) {
  if (limit === 'time') return 'The time limit came first.';
  if (limit === 'memory') return 'The search needs more memory than the server allows.';
  return 'The search was cancelled.';
}

/** @type {Record<string, string>} */
const faults = {
  wall: 'hit the wall',
  'wrong-way': 'crossed the finish backwards',
  collision: 'landed on the other car',
  stuck: 'had no move left',
};

/** What a car did, by the name of the rule. */
export const faultInWords = (/** @type {string} */ rule) =>
  faults[rule] ?? `broke the rule of ${rule}`;
