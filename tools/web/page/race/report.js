// A race in words: whose turn it is, how each car stands, and who won.
import { badge, make } from '../dom.js';
import { capital, counted, does, faultInWords, letters, seatOf, sentence } from '../words.js';
import { carsOf, isHumansTurn, match, seatToMove } from './match.js';
/** @import {Game, RaceValue, Review} from '../types.js' */

const repetition = 'The same position has come up a third time.';

/** @type {(review: Review, names: string[]) => string} */
function faults(review, names) {
  const told = carsOf(review).map(
    ({ fault }, seat) => fault && `${names[seat]} ${faultInWords(fault.rule)}.`,
  );
  return told.filter(Boolean).join(' ');
}

/**
 * How a game ended, or that it has not.
 * @type {(review: Review, names: string[]) => {headline: string, detail: string, tone: string}}
 */
export function result(review, names) {
  const cars = carsOf(review);
  const detail = faults(review, names);
  if (review.status === 'finished') {
    const winner = seatOf(review.winner ?? 'first');
    const deed = cars.length === 2 ? does(names[winner], 'win') : 'Finished';
    const headline = `${deed} in ${counted(cars[winner].moves, 'move')}`;
    return { headline, detail, tone: `seat-${winner}` };
  }
  if (review.status === 'draw')
    return { headline: 'A draw', detail: `${detail} ${repetition}`.trim(), tone: '' };
  if (review.status === 'illegal') return { headline: 'An illegal game', detail, tone: 'bad' };
  if (review.status !== 'crashed') return { headline: 'An unfinished game', detail, tone: '' };
  return { headline: cars.length === 2 ? 'A draw: both are out' : 'Crashed', detail, tone: 'bad' };
}

/**
 * The winner's moves: a range while only the winner is proved.
 * @type {(race: RaceValue) => string}
 */
export const movesToWin = ({ moves, win_within: most }) =>
  most && most !== moves ? `${moves} to ${most}` : `${moves}`;

/** @type {(race: RaceValue, names: string[], suffix?: string) => string} */
export function prospects(race, names, suffix = '') {
  const { winner } = race;
  const ending =
    winner && winner !== 'draw'
      ? `${does(names[seatOf(winner)], 'win')} in ${movesToWin(race)}${suffix}`
      : 'it is a draw';
  const words = ending.replace(/^(You|The)/, (word) => word.toLowerCase());
  return race.winner_proved ? `With best play, ${words}.` : `By an estimate, ${words}.`;
}

/** @param {Game} game */
export function turn({ names }) {
  const { position } = match;
  const seat = seatToMove();
  if (match.fault) return { headline: 'The race has halted', detail: sentence(match.fault) };
  if (!position) return { headline: 'On your marks…' };
  if (seat === null) return result(position, names);
  const name = names[seat];
  const tone = `seat-${seat}`;
  if (position.starts) {
    const detail = names.length === 2 ? `${names[0]} won the lot, and will move first.` : '';
    return { headline: name === 'You' ? 'Pick your start' : `${name} picks a start`, detail, tone };
  }
  const prompt = isHumansTurn() ? 'Choose one of the nine targets.' : '';
  const headline = name === 'You' ? 'Your move' : `${name} to move`;
  const draw = position.match.is_repeated && `${repetition} That is a draw, unless you play on.`;
  return { headline, detail: draw || faults(position, names) || prompt, tone };
}

/** @param {Game} game */
export function advice({ names }) {
  const { hint, hintFault } = match;
  if (!hint) return hintFault && `No hints. ${sentence(hintFault)}`;
  const alone =
    hint.moves === null ? 'No target leads to the finish.' : 'The numbers are moves to the finish.';
  return hint.race ? `${alone} ${prospects(hint.race, names, ' more')}` : alone;
}

/** @param {Game} game */
export function drivers({ names, players }) {
  const cars = match.position ? carsOf(match.position) : [];
  return names.map((name, seat) => {
    const car = cars.at(seat);
    const stop = car?.path.at(-1);
    const standing = match.position?.standings?.[seat];
    const lines = [
      players[seat] === 'human' ? '' : capital(players[seat]),
      car ? counted(car.moves, 'move') : '',
      car?.fault ? 'Out' : stop ? `Velocity ${stop.vx},${stop.vy}` : '',
      standing && standing.laps > 1 ? `Lap ${standing.lap} of ${standing.laps}` : '',
      standing?.due.length ? `To checkpoint ${standing.due.join(', ')}` : '',
    ];
    return make(
      'li',
      { 'aria-current': seat === seatToMove() ? 'true' : null },
      badge(`seat-${seat}`, letters[seat]),
      make('div', {}, make('b', {}, name), ...lines.map((line) => make('small', {}, line))),
    );
  });
}
