// What each tool does to a track of pen strokes.
import {
  between,
  cross,
  distance,
  dot,
  least,
  minus,
  offPiece,
  piecesOf,
  plus,
  rounded,
  times,
  turned,
  unit,
} from '../geometry.js';
import { boundsOf } from '../track.js';
import { exact, withoutCircle, withStroke } from './walls.js';
/** @import {Gate, Outline, Point, Track} from '../types.js' */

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

// In squares. A line must reach its walls, and may pass them.
const overshoot = 0.05;
const longestTappedLine = 60;

/** @type {(gate: Gate) => Gate} */
export const flipped = (gate) => ({ ...gate, heading: times(gate.heading, -1) });

/** @type {(gate: Gate, at: Point) => number} */
const distanceTo = (gate, at) => offPiece(at, gate.from, gate.to);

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
 */
function chord(pieces, at, way, most = Infinity, short = Infinity) {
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
  const piece = least(piecesOf(lap), (ends) => offPiece(at, ...ends));
  if (piece) return minus(piece[1], piece[0]);
  const bounds = boundsOf(track);
  const centre = bounds ? between(...bounds) : at;
  const finish = 'walls' in track ? track.finish : null;
  const sense = finish ? cross(minus(between(finish.from, finish.to), centre), finish.heading) : 1;
  return times(turned(minus(at, centre)), sense < 0 ? -1 : 1);
}

/**
 * Where a finish or a checkpoint goes, from a tap or a rough stroke across the road. Null for a tap
 * that is not between walls.
 * @param {Outline} track
 * @param {Stroke} stroke
 * @returns {Gate | null}
 */
function gateAcross(track, stroke) {
  const { from, to, isTap } = endsOf(stroke);
  const pieces = track.walls.flatMap(piecesOf);
  const middle = between(from, to);
  const half = distance(from, to) / 2;
  const tries = Array.from({ length: isTap ? 24 : 0 }, (_, i) => {
    const angle = (i * Math.PI) / 24;
    return chord(pieces, middle, [Math.cos(angle), Math.sin(angle)]);
  });
  const line = isTap
    ? least(tries, ({ cost }) => cost, longestTappedLine)
    : chord(pieces, middle, unit(minus(to, from)), half + 3, half);
  if (!line) return null;
  const normal = exact(turned(unit(minus(line.to, line.from))));
  const gate = { from: line.from, to: line.to, heading: normal };
  // A lone wall encloses a sprint, whose finish faces the nearer end.
  const isBackwards =
    track.walls.length === 1 && stroke.lap.length === 0
      ? toWall(pieces, middle, normal) > toWall(pieces, middle, times(normal, -1))
      : dot(normal, flowAt(track, middle, stroke.lap)) < 0;
  return isBackwards ? flipped(gate) : gate;
}

// A start within so many squares of a circuit's finish joins those of the line.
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
export function swept(points, step) {
  const rest = piecesOf(points).flatMap(([a, b]) => {
    const count = Math.max(1, Math.ceil(distance(a, b) / step));
    return Array.from({ length: count + 1 }, (_, i) => between(a, b, i / count));
  });
  return [points[0], ...rest];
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
  if (track.finish && isHit(track.finish)) return { ...track, finish: null };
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
    const gate = gateAcross(track, stroke);
    return gate ? { ...track, finish: gate } : noRoadHere;
  },

  checkpoint(track, stroke) {
    const ends = endsOf(stroke);
    const tapped = least(track.checkpoints, (gate) => distanceTo(gate, ends.from), stroke.reach);
    if (ends.isTap && tapped) {
      const checkpoints = track.checkpoints.map((gate) => (gate === tapped ? flipped(gate) : gate));
      return { ...track, checkpoints };
    }
    const gate = gateAcross(track, stroke);
    return gate ? { ...track, checkpoints: [...track.checkpoints, gate] } : noRoadHere;
  },

  start(track, stroke) {
    const node = rounded(endsOf(stroke).to);
    // The line's own starts are no use to a sprint, on which they give no lap.
    const isOnGrid =
      track.finish && distanceTo(track.finish, node) <= startGridDepth && stroke.lap.length > 0;
    const before = track.starts.length === 0 && isOnGrid ? stroke.starts : track.starts;
    const others = before.filter((start) => distance(start, node) > 0);
    return { ...track, starts: others.length < before.length ? others : [...others, node] };
  },
};

/** @param {Outline} track */
export function reversedOutline(track) {
  const checkpoints = track.checkpoints.map(flipped).reverse();
  return { ...track, checkpoints, finish: track.finish && flipped(track.finish) };
}
