// Opening a saved or typed game of the present track.
import { Channel } from '../api.js';
import { tell } from '../notices.js';
import { state, update } from '../store.js';
import { signatureOf, textOf } from '../track.js';
import { letters } from '../words.js';

const channel = new Channel('open-game', 'Reading the game', { isAllOrNothing: true });

/** @param {File} file */
export async function isSavedGame(file) {
  return (await file.slice(0, 200).text()).includes('"racetrack-game"');
}

/** @param {File} file */
async function textIn(file) {
  // Some editors save text as UTF-16, which `File.text` would misread.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {File} file */
export async function openGame(file) {
  const { track } = state.sheet;
  /** @type {{cars: import('../types.js').Point[][], players: string[] | null, findings: {message: string}[]} | null} */
  const read = await channel.ask('open-game', { track: textOf(track), game: await textIn(file) });
  if (!read) return;
  const { cars } = read;
  const players = read.players ?? cars.map(() => 'human');
  const names = cars.map((_, seat) => `Car ${letters[seat]}`);
  const game = { signature: signatureOf(track), players, names, seed: 0, cars };
  update({ game, view: 'review', subject: 'game', step: 0 });
  if (read.findings.length > 0) tell(read.findings[0].message);
}
