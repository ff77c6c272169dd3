// All tabs share one place in the browser's storage. What one overwrites there becomes its steps to undo.
import { signatureOf } from './track.js';
/** @import {History, State, Step} from './store.js' */

/** @typedef {Pick<State, 'sheet' | 'photo' | 'game' | 'view'>} Work */
/** @typedef {{tab: number, present: Work, history: History}} Tab */

/**
 * The present work, and then the whole of it after each step, the nearest first.
 * @type {(present: Work, steps: Step[]) => {work: Work, tab?: number}[]}
 */
function worksAlong({ sheet, photo, game, view }, steps) {
  let work = { sheet, photo, game, view };
  const reach = (/** @type {Step} */ step) => ({
    ...step,
    work: (work = { ...work, ...step.work }),
  });
  return [{ work }, ...[...steps].reverse().map(reach)];
}

/** @type {(present: Work, history: History) => ReturnType<typeof worksAlong>} */
const worksIn = (present, { past, future }) =>
  [past, future].flatMap((steps) => worksAlong(present, steps));

/** A game that is set aside counts where its track is. @param {Work} work */
function keyOf({ sheet: { id, track }, game }) {
  const signature = signatureOf(track);
  return JSON.stringify([id, track.name, signature, game?.signature === signature && game]);
}

/**
 * Our past with what only the other tab has. That goes behind our last replacement, so that Undo
 * takes back our own deeds first. It supersedes what was taken from the same tab before.
 * @type {(ours: Tab, theirs: Tab) => Step[]}
 */
export function mergedPast(ours, theirs) {
  const past = ours.history.past.filter(({ tab }) => tab !== theirs.tab);
  const own = worksIn(ours.present, { ...ours.history, past });
  const known = new Set(own.map(({ work }) => keyOf(work)));
  const taken = worksIn(theirs.present, theirs.history).filter(
    ({ work, tab }) => tab !== ours.tab && !known.has(keyOf(work)) && known.add(keyOf(work)),
  );
  if (taken.length === 0) return past;
  const at = Math.max(0, past.map(({ replaces }) => Boolean(replaces)).lastIndexOf(true));
  // Our older steps need not name a game, so ours comes back before them.
  const works = at > 0 ? [...taken, own[past.length - at]] : taken;
  /** @type {Step[]} */
  const steps = works.map(({ work }) => ({ work, replaces: 'work', tab: theirs.tab }));
  return [...past.slice(0, at), ...steps.reverse(), ...past.slice(at)];
}
