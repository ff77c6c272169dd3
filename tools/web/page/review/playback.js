// Stepping and playing through a story, and through a green line that branches off it.
import { Channel } from '../api.js';
import { bringIntoView, canvas } from '../board/board.js';
import { all, button, explainSigns, fill, find, input, make, part } from '../dom.js';
import { clamp, distance, least, pointOf } from '../geometry.js';
import { tellFault } from '../notices.js';
import { page, requestFor, state, update } from '../store.js';
import { counted, oddsInWords, seatOf } from '../words.js';
import { showChart } from './chart.js';
import { showMoments } from './moments.js';
import { paintStory } from './paint_story.js';
import { bears, signMeanings, titleOf, variationOf } from './story.js';
/** @import {Hint, Point} from '../types.js' */
/** @import {Story} from './story.js' */

const msPerMove = 420;

const lineChannel = new Channel('line', 'Finding the line');
const whose = find('whose', HTMLSelectElement);

/** @type {Story | null} */
export let story = null;
/** From the position that is showing, if it was asked for. @type {Hint | null} */
let onward = null;
/** The green line, while it is stepped through from the step `first`. @type {{story: Story, line: Point[], first: number, step: number} | null} */
let variation = null;
let moveCursor = (/** @type {number} */ _step) => {};
let playTimer = 0;

const shownStory = () => variation?.story ?? story;
const step = () => variation?.step ?? clamp(state.step, 0, story?.plies.length ?? 0);
const isShown = (/** @type {number} */ seat) => !whose.value || whose.value === String(seat);

/** The steps at which the buttons, the slider and Play stop. */
function stops() {
  const first = variation?.first ?? 0;
  const plies = shownStory()?.plies ?? [];
  return [first, ...plies.flatMap(({ seat }, i) => (i >= first && isShown(seat) ? i + 1 : []))];
}

/** The stop that is so many from here, or else the last that way. @param {number} count */
function stopAfter(count) {
  const ahead = stops().filter((stop) => (stop - step()) * count > 0);
  if (count < 0) ahead.reverse();
  return ahead[Math.min(Math.abs(count), ahead.length) - 1] ?? step();
}

/** The line that is drawn in green, if it can be driven, and the step that it leaves from. */
function greenLine() {
  const ply = story?.plies[step() - 1];
  const line = onward
    ? { path: onward.line, seat: seatOf(onward.to_move), first: step() }
    : ply && { path: ply.betterLine ?? [], seat: ply.seat, first: step() - 1 };
  return line && line.path.length > 1 && isShown(line.seat) ? line : null;
}

function enterOrLeaveVariation() {
  const green = !variation && greenLine();
  variation = null;
  if (!green || !story) return goTo(step());
  const { path, seat, first } = green;
  const line = path.map(pointOf);
  variation = { story: variationOf(story, first, seat, path), line, first, step: first };
  goTo(first + 1);
}

function stopPlaying() {
  clearInterval(playTimer);
  playTimer = 0;
}

function dropLine() {
  lineChannel.drop();
  onward = null;
}

async function askLine() {
  const game = story?.game;
  if (!game || !story?.nodes) return;
  stopPlaying();
  const played = story.plies.slice(0, step());
  const cars = story.nodes.map((nodes, own) =>
    nodes.slice(0, 1 + played.filter(({ seat }) => seat === own).length),
  );
  const luck = game.luck?.filter(({ move }) => move < cars[0].length);
  const hint = await lineChannel.ask('hint', { ...requestFor(game), cars, luck, race: true });
  if (hint) onward = hint;
  page.show({});
}

/** @type {(hint: Hint, names: string[]) => string} */
function lineInWords({ line, to_move: mover, options, odds }, names) {
  const name = names[seatOf(mover)];
  if (line.length === 0) return `${name}: no line finishes from here.`;
  if (odds) return `The green line is the plan, until chance upsets it: ${oddsInWords(odds)}.`;
  const doubt = options.some(({ best }) => best) ? '' : '; its first move is not proved best';
  return `${name}: the green line takes ${counted(line.length - 1, 'move')} on an empty road${doubt}.`;
}

/** @type {(next: number, leastSquare?: number) => void} */
function show(next, leastSquare) {
  const shown = shownStory();
  if (!shown) return;
  dropLine();
  if (variation) variation.step = next;
  update(variation ? {} : { step: next });
  const ply = shown.plies[step() - 1];
  if (!ply) return bringIntoView(shown.starts);
  const before = shown.plies.find(({ seat, move }) => seat === ply.seat && move === ply.move - 1);
  bringIntoView([before?.at ?? shown.starts[ply.seat], ply.at, ply.better ?? ply.at], leastSquare);
}

/** @type {typeof show} */
function goTo(next, leastSquare) {
  stopPlaying();
  show(next, leastSquare);
}

/** A step of the story itself. @type {typeof show} */
function jumpTo(next, leastSquare) {
  variation = null;
  goTo(next, leastSquare);
}

function playOrPause() {
  if (!story || playTimer) return goTo(step());
  const [first, last] = [stops()[0], stopAfter(Infinity)];
  playTimer = setInterval(
    () => (stopAfter(1) < last ? show : goTo)(stopAfter(1)),
    msPerMove / (variation || whose.value ? 1 : story.names.length),
  );
  show(step() < last ? stopAfter(1) : first);
}

/** A second look at the same game leaves the choice of a player alone. @param {Story} next */
export function tellStory(next) {
  if (!story) {
    const choices = next.names.map((name, seat) => make('option', { value: seat }, name));
    whose.replaceChildren(make('option', { value: '' }, 'Everyone'), ...choices);
  }
  story = next;
  moveCursor = showChart(next, jumpTo, isShown);
  showMoments(next, jumpTo, isShown);
  page.show({});
}

export function dropStory() {
  stopPlaying();
  dropLine();
  story = variation = null;
}

export function showStep() {
  const shown = shownStory();
  if (!shown) return;
  const { plies, names, nodes, isOver } = shown;
  const ply = plies[step() - 1];
  const title = ply ? titleOf(ply, names) : 'At the start.';
  part('commentary').replaceChildren(
    make('b', {}, title),
    ` ${ply?.comment ?? 'Play, or step from move to move.'}`,
  );
  part('line-words').textContent = onward ? lineInWords(onward, names) : '';
  explainSigns(part('grade'), signMeanings, (sign) => bears(ply, sign));
  part('whose-field').hidden = names.length < 2;
  button('follow-line').hidden = !variation && !greenLine();
  button('follow-line').textContent = variation
    ? 'Back to the game'
    : `Step through the ${onward ? 'green' : 'better'} line`;
  button('show-line').hidden = !nodes || Boolean(variation);
  button('show-line').disabled = Boolean(isOver) && step() === plies.length;
  const reached = stops().filter((stop) => stop <= step()).length - 1;
  fill(input('step'), { max: stops().length - 1, 'aria-valuetext': title }).value = String(reached);
  for (const row of all('[data-step]'))
    fill(row, { 'aria-current': Number(row.dataset.step) === state.step ? 'step' : null });
  const [icon, label] = playTimer ? ['pause', 'Pause'] : ['play', 'Play'];
  button('step-play').title = label;
  button('step-play').querySelector('use')?.setAttribute('href', `#icon-${icon}`);
  moveCursor(variation?.first ?? step());
}

for (const control of all('[data-steps]'))
  control.onclick = () => goTo(stopAfter(Number(control.dataset.steps)));
button('step-play').onclick = playOrPause;
button('show-line').onclick = () => askLine().catch(tellFault);
button('follow-line').onclick = enterOrLeaveVariation;
whose.onchange = () => {
  stopPlaying();
  variation = null;
  if (story) tellStory(story);
};
input('step').oninput = () => goTo(stops()[Number(input('step').value)]);

/** @type {Pick<import('../board/board.js').View, 'paint' | 'press' | 'tap'>} */
export const playback = {
  paint(pen) {
    const shown = shownStory();
    if (shown)
      paintStory(pen, shown, step(), isShown, variation?.line ?? onward?.line.map(pointOf));
  },
  press(event) {
    const isIdle = event.target instanceof HTMLElement && event.target.tabIndex < 0;
    if (event.key === 'Escape' && variation) enterOrLeaveVariation();
    if (event.key !== ' ' || !(isIdle || event.target === canvas) || !story) return false;
    if (!event.repeat) playOrPause();
    return true;
  },
  tap(at) {
    const plies = shownStory()?.plies ?? [];
    const ends = stops().filter((stop) => stop > 0);
    const stop = least(ends, (own) => distance(plies[own - 1].at, at), 1);
    if (stop) goTo(stop);
  },
};
