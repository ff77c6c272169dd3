// A move that would end badly waits to be chosen again. The referee says what it would hit.
import { Channel } from '../api.js';
import { paintCrash } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { pointOf } from '../geometry.js';
import { page, requestFor } from '../store.js';
import { place, told } from '../words.js';
import { carsOf, seatToMove, withMove } from './match.js';
/** @import {Game, Node, Point, Position} from '../types.js' */

const referee = new Channel('warning', 'Looking at the move');

/** @type {{node: Node, isIllegal: boolean, danger?: string, contact?: Point} | null} */
let pending = null;

export const isWarnedOf = (/** @type {Node} */ node) =>
  pending !== null && place(pending.node) === place(node);

export function dismiss() {
  referee.drop();
  pending = null;
}

/** @type {(game: Game, node: Node, isIllegal: boolean) => Promise<void>} */
export async function warn(game, node, isIllegal) {
  const seat = seatToMove() ?? 0;
  const tried = withMove(game, node);
  pending = { node, isIllegal };
  // The warning stands without the details.
  /** @type {Position | null} */
  const after = await referee.ask('position', requestFor(tried)).catch(() => null);
  const cars = after ? carsOf(after) : [];
  const fault = cars[seat]?.fault ?? cars[seat]?.crashes.at(-1);
  if (!fault || !pending) return;
  const stands = (/** @type {Node | undefined} */ stop) => stop && place(stop) === place(node);
  const rival = game.names.find((_, own) => own !== seat && stands(cars[own].path.at(-1)));
  /** @type {Record<string, string | undefined>} */
  const dangers = {
    wall: 'It hits the wall.',
    'wrong-way': 'It crosses the finish backwards.',
    collision: `It hits ${rival === 'You' ? 'your car' : rival ? `${rival}'s car` : 'another car'}.`,
    acceleration: 'It is none of the nine targets.',
  };
  pending.danger = dangers[fault.rule] ?? (isIllegal ? `It breaks the rule of ${fault.rule}.` : '');
  pending.contact = pointOf(fault);
  page.show({});
}

export function warning() {
  if (!pending) return null;
  const headline = pending.isIllegal ? 'That breaks the rules' : 'That is a crash';
  const detail = told(pending.danger, 'Choose it again to go there, or press Escape.');
  return { headline, detail, tone: 'bad' };
}

/** @type {(pen: import('../board/pen.js').Pen, from: Point) => void} */
export function paintWarning(pen, from) {
  if (!pending?.contact) return;
  paintCrash(pen, seatToMove() ?? 0, from, pending.contact);
  pen.circle(pending.contact, 11, { stroke: colours.error, width: 2, dash: [3, 4] });
}
