/** @import {Luck, Node, Odds} from './types.js' */

export const letters = [...'ABCDEFGH'];
const seats = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

export const seatOf = (/** @type {string} */ name) => seats.indexOf(name);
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

/** @type {(...sentences: (string | false | 0 | null | undefined)[]) => string} */
export const told = (...sentences) => sentences.filter(Boolean).join(' ');

/**
 * What drivers are called who were given no name.
 * @param {string[]} players
 */
export function stockNames(players) {
  return players.map((player, i) => {
    const isHuman = player === 'human';
    const isOnly = players.filter((other) => (other === 'human') === isHuman).length === 1;
    if (isOnly) return isHuman ? 'You' : 'The engine';
    return `${isHuman ? 'Player' : 'Engine'} ${i + 1}`;
  });
}

/** For a text that may begin with a stock name. @param {string} text */
export const midSentence = (text) => text.replace(/^(You|The)\b/, (word) => word.toLowerCase());

/**
 * "You win", but "The engine wins".
 * @param {string} name
 * @param {string} verb
 */
export function does(name, verb) {
  return `${name} ${verb}${name === 'You' ? '' : verb.endsWith('s') ? 'es' : 's'}`;
}

/** @param {string | null | undefined} limit */
export function limitInWords(limit) {
  if (limit === 'time') return 'The time limit came first.';
  if (limit === 'memory') return 'The search needs more memory than it may use.';
  return 'The search was cancelled.';
}

export const percent = (/** @type {number} */ share, digits = 1) =>
  `${(100 * share).toFixed(digits)}%`;

/** @param {Odds} odds */
export function oddsInWords({ expected_moves: moves, risk }) {
  if (moves === null) return `${percent(1 - risk)} to finish`;
  return `${moves.toFixed(2)} moves expected, ${percent(risk)} risk of a crash`;
}

/** @param {Node & {luck?: Luck}} move Its node is the one that was chosen. */
export const swerveInWords = (move) =>
  move.luck?.target && `Chance sends the car to ${move.luck.target.join()}, not ${place(move)}.`;

/** What became of a car that crashed and is not out. */
export const sequelInWords = (/** @type {Luck | undefined} */ luck) =>
  luck?.restart && `starts again on ${luck.restart.join()}`;

/** @type {Record<string, string>} */
const faults = {
  wall: 'hit the wall',
  'wrong-way': 'crossed the finish backwards',
  collision: 'landed on another car',
  start: 'began on a node that is no start',
  stuck: 'had no move left',
};

/** What a car did, by the name of the rule. */
export const faultInWords = (/** @type {string} */ rule) =>
  faults[rule] ?? `broke the rule of ${rule}`;
