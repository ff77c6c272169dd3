// The track that the page holds, as the server wants it and as the board needs it.
import { boxAround, plus } from './geometry.js';
/** @import {Box, Outline, Point, Track} from './types.js' */

/** @returns {Outline} */
export function blankTrack() {
  return { name: '', rules: {}, walls: [], finish: null, checkpoints: [], starts: [] };
}

/**
 * The text of a track file.
 * @param {Track} track
 */
export function textOf(track) {
  if (!('rows' in track)) return JSON.stringify({ racetrack: 1, ...track });
  const header = Object.entries({ name: track.name.trim(), ...track.rules })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}: ${value}`);
  return [...header, ...track.rows, ''].join('\n');
}

/**
 * `work`, done once for each track or part of one. Those are never changed in place.
 * @template {object} Key, Result
 * @param {(key: Key) => Result} work
 * @returns {(key: Key) => Result}
 */
export function remembered(work) {
  const results = new WeakMap();
  return (key) => results.get(key) ?? results.set(key, work(key)).get(key);
}

/** Tells whether a game is one of this track: all but the name counts. */
export const signatureOf = remembered((/** @type {Track} */ track) => {
  const text = textOf({ ...track, name: '' });
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619);
  return `${text.length}:${hash}`;
});

/**
 * Null for a blank sheet.
 * @param {Track} track
 * @returns {Box | null}
 */
export function boundsOf(track) {
  if ('walls' in track) return track.walls.length > 0 ? boxAround(track.walls.flat()) : null;
  const corner = /** @type {Point} */ ([-0.5, -0.5]);
  return [corner, plus(corner, [track.rows[0].length, track.rows.length])];
}
