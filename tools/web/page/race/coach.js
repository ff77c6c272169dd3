// Teaches the rule in a newcomer's first moves, by what is on the paper, until it has been used.
import { speedOf } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { button, part, say } from '../dom.js';
import { distance, least, pointOf } from '../geometry.js';
import { update } from '../store.js';
import { carsOf, isLearning, isOverForPeople, match, seatToMove } from './match.js';
import { digits, isSafe, middle } from './targets.js';
/** @import {Hint, Point, Stop, Target} from '../types.js' */

/** @typedef {{text: string, target?: Target, label?: string}} Lesson It may point at a target. */

// Braking is taught after so many moves, once the car has speed to lose.
const firstMoves = 3;

/** @type {Lesson | null} */
let lesson = null;

const endLessons = () => update({ knowsRule: true });

/** @param {Stop} stop */
function stepInWords({ vx, vy }) {
  const across = vx && `${Math.abs(vx)} ${vx > 0 ? 'right' : 'left'}`;
  const down = vy && `${Math.abs(vy)} ${vy > 0 ? 'down' : 'up'}`;
  return [across, down].filter(Boolean).join(' and ');
}

/** Null once the car has been braked. @type {(path: Stop[], options: Target[]) => Lesson | null} */
function lessonAfter(path, options) {
  const stop = path[path.length - 1];
  const speeds = path.map(speedOf);
  const safe = options.filter(isSafe);
  if (safe.length === 0)
    return { text: 'No ring leads to the finish now. Take back a move or more, and brake sooner.' };
  if (speeds.some((speed, move) => move > firstMoves && speed < speeds[move - 1])) return null;
  if (speedOf(stop) === 0)
    return {
      text: 'Your car is at rest. Choose a ring next to it, to move one square down the road.',
    };
  if (isSafe(options[middle]) && (path.length <= firstMoves || speedOf(stop) < 2)) {
    const text = `You moved ${stepInWords(stop)}. The middle ring repeats that move; the others shift it by one square.`;
    return { text, target: options[middle], label: 'same again' };
  }
  const text = 'You can lose only one square of speed a move, so brake well before a bend.';
  const reach = (/** @type {Target} */ target) => distance(pointOf(target), pointOf(stop));
  const slower = safe.filter((target) => reach(target) < reach(options[middle]));
  const target = least(slower, reach);
  if (!target) return { text };
  const key = digits[options.indexOf(target)];
  return { text: `${text} Try it: press ${key}.`, target, label: `brake: ${key}` };
}

/** @type {(isPicking: boolean, hint: Hint | null) => void} */
export function showLesson(isPicking, hint) {
  const { position } = match;
  if (!isLearning() || isOverForPeople()) {
    lesson = null;
  } else if (isPicking) {
    lesson = {
      text: 'Choose a numbered ring to start from. The first car across the finish wins.',
    };
  } else if (hint && position) {
    lesson = lessonAfter(carsOf(position)[seatToMove() ?? 0].path, hint.options);
    if (!lesson) queueMicrotask(endLessons);
  }
  part('coach').hidden = !lesson;
  say(part('lesson'), lesson?.text ?? '');
}

/** @type {(pen: import('../board/pen.js').Pen, from: Point, hint: Hint) => void} */
export function paintLesson(pen, from, { options }) {
  const target = lesson?.target;
  if (!target || !lesson?.label) return;
  const radius = Math.min(pen.square * 0.42, 17) + 2;
  pen.circle(pointOf(target), radius, { stroke: colours.start, width: 3 });
  // The label stands clear of the targets, on the side away from the car.
  const side = from[1] < options[middle].y ? 1 : -1;
  const at = pen.beside([target.x + 0.5, options[middle].y + side * 1.5], [0, side * 12]);
  const bend = /** @type {Point} */ ([target.x + 0.5, target.y + side * 0.5]);
  const rim = pen.beside(pointOf(target), [radius * 0.7, side * radius * 0.7]);
  pen.line([rim, bend, pen.beside(at, [0, -side * 8])], { stroke: colours.start, width: 2 });
  pen.text(at, lesson.label, { size: 13, fill: colours.start, halo: colours.paper });
}

button('end-lessons').onclick = endLessons;
