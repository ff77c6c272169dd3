// A game under way. The server referees each position, and makes the engine's moves.
import { Channel } from '../api.js';
import { pointOf } from '../geometry.js';
import { tellFault } from '../notices.js';
import { currentGame, page, state, trackSignature, trackText, update } from '../store.js';
/** @import {Game, Hint, Node, Position, Review} from '../types.js' */

// So that the eye can follow the engine.
const leastEngineMs = 300;

const referee = new Channel('position', 'Reading the track');
const engine = new Channel('engine', 'The engine is thinking');
const hints = new Channel('hint', 'Rating the moves');

export const match = {
  /** While `isBusy`, it is the one before the last move. */
  position: /** @type {Position | null} */ (null),
  hint: /** @type {Hint | null} */ (null),
  isBusy: false,
  /** Why the game has come to a halt. */
  fault: '',
  hintFault: '',
};

/** Counts the positions asked about, so that a late move for an earlier one is dropped. */
let round = 0;

/** @type {(review: Review) => import('../types.js').ReviewedCar[]} */
export const carsOf = (review) => review.cars ?? (review.path ? [review] : []);

/** What every question about a game holds. */
const requestFor = (/** @type {Game} */ { cars }) => ({ track: trackText(), cars });

/** The seat that is to pick a start or to move; null if the game is over. */
export const seatToMove = () => match.position?.match.to_move ?? null;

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

/** Goes back to before a person's last move or pick. */
export async function takeBack() {
  const game = currentGame();
  if (!game) return;
  pause();
  // After a fault, the game goes on as it stands.
  const before = await referee
    .ask('take-back', { ...requestFor(game), players: game.players })
    .catch((fault) => {
      tellFault(fault);
      return game;
    });
  if (before) update({ game: { ...game, cars: before.cars } });
}

/** @param {string} mode "engine", "two" or "alone". */
export async function beginGame(mode) {
  const signature = trackSignature();
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const drivers = [{ player: 'human', name: mode === 'two' ? 'Player 1' : 'You' }];
  if (mode === 'two') drivers.push({ player: 'human', name: 'Player 2' });
  if (mode === 'engine') drivers.push({ player: state.level, name: 'The engine' });
  const lot = await referee.ask('lot', { seed });
  if (!lot) return;
  if (lot.first === 1) drivers.reverse();
  const [players, names] = [drivers.map(({ player }) => player), drivers.map(({ name }) => name)];
  match.position = null;
  const game = { signature, players, names, seed, cars: drivers.map(() => []) };
  update({ game, subject: 'game', step: 0 });
}

export async function askHint() {
  const game = currentGame();
  hints.drop();
  Object.assign(match, { hint: null, hintFault: '' });
  if (!game || !state.showHints || !isHumansTurn() || !match.position?.next) return;
  try {
    // The moves to the finish come at once; the race against the rival may take a moment.
    for (const race of game.cars.length === 2 ? [false, true] : [false]) {
      const hint = await hints.ask('hint', { ...requestFor(game), race });
      if (!hint) return;
      match.hint = hint;
      page.show({});
    }
  } catch (fault) {
    match.hintFault = /** @type {Error} */ (fault).message;
    page.show({});
  }
}

/** @type {(game: Game, level: string) => Promise<void>} */
async function letEngineMove(game, level) {
  const own = round;
  const [move] = await Promise.all([
    engine.ask('engine', { ...requestFor(game), level, seed: game.seed }),
    new Promise((resolve) => setTimeout(resolve, leastEngineMs)),
  ]);
  if (move && own === round) play(move);
}

export function pause() {
  round++;
  for (const channel of [referee, engine, hints]) channel.drop();
}

/** Asks about the game as it now stands, and goes on with it until a person is to move. */
export async function advance() {
  pause();
  const game = currentGame();
  Object.assign(match, { hint: null, isBusy: Boolean(game), fault: '' });
  if (!game) return;
  try {
    const position = await referee.ask('position', { ...requestFor(game), players: game.players });
    if (!position) return;
    Object.assign(match, { position, isBusy: false });
    askHint();
    page.show({});
    const seat = seatToMove();
    if (seat !== null && !isHumansTurn()) await letEngineMove(game, game.players[seat]);
  } catch (fault) {
    match.fault = /** @type {Error} */ (fault).message;
    page.show({});
  }
}
