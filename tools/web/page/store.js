// All that a reload must keep, and the steps to undo and redo.
import { keep, overwrittenBy, recall, tab } from './storage.js';
import { mergedPast } from './tabs.js';
import { blankTrack, signatureOf, textOf } from './track.js';
/** @import {Driver, Finding, Game, Photo, Track} from './types.js' */

/**
 * @typedef {object} Sheet
 * @property {number} id Edits keep it; another file or a blank sheet has its own.
 * @property {Track} track
 * @property {Finding[]} reading What was said about its file, until the first edit.
 */

const mostUndos = 200;

export const state = {
  /** @type {Sheet} */
  sheet: { id: 0, track: blankTrack(), reading: [] },
  photo: /** @type {Photo | null} */ (null),
  game: /** @type {Game | null} */ (null),
  view: 'draw',
  tool: 'pen',
  drivers: /** @type {Driver[] | null} */ (null),
  raceOn: false,
  blocks: false,
  subject: 'game',
  step: 0,
  showLap: true,
  showPhoto: true,
  showHints: false,
  showCorridor: true,
  isWelcome: false,
  knowsRule: false,
};

/** @typedef {typeof state} State */
/** @typedef {Partial<State>} Change */

/**
 * @typedef {object} Step
 * @property {Change} work The change that takes it back.
 * @property {'drawing' | 'game' | 'work'} [replaces] Nothing for a mere edit.
 * @property {number} [tab] The other tab that it was taken from.
 */
/** @typedef {{past: Step[], future: Step[]}} History The nearest step of each is the last. */

/** @type {Step[]} */
export const past = [];
/** @type {Step[]} */
export const future = [];
/** @type {Step[]} */
let stored = [];

/**
 * The steps that outlive a reload and the bound on undos: each replacement, and the furthest of
 * the edits between two of them, which then stands for them all.
 * @param {Step[]} steps
 */
const lasting = (steps) => steps.filter((step, i) => step.replaces || !i || steps[i - 1].replaces);

/** @param {Change} change */
function store(change, { isForTabOnly = false } = {}) {
  const history = { past: lasting(past), future: lasting(future) };
  const steps = [...history.past, ...history.future];
  const isNew = steps.length !== stored.length || steps.some((step, i) => step !== stored[i]);
  stored = steps;
  keep(state, change, history, { hasNewHistory: isNew, isForTabOnly });
}

/** Whether there was anything from an earlier visit. */
export function restore() {
  const recalled = recall();
  if (!recalled) return false;
  Object.assign(state, recalled.present);
  past.push(...recalled.history.past);
  future.push(...recalled.history.future);
  // An old tab that is merely reloaded must not replace the later work of another.
  store(state, { isForTabOnly: true });
  return true;
}

/** Shows a change. With an empty one, it shows what the engine has answered. */
export const page = { show: (/** @type {Change} */ _change) => {} };

/** @param {Change} change */
function apply(change) {
  const theirs = overwrittenBy(change);
  // The change counts as ours: it may be a step that has just been taken off the history.
  const ours = { tab, present: state, history: { past, future: [...future, { work: change }] } };
  if (theirs) past.splice(0, Infinity, ...mergedPast(ours, theirs));
  Object.assign(state, change);
  store(change);
  page.show(change);
}

/** The change that would take this one back. @type {(change: Change) => Change} */
const inverseOf = (change) =>
  Object.fromEntries(Object.keys(change).map((key) => [key, Reflect.get(state, key) ?? null]));

/**
 * @param {Change} change
 * @param {Step['replaces']} [replaces]
 */
export function updateWithUndo(change, replaces) {
  // Any step can stand for those after it, and what was replaced comes back where it can be seen.
  const { sheet, photo, view } = state;
  const whole = { sheet, photo, ...(replaces && { view }), ...change };
  past.push({ work: inverseOf(whole), replaces });
  if (past.length > mostUndos) {
    const needed = lasting(past);
    const spare = past.findIndex((step) => !needed.includes(step));
    past.splice(Math.max(0, spare), 1);
  }
  future.length = 0;
  apply(change);
}

/** Moves and take-backs leave it as it is. @type {(game: Game | null | undefined) => string} */
const identityOf = (game) => [game?.id, game?.seed, game?.signature].join();

/**
 * Any key is kept through a reload. Another game in place of the present one is a step to undo.
 * @param {Change} change
 */
export function update(change) {
  const losesGame =
    state.game && 'game' in change && identityOf(change.game) !== identityOf(state.game);
  if (losesGame) updateWithUndo(change, 'game');
  else apply(change);
}

/** @param {Track} track */
export function edit(track) {
  if (track === state.sheet.track) return;
  // An edit sets the game aside, which only this step can bring back.
  const replaces = currentGame() ? 'game' : undefined;
  updateWithUndo({ sheet: { id: state.sheet.id, track, reading: [] } }, replaces);
}

/**
 * @param {Track} track
 * @param {Photo | null} photo
 * @param {Finding[]} reading
 * @param {Change} more What else belongs to the same step.
 */
export function beginSheet(track, photo = null, reading = [], more = {}) {
  const change = { sheet: { id: Math.random(), track, reading }, photo, ...more };
  if (state.sheet.id === 0 && past.length === 0) apply(change);
  else updateWithUndo(change, 'drawing');
}

/** @type {(from: Step[], to: Step[]) => void} */
function takeStep(from, to) {
  const step = from.pop();
  if (!step) return;
  const work = { ...step.work };
  to.push({ work: inverseOf(work), replaces: step.replaces });
  // Typing a name is no step to undo, so no other step takes it back.
  if (work.sheet?.id === state.sheet.id)
    work.sheet = { ...work.sheet, track: { ...work.sheet.track, name: state.sheet.track.name } };
  apply(work);
}

export const undo = () => takeStep(past, future);
export const redo = () => takeStep(future, past);

/** The track as the engine wants it. */
export const trackText = () => textOf(state.sheet.track);
export const trackSignature = () => signatureOf(state.sheet.track);

/** The game, if it was played on the track as it now is. */
export const currentGame = () => (state.game?.signature === trackSignature() ? state.game : null);

/**
 * What every question about a game holds.
 * @param {Game} game
 */
export const requestFor = ({ cars, luck, names, raceOn, own, byTrack }) => ({
  track: trackText(),
  cars,
  luck,
  names,
  'race-on': raceOn,
  ...(!byTrack && own?.terms),
});

/** The current game, if every car has its start. */
export const playedGame = () =>
  currentGame()?.cars.every((car) => car.length > 0) ? state.game : null;
