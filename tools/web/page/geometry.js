// Arithmetic for pointing and drawing. What a move does is for the server to say.
/** @import {Box, Node, Point} from './types.js' */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, factor: number) => Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point, share?: number) => Point} */
export const between = (a, b, share = 0.5) => plus(a, times(minus(b, a), share));
/** @type {(a: Point) => Point} */
export const unit = (a) => times(a, 1 / (Math.hypot(...a) || 1));
/** A quarter turn clockwise. @type {(a: Point) => Point} */
export const turned = (a) => [-a[1], a[0]];
/** @type {(a: Point, steps?: number) => Point} */
export const rounded = (a, steps = 1) => [
  Math.round(a[0] * steps) / steps,
  Math.round(a[1] * steps) / steps,
];
/** @type {(node: Node) => Point} */
export const pointOf = (node) => [node.x, node.y];
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
/** @type {(line: Point[]) => [Point, Point][]} */
export const piecesOf = (line) => line.slice(1).map((end, i) => [line[i], end]);

/** The least of 1, 2, 5, 10, 20, 50… that is no less than `size`. @param {number} size */
export function roundStep(size) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(size)));
  return power * ([1, 2, 5].find((digit) => digit * power >= size) ?? 10);
}

/**
 * The point of the piece from `a` to `b` that is nearest to `point`.
 * @type {(point: Point, a: Point, b: Point) => Point}
 */
export function footOn(point, a, b) {
  const span = minus(b, a);
  return between(a, b, clamp(dot(minus(point, a), span) / (dot(span, span) || 1), 0, 1));
}

/** @type {(point: Point, a: Point, b: Point) => number} */
export const offPiece = (point, a, b) => distance(point, footOn(point, a, b));

/**
 * The item with the least measure, if that is at most `most`.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
export function least(items, measure, most = Infinity) {
  let best;
  for (const item of items) {
    const value = measure(item);
    if (value < most || (value === most && best === undefined)) [best, most] = [item, value];
  }
  return best;
}

/**
 * @param {Point[]} points At least one.
 * @returns {Box}
 */
export function boxAround(points) {
  const corner = (/** @type {typeof Math.min} */ pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
  return [corner(Math.min), corner(Math.max)];
}
