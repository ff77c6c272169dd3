// The squared paper, and a track on it.
import {
  between,
  clamp,
  distance,
  minus,
  offPiece,
  plus,
  roundStep,
  times,
  unit,
} from '../geometry.js';
import { remembered } from '../track.js';
import { colours, pathOf } from './pen.js';
/** @import {Gate, Photo, Point, Track, WorkedOut} from '../types.js' */
/** @import {Pen} from './pen.js' */

/** @typedef {{due: number[], gates: number}} Progress A car's checkpoints that count next, and its gates so far. */
/** @typedef {{colour: string, label: string, isDue: boolean}} Look Of a checkpoint. */

const strokesPath = remembered(pathOf);

const cellsPath = remembered((/** @type {Point[]} */ nodes) => {
  const path = new Path2D();
  for (const [x, y] of nodes) path.rect(x - 0.5, y - 0.5, 1, 1);
  return path;
});

const gridShapes = remembered((/** @type {string[]} */ rows) => {
  const road = new Path2D();
  const edges = new Path2D();
  /** @type {{at: Point, mark: string}[]} */
  const marks = [];
  /** @type {(from: Point, by: Point) => void} */
  const addEdge = (from, by) => {
    edges.moveTo(...from);
    edges.lineTo(...plus(from, by));
  };
  rows.forEach((row, y) => {
    for (const { index: left, 0: run } of row.matchAll(/[^#]+/g)) {
      road.rect(left - 0.5, y - 0.5, run.length, 1);
      for (const x of [left - 0.5, left + run.length - 0.5]) addEdge([x, y - 0.5], [0, 1]);
      for (let x = left; x < left + run.length; x++) {
        for (const side of [-1, 1]) {
          if ((rows[y + side]?.[x] ?? '#') === '#') addEdge([x - 0.5, y + side / 2], [1, 0]);
        }
        if (/[F1-9]/.test(row[x])) marks.push({ at: [x, y], mark: row[x] });
      }
    }
  });
  return { road, edges, marks };
});

/** @type {(pen: Pen, axis: number, step: number) => number[]} */
function multiplesInView({ camera }, axis, step) {
  const first = Math.ceil(camera.toPaper([0, 0])[axis] / step);
  const last = Math.floor(camera.toPaper(camera.size)[axis] / step);
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => (first + i) * step);
}

/** @param {Pen} pen */
function paintRuling(pen) {
  const { context, camera } = pen;
  const step = roundStep(5 / pen.square);
  for (const axis of [0, 1]) {
    for (const at of multiplesInView(pen, axis, step)) {
      const pixel =
        Math.floor(camera.toScreen([at, at])[axis] * devicePixelRatio) / devicePixelRatio;
      const width = Math.floor(devicePixelRatio + 0.5) / devicePixelRatio;
      context.fillStyle = at % (5 * step) === 0 ? '#4f8fc04d' : '#4f8fc026';
      if (axis === 0) context.fillRect(pixel, 0, width, camera.size[1]);
      else context.fillRect(0, pixel, camera.size[0], width);
    }
  }
}

/**
 * Findings and games speak in coordinates, so the edges of the paper are numbered.
 * @param {Pen} pen
 */
export function paintAxes(pen) {
  const [left, top] = pen.camera.toPaper([13, 10]);
  const step = 5 * roundStep(8 / pen.square);
  const style = { size: 10, weight: 400, fill: colours.faint, halo: colours.outside };
  for (const x of multiplesInView(pen, 0, step)) {
    if (pen.camera.shows([x, pen.camera.centre[1]], 22)) pen.text([x, top], String(x), style);
  }
  for (const y of multiplesInView(pen, 1, step)) {
    if ((y - top) * pen.square > 10) pen.text([left, y], String(y), style);
  }
}

/** @type {(pen: Pen, gate: Gate, colour: string) => void} */
function paintHeading(pen, { from, to, heading }, colour) {
  const [x, y] = unit(minus(to, from));
  const ahead = times([-y, x], Math.sign(x * heading[1] - y * heading[0]));
  const size = clamp(pen.square * 1.5, 14, 40);
  const [tail, tip] = [0.4, 1.3].map((share) =>
    pen.beside(between(from, to), times(ahead, size * share)),
  );
  pen.arrow(tail, tip, size / 3.5, { stroke: colour, width: 2 });
}

/** @type {(pen: Pen, line: Gate) => void} */
function paintFinish(pen, line) {
  const length = distance(line.from, line.to);
  const count = clamp(Math.round((length * pen.square) / clamp(pen.square / 4, 3, 7)), 2, 400);
  const [x, y] = times(minus(line.to, line.from), 1 / count);
  for (let i = 0; i < 2 * count; i++) {
    const corner = plus(between(line.from, line.to, (i >> 1) / count), i % 2 ? [y, -x] : [0, 0]);
    const next = plus(corner, [x, y]);
    const square = [corner, next, plus(next, [-y, x]), plus(corner, [-y, x])];
    pen.line(square, { fill: ((i >> 1) + i) % 2 ? colours.road : colours.ink });
  }
  paintHeading(pen, line, colours.ink);
}

/** @type {(numbers: number[], progress?: Progress) => (number: number) => Look} */
function checkpointLooks(numbers, { due, gates } = { due: [], gates: 0 }) {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  // Each lap's finish is a gate too.
  const done = sorted
    .filter((number) => !due.includes(number))
    .slice(0, gates % (sorted.length + 1));
  return (number) =>
    done.includes(number)
      ? { colour: colours.passed, label: '✓', isDue: false }
      : { colour: colours.checkpoint, label: String(number), isDue: due.includes(number) };
}

/** @type {(pen: Pen, line: Gate, look: Look) => void} */
function paintCheckpoint(pen, line, { colour, label, isDue }) {
  pen.line([line.from, line.to], {
    stroke: colour,
    width: isDue ? 5 : 2,
    dash: isDue ? [] : [5, 5],
  });
  paintHeading(pen, line, colour);
  const at = pen.beside(line.to, times(unit(minus(line.to, line.from)), 11));
  pen.box(at, 7, { fill: colour, stroke: colour, width: 3 });
  pen.text(at, label, { fill: colours.road });
}

/** @type {(pen: Pen, at: Point, mark: string, lookOf: (number: number) => Look) => void} */
function paintZoneCell(pen, at, mark, lookOf) {
  if (!pen.camera.shows(at, -pen.square)) return;
  if (mark === 'F') {
    for (const shift of [-0.25, 0.25]) {
      pen.box(plus(at, [shift, shift]), pen.square / 4, { fill: colours.ink, alpha: 0.75 });
    }
    return;
  }
  const { colour, label, isDue } = lookOf(Number(mark));
  pen.box(at, pen.square / 2, { fill: colour, alpha: isDue ? 0.75 : 0.2 });
  const size = Math.min(13, pen.square * 0.8);
  if (size >= 5) pen.text(at, label, { size, fill: isDue ? colours.road : colour });
}

/**
 * @param {Pen} pen
 * @param {Track} track
 * @param {WorkedOut | null} known What the engine has worked out of it.
 * @param {{photo?: Photo & {image: HTMLImageElement}, corridor?: Point[], progress?: Progress, isThumbnail?: boolean}} options
 */
export function paintTrack(
  pen,
  track,
  known,
  { photo, corridor, progress, isThumbnail = false } = {},
) {
  const { context, camera } = pen;
  const grid = 'rows' in track ? gridShapes(track.rows) : null;
  const road = grid?.road ?? (known?.road.length ? strokesPath(known.road) : null);
  context.fillStyle = road ? colours.outside : colours.paper;
  context.fillRect(0, 0, ...camera.size);
  if (photo) {
    const size = times(minus(photo.to, photo.from), pen.square);
    context.save();
    context.globalAlpha = 0.6;
    context.translate(...camera.toScreen(between(photo.from, photo.to)));
    context.rotate(((photo.turn ?? 0) * Math.PI) / 180);
    context.drawImage(photo.image, ...times(size, -0.5), ...size);
    context.restore();
  }
  if (road) pen.shape(road, { fill: colours.road, alpha: photo ? 0.35 : 1 });
  if (road && corridor)
    pen.shape(cellsPath(corridor), { fill: colours.corridor, alpha: 0.26 }, road);
  if (!isThumbnail) paintRuling(pen);

  const width = isThumbnail ? 1.1 : clamp(pen.square / 7, 1.1, 2.6);
  const numbers =
    'walls' in track
      ? track.checkpoints.map((_, i) => i + 1)
      : gridShapes(track.rows).marks.flatMap(({ mark }) => Number(mark) || []);
  const lookOf = checkpointLooks(numbers, progress);
  for (const { at, mark } of grid?.marks ?? []) paintZoneCell(pen, at, mark, lookOf);
  // Over a photo, the traced wall must be told from the ink under it.
  const ink =
    photo && !grid
      ? { stroke: '#00a862', width: Math.min(width, 1.6) }
      : { stroke: colours.ink, width };
  pen.shape('rows' in track ? gridShapes(track.rows).edges : strokesPath(track.walls), ink);
  const finish = 'walls' in track ? track.finish : known?.finish;
  if (isThumbnail) {
    if (finish) pen.line([finish.from, finish.to], { stroke: colours.error, width: 2 });
    return;
  }
  if (finish) paintFinish(pen, finish);
  if ('walls' in track)
    track.checkpoints.forEach((line, i) => paintCheckpoint(pen, line, lookOf(i + 1)));
  for (const start of known?.starts ?? []) {
    // Small rings would only blur the chequers.
    if (pen.square < 16 && finish && offPiece(start, finish.from, finish.to) < 0.5) continue;
    const style = { fill: colours.road, stroke: colours.start, width: 1.6 };
    pen.circle(start, clamp(pen.square / 5, 1.5, 5), style);
  }
}
