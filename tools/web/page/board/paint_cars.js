// Lines and cars. Every other car is square, and its line dashed.
import { clamp, piecesOf, pointOf } from '../geometry.js';
import { letters } from '../words.js';
import { liveries } from './liveries.js';
import { colours } from './pen.js';
/** @import {Point, Stop} from '../types.js' */
/** @import {Pen, Style} from './pen.js' */

export const speedOf = (/** @type {Stop} */ stop) => Math.hypot(stop.vx, stop.vy);

/** @type {(pen: Pen, seat: number, at: Point, radius: number, style: Style) => void} */
function paintSign(pen, seat, at, radius, style) {
  if (seat % 2 === 0) pen.circle(at, radius, style);
  else pen.box(at, radius * 0.9, style);
}

/**
 * One car's line, from blue where it is slowest to orange where it is fastest.
 * @type {(pen: Pen, path: Stop[], alpha: number) => void}
 */
export function paintLap(pen, path, alpha) {
  const top = path.reduce((most, stop) => Math.max(most, speedOf(stop)), 1);
  const colourOf = (/** @type {number} */ move) =>
    `hsl(${220 + (170 * speedOf(path[move])) / top} 75% 46%)`;
  const points = path.map(pointOf);
  piecesOf(points).forEach((piece, i) => {
    pen.line(piece, { stroke: colourOf(i + 1), width: clamp(pen.square / 6, 1.5, 3), alpha });
  });
  const every = pen.square >= 10 ? 5 : pen.square >= 4 ? 10 : 50;
  points.forEach((at, move) => {
    const isNumbered = move > 0 && move % every === 0;
    const radius = isNumbered ? (move < 100 ? 8.5 : 10.5) : clamp(pen.square / 4.5, 1, 4.5);
    pen.circle(at, radius, { fill: colourOf(move), alpha });
    if (isNumbered) pen.text(at, String(move), { size: 9.5, fill: colours.road });
  });
}

/**
 * No line leads to the points whose indices are `restarts`.
 * @type {(pen: Pen, seat: number, points: Point[], restarts: number[], alpha?: number) => void}
 */
export function paintTrail(pen, seat, points, restarts, alpha = 1) {
  const colour = liveries[seat].body;
  // Through the second car's dashes, the first still shows where both drive the same line.
  const width = clamp(pen.square / 7, 1.5, 2.6);
  const dash = seat % 2 === 1 ? [2.5 * width, 2.5 * width] : [];
  [0, ...restarts].forEach((from, i) =>
    pen.line(points.slice(from, restarts[i]), { stroke: colour, width, alpha, dash }),
  );
  for (const at of points)
    paintSign(pen, seat, at, clamp(pen.square / 6, 1.2, 4), { fill: colour, alpha });
}

/** @type {(pen: Pen, seat: number, at: Point, hasCrashed?: boolean) => void} */
export function paintCar(pen, seat, at, hasCrashed) {
  if (hasCrashed) {
    pen.cross(at, 7, { stroke: colours.road, width: 7 });
    return pen.cross(at, 7, { stroke: colours.error, width: 3.5 });
  }
  const radius = clamp(pen.square * 0.38, 8, 13);
  const { body, letter } = liveries[seat];
  paintSign(pen, seat, at, radius, { fill: body, stroke: letter, width: 2 });
  pen.text(at, letters[seat], { size: radius * 1.2, fill: letter });
}

/**
 * A crash after which the car goes on.
 * @type {(pen: Pen, seat: number, from: Point, contact: Point) => void}
 */
export function paintCrash(pen, seat, from, contact) {
  pen.line([from, contact], { stroke: liveries[seat].body, width: 1.5, dash: [2, 4] });
  pen.cross(contact, 4.5, { stroke: colours.road, width: 5.5 });
  pen.cross(contact, 4.5, { stroke: colours.error, width: 2.5 });
}

/**
 * A line that was not driven, but could be.
 * @type {(pen: Pen, points: Point[]) => void}
 */
export function paintAdvice(pen, points) {
  pen.line(points, { stroke: colours.start, width: 2, dash: [2, 5] });
  for (const at of points) pen.circle(at, clamp(pen.square / 7, 1.2, 3.5), { fill: colours.start });
}

/**
 * A line as far as it was driven: up to the point of contact, if its last move was a crash.
 * @param {Stop[]} path
 * @param {import('../types.js').Fault | null} fault
 */
export function drivenPoints(path, fault) {
  return path.map((stop, move) => pointOf(fault?.move === move ? fault : stop));
}
