// Opening a saved or typed game: on the present sheet if it fits, or else on the track that it carries.
import { about, Channel } from '../api.js';
import { tell } from '../notices.js';
import { beginSheet, requestFor, state, updateWithUndo } from '../store.js';
import { signatureOf, textOf } from '../track.js';
import { stockNames } from '../words.js';
/** @import {Game, Opened, OpenedGame, Position, Track} from '../types.js' */

const channel = new Channel('open-game', 'Reading the game', { isAllOrNothing: true });

export const dropGame = () => channel.drop();

/** Some editors save text as UTF-16, which `text` would misread. @param {Blob} file */
async function textIn(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {Blob} file */
export const isSavedGame = async (file) =>
  (await textIn(file.slice(0, 200))).includes('"racetrack-game"');

/** @type {(read: OpenedGame, track: Track) => Game} */
function gameFrom(read, track) {
  const { cars, luck, blocks, starts, findings } = read;
  const players = read.players ?? cars.map(() => 'human');
  // A null would leave the track's own setting in force.
  const rules = Object.entries(read.rules).map(([name, value]) => [name, value ?? 'none']);
  const differences = findings
    .filter(({ code }) => ['own-rules', 'own-starts'].includes(code))
    .map(({ message }) => message);
  return {
    id: Math.random(),
    signature: signatureOf(track),
    players,
    names: stockNames(players).map((stock, seat) => read.names[seat] || stock),
    colours: cars.map((_, seat) => read.colours[seat] || about.colours[seat]),
    seed: read.seed ?? 0,
    raceOn: read.race_on,
    blocks,
    cars,
    luck,
    own: differences.length
      ? { terms: { ...Object.fromEntries(rules), starts }, differences }
      : undefined,
  };
}

/**
 * Null if it was cancelled.
 * @param {Blob} file
 * @returns {Promise<{read: OpenedGame, track: Track} | null>}
 */
async function readGame(file) {
  const game = await textIn(file);
  const readOn = async (/** @type {Track} */ track) => {
    const read = await channel.ask('open-game', { track: textOf(track), game, 'own-rules': true });
    return read && { read, track };
  };
  try {
    return await readOn(state.sheet.track);
  } catch (fault) {
    if (!(await isSavedGame(file))) throw fault;
    /** @type {Opened | null} */
    const carried = await channel.ask('open', file);
    if (carried && !carried.track) throw fault;
    return carried?.track ? readOn(carried.track) : null;
  }
}

/**
 * @param {Blob} file
 * @param {{resumes: boolean}} options Whether an unfinished game opens for its next move.
 */
export async function openGame(file, { resumes }) {
  const found = await readGame(file);
  if (!found) return;
  const { read, track } = found;
  const game = gameFrom(read, track);
  let view = 'review';
  if (resumes) {
    const request = { ...requestFor(game), track: textOf(track), players: game.players };
    /** @type {Position | null} */
    const position = await channel.ask('position', request);
    if (!position) return;
    if (position.match.to_move !== null) view = 'race';
  }
  const change = { game, view, subject: 'game', step: 0 };
  if (track === state.sheet.track) updateWithUndo({ sheet: state.sheet, ...change }, 'game');
  else beginSheet(track, null, [], change);
  const other = read.findings.find(({ message }) => !game.own?.differences.includes(message));
  if (other) tell(other.message);
}
