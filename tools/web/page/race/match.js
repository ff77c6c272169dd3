// A game under way. The server referees each position, and makes the engine's moves.
import { Channel } from '../api.js';
import { pointOf } from '../geometry.js';
import { currentGame, state, update } from '../store.js';
import { signatureOf, textOf } from '../track.js';
import { seatOf } from '../words.js';
/** @import {Game, Hint, Node, Position, Review} from '../types.js' */

// So that the eye can follow the engine.
const leastEngineMs = 300;

const referee = new Channel('position', 'Reading the track');
const engine = new Channel('engine', 'The engine is thinking');
const adviser = new Channel('hint', 'Rating the moves');

export const match = {
  /** While `isBusy`, it is the one before the last move. */
  position: /** @type {Position | null} */ (null),
  hint: /** @type {Hint | null} */ (null),
  isBusy: false,
  /** Only the engine is left, and it cannot finish. */
  isHopeless: false,
  /** Why the game has come to a halt. */
  fault: '',
  hintFault: '',
  onChange: () => {},
};

/** Counts the positions asked about, so that a late move for an earlier one is dropped. */
let round = 0;

/** @type {(review: Review) => import('../types.js').ReviewedCar[]} */
export const carsOf = (review) => review.cars ?? (review.path ? [review] : []);

/** The seat that is to pick a start or to move; null if the game is over. */
export function seatToMove() {
  const name = match.position?.next?.to_move ?? match.position?.to_move;
  return name && !match.isHopeless ? seatOf(name) : null;
}

export function isHumansTurn() {
  const seat = seatToMove();
  return seat !== null && !match.isBusy && currentGame()?.players[seat] === 'human';
}

/** @param {Node} node A start, or where a move goes. */
export function play(node) {
  const game = currentGame();
  const seat = seatToMove();
  if (!game || seat === null) return;
  const cars = game.cars.map((car, own) => (own === seat ? [...car, pointOf(node)] : car));
  update({ game: { ...game, cars } });
}

/** @param {Game} game */
export const canTakeBack = (game) =>
  game.cars.some((car, seat) => car.length > 0 && game.players[seat] === 'human');

/** Goes back to before a person's last move or pick. */
export function takeBack() {
  const game = currentGame();
  if (!game || !canTakeBack(game)) return;
  const cars = game.cars.map((car) => [...car]);
  let seat;
  do {
    seat = cars.length === 2 && cars[1].length >= cars[0].length ? 1 : 0;
    cars[seat].pop();
  } while (game.players[seat] !== 'human');
  update({ game: { ...game, cars } });
}

/** @param {string} mode "engine", "two" or "alone". */
export async function beginGame(mode) {
  const { track } = state.sheet;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const drivers = [{ player: 'human', name: mode === 'two' ? 'Player 1' : 'You' }];
  if (mode === 'two') drivers.push({ player: 'human', name: 'Player 2' });
  if (mode === 'engine') drivers.push({ player: state.level, name: 'The engine' });
  const lot = await referee.ask('lot', { seed });
  if (!lot) return;
  if (lot.first === 1) drivers.reverse();
  const [players, names] = [drivers.map(({ player }) => player), drivers.map(({ name }) => name)];
  match.position = null;
  const game = { signature: signatureOf(track), players, names, seed, cars: drivers.map(() => []) };
  update({ game, subject: 'game', step: 0 });
}

export async function askHint() {
  const game = currentGame();
  adviser.drop();
  Object.assign(match, { hint: null, hintFault: '' });
  if (!game || !state.showHints || !isHumansTurn() || !match.position?.next) return;
  const question = { track: textOf(state.sheet.track), cars: game.cars };
  try {
    // The moves to the finish come at once; the race against the rival may take a moment.
    for (const race of game.cars.length === 2 ? [false, true] : [false]) {
      const hint = await adviser.ask('hint', { ...question, race });
      if (!hint) return;
      match.hint = hint;
      match.onChange();
    }
  } catch (fault) {
    match.hintFault = /** @type {Error} */ (fault).message;
    match.onChange();
  }
}

/** @type {(game: Game, level: string, position: Position) => Promise<void>} */
async function letEngineMove(game, level, position) {
  const own = round;
  const [move] = await Promise.all([
    engine.ask('engine', {
      track: textOf(state.sheet.track),
      cars: game.cars,
      level,
      seed: game.seed,
    }),
    new Promise((resolve) => setTimeout(resolve, leastEngineMs)),
  ]);
  if (!move || own !== round) return;
  const hasHuman = carsOf(position).some(
    (car, seat) => game.players[seat] === 'human' && !car.fault,
  );
  match.isHopeless = Boolean(position.next) && !hasHuman && move.moves_left === null;
  if (match.isHopeless) match.onChange();
  else play(move);
}

export function pause() {
  round++;
  for (const channel of [referee, engine, adviser]) channel.drop();
}

/** Asks about the game as it now stands, and goes on with it until a person is to move. */
export async function advance() {
  pause();
  const game = currentGame();
  Object.assign(match, { hint: null, isBusy: Boolean(game), isHopeless: false, fault: '' });
  if (!game) return;
  try {
    const position = await referee.ask('position', {
      track: textOf(state.sheet.track),
      cars: game.cars,
    });
    if (!position) return;
    Object.assign(match, { position, isBusy: false });
    askHint();
    match.onChange();
    const seat = seatToMove();
    if (seat !== null && !isHumansTurn()) await letEngineMove(game, game.players[seat], position);
  } catch (fault) {
    match.fault = /** @type {Error} */ (fault).message;
    match.onChange();
  }
}
