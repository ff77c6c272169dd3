// A story on the paper, as far as it has been stepped through.
import { liveries } from '../board/liveries.js';
import { paintAdvice, paintCar, paintCrash, paintTrail } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { clamp, pointOf } from '../geometry.js';
/** @import {Pen} from '../board/pen.js' */
/** @import {Point, Policy} from '../types.js' */
/** @import {Ply, Story} from './story.js' */

/** @type {(pen: Pen, ply: Ply, from: Point, isCurrent: boolean) => void} */
function paintMarks(pen, ply, from, isCurrent) {
  const {
    at,
    seat,
    sign,
    loss = 0,
    better,
    block,
    contact,
    isPastReturn,
    isDecisive,
    isCrash,
  } = ply;
  if (contact) paintCrash(pen, seat, from, contact);
  const radius = clamp(pen.square * 0.45, 6, 12);
  if (ply.aim) {
    pen.line([from, ply.aim], { stroke: colours.faint, dash: [1, 4] });
    pen.circle(ply.aim, radius * 0.5, { stroke: colours.faint, width: 1.5 });
  }
  if (block) {
    const style = { stroke: liveries[seat].body, width: 1.6 };
    const wanted = pointOf(block.wanted);
    pen.line([from, wanted], { ...style, dash: [1, 4] });
    pen.box(wanted, clamp(pen.square * 0.45, 4, 12), style, block.kind !== 'blocked');
  }
  if (better && isCurrent) {
    paintAdvice(pen, ply.betterLine?.length ? ply.betterLine.map(pointOf) : [from, better]);
    pen.circle(better, radius * 0.7, { fill: colours.road, stroke: colours.start, width: 2.5 });
  }
  const label = { fill: colours.error, halo: colours.paper };
  if ((isPastReturn || isDecisive) && !isCrash) {
    pen.circle(at, radius + 5, { stroke: colours.error, width: 2.5 });
    const side = better && better[1] < at[1] ? 1 : -1;
    pen.text(
      pen.beside(at, [0, side * (radius + 15)]),
      isPastReturn ? 'no return' : 'race lost',
      label,
    );
  } else if (sign) {
    pen.text(pen.beside((ply.isRestart && contact) || at, [radius + 3, -radius - 3]), sign, {
      ...label,
      size: 8 + 2 * clamp(loss, 1, 4),
    });
  }
}

/** @type {(pen: Pen, policy: Policy) => void} */
function paintPlaces(pen, { simulation, visits = [], crashes = [] }) {
  for (const [x, y, count] of visits) {
    const alpha = clamp(Math.sqrt(count / (simulation?.runs ?? 1)), 0.15, 1);
    pen.circle([x, y], Math.max(pen.square * 0.45, 1.5), { fill: colours.corridor, alpha });
  }
  const most = crashes.reduce((top, [, , count]) => Math.max(top, count), 1);
  for (const [x, y, count] of crashes)
    pen.cross([x, y], 2 + 5 * Math.sqrt(count / most), { stroke: colours.error, width: 2 });
}

/**
 * A line `onward` from the position takes the place of the last move's better one. Of a seat that
 * is not shown, only the car is.
 * @type {(pen: Pen, story: Story, step: number, isShown: (seat: number) => boolean, onward?: Point[]) => void}
 */
export function paintStory(pen, { starts, plies, policy }, step, isShown, onward) {
  if (policy) paintPlaces(pen, policy);
  const lines = starts.map((start) => [start]);
  for (const { seat, at } of plies) lines[seat].push(at);
  const played = plies.slice(0, step);
  const lasts = starts.map((_, seat) => played.filter((ply) => ply.seat === seat).at(-1));
  const restarts = plies.filter((ply) => ply.isRestart).map(({ move }) => move);
  const done = lasts.map((last) => last?.move ?? 0);
  lines.forEach((line, seat) => {
    if (!isShown(seat)) return;
    const later = restarts.map((move) => move - done[seat]).filter((move) => move > 0);
    paintTrail(pen, seat, line.slice(done[seat]), later, policy ? 0.6 : 0.2);
    paintTrail(pen, seat, line.slice(0, done[seat] + 1), restarts);
  });
  played.forEach((ply, i) => {
    if (isShown(ply.seat))
      paintMarks(pen, ply, lines[ply.seat][ply.move - 1], !onward && i === step - 1);
  });
  if (onward) paintAdvice(pen, onward);
  lasts.forEach((last, seat) => paintCar(pen, seat, last?.at ?? starts[seat], last?.isCrash));
}
