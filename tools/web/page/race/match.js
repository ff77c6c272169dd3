// A game under way. The engine referees each position, and makes its own moves.
import { Channel } from '../api.js';
import { pointOf } from '../geometry.js';
import { tellFault } from '../notices.js';
import { currentGame, page, requestFor, state, trackSignature, update } from '../store.js';
import { stockNames } from '../words.js';
/** @import {Driver, Game, Hint, Node, Position, Review} from '../types.js' */

// So that the eye can follow the engines.
const leastRoundMs = 600;

const referee = new Channel('position', 'Reading the track');
const engine = new Channel('engine', 'The engine is thinking');
const hints = new Channel('hint', 'Rating the moves');

export const match = {
  /** While `isBusy`, it is the one before the last move. */
  position: /** @type {Position | null} */ (null),
  hint: /** @type {Hint | null} */ (null),
  /** For the lessons: by target, whether the engine finds no way to the finish from it. */
  doomed: /** @type {boolean[]} */ ([]),
  /** Once the game is over: it says why each car came where it did. */
  review: /** @type {Review | null} */ (null),
  /** By seat, what an engine's last move gave up: moves, or null for its finish. */
  sacrifices: /** @type {(number | null)[]} */ ([]),
  isBusy: false,
  /** Then the engines do not wait for the eye. */
  isSkipping: false,
  /** Why the game has come to a halt. */
  fault: '',
  hintFault: '',
};

/** Counts the positions asked about, so that a late move for an earlier one is dropped. */
let round = 0;

/** @type {(review: Review) => import('../types.js').ReviewedCar[]} */
export const carsOf = (review) => review.cars ?? (review.path ? [review] : []);

/** The seat that is to pick a start or to move; null if the game is over. */
export const seatToMove = () => match.position?.match.to_move ?? null;

export function isHumansTurn() {
  const seat = seatToMove();
  return seat !== null && !match.isBusy && currentGame()?.players[seat] === 'human';
}

export const isLearning = () => !state.knowsRule && !currentGame()?.isCopied;

/** Whether the race goes on with no person left in it. */
export function isLeftToEngines() {
  const { position } = match;
  const isPerson = (/** @type {number} */ seat) => currentGame()?.players[seat] === 'human';
  if (!position?.next) return false;
  return !carsOf(position).some((car, seat) => car.status === 'unfinished' && isPerson(seat));
}

/** Whether no person has a move to come. */
export const isOverForPeople = () => seatToMove() === null || isLeftToEngines();

export function skipToEnd() {
  match.isSkipping = true;
  advance();
}

/** @type {(game: Game, node: Node) => Game} */
export function withMove(game, node) {
  // The referee's lists hold the turns that were missed, too.
  const cars = (match.position?.nodes ?? game.cars).map((car, seat) =>
    seat === seatToMove() ? [...car, pointOf(node)] : car,
  );
  return { ...game, cars };
}

/** @param {unknown} fault */
function halt(fault) {
  match.fault = /** @type {Error} */ (fault).message;
  page.show({});
}

/** @param {Node} node A start, or where a move goes. */
export function play(node) {
  const game = currentGame();
  if (!game || seatToMove() === null) return;
  if (match.position?.dice) playWithDice(game, node);
  else update({ game: withMove(game, node) });
}

/** @type {(game: Game, node: Node) => Promise<void>} */
async function playWithDice(game, node) {
  pause();
  match.isBusy = true;
  const { players, seed } = game;
  try {
    const after = await referee.ask('position', {
      ...requestFor(game),
      players,
      seed,
      move: pointOf(node),
    });
    if (after) update({ game: { ...game, cars: after.nodes, luck: after.luck } });
  } catch (fault) {
    halt(fault);
  }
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
  Object.assign(match, { sacrifices: [], isSkipping: false });
  if (before) update({ game: { ...game, cars: before.cars, luck: before.luck } });
}

/**
 * @param {Driver[]} drivers
 * @param {{isInOrder?: boolean, isCopied?: boolean}} options A game from paper keeps its order.
 */
export async function beginGame(drivers, { isCopied = false, isInOrder = isCopied } = {}) {
  const signature = trackSignature();
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  /** @type {{order: number[]} | null} */
  const lot = isInOrder
    ? { order: [...drivers.keys()] }
    : await referee.ask('lot', { seed, cars: drivers.length });
  if (!lot) return;
  const stock = stockNames(drivers.map(({ player }) => player));
  const game = {
    signature,
    players: lot.order.map((i) => drivers[i].player),
    names: lot.order.map((i) => drivers[i].name.trim() || stock[i]),
    colours: lot.order.map((i) => drivers[i].colour),
    seed,
    raceOn: state.raceOn,
    blocks: state.blocks,
    cars: drivers.map(() => []),
    isInOrder,
    isCopied,
  };
  forget();
  update({ game, subject: 'game', step: 0 });
}

/** What is known is of another game. */
export const forget = () =>
  Object.assign(match, { position: null, sacrifices: [], isSkipping: false });

export async function askHint() {
  const game = currentGame();
  hints.drop();
  Object.assign(match, { hint: null, hintFault: '', doomed: [] });
  if (!game || !isHumansTurn() || !match.position?.next) return;
  const { showHints } = state;
  if (!showHints && (!isLearning() || match.position.dice)) return;
  try {
    // The moves to the finish come at once; the race against the rival may take a moment.
    for (const race of showHints && game.cars.length === 2 ? [false, true] : [false]) {
      /** @type {Hint | null} */
      const hint = await hints.ask('hint', { ...requestFor(game), race });
      if (!hint) return;
      match.doomed = hint.options.map(({ outcome }) => outcome === 'doomed');
      if (showHints) match.hint = hint;
      page.show({});
    }
  } catch (fault) {
    if (showHints) match.hintFault = /** @type {Error} */ (fault).message;
    page.show({});
  }
}

/** @type {(game: Game, seat: number) => Promise<void>} */
async function letEngineMove(game, seat) {
  const own = round;
  const { players, seed, blocks } = game;
  const [move] = await Promise.all([
    engine.ask('engine', { ...requestFor(game), level: players[seat], seed, blocks }),
    match.isSkipping ||
      new Promise((resolve) => setTimeout(resolve, leastRoundMs / players.length)),
  ]);
  if (!move || own !== round) return;
  match.sacrifices[seat] = move.sacrifice;
  play(move);
}

/** @param {Game} game */
async function askWhy(game) {
  // The places stand without it.
  match.review = await hints.ask('review', { ...requestFor(game), race: false }).catch(tellFault);
  page.show({});
}

export function pause() {
  round++;
  for (const channel of [referee, engine, hints]) channel.drop();
}

/** Asks about the game as it now stands, and goes on with it until a person is to move. */
export async function advance() {
  pause();
  const game = currentGame();
  Object.assign(match, { hint: null, review: null, isBusy: Boolean(game), fault: '' });
  if (!game) return;
  try {
    const position = await referee.ask('position', { ...requestFor(game), players: game.players });
    if (!position) return;
    Object.assign(match, { position, isBusy: false });
    askHint();
    page.show({});
    const seat = seatToMove();
    if (seat === null) await askWhy(game);
    else if (!isHumansTurn()) await letEngineMove(game, seat);
  } catch (fault) {
    halt(fault);
  }
}
