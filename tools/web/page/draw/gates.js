// Where a finish or a checkpoint goes, from a tap or a rough stroke across the road.
import {
  between,
  centreOf,
  cross,
  distance,
  dot,
  footOn,
  least,
  minus,
  piecesOf,
  plus,
  rounded,
  times,
  turned,
  unit,
} from '../geometry.js';
import { boundsOf } from '../track.js';
import { exact } from './walls.js';
/** @import {Gate, Outline, Point, Track} from '../types.js' */

// In squares. A line must reach its walls, and may pass them.
const overshoot = 0.05;
const longestTappedLine = 60;

/** @type {(gate: Gate) => Gate} */
export const flipped = (gate) => ({ ...gate, heading: times(gate.heading, -1) });

/** @type {(gate: Gate, at: Point) => number} */
export const distanceTo = (gate, at) => distance(at, footOn(at, gate.from, gate.to));

/**
 * How far it is from `from` to the first wall in the direction `way`, which has length 1.
 * @type {(pieces: [Point, Point][], from: Point, way: Point) => number}
 */
function toWall(pieces, from, way) {
  let nearest = Infinity;
  for (const [a, b] of pieces) {
    const [span, offset] = [minus(b, a), minus(a, from)];
    const share = cross(offset, way) / cross(way, span);
    const far = cross(offset, span) / cross(way, span);
    if (share >= 0 && share <= 1 && far > 0) nearest = Math.min(nearest, far);
  }
  return nearest;
}

/**
 * The line from wall to wall through `at`. An end that finds no wall within `most` lies at `short`.
 * @param {[Point, Point][]} pieces
 * @param {Point} at
 * @param {Point} way
 * @param {{most: number, short: number}} lengths
 */
function chord(pieces, at, way, { most, short }) {
  const onAxis = Math.abs(way[0] * way[1]) < 0.25;
  if (onAxis) {
    // Along a line of the paper, so that cars start side by side.
    way = rounded(way);
    at = way[0] === 0 ? [Math.round(at[0]), at[1]] : [at[0], Math.round(at[1])];
  }
  const [back, ahead] = [-1, 1].map((side) => {
    const far = toWall(pieces, at, times(way, side));
    return side * (far <= most ? far + overshoot : short);
  });
  const [from, to] = [back, ahead].map((far) => exact(plus(at, times(way, far))));
  return { from, to, cost: (ahead - back) * (onAxis ? 0.85 : 1) };
}

/**
 * The way that cars drive near a place: as the known lap does, or else round the track's middle.
 * @type {(track: Track, at: Point, lap: Point[]) => Point}
 */
export function flowAt(track, at, lap) {
  const piece = least(piecesOf(lap), ([a, b]) => distance(at, footOn(at, a, b)));
  if (piece) return minus(piece[1], piece[0]);
  const bounds = boundsOf(track);
  const centre = bounds ? centreOf(bounds) : at;
  const finish = 'walls' in track ? track.finish : null;
  const sense = finish ? cross(minus(between(finish.from, finish.to), centre), finish.heading) : 1;
  return times(turned(minus(at, centre)), sense < 0 ? -1 : 1);
}

/**
 * Null for a tap that is not between walls.
 * @param {Outline} track
 * @param {{from: Point, to: Point, isTap: boolean, lap: Point[]}} stroke
 * @returns {Gate | null}
 */
export function gateAcross(track, { from, to, isTap, lap }) {
  const pieces = track.walls.flatMap(piecesOf);
  const middle = between(from, to);
  const half = distance(from, to) / 2;
  const tries = Array.from({ length: isTap ? 24 : 0 }, (_, i) => {
    const angle = (i * Math.PI) / 24;
    return chord(pieces, middle, [Math.cos(angle), Math.sin(angle)], {
      most: Infinity,
      short: Infinity,
    });
  });
  const line = isTap
    ? least(tries, ({ cost }) => cost, longestTappedLine)
    : chord(pieces, middle, unit(minus(to, from)), { most: half + 3, short: half });
  if (!line) return null;
  const normal = exact(turned(unit(minus(line.to, line.from))));
  const gate = { from: line.from, to: line.to, heading: normal };
  return dot(normal, flowAt(track, middle, lap)) < 0 ? flipped(gate) : gate;
}
