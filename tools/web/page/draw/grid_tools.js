// What each tool does to a track of cells.
import { between, dot, minus, plus, rounded, times, turned } from '../geometry.js';
import { endsOf, flowAt, swept } from './outline_tools.js';
/** @import {Grid, Point} from '../types.js' */
/** @import {Stroke, Tools} from './outline_tools.js' */

/** @type {Record<string, string>} */
const opposites = { '>': '<', '<': '>', '^': 'v', v: '^' };

/** @type {(track: Grid, cell: Point) => string} */
const cellAt = (track, [x, y]) => track.rows[y]?.[x] ?? '#';
/** @type {(track: Grid, change: (row: string) => string) => Grid} */
const withRows = (track, change) => ({ ...track, rows: track.rows.map(change) });

/** @type {(track: Grid, cells: Point[], mark: string) => Grid} */
function painted(track, cells, mark) {
  const rows = [...track.rows];
  for (const [x, y] of cells) {
    if (rows[y]?.[x]) rows[y] = rows[y].slice(0, x) + mark + rows[y].slice(x + 1);
  }
  return rows.every((row, y) => row === track.rows[y]) ? track : { ...track, rows };
}

const cellsUnder = (/** @type {Stroke} */ { points }) =>
  swept(points, 0.3).map((at) => rounded(at));

/**
 * The run of road from wall to wall: along the stroke, or for a tap the shorter one.
 * @type {(track: Grid, stroke: Stroke) => {cells: Point[], way: Point} | null}
 */
function runAcross(track, stroke) {
  const { from, to, isTap } = endsOf(stroke);
  const middle = rounded(between(from, to));
  if (cellAt(track, middle) === '#') return null;
  const run = (/** @type {Point} */ way) => {
    const cells = [middle];
    for (const step of [way, times(way, -1)]) {
      for (let at = plus(middle, step); cellAt(track, at) !== '#'; at = plus(at, step))
        cells.push(at);
    }
    return { cells, way };
  };
  const [row, column] = [run([1, 0]), run([0, 1])];
  const [across, down] = minus(to, from).map(Math.abs);
  return (isTap ? row.cells.length < column.cells.length : across > down) ? row : column;
}

const noRoadHere = 'Tap the road, or drag a line across it';

/** @type {Tools<Grid>} */
export const gridTools = {
  pen: (track, stroke) => painted(track, cellsUnder(stroke), '#'),
  eraser: (track, stroke) => painted(track, cellsUnder(stroke), '.'),

  finish(track, stroke) {
    const { from, isTap } = endsOf(stroke);
    if (isTap && cellAt(track, rounded(from)) in opposites) return reversedGrid(track);
    const run = runAcross(track, stroke);
    if (!run) return noRoadHere;
    const arrow = run.way[0] === 1 ? 'v' : '<';
    const isAhead = dot(turned(run.way), flowAt(track, run.cells[0], stroke.lap)) >= 0;
    const bare = withRows(track, (row) => row.replace(/[<>^vF]/g, '.'));
    return painted(bare, run.cells, isAhead ? arrow : opposites[arrow]);
  },

  checkpoint(track, stroke) {
    const run = runAcross(track, stroke);
    const digit = [...'123456789'].find((mark) => !track.rows.some((row) => row.includes(mark)));
    if (!digit) return 'A track of filled squares holds up to nine checkpoints';
    const free = run?.cells.filter((at) => cellAt(track, at) === '.');
    return free ? painted(track, free, digit) : noRoadHere;
  },

  start(track, stroke) {
    const cell = rounded(endsOf(stroke).to);
    const mark = cellAt(track, cell);
    if (mark !== '.' && mark !== 'S') return 'Here a start needs a square of plain road';
    return painted(track, [cell], mark === 'S' ? '.' : 'S');
  },
};

/** @param {Grid} track */
export const withArrowsTurned = (track) =>
  withRows(track, (row) => row.replace(/[<>^v]/g, (mark) => opposites[mark]));

/** @param {Grid} track */
export function reversedGrid(track) {
  const digits = [...'123456789'].filter((mark) => track.rows.some((row) => row.includes(mark)));
  const swap = (/** @type {string} */ mark) => digits[digits.length - 1 - digits.indexOf(mark)];
  return withRows(withArrowsTurned(track), (row) => row.replace(/[1-9]/g, swap));
}
