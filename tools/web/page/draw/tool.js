// The chosen tool: its stroke under way, by pointer or by keys, and how that shows.
import { bringIntoView, camera, canvas, holdStill, repaint } from '../board/board.js';
import { colours } from '../board/pen.js';
import { arrowKeys } from '../board/pointers.js';
import { checking } from '../checking.js';
import { plus, pointOf, rounded, times } from '../geometry.js';
import { tell } from '../notices.js';
import { edit, state } from '../store.js';
import { doubtDirection } from './direction.js';
import { gridTools } from './grid_tools.js';
import { outlineTools } from './outline_tools.js';
/** @import {Gesture} from '../board/board.js' */
/** @import {Point, Track} from '../types.js' */

// In squares.
const longestReach = 1.5;
const reachOfKeys = 0.4;

/** @typedef {{tool: string, points: Point[], reach: number, track: Track}} UnderWay */

/** @type {UnderWay | null} */
let stroke = null;
/** @type {Point | null} */
let hovered = null;
/** Where the keys have put the tool. @type {Point | null} */
let cursor = null;
/** @type {Gesture | null} */
let keyGesture = null;

/** @type {(stroke: UnderWay, points: Point[]) => Track} */
function applied({ tool, track, reach }, points) {
  const lap = checking.report?.summary?.path.map(pointOf) ?? [];
  const made = { points, reach, lap, starts: checking.report?.starts ?? [] };
  const result = 'rows' in track ? gridTools[tool](track, made) : outlineTools[tool](track, made);
  if (typeof result !== 'string') return result;
  tell(result);
  return track;
}

/** Whether the track changes under the tool as it moves, and not only when it is lifted. */
const actsAtOnce = (/** @type {string} */ tool) =>
  tool === 'eraser' || (tool === 'pen' && 'rows' in state.sheet.track);

export function dropStroke() {
  stroke = keyGesture = null;
  repaint();
}

/** @type {(at: Point, reach: number) => Gesture | null} */
export function begin(at, reach) {
  if (state.tool === 'pan') return null;
  // What was typed counts on leaving its field, and that edit would end this stroke.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  holdStill();
  const { tool, sheet } = state;
  const own = { tool, points: [at], reach: Math.min(reach, longestReach), track: sheet.track };
  stroke = own;
  const moveTo = (/** @type {Point} */ next) => {
    own.points.push(next);
    if (actsAtOnce(tool)) own.track = applied(own, own.points.slice(-2));
    repaint();
  };
  moveTo(at);
  const end = () => {
    if (stroke !== own) return;
    dropStroke();
    edit(actsAtOnce(tool) ? own.track : applied(own, own.points));
    doubtDirection(sheet.track, tool === 'start' || tool === 'finish');
  };
  return { moveTo, end, cancel: dropStroke };
}

export const preview = () => stroke?.track ?? null;

/** @param {Point | null} at */
export function hover(at) {
  if (state.tool === 'eraser' || cursor) repaint();
  hovered = at;
  if (at && !keyGesture) cursor = null;
}

/**
 * Arrows move the tool by half a square, and Space or Enter puts it down and lifts it.
 * @param {KeyboardEvent} event
 */
export function moveByKey(event) {
  const way = arrowKeys[event.key];
  if (state.tool === 'pan') return false;
  if (way) {
    canvas.focus();
    cursor = cursor ? plus(cursor, times(way, event.shiftKey ? 4 : 0.5)) : rounded(camera.centre);
    keyGesture?.moveTo(cursor);
    bringIntoView([cursor]);
  } else if (event.key === 'Escape') {
    dropStroke();
  } else if (event.target !== canvas || (event.key !== ' ' && event.key !== 'Enter')) {
    return false;
  } else if (keyGesture) {
    keyGesture.end();
  } else {
    cursor ??= rounded(camera.centre);
    keyGesture = begin(cursor, reachOfKeys);
    if (state.tool === 'start') keyGesture?.end();
  }
  repaint();
  return true;
}

/** @param {import('../board/pen.js').Pen} pen */
export function paintTool(pen) {
  if (stroke && !actsAtOnce(stroke.tool)) {
    const { points, tool } = stroke;
    const ends = [points[0], points[points.length - 1]];
    if (tool === 'pen') pen.line(points, { stroke: colours.ink, width: 2.5 });
    else if (tool !== 'start')
      pen.line(ends, { stroke: colours.checkpoint, width: 3, dash: [5, 6] });
  }
  const at = cursor ?? stroke?.points.at(-1) ?? hovered;
  if (at && state.tool === 'eraser') {
    const reach = cursor ? reachOfKeys : (stroke?.reach ?? Math.min(10 / pen.square, longestReach));
    const style = { fill: '#ffffff80', stroke: colours.faint };
    if ('rows' in state.sheet.track) pen.box(rounded(at), pen.square / 2, style);
    else pen.circle(at, reach * pen.square, style);
  }
  if (cursor) {
    const colour = colours.cursor;
    pen.circle(cursor, 6, { stroke: colour, width: 2, fill: keyGesture ? colour : undefined });
    const label = { fill: colour, halo: colours.paper };
    pen.text(pen.beside(cursor, [0, -18]), cursor.join(', '), label);
  }
}
