// Which way a track is driven. A tool guesses it, and the check may show the guess to be wrong.
import { Channel } from '../api.js';
import { checking } from '../checking.js';
import { tellFault } from '../notices.js';
import { state, update } from '../store.js';
import { signatureOf, textOf } from '../track.js';
import { reversedGrid, withArrowsTurned } from './grid_tools.js';
import { flipped, reversedOutline } from './outline_tools.js';
/** @import {Track} from '../types.js' */

const channel = new Channel('direction', 'Finding the way to the finish', { isAllOrNothing: true });

/** The signature of a track whose finish nobody has turned by hand. */
let doubted = '';
let isTried = false;

/** @type {(track: Track) => Track} */
export const reversed = (track) => ('rows' in track ? reversedGrid(track) : reversedOutline(track));

/**
 * For after a stroke. A doubt lasts while the walls are mended.
 * @param {Track} before
 * @param {boolean} isPlacing Whether it placed a start or the finish.
 */
export function doubtDirection(before, isPlacing) {
  if (!isPlacing && doubted !== signatureOf(before)) return;
  const signature = signatureOf(state.sheet.track);
  const isMeant = [before, reversed(before)].some((one) => signatureOf(one) === signature);
  if (!isMeant) [doubted, isTried] = [signature, false];
}

/** The same gates in the same order, but facing otherwise. @type {(track: Track) => Track[]} */
function otherWays(track) {
  if ('rows' in track) return [withArrowsTurned(track)];
  const turned = { ...track, finish: track.finish && flipped(track.finish) };
  const checkpoints = track.checkpoints.map(flipped);
  return checkpoints.length > 0 ? [turned, { ...turned, checkpoints }] : [turned];
}

/** As part of the last edit, turns a finish that the cars can only reach from its back. */
export async function settleDirection() {
  const { sheet } = state;
  if (checking.isBusy || isTried || doubted !== signatureOf(sheet.track)) return;
  isTried = true;
  if (checking.report?.valid) doubted = '';
  if (!checking.report?.findings.some(({ code }) => code.endsWith('-unreachable'))) return;
  for (const track of otherWays(sheet.track)) {
    const report = await channel.ask('check', { track: textOf(track) }).catch(tellFault);
    if (!report || state.sheet !== sheet) return;
    if (report.valid) return update({ sheet: { ...sheet, track } });
  }
}
