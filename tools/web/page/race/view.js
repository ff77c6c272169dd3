// Race: setting one up, picking starts and choosing targets.
import { board, bringIntoView, camera, canvas, fit, repaint } from '../board/board.js';
import { liveries, wear } from '../board/liveries.js';
import { drivenPoints, paintCar, paintCrash, paintTrail } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { all, button, find, make, part, say, showVerdict } from '../dom.js';
import { clamp, distance, least, pointOf, rounded } from '../geometry.js';
import { tellFault } from '../notices.js';
import { currentGame, state, update } from '../store.js';
import { place } from '../words.js';
import { paintLesson, showLesson } from './coach.js';
import {
  advance,
  askHint,
  beginGame,
  carsOf,
  forget,
  isHumansTurn,
  isLearning,
  isLeftToEngines,
  match,
  pause,
  play,
  seatToMove,
  skipToEnd,
  takeBack,
} from './match.js';
import { advice, drivers, news, standings, turn } from './report.js';
import { entrants, showSetup } from './setup.js';
import { isFatal, isSafe, keys, paintTargets, showKeypad, targetOfKey } from './targets.js';
import { dismiss, isWarnedOf, paintWarning, warn, warning } from './warning.js';
/** @import {Game, Hint, Node, Point, Target} from '../types.js' */

// In pixels. At less, the nine targets are too small to read and to hit.
const leastSquare = 21;

const setup = find('race-setup', HTMLFormElement);
let wantsSetup = false;
/** The index of the target under the pointer, or -1. */
let pointed = -1;
/** Of the person who is to move, or who last was. @type {import('../board/paint_track.js').Progress | undefined} */
let progress;
/** @type {unknown} */
let followed;

const shownGame = () => (wantsSetup ? null : currentGame());
const starts = () => (shownGame() && isHumansTurn() ? (match.position?.starts ?? []) : []);

/** @returns {Hint | null} */
function targets() {
  const { next, legal } = match.position ?? {};
  if (!next || !shownGame() || !isHumansTurn()) return null;
  const hint = match.hint ?? next;
  /** @type {(target: Target, i: number) => Target} */
  const marked = (target, i) => {
    if (!legal?.[i]) return { ...target, outcome: 'illegal' };
    return isLearning() && match.doomed[i] ? { ...target, outcome: 'doomed' } : target;
  };
  return { ...hint, options: hint.options.map(marked) };
}

/** The index of the target that waits to be confirmed, or -1. */
const armed = () => targets()?.options.findIndex(isWarnedOf) ?? -1;

function showStarts() {
  const choices = starts().map((start, i) => {
    const onclick = () => play(start);
    const label = `Start ${i + 1}, at ${place(start)}`;
    return make('button', { class: 'plain', 'aria-label': label, onclick }, String(i + 1));
  });
  part('start-choices').replaceChildren(...choices);
}

/** @param {Game} game */
function showGame(game) {
  const isOver = Boolean(match.position) && seatToMove() === null;
  showVerdict(part('turn'), warning() ?? turn(game));
  showKeypad(targets(), armed());
  showStarts();
  showLesson(starts().length > 0, targets());
  part('keypad').hidden = part('signs').hidden = !match.position?.next || isLeftToEngines();
  button('skip').hidden = !isLeftToEngines();
  button('skip').disabled = match.isSkipping;
  part('drivers').replaceChildren(...(isOver ? [] : drivers(game)));
  part('standings').replaceChildren(...standings(game));
  say(part('news'), news(game));
  say(part('advice'), advice(game));
  part('hints-switch').hidden = isOver;
  button('to-review').hidden = !isOver && match.position?.match.result !== 'draw';
  button('go-on').hidden = !match.fault;
  button('take-back').disabled = !match.position?.match.can_take_back;
  followCars();
}

/** @param {import('../types.js').Position} position */
function progressOf({ next, standings, match: { to_move: seat } }) {
  const standing = standings?.[seat ?? 0];
  return standing && next?.car ? { ...standing, gates: next.car.gates } : undefined;
}

function followCars() {
  const { position } = match;
  if (!position || position === followed) return;
  followed = position;
  const seat = seatToMove();
  const stop = seat === null ? undefined : carsOf(position)[seat]?.path.at(-1);
  const nodes = position.starts ?? (stop && position.next && [stop, ...position.next.options]);
  if (position.next && !isLeftToEngines() && !isHumansTurn()) return;
  progress = progressOf(position);
  if (!nodes || match.isSkipping) return fit();
  bringIntoView(nodes.map(pointOf), board.isZoomedByHand ? 0 : leastSquare);
}

function refresh() {
  const game = shownGame();
  wear(game?.colours);
  if (setup.hidden !== Boolean(game)) all('aside')[0].scrollTop = 0;
  setup.hidden = Boolean(game);
  part('race-play').hidden = !game;
  if (game) showGame(game);
  else showSetup();
  repaint();
}

/**
 * What a move is warned of, if anything. A learner is told of doom while it can still be avoided.
 * @param {Target | Node} node
 */
function riskOf(node) {
  if (!('outcome' in node) || node.outcome === 'illegal') return 'illegal';
  if (isFatal(node)) return 'crash';
  const isLesson = node.outcome === 'doomed' && isLearning() && targets()?.options.some(isSafe);
  return isLesson ? 'doomed' : null;
}

/** A move with a risk has to be chosen twice. @param {Target | Node | undefined} node */
function choose(node) {
  const game = shownGame();
  const risk = node && riskOf(node);
  if (!game || !node || (risk === 'illegal' && !game.isCopied)) dismiss();
  else if (!risk || isWarnedOf(node)) return play(node);
  else warn(game, node, risk);
  refresh();
}

/**
 * The index of the node that a pointer means, or -1.
 * @type {(nodes: Node[], at: Point | null) => number}
 */
function indexAt(nodes, at) {
  const reach = Math.max(0.75, 14 / camera.square);
  const node = at && least(nodes, (other) => distance(pointOf(other), at), reach);
  return node ? nodes.indexOf(node) : -1;
}

/** @param {number} index */
function point(index) {
  pointed = index;
  repaint();
}

/** @param {import('../board/pen.js').Pen} pen */
function paint(pen) {
  const game = shownGame();
  if (!game) return;
  const seat = seatToMove() ?? 0;
  const colour = liveries[seat].text;
  const cars = match.position ? carsOf(match.position) : [];
  const lines =
    cars.length > 0 ? cars.map(({ path, fault }) => drivenPoints(path, fault)) : game.cars;
  const restarts = (cars[0]?.annotations ?? []).flatMap(({ move, luck }) =>
    luck?.restart ? [move] : [],
  );
  lines.forEach((line, own) => paintTrail(pen, own, line, restarts));
  cars.forEach(({ crashes }, own) => {
    for (const crash of crashes) paintCrash(pen, own, lines[own][crash.move - 1], pointOf(crash));
  });
  starts().forEach((start, i) => {
    const radius = clamp(pen.square * 0.42, 3, 17);
    pen.circle(pointOf(start), radius, { fill: colours.road, stroke: colour, width: 2 });
    if (radius >= 7) pen.text(pointOf(start), String(i + 1), { size: radius * 1.05, fill: colour });
  });
  const hint = targets();
  const from = lines[seat].at(-1);
  if (hint && from) {
    // The pen's marks must show through.
    const alpha = state.photo && state.showPhoto ? 0.35 : 0.92;
    paintTargets(pen, hint, { from, colour, alpha, pointed: armed() >= 0 ? armed() : pointed });
    paintLesson(pen, from, hint);
    paintWarning(pen, from);
  }
  lines.forEach((line, own) => {
    const at = line.at(-1);
    if (at) paintCar(pen, own, at, Boolean(cars[own]?.fault));
  });
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!shownGame()) return false;
  const start = starts()[Number(event.key) - 1];
  if (!start && targetOfKey(event) < 0 && event.key !== 'Escape') return false;
  // A key that is held down would play for the next person, or confirm a crash.
  if (event.repeat) return true;
  if (start) play(start);
  else choose(targets()?.options[targetOfKey(event)]);
  return true;
}

/** @param {boolean} wanted */
function askForSetup(wanted) {
  wantsSetup = wanted;
  dismiss();
  if (wanted) pause();
  else advance();
  refresh();
}

keys.forEach((key, i) => {
  key.onclick = () => choose(targets()?.options[i]);
  key.onmouseenter = () => point(i);
  key.onmouseleave = () => point(-1);
});
// A change of rules may bring an earlier game back, which must not take the form away.
setup.oninput = () => (wantsSetup = true);
setup.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  board.isZoomedByHand = false;
  beginGame(entrants()).catch(tellFault);
};
button('copy-game').onclick = () => {
  const people = entrants().map((driver) => ({ ...driver, player: 'human' }));
  if (setup.reportValidity()) beginGame(people, { isCopied: true }).catch(tellFault);
};
button('skip').onclick = () => {
  skipToEnd();
  refresh();
};
button('take-back').onclick = takeBack;
button('new-race').onclick = () => askForSetup(true);
button('resume').onclick = button('go-on').onclick = () => askForSetup(false);
button('to-review').onclick = () => update({ view: 'review', subject: 'game', step: 0 });

/** @type {import('../board/board.js').View} */
export const raceView = {
  enter() {
    fit();
    board.isZoomedByHand = false;
    forget();
    this.refresh({ game: state.game });
  },
  leave: pause,
  refresh(change) {
    if (change.sheet) forget();
    if ('game' in change) wantsSetup = false;
    if ((change.sheet || 'game' in change) && !wantsSetup) {
      dismiss();
      advance();
    } else if ('showHints' in change) {
      askHint();
    }
    refresh();
  },
  paint,
  progress: () => (shownGame() && match.position ? progress : undefined),
  press,
  tap(at) {
    const start = starts()[indexAt(starts(), at)];
    if (start) return play(start);
    const options = targets()?.options;
    const [x, y] = rounded(at);
    // On paper a move may have ended anywhere, and the referee is to say what it was.
    const nearest = options?.find((one) => one.x === x && one.y === y) ?? { x, y };
    if (options) choose(shownGame()?.isCopied ? nearest : options[indexAt(options, at)]);
  },
  hover(at) {
    const index = indexAt(targets()?.options ?? [], at);
    canvas.style.cursor = index >= 0 || indexAt(starts(), at) >= 0 ? 'pointer' : 'grab';
    if (index !== pointed) point(index);
  },
};
