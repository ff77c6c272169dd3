// A race in words: whose turn it is, how each car stands, and who won.
import { badge, fill, make } from '../dom.js';
import {
  capital,
  counted,
  does,
  faultInWords,
  letters,
  midSentence,
  oddsInWords,
  seatOf,
  sentence,
  sequelInWords,
  swerveInWords,
  told,
} from '../words.js';
import { carsOf, isHumansTurn, isOverForPeople, match, seatToMove } from './match.js';
/** @import {Game, RaceValue, Review, ReviewedCar} from '../types.js' */

const repetition = 'The same position has come up a third time.';

/** @type {(review: Review, names: string[]) => string} */
function faults(review, names) {
  const deeds = carsOf(review).map(
    ({ fault }, seat) => fault && `${names[seat]} ${faultInWords(fault.rule)}.`,
  );
  return told(...deeds);
}

/**
 * How a game ended, or that it has not.
 * @type {(review: Review, names: string[]) => {headline: string, detail: string, tone: string}}
 */
export function result(review, names) {
  const cars = carsOf(review);
  const detail = faults(review, names);
  const firsts = names.filter((_, seat) => cars[seat].place === 1);
  if (firsts.length > 1 && ['finished', 'draw'].includes(review.status)) {
    const shared = `${new Intl.ListFormat('en-GB').format(firsts)} share first place`;
    return { headline: review.status === 'draw' ? `A draw: ${shared}` : shared, detail, tone: '' };
  }
  if (review.status === 'finished') {
    const winner = seatOf(review.winner ?? 'first');
    const deed = cars.length > 1 ? does(names[winner], 'win') : 'Finished';
    const headline = `${deed} in ${counted(cars[winner].moves, 'move')}`;
    return { headline, detail, tone: `seat-${winner}` };
  }
  if (review.status === 'draw')
    return { headline: 'A draw', detail: `${detail} ${repetition}`.trim(), tone: '' };
  if (review.status === 'illegal') return { headline: 'An illegal game', detail, tone: 'bad' };
  if (review.status !== 'crashed') return { headline: 'An unfinished game', detail, tone: '' };
  const all = cars.length === 2 ? 'both' : 'all';
  return { headline: cars.length > 1 ? `A draw: ${all} are out` : 'Crashed', detail, tone: 'bad' };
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
  const words = midSentence(ending);
  return race.winner_proved ? `With best play, ${words}.` : `By an estimate, ${words}.`;
}

/** @param {Game} game */
export function turn(game) {
  const { names, isInOrder } = game;
  const { position } = match;
  const seat = seatToMove();
  if (match.fault)
    return { headline: 'The race has halted', detail: sentence(match.fault), tone: 'bad' };
  if (!position) return { headline: 'On your marks…' };
  if (seat === null) return result(position, names);
  const name = names[seat];
  const tone = `seat-${seat}`;
  if (position.starts) {
    const order = `The order: ${names.join(', ')}.`;
    const detail = names.length > 1 ? told(!isInOrder && `${names[0]} won the lot.`, order) : '';
    return { headline: name === 'You' ? 'Pick your start' : `${name} picks a start`, detail, tone };
  }
  const task = game.isCopied ? 'Tap where the move ended.' : 'Choose one of the nine targets.';
  const prompt = isHumansTurn() ? task : '';
  const headline = name === 'You' ? 'Your move' : `${name} to move`;
  const draw = position.match.is_repeated && `${repetition} That is a draw, unless you play on.`;
  return { headline, detail: draw || faults(position, names) || prompt, tone };
}

/** @type {(car: ReviewedCar, name: string) => string} */
function setback({ crashes, annotations, path }, name) {
  const crash = crashes.at(-1);
  if (!crash || annotations.some(({ move, missed }) => move > crash.move && !missed)) return '';
  const { wait } = path[crash.move];
  const sequel = sequelInWords(annotations[crash.move - 1]?.luck);
  const stop = `${name} ${faultInWords(crash.rule)} on move ${crash.move}${sequel ? `. The car ${sequel}` : ', and stopped'}.`;
  return told(stop, wait && `${does(name, 'miss')} ${counted(wait, 'turn')}.`);
}

/**
 * What is unusual about each car's last move.
 * @param {Game} game
 */
export function news({ names, players, isCopied }) {
  if (!match.position) return '';
  const items = carsOf(match.position).flatMap((car, seat) => {
    const last = car.annotations.filter(({ missed }) => !missed).at(-1);
    const swerve = last && swerveInWords(last);
    if (car.status !== 'unfinished' || seatToMove() === null) return [swerve];
    const given = match.sacrifices[seat];
    const price = given === null ? 'its own finish' : given && counted(given, 'move');
    const sacrifice = price && `${names[seat]} gives up ${price}, to block or to stay clear.`;
    return [swerve, setback(car, names[seat]), sacrifice];
  });
  const isOut = carsOf(match.position).some(
    ({ fault }, seat) => fault && players[seat] === 'human',
  );
  const mayRetry = isOut && !isCopied && isOverForPeople() && match.position.match.can_take_back;
  return told(...items, mayRetry && 'Take back undoes your moves one by one, for another try.');
}

/**
 * The cars with their seats: those that have a place first, and those that are out last.
 * @param {Review} review
 */
export function byPlace(review) {
  const cars = carsOf(review);
  const rank = (/** @type {ReviewedCar} */ car) => car.place ?? cars.length + (car.fault ? 2 : 1);
  return cars.map((car, seat) => ({ car, seat })).sort((a, b) => rank(a.car) - rank(b.car));
}

/** @type {(seat: number, name: string, ...lines: (Element | string)[]) => HTMLElement} */
export function driverRow(seat, name, ...lines) {
  const words = lines.filter(Boolean).map((line) => make('small', {}, line));
  const sign = badge(`car seat-${seat}`, letters[seat]);
  return make('li', {}, sign, make('div', {}, make('b', {}, name), ...words));
}

/** It stands below a name, which may be "You", so the fault is the car's. @param {ReviewedCar} car */
export const standingOf = ({ result: words, fault }) =>
  sentence(fault ? words.replace(fault.move > 0 ? ': ' : /^/, '$&the car ') : words);

/** @param {Game} game */
export function standings({ names }) {
  const review = match.review ?? match.position;
  if (!review || seatToMove() !== null) return [];
  return byPlace(review).map(({ car, seat }) => driverRow(seat, names[seat], standingOf(car)));
}

/** @param {Game} game */
export function advice({ names }) {
  const { hint, hintFault } = match;
  if (!hint) return hintFault && `No hints. ${sentence(hintFault)}`;
  if (hint.odds) {
    const numbers =
      hint.odds.expected_moves === null ? 'the chance to finish' : 'expected moves, above the risk';
    return `At best, ${oddsInWords(hint.odds)}. The numbers are ${numbers}.`;
  }
  if (match.position?.dice) return 'From here, no way of driving can count on finishing.';
  const alone =
    hint.moves === null ? 'No target leads to the finish.' : 'The numbers are moves to the finish.';
  const isOpen = hint.options.some(({ best, proved }) => best && !proved);
  const race = hint.race && prospects(hint.race, names, ' more');
  return told(alone, race, isOpen && 'A dashed ring is advice, and not proved best.');
}

/** @param {Game} game */
export function drivers({ names, players }) {
  const cars = match.position ? carsOf(match.position) : [];
  return names.map((name, seat) => {
    const car = cars.at(seat);
    const stop = car?.path.at(-1);
    const standing = match.position?.standings?.[seat];
    const state = standing?.wait
      ? `Misses ${counted(standing.wait, 'turn')}`
      : stop && `Velocity ${stop.vx},${stop.vy}`;
    const lines = [
      players[seat] === 'human' ? '' : capital(players[seat]),
      car ? counted(car.moves, 'move') : '',
      car?.fault ? 'Out' : car?.place ? `Place ${car.place}` : (state ?? ''),
      standing && standing.laps > 1 ? `Lap ${standing.lap} of ${standing.laps}` : '',
      standing?.due.length ? `To checkpoint ${standing.due.join(', ')}` : '',
    ];
    const row = driverRow(seat, name, ...lines);
    return fill(row, { 'aria-current': seat === seatToMove() ? 'true' : null });
  });
}
