// The nine targets, on the paper and on the keypad. Each has a sign as well as a colour.
import { paintAdvice } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { explainSigns, fill, make, part } from '../dom.js';
import { clamp, pointOf } from '../geometry.js';
import { counted, oddsInWords, percent, place } from '../words.js';
/** @import {Hint, Odds, Point, Target} from '../types.js' */

/** In the order of a hint's options. */
export const digits = '789456123';
const letterKeys = 'ertdfgcvb';
export const middle = digits.indexOf('5');
const arrows = '↖↑↗←•→↙↓↘';
/** By the moves lost against the fastest target. */
const tints = ['#a9e5bd', '#fbe9a0', '#f9c98f'];

const meanings = {
  '×': 'a crash',
  '!': 'no way to the finish from there',
  '–': 'not allowed',
  '⚑': 'finishes',
  '★': 'proved best',
};

/** @param {Target} target */
export const isFatal = ({ outcome }) => outcome === 'crash' || outcome === 'blocked';

/** @param {Target} target */
export const isSafe = ({ outcome }) => outcome === 'ok' || outcome === 'finish';

/**
 * The index of the target that a key stands for, or -1.
 * @param {KeyboardEvent} event
 */
export function targetOfKey({ key, code }) {
  // By its place, a keypad works without Num Lock too.
  const digit = /^Numpad\d$/.test(code) ? code.slice(-1) : key;
  if (digit.length !== 1) return -1;
  return Math.max(digits.indexOf(digit), letterKeys.indexOf(digit.toLowerCase()));
}

/** A tenth of the chance to finish is tinted as a move is. @param {Odds} odds */
const costOf = (odds) => odds.expected_moves ?? 10 * odds.risk;

/** @type {(target: Target, hint: Hint) => {sign: string, tint: string, words: string}} */
function lookOf(target, hint) {
  const { outcome, moves, odds } = target;
  if (outcome === 'illegal') return { sign: '–', tint: colours.outside, words: 'not allowed' };
  if (outcome === 'blocked') return { sign: '×', tint: '#fdeef2', words: 'taken by another car' };
  if (outcome === 'crash') {
    const rest = moves === null ? '' : `, ${counted(moves, 'move')} to the finish`;
    return { sign: `×${moves ?? ''}`, tint: '#fdeef2', words: `a crash${rest}` };
  }
  if (outcome === 'doomed') return { sign: '!', tint: '#dfe1e6', words: 'no way to the finish' };
  if (outcome === 'finish') return { sign: '⚑', tint: tints[0], words: 'finishes' };
  if (odds && hint.odds) {
    const lost = Math.round(costOf(odds) - costOf(hint.odds));
    const sign = odds.expected_moves?.toFixed(1) ?? percent(1 - odds.risk, 0);
    return { sign, tint: tints[clamp(lost, target.best ? 0 : 1, tints.length - 1)], words: 'free' };
  }
  if (moves === null) return { sign: '', tint: colours.road, words: 'free' };
  const tint = tints[Math.min(moves - (hint.moves ?? moves), tints.length - 1)];
  return { sign: String(moves), tint, words: `${counted(moves, 'move')} to the finish` };
}

export const keys = [...digits].map(() => make('button'));
part('keypad').append(...keys);

/**
 * @param {Hint | null} hint Null while no person is to move.
 * @param {number} armed The target that waits to be confirmed.
 */
export function showKeypad(hint, armed) {
  keys.forEach((key, i) => {
    const target = hint?.options[i];
    const look = hint && target && lookOf(target, hint);
    const merit = target?.proved ? ', best' : target?.best ? ', advised' : '';
    const odds = target?.odds ? `, ${oddsInWords(target.odds)}` : '';
    const words = target && look ? `: to ${place(target)}, ${look.words}${odds}${merit}` : '';
    key.style.setProperty('--tint', look?.tint ?? colours.road);
    key.replaceChildren(make('small', {}, digits[i]), look?.sign || arrows[i]);
    if (target?.proved) key.append(make('small', { class: 'star' }, '★'));
    if (target?.odds?.expected_moves)
      key.append(make('small', { class: 'risk' }, percent(target.odds.risk, 0)));
    // Not `disabled`, which would take the keyboard's focus away at every move.
    fill(key, {
      'aria-disabled': String(!target || target.outcome === 'illegal'),
      'aria-label': digits[i] + words,
      'data-advised': target?.best && !target.proved ? '' : null,
      class: i === armed ? 'armed' : target && isFatal(target) ? 'fatal' : null,
    });
  });
  // The key stays while others move, so that what is below it does not jump.
  if (hint)
    explainSigns(part('signs'), meanings, (sign) => part('keypad').textContent?.includes(sign));
}

/**
 * @param {import('../board/pen.js').Pen} pen
 * @param {Hint} hint
 * @param {{from: Point, colour: string, pointed: number, alpha: number}} car
 */
export function paintTargets(pen, hint, { from, colour, pointed, alpha }) {
  const radius = clamp(pen.square * 0.42, 2, 17);
  paintAdvice(pen, hint.line.map(pointOf));
  const aim = hint.options[pointed] ?? hint.options[middle];
  pen.line([from, pointOf(aim)], { stroke: colour, width: pointed < 0 ? 1.5 : 2.5, dash: [2, 5] });
  hint.options.forEach((target, i) => {
    if (target.outcome === 'illegal') return;
    const at = pointOf(target);
    if (isFatal(target) && target.moves === null) {
      if (i === pointed) pen.circle(at, radius, { stroke: colours.error, width: 2 });
      pen.cross(at, radius * 0.4, { stroke: colours.error, width: 2 });
      return;
    }
    const { sign, tint } = lookOf(target, hint);
    const width = target.proved || i === pointed ? 3 : target.best ? 2 : 1.2;
    const stroke = target.best ? colours.ink : colour;
    const dash = target.best && !target.proved ? [3, 4] : [];
    pen.circle(at, radius, { fill: tint, alpha });
    pen.circle(at, radius, { stroke, width, dash });
    const size = radius * Math.min(1.05, 2.4 / Math.min(sign.length, 3.4));
    if (radius >= 7)
      pen.text(at, sign || digits[i], sign ? { size } : { size, fill: colour, weight: 400 });
  });
}
