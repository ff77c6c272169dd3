// What each tool does to a track of pen strokes.
import { along, distance, least, piecesOf, rounded } from '../geometry.js';
import { distanceTo, flipped, gateAcross } from './gates.js';
import { withoutCircle, withStroke } from './walls.js';
/** @import {Gate, Outline, Point} from '../types.js' */

/**
 * @typedef {object} Stroke
 * @property {Point[]} points At least one.
 * @property {number} reach How far off the hand may be, in squares.
 * @property {Point[]} lap The optimal one, or nothing.
 * @property {Point[]} starts Those in force.
 */
/**
 * Each gives the track after a stroke: the same one if nothing changes, or a message on why not.
 * @template T
 * @typedef {Record<string, (track: T, stroke: Stroke) => T | string>} Tools
 */

// Starts within so many squares of the finish are its grid, and are no good once it changes.
const startGridDepth = 8;

/** @param {Stroke} stroke */
export function endsOf({ points, reach }) {
  const [from, to] = [points[0], points[points.length - 1]];
  return { from, to, isTap: distance(from, to) < reach };
}

/**
 * The stroke without gaps wider than `step`.
 * @type {(points: Point[], step: number) => Point[]}
 */
export const swept = (points, step) => [
  points[0],
  ...piecesOf(points).flatMap(([a, b]) => along(a, b, step)),
];

/** @type {(track: Outline, finish: Gate | null) => Outline} */
function withFinish(track, finish) {
  const old = track.finish;
  const starts = track.starts.filter((start) => !old || distanceTo(old, start) > startGridDepth);
  return { ...track, finish, starts };
}

/** @type {(track: Outline, at: Point, radius: number) => Outline} */
function erased(track, at, radius) {
  const walls = withoutCircle(track.walls, at, radius);
  // Walls first: mending one beside a gate should not cost the gate.
  if (walls !== track.walls) return { ...track, walls };
  const starts = track.starts.filter((start) => distance(start, at) > radius / 2);
  if (starts.length < track.starts.length) return { ...track, starts };
  const isHit = (/** @type {Gate} */ gate) =>
    distanceTo(gate, at) < radius / 2 &&
    Math.min(distance(gate.from, at), distance(gate.to, at)) > radius / 2;
  if (track.finish && isHit(track.finish)) return withFinish(track, null);
  if (!track.checkpoints.some(isHit)) return track;
  return { ...track, checkpoints: track.checkpoints.filter((gate) => !isHit(gate)) };
}

const noRoadHere = 'Tap between two walls, or drag a line across the road';

/** @type {Tools<Outline>} */
export const outlineTools = {
  pen(track, { points, reach }) {
    const walls = withStroke(track.walls, points, reach);
    return walls === track.walls ? track : { ...track, walls };
  },

  eraser(track, { points, reach }) {
    return swept(points, reach / 2).reduce((left, at) => erased(left, at, reach), track);
  },

  finish(track, stroke) {
    const ends = endsOf(stroke);
    const isOnLine = track.finish && distanceTo(track.finish, ends.from) < stroke.reach;
    if (ends.isTap && isOnLine) return reversedOutline(track);
    const gate = gateAcross(track, { ...ends, lap: stroke.lap });
    return gate ? withFinish(track, gate) : noRoadHere;
  },

  checkpoint(track, stroke) {
    const ends = endsOf(stroke);
    const tapped = least(track.checkpoints, (gate) => distanceTo(gate, ends.from), stroke.reach);
    if (ends.isTap && tapped) {
      return {
        ...track,
        checkpoints: track.checkpoints.map((gate) => (gate === tapped ? flipped(gate) : gate)),
      };
    }
    const gate = gateAcross(track, { ...ends, lap: stroke.lap });
    return gate ? { ...track, checkpoints: [...track.checkpoints, gate] } : noRoadHere;
  },

  start(track, stroke) {
    const node = rounded(endsOf(stroke).to);
    // A start far from the finish makes a sprint, for which the line's own starts are no use.
    const isOnGrid = track.finish && distanceTo(track.finish, node) <= startGridDepth;
    const before = track.starts.length === 0 && isOnGrid ? stroke.starts : track.starts;
    const others = before.filter((start) => distance(start, node) > 0);
    return { ...track, starts: others.length < before.length ? others : [...others, node] };
  },
};

/** @param {Outline} track */
export function reversedOutline(track) {
  const checkpoints = track.checkpoints.map(flipped).reverse();
  return withFinish({ ...track, checkpoints }, track.finish && flipped(track.finish));
}
