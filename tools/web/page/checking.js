// Has the track checked after every change. All views draw from the result.
import { Channel } from './api.js';
import { page, state, trackSignature, trackText } from './store.js';
/** @import {Report} from './types.js' */

const channel = new Channel('check', 'Checking the track');

export const checking = {
  /** The latest of this sheet. While `isBusy`, it is of the track before the last edit. */
  report: /** @type {Report | null} */ (null),
  isBusy: false,
  /** Why there is no report. */
  fault: '',
};

let sheetId = 0;
let signature = '';

export async function checkAgain() {
  if (sheetId !== state.sheet.id) checking.report = null;
  sheetId = state.sheet.id;
  signature = trackSignature();
  checking.isBusy = true;
  try {
    const report = await channel.ask('check', { track: trackText() });
    if (!report) return;
    Object.assign(checking, { report, fault: '' });
  } catch (fault) {
    Object.assign(checking, { report: null, fault: /** @type {Error} */ (fault).message });
  }
  checking.isBusy = false;
  page.show({});
}

export function checkIfChanged() {
  if (sheetId !== state.sheet.id || signature !== trackSignature()) checkAgain();
}

/** Why the track cannot be raced on; empty if nothing is known against it. */
export function obstacle() {
  const hasErrors = !checking.isBusy && checking.report?.valid === false;
  return hasErrors ? 'This track cannot be driven yet. The Draw view shows what to mend.' : '';
}
