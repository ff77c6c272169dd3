// From a hand's stroke to a wall, and back: smoothing, joining and erasing.
import {
  between,
  distance,
  dot,
  footOn,
  least,
  minus,
  offPiece,
  piecesOf,
  plus,
  rounded,
  times,
  unit,
} from '../geometry.js';
/** @import {Point} from '../types.js' */

/** A track's points are whole thousandths of a square. */
export const exact = (/** @type {Point} */ point) => rounded(point, 1000);

// In reaches of the hand.
const longestOverlap = 4;

const lastOf = (/** @type {Point[]} */ line) => line[line.length - 1];
const isClosed = (/** @type {Point[]} */ line) => distance(line[0], lastOf(line)) === 0;
const lengthOf = (/** @type {Point[]} */ line) =>
  piecesOf(line).reduce((sum, piece) => sum + distance(...piece), 0);

/**
 * Takes the tremble out of points that lie within `reach` of each other.
 * @type {(points: Point[], reach: number) => Point[]}
 */
function smoothed(points, reach) {
  return points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    const isDense =
      before && after && Math.max(distance(point, before), distance(point, after)) < reach;
    return isDense ? between(point, between(before, after)) : point;
  });
}

/**
 * By Douglas and Peucker's method.
 * @type {(points: Point[], tolerance: number) => Point[]}
 */
function simplified(points, tolerance) {
  const [first, last] = [points[0], lastOf(points)];
  const offLine = (/** @type {Point} */ point) => -offPiece(point, first, last);
  const furthest = least(points.slice(1, -1), offLine, -tolerance);
  if (!furthest) return [first, last];
  const split = points.indexOf(furthest, 1);
  return [
    ...simplified(points.slice(0, split + 1), tolerance),
    ...simplified(points.slice(split), tolerance).slice(1),
  ];
}

/**
 * A hand that closes a gap runs on along the wall. This ends the stroke at the last loose end that
 * it passed, where going back to it would leave a barb.
 * @type {(stroke: Point[], tips: Point[], reach: number) => Point[] | undefined}
 */
function endedAtTip(stroke, tips, reach) {
  const passes = tips.flatMap((tip) => {
    const near = [];
    for (let i = stroke.length - 1, back = 0; i > 0 && back < longestOverlap * reach; i--) {
      const foot = footOn(tip, stroke[i - 1], stroke[i]);
      near.push({ tip, kept: i, off: distance(tip, foot), back: back + distance(foot, stroke[i]) });
      back += distance(stroke[i - 1], stroke[i]);
    }
    return least(near, ({ off }) => off, reach) ?? [];
  });
  const overshot = passes.filter(({ back }) => back < longestOverlap * reach);
  const last = least(overshot, ({ off, back }) => off + back);
  if (!last) return undefined;
  const kept = stroke.slice(0, last.back > 0 ? last.kept : stroke.length);
  return distance(lastOf(kept), last.tip) === 0 ? kept : [...kept, last.tip];
}

/**
 * Brings a stroke to a wall's loose end within reach, or else to the side of a wall. Its own
 * beginning counts as a wall.
 * @type {(stroke: Point[], walls: Point[][], reach: number) => Point[]}
 */
function reachingOut(stroke, walls, reach) {
  if (isClosed(stroke)) return stroke;
  const end = lastOf(stroke);
  let kept = stroke.length - 1;
  for (let back = 0; kept > 0 && back < 4 * reach; kept--)
    back += distance(stroke[kept], stroke[kept - 1]);
  const own = stroke.slice(0, kept + 1);
  const isAtEnd = (/** @type {Point[]} */ line) =>
    piecesOf([line[0], ...line]).some((piece) => offPiece(end, ...piece) <= reach);
  const tips = walls
    .filter((wall) => !isClosed(wall) && isAtEnd(wall))
    .flatMap((wall) => [wall[0], lastOf(wall)]);
  if (lengthOf(stroke) > 4 * reach && isAtEnd(own)) tips.push(stroke[0]);
  // A short stroke across a gap must not be pulled back to the end that it began at.
  const others = tips.filter(
    (tip) => tip === stroke[0] || distance(tip, end) < distance(tip, stroke[0]),
  );
  const ended = endedAtTip(stroke, others, reach);
  if (ended) return ended;
  const feet = [...walls, own].flatMap(piecesOf).map((piece) => footOn(end, ...piece));
  const foot = least(feet, (point) => distance(point, end), reach * 0.7);
  // A little beyond, since rounding could leave a crack.
  return foot ? [...stroke, exact(plus(foot, times(unit(minus(foot, end)), 0.02)))] : stroke;
}

/**
 * Adds a line, as one with the walls whose ends it shares.
 * @type {(walls: Point[][], line: Point[]) => Point[][]}
 */
function joined(walls, line) {
  const rest = [...walls];
  for (let turn = 0; turn < 2; turn++) {
    const end = lastOf(line);
    const meets = (/** @type {Point} */ point) => distance(point, end) === 0;
    const index = rest.findIndex(
      (wall) => !isClosed(wall) && (meets(wall[0]) || meets(lastOf(wall))),
    );
    if (index >= 0 && !isClosed(line)) {
      const [wall] = rest.splice(index, 1);
      line = [...line, ...(meets(wall[0]) ? wall : [...wall].reverse()).slice(1)];
    }
    line = [...line].reverse();
  }
  return [...rest, line];
}

/**
 * @param {Point[][]} walls
 * @param {Point[]} points As the hand moved.
 * @param {number} reach How far off it may be.
 */
export function withStroke(walls, points, reach) {
  if (lengthOf(points) < reach / 4) return walls;
  let stroke = simplified(smoothed(smoothed(points, reach), reach), reach / 30).map(exact);
  for (let turn = 0; turn < 2; turn++) stroke = reachingOut(stroke, walls, reach).reverse();
  return joined(walls, stroke);
}

/**
 * The shares of the way from `a` to `b` between which it is inside a circle.
 * @type {(a: Point, b: Point, centre: Point, radius: number) => Point | null}
 */
function partInside(a, b, centre, radius) {
  const [span, offset] = [minus(b, a), minus(a, centre)];
  const length = dot(span, span);
  if (length === 0) return dot(offset, offset) < radius ** 2 ? [0, 1] : null;
  const middle = -dot(offset, span) / length;
  const half = Math.sqrt(middle ** 2 - (dot(offset, offset) - radius ** 2) / length);
  return middle - half < 1 && middle + half > 0 ? [middle - half, middle + half] : null;
}

/** @type {(wall: Point[], centre: Point, radius: number) => Point[][]} */
function cut(wall, centre, radius) {
  if (wall.length === 1) return distance(wall[0], centre) < radius ? [] : [wall];
  const parts = [[wall[0]]];
  for (const [a, b] of piecesOf(wall)) {
    const inside = partInside(a, b, centre, radius);
    if (inside) {
      if (inside[0] > 0) parts[parts.length - 1].push(exact(between(a, b, inside[0])));
      parts.push(inside[1] < 1 ? [exact(between(a, b, inside[1]))] : []);
    }
    parts[parts.length - 1].push(b);
  }
  if (parts.length === 1) return [wall];
  const left = parts.filter((part) => lengthOf(part) > 0.05);
  return left.reduce(joined, /** @type {Point[][]} */ ([]));
}

/**
 * The same list, if the circle touches no wall.
 * @type {(walls: Point[][], centre: Point, radius: number) => Point[][]}
 */
export function withoutCircle(walls, centre, radius) {
  const left = walls.flatMap((wall) => cut(wall, centre, radius));
  return left.length === walls.length && left.every((wall, i) => wall === walls[i]) ? walls : left;
}
