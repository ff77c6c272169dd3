// A move that would end badly waits to be chosen again. The referee says what it would hit.
import { Channel } from '../api.js';
import { paintCrash } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { pointOf } from '../geometry.js';
import { page, requestFor } from '../store.js';
import { midSentence, place, told } from '../words.js';
import { carsOf, seatToMove, withMove } from './match.js';
/** @import {Game, Node, Point, Position} from '../types.js' */

const referee = new Channel('warning', 'Looking at the move');

const headlines = {
  illegal: 'That breaks the rules',
  crash: 'That is a crash',
  doomed: 'That is past saving',
};

/** @type {{node: Node, risk: keyof typeof headlines, danger?: string, contact?: Point} | null} */
let pending = null;

export const isWarnedOf = (/** @type {Node} */ node) =>
  pending !== null && place(pending.node) === place(node);

export function dismiss() {
  referee.drop();
  pending = null;
}

/** @type {(game: Game, node: Node, risk: keyof typeof headlines) => Promise<void>} */
export async function warn(game, node, risk) {
  const seat = seatToMove() ?? 0;
  const tried = withMove(game, node);
  dismiss();
  pending = { node, risk };
  if (risk === 'doomed') {
    pending.danger = 'No braking or steering will help after it.';
    return;
  }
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
    collision: `It hits ${rival === 'You' ? 'your car' : rival ? `${midSentence(rival)}'s car` : 'another car'}.`,
    acceleration: 'It is none of the nine targets.',
  };
  pending.danger =
    dangers[fault.rule] ?? (risk === 'illegal' ? `It breaks the rule of ${fault.rule}.` : '');
  pending.contact = pointOf(fault);
  page.show({});
}

export function warning() {
  if (!pending) return null;
  const detail = told(pending.danger, 'Choose it again to go there, or pick another.');
  return { headline: headlines[pending.risk], detail, tone: 'bad' };
}

/** @type {(pen: import('../board/pen.js').Pen, from: Point) => void} */
export function paintWarning(pen, from) {
  if (!pending?.contact) return;
  paintCrash(pen, seatToMove() ?? 0, from, pending.contact);
  pen.circle(pending.contact, 11, { stroke: colours.error, width: 2, dash: [3, 4] });
}
