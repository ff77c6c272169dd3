// All that a reload must keep, and the drawing's undo and redo.
import { tell } from './notices.js';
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
};

/** @typedef {Partial<typeof state>} Change */

/** @typedef {Pick<typeof state, 'sheet' | 'photo'>} Snapshot */
/** @type {Snapshot[]} */
export const past = [];
/** @type {Snapshot[]} */
export const future = [];
let hasWarned = false;

// A tab keeps its own work through a reload; a new tab begins with the latest of any.
const storages = /** @type {const} */ (['sessionStorage', 'localStorage']);
const prefix = 'racetrack-1.';

/** @param {Change} change */
function keep(change) {
  const isAboutWork = 'sheet' in change || 'game' in change;
  for (const storage of storages) {
    try {
      // Another tab may have been here since, and a sheet must not be kept with its photo.
      const isOurs = window[storage].getItem(`${prefix}id`) === String(state.sheet.id);
      if (!isOurs && !isAboutWork) continue;
      if (!isOurs) window[storage].removeItem(`${prefix}photo`);
      const entries = Object.entries({ id: state.sheet.id, ...(isOurs ? change : state) });
      // The photo is the largest and the least needed, so it goes in last.
      entries.sort(([a], [b]) => Number(a === 'photo') - Number(b === 'photo'));
      for (const [key, value] of entries)
        window[storage].setItem(prefix + key, JSON.stringify(value));
    } catch {
      if (!hasWarned)
        tell('The browser cannot keep all of this through a reload; save it as a file');
      hasWarned = true;
    }
  }
}

/** Whether there was anything from an earlier visit. */
export function restore() {
  for (const storage of storages) {
    try {
      if (!window[storage].getItem(`${prefix}sheet`)) continue;
      const kept = Object.entries(state).map(([key, otherwise]) => {
        const text = window[storage].getItem(prefix + key);
        return [key, text ? JSON.parse(text) : otherwise];
      });
      Object.assign(state, Object.fromEntries(kept));
      keep(state);
      return true;
    } catch {
      // A storage that is forbidden or damaged counts as empty.
    }
  }
  return false;
}

/** Shows a change. With an empty one, it shows what the server has answered. */
export const page = { show: (/** @type {Change} */ _change) => {} };

/** @param {Change} change */
export function update(change) {
  Object.assign(state, change);
  keep(change);
  page.show(change);
}

/** @param {Change} change */
function updateWithUndo(change) {
  past.push({ sheet: state.sheet, photo: state.photo });
  past.splice(0, past.length - mostUndos);
  future.length = 0;
  update(change);
}

/** @param {Track} track */
export function edit(track) {
  if (track === state.sheet.track) return;
  updateWithUndo({ sheet: { id: state.sheet.id, track, reading: [] } });
}

/**
 * @param {Track} track
 * @param {Photo | null} photo
 * @param {Finding[]} reading
 */
export function beginSheet(track, photo = null, reading = []) {
  const change = { sheet: { id: Math.random(), track, reading }, photo };
  if (state.sheet.id === 0) update(change);
  else updateWithUndo(change);
}

/** @type {(from: Snapshot[], to: Snapshot[]) => void} */
function swapSnapshot(from, to) {
  const snapshot = from.pop();
  if (!snapshot) return;
  to.push({ sheet: state.sheet, photo: state.photo });
  // Typing a name is no step to undo, so no other step takes it back.
  const { sheet, photo } = snapshot;
  const { name } = (sheet.id === state.sheet.id ? state.sheet : sheet).track;
  update({ sheet: { ...sheet, track: { ...sheet.track, name } }, photo });
}

export const undo = () => swapSnapshot(past, future);
export const redo = () => swapSnapshot(future, past);

/** The track as the server wants it. */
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
