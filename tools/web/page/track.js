// The track that the page holds, as the server wants it and as the board needs it.
import { boxAround } from './geometry.js';
/** @import {Box, Outline, Track} from './types.js' */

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

/** @type {WeakMap<Track, string>} */
const signatures = new WeakMap();

/**
 * Tells whether a game is one of this track: all but the name counts.
 * @param {Track} track
 */
export function signatureOf(track) {
  let signature = signatures.get(track);
  if (!signature) {
    const text = textOf({ ...track, name: '' });
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619);
    signature = `${text.length}:${hash}`;
    signatures.set(track, signature);
  }
  return signature;
}

/**
 * Null for a blank sheet.
 * @param {Track} track
 * @returns {Box | null}
 */
export function boundsOf(track) {
  if ('rows' in track) {
    const [width, height] = [track.rows[0].length, track.rows.length];
    return { left: -0.5, top: -0.5, right: width - 0.5, bottom: height - 0.5 };
  }
  return track.walls.length > 0 ? boxAround(track.walls.flat()) : null;
}
