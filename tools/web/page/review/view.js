// Review: fetching a story, and stepping or playing through it.
import { Channel } from '../api.js';
import { bringIntoView, canvas, fit, repaint } from '../board/board.js';
import { wear } from '../board/liveries.js';
import { checking, obstacle } from '../checking.js';
import {
  all,
  badge,
  button,
  explainSigns,
  fill,
  find,
  input,
  listed,
  make,
  part,
  showVerdict,
} from '../dom.js';
import { clamp, distance, least, pointOf } from '../geometry.js';
import { tellFault } from '../notices.js';
import { driverRow } from '../race/report.js';
import { playedGame, requestFor, state, trackSignature, trackText, update } from '../store.js';
import { counted, letters, oddsInWords, seatOf, sentence } from '../words.js';
import { showChart } from './chart.js';
import { paintStory } from './paint_story.js';
import {
  bears,
  duelStory,
  gameStory,
  lapStory,
  policyStory,
  signMeanings,
  variationOf,
} from './story.js';
/** @import {Analysis, Hint, Point} from '../types.js' */
/** @import {Ply, Story} from './story.js' */

const msPerMove = 420;
// In pixels: at less, a key moment's marks run together.
const closeSquare = 26;
// A first look shows the game at once, and a second proves what takes longer.
const reviewSeconds = [1, 30];

const storyChannel = new Channel('story', 'Working it out');
const analysisChannel = new Channel('analyze', 'Finding the optimal lines');
const lineChannel = new Channel('line', 'Finding the line');
const subjects = all('[data-subject]');
const whose = find('whose', HTMLSelectElement);

/** @type {Story | null} */
let story = null;
/** Why there is no story; empty while it is on its way. */
let fault = '';
/** @type {{signature: string, result: Analysis} | null} */
let analysis = null;
/** @type {{signature: string, story: Story} | null} */
let provedDuel = null;
/** From the position that is showing, if it was asked for. @type {Hint | null} */
let onward = null;
/** The green line, while it is stepped through from the step `first`. @type {{story: Story, line: Point[], first: number, step: number} | null} */
let variation = null;
let moveCursor = (/** @type {number} */ _step) => {};
let playTimer = 0;
/** What was against a story at the last try; null while the check is to be waited for. @type {string | null} */
let hindrance = '';

const shownStory = () => variation?.story ?? story;
const step = () => variation?.step ?? clamp(state.step, 0, story?.plies.length ?? 0);
const isShown = (/** @type {number} */ seat) => !whose.value || whose.value === String(seat);
const knownAnalysis = () => (analysis?.signature === trackSignature() ? analysis.result : null);

const shownGame = () => (state.subject === 'game' ? playedGame() : null);
/** The track's corridor says nothing about a policy, or about a game under other rules. */
const hasOwnTerms = () =>
  state.subject === 'policy' || Boolean(shownGame()?.own && !shownGame()?.byTrack);

function presentHindrance() {
  if (checking.isBusy) return null;
  if (state.subject === 'policy' && !obstacle() && checking.report?.dice === false)
    return 'Nothing is left to chance here. Set slip or wind among the rules of the Draw view.';
  const isLone = state.subject === 'duel' && checking.report?.starts.length === 1;
  return obstacle() || (isLone ? 'A duel needs two starts, and this track has one.' : '');
}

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
  const game = shownGame();
  if (!game || !story?.nodes) return;
  stopPlaying();
  const played = story.plies.slice(0, step());
  const cars = story.nodes.map((nodes, own) =>
    nodes.slice(0, 1 + played.filter(({ seat }) => seat === own).length),
  );
  const luck = game.luck?.filter(({ move }) => move < cars[0].length);
  const hint = await lineChannel.ask('hint', { ...requestFor(game), cars, luck, race: true });
  if (hint) onward = hint;
  refresh();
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

/** @param {Story} next */
function tellStory(next) {
  // A second look at the same game leaves the choice of a player alone.
  if (!story) {
    const choices = next.names.map((name, seat) => make('option', { value: seat }, name));
    whose.replaceChildren(make('option', { value: '' }, 'Everyone'), ...choices);
  }
  story = next;
  moveCursor = showChart(next, jumpTo, isShown);
  /** @param {Ply} ply */
  const linkTo = (ply) => {
    const own = next.plies.indexOf(ply) + 1;
    const weight = ply.loss && `loss-${Math.min(ply.loss, 3)}`;
    const onclick = () => {
      jumpTo(own, closeSquare);
      part('commentary').scrollIntoView({ block: 'nearest' });
    };
    return { 'data-step': own, class: weight || null, onclick };
  };
  const results = (next.results ?? []).map(({ seat, result, costliest }) => {
    const links = costliest.map((ply) => make('button', linkTo(ply), `${ply.move}${ply.sign}`));
    const list = links.length > 0 ? make('span', { class: 'row' }, 'Costliest:', ...links) : '';
    return driverRow(seat, next.names[seat], result, isShown(seat) ? list : '');
  });
  part('results').replaceChildren(...results);
  explainSigns(part('grades'), signMeanings, (sign) => next.plies.some((ply) => bears(ply, sign)));
  const moments = next.plies.flatMap((ply) => {
    const { seat, remark } = ply;
    if (!remark || !isShown(seat)) return [];
    const car = badge(`car seat-${seat}`, letters[seat]);
    return listed(linkTo(ply), car, `${titleOf(ply, next.names)} `, remark);
  });
  part('moments').replaceChildren(...moments);
  refresh();
}

/** @type {(ply: Ply, names: string[]) => string} */
const titleOf = ({ seat, move, sign }, names) =>
  `${names.length > 1 ? `${names[seat]}, move` : 'Move'} ${move}${sign ?? '.'}`;

async function analyze() {
  const own = trackSignature();
  const result = knownAnalysis() ?? (await analysisChannel.ask('analyze', { track: trackText() }));
  if (result) analysis = { signature: own, result };
  repaint();
  return result;
}

async function fetchStory() {
  const track = trackText();
  const game = playedGame();
  if (state.subject === 'lap') {
    const result = await analyze();
    if (result && state.subject === 'lap') tellStory(lapStory(result));
  } else if (state.subject === 'duel') {
    if (provedDuel?.signature === trackSignature()) return tellStory(provedDuel.story);
    const duel = await storyChannel.ask('duel', { track });
    if (!duel) return;
    tellStory(duelStory(duel));
    if (duel.proved && story) provedDuel = { signature: trackSignature(), story };
  } else if (state.subject === 'policy') {
    const policy = await storyChannel.ask('policy', { track, places: true });
    if (policy) tellStory(policyStory(policy));
  } else if (game) {
    for (const seconds of reviewSeconds) {
      const review = await storyChannel.ask('review', { ...requestFor(game), seconds });
      if (review) tellStory(gameStory(review, game.names));
      if (review?.limit !== 'time') return;
    }
  }
}

function load() {
  leave();
  story = null;
  hindrance = presentHindrance();
  fault = '';
  if (hindrance === '') {
    fetchStory().catch((error) => {
      fault = error.message;
      refresh();
    });
    if (state.showCorridor && state.subject !== 'lap') analyze().catch(tellFault);
  }
  refresh();
}

function verdict() {
  if (story) return story.verdict;
  if (hindrance || fault)
    return { headline: 'Nothing to show', detail: sentence(hindrance || fault) };
  if (state.subject !== 'game' || playedGame()) return { headline: 'Working it out…' };
  return { headline: 'No game yet', detail: 'Race on this track, or open a saved or typed game.' };
}

/** @param {Story} shown */
function showStep({ plies, names, nodes, isOver }) {
  const ply = plies[step() - 1];
  const title = ply ? titleOf(ply, names) : 'At the start.';
  part('commentary').replaceChildren(
    make('b', {}, title),
    ` ${ply?.comment ?? 'Play, or step with the arrow keys.'}`,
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

function refresh() {
  if (state.view !== 'review') return;
  for (const subject of subjects)
    subject.ariaPressed = String(subject.dataset.subject === state.subject);
  const game = shownGame();
  wear(game?.colours);
  showVerdict(part('outcome'), verdict());
  part('own-terms').hidden = !game?.own;
  part('differences').textContent = game?.byTrack
    ? 'The game was saved with other rules or starts than the track has.'
    : (game?.own?.differences.map(sentence).join(' ') ?? '');
  input('by-track').checked = Boolean(game?.byTrack);
  part('summary').hidden = !story?.results;
  part('corridor-switch').hidden = hasOwnTerms();
  button('race-on').hidden = story?.isOver !== false;
  part('story').hidden = !story;
  button('review-again').hidden = !fault && !story?.isCutShort;
  button('open-game').hidden = state.subject !== 'game' || Boolean(hindrance);
  if (story) showStep(variation?.story ?? story);
  repaint();
}

function leave() {
  stopPlaying();
  dropLine();
  variation = null;
  storyChannel.drop();
  analysisChannel.drop();
}

for (const control of all('[data-steps]'))
  control.onclick = () => goTo(stopAfter(Number(control.dataset.steps)));
for (const subject of subjects)
  subject.onclick = () => update({ subject: subject.dataset.subject, step: 0 });
button('step-play').onclick = playOrPause;
button('show-line').onclick = () => askLine().catch(tellFault);
button('follow-line').onclick = enterOrLeaveVariation;
whose.onchange = () => {
  stopPlaying();
  variation = null;
  if (story) tellStory(story);
};
button('race-on').onclick = () => update({ view: 'race' });
input('by-track').onchange = () =>
  update({ game: state.game && { ...state.game, byTrack: input('by-track').checked } });
button('review-again').onclick = load;
input('step').oninput = () => goTo(stops()[Number(input('step').value)]);

/** @type {import('../board/board.js').View} */
export const reviewView = {
  enter() {
    fit();
    story = null;
    if (state.subject === 'game' && !playedGame()) update({ subject: 'lap', step: 0 });
    else load();
  },
  leave,
  refresh(change) {
    if (change.subject) fit();
    if (change.showCorridor && hindrance === '') analyze().catch(tellFault);
    if (change.sheet || change.game || change.subject || hindrance !== presentHindrance()) load();
    else refresh();
  },
  corridor: () => (state.showCorridor && !hasOwnTerms() ? knownAnalysis()?.corridor : undefined),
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
