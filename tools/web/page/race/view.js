// Race: setting one up, picking starts and choosing targets.
import { board, bringIntoView, camera, canvas, fit, repaint } from '../board/board.js';
import { liveries, wear } from '../board/liveries.js';
import { drivenPoints, paintCar, paintCrash, paintTrail } from '../board/paint_cars.js';
import { colours } from '../board/pen.js';
import { button, find, make, part, showVerdict } from '../dom.js';
import { clamp, distance, least, pointOf } from '../geometry.js';
import { tellFault } from '../notices.js';
import { currentGame, state, update } from '../store.js';
import { place } from '../words.js';
import {
  advance,
  askHint,
  beginGame,
  carsOf,
  forget,
  isHumansTurn,
  match,
  pause,
  play,
  seatToMove,
  takeBack,
} from './match.js';
import { advice, drivers, news, standings, turn } from './report.js';
import { entrants, showSetup } from './setup.js';
import { isFatal, keys, paintTargets, showKeypad, targetOfKey } from './targets.js';
/** @import {Game, Hint, Node, Point} from '../types.js' */

// In pixels. At less, the nine targets are too small to read and to hit.
const leastSquare = 21;

const setup = find('race-setup', HTMLFormElement);
let wantsSetup = false;
/** Indices of targets, or -1: the one under the pointer, and a fatal one that was chosen once. */
let pointed = -1;
let armed = -1;
/** @type {unknown} */
let followed;

const shownGame = () => (wantsSetup ? null : currentGame());
const starts = () => (shownGame() && isHumansTurn() ? (match.position?.starts ?? []) : []);

/** @returns {Hint | null} */
function targets() {
  const { next, legal } = match.position ?? {};
  if (!next || !shownGame() || !isHumansTurn()) return null;
  const hint = match.hint ?? next;
  return {
    ...hint,
    options: hint.options.map((one, i) => (legal?.[i] ? one : { ...one, outcome: 'illegal' })),
  };
}

/** For when the button that had the focus goes away. */
const focusOnTurn = () => part('turn').focus();

function showStarts() {
  const choices = starts().map((start, i) => {
    const onclick = () => {
      focusOnTurn();
      play(start);
    };
    const label = `Start ${i + 1}, at ${place(start)}`;
    return make('button', { class: 'plain', 'aria-label': label, onclick }, String(i + 1));
  });
  part('start-choices').replaceChildren(...choices);
}

/** @param {Game} game */
function showGame(game) {
  const isOver = Boolean(match.position) && seatToMove() === null;
  const warning = {
    headline: 'That is a crash',
    detail: 'Choose it again to drive there all the same.',
    tone: 'bad',
  };
  showVerdict(part('turn'), armed >= 0 ? warning : turn(game));
  showKeypad(targets(), armed);
  showStarts();
  part('keypad').hidden = isOver || !match.position?.next;
  part('drivers').replaceChildren(...(isOver ? [] : drivers(game)));
  part('standings').replaceChildren(...standings(game));
  // What is the same is left alone, or it would be read out again.
  if (part('news').textContent !== news(game)) part('news').textContent = news(game);
  part('advice').textContent = advice(game);
  part('hints-switch').hidden = isOver;
  button('to-review').hidden = !isOver && match.position?.match.result !== 'draw';
  button('go-on').hidden = !match.fault;
  button('take-back').disabled = !match.position?.match.can_take_back;
  followCars();
}

function followCars() {
  const { position } = match;
  if (!position || position === followed) return;
  followed = position;
  const seat = seatToMove();
  const stop = seat === null ? undefined : carsOf(position)[seat]?.path.at(-1);
  const hasHuman = carsOf(position).some(
    (car, own) => car.status === 'unfinished' && currentGame()?.players[own] === 'human',
  );
  const nodes = position.starts ?? (stop && position.next && [stop, ...position.next.options]);
  if (!nodes) return fit();
  if (position.next && hasHuman && !isHumansTurn()) return;
  bringIntoView(nodes.map(pointOf), board.isZoomedByHand ? 0 : leastSquare);
}

function refresh() {
  const game = shownGame();
  wear(game?.colours);
  setup.hidden = Boolean(game);
  part('race-play').hidden = !game;
  if (game) showGame(game);
  else showSetup();
  repaint();
}

/** @param {number} index */
function choose(index) {
  const target = targets()?.options[index];
  if (!target || target.outcome === 'illegal') return;
  if (!isFatal(target) || armed === index) return play(target);
  armed = index;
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
  if (hint && from)
    paintTargets(pen, hint, { from, colour, pointed: armed >= 0 ? armed : pointed });
  lines.forEach((line, own) => {
    const at = line.at(-1);
    if (at) paintCar(pen, own, at, Boolean(cars[own]?.fault));
  });
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!shownGame()) return false;
  const start = starts()[Number(event.key) - 1];
  if (start) play(start);
  else if (targetOfKey(event) < 0) return false;
  // A key that is held down would drive into the wall, and confirm it.
  else if (!event.repeat) choose(targetOfKey(event));
  return true;
}

/** @param {boolean} wanted */
function askForSetup(wanted) {
  wantsSetup = wanted;
  if (wanted) pause();
  else advance();
  refresh();
  if (wanted) button('begin').focus();
  else focusOnTurn();
}

keys.forEach((key, i) => {
  key.onclick = () => choose(i);
  key.onmouseenter = () => point(i);
  key.onmouseleave = () => point(-1);
});
// A change of rules may bring an earlier game back, which must not take the form away.
setup.oninput = () => (wantsSetup = true);
setup.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  board.isZoomedByHand = false;
  beginGame(entrants()).then(() => focusOnTurn(), tellFault);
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
      armed = -1;
      advance();
    } else if ('showHints' in change) {
      askHint();
    }
    refresh();
  },
  paint,
  press,
  tap(at) {
    const start = starts()[indexAt(starts(), at)];
    if (start) play(start);
    else choose(indexAt(targets()?.options ?? [], at));
  },
  hover(at) {
    const index = indexAt(targets()?.options ?? [], at);
    canvas.style.cursor = index >= 0 || indexAt(starts(), at) >= 0 ? 'pointer' : 'grab';
    if (index !== pointed) point(index);
  },
};
