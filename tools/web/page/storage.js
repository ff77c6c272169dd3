// The browser's storage: the present work first, and as many earlier steps as there is room for.
import { tell } from './notices.js';
/** @import {History, State} from './store.js' */

// A tab keeps its own work through a reload; a new tab begins with the latest of any.
const storages = /** @type {const} */ (['sessionStorage', 'localStorage']);
const prefix = 'racetrack-1.';
const historyKey = `${prefix}history`;
const writerKey = `${prefix}id`;
// In characters. A browser holds about five million.
const longestHistory = 2_500_000;

/** Names this tab, until it is reloaded. */
export const tab = Math.random();

let hasWarned = false;

function warn() {
  if (!hasWarned) tell('The browser cannot keep all of this through a reload; save it as a file');
  hasWarned = true;
}

/** @param {Storage} storage */
const keysIn = (storage) => Object.keys(storage).filter((key) => key.startsWith(prefix));

/** @param {Partial<State>} change */
const isAboutWork = (change) => ['sheet', 'game', 'photo'].some((key) => key in change);

/** Stores a text, if there is room. @type {(storage: Storage, key: string, text: string) => boolean} */
function fits(storage, key, text) {
  try {
    storage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Steps name their photos by number, so that each is stored once. 0 is the present one.
 * @type {(history: History, present: string, mostPhotos: number) => string}
 */
function historyText({ past, future }, present, mostPhotos) {
  const nearestFirst = [past, future]
    .flatMap((steps) => [...[...steps].reverse().entries()])
    .sort(([a], [b]) => a - b)
    .flatMap(([, { work }]) => work.photo?.url ?? []);
  const urls = [...new Set([present, ...nearestFirst])].slice(0, 1 + mostPhotos);
  return JSON.stringify({ past, future, urls: urls.slice(1) }, (key, value) => {
    if (key !== 'photo' || !value) return value;
    return urls.includes(value.url) ? { ...value, url: urls.indexOf(value.url) } : null;
  });
}

/** @type {(text: string | null, present: string) => History} */
function historyFrom(text, present) {
  try {
    const { past, future, urls } = JSON.parse(text ?? '');
    for (const { work } of [...past, ...future]) {
      const url = work.photo && [present, ...urls][work.photo.url];
      if (work.photo) work.photo = url ? { ...work.photo, url } : null;
    }
    return { past, future };
  } catch {
    // The present work is good without it.
    return { past: [], future: [] };
  }
}

/**
 * What does not fit is given up: first the photos, then the steps, and of each the furthest first.
 * @type {(storage: Storage, history: History, present: string) => void}
 */
function keepHistory(storage, { past, future }, present) {
  storage.removeItem(historyKey);
  const sizes = [40, 20, 10, 5, 2, 1].flatMap((steps) =>
    [4, 2, 1, 0].map((photos) => [steps, photos]),
  );
  for (const [steps, photos] of sizes) {
    const nearest = { past: past.slice(-steps), future: future.slice(-steps) };
    const text = historyText(nearest, present, photos);
    if (text.length <= longestHistory && fits(storage, historyKey, text)) return;
  }
  warn();
}

/**
 * @param {State} state
 * @param {Partial<State>} change What is new in it.
 * @param {History} history
 * @param {{hasNewHistory: boolean, isForTabOnly: boolean}} options
 */
export function keep(state, change, history, { hasNewHistory, isForTabOnly }) {
  for (const name of isForTabOnly ? storages.slice(0, 1) : storages) {
    try {
      const storage = window[name];
      // Another tab may have been here since, and its work must not be mixed with ours.
      const isOurs = Number(storage.getItem(writerKey)) === tab;
      if (!isOurs && !isAboutWork(change)) continue;
      if (!isOurs) for (const key of keysIn(storage)) storage.removeItem(key);
      const entries = Object.entries({ id: tab, ...(isOurs ? change : state) });
      // The photo is the largest and the least needed, so it goes in last.
      entries.sort(([a], [b]) => Number(a === 'photo') - Number(b === 'photo'));
      let isHistoryDue = hasNewHistory || !isOurs || 'photo' in change;
      for (const [key, value] of entries) {
        const text = JSON.stringify(value ?? null);
        if (fits(storage, prefix + key, text)) continue;
        storage.removeItem(historyKey);
        isHistoryDue = true;
        if (fits(storage, prefix + key, text)) continue;
        if (key === 'photo') storage.removeItem(prefix + key);
        warn();
      }
      if (isHistoryDue) keepHistory(storage, history, state.photo?.url ?? '');
    } catch {
      warn();
    }
  }
}

/**
 * @param {(typeof storages)[number]} name
 * @param {number} [known] A tab whose work is not wanted.
 * @returns {{tab: number, present: State, history: History} | null}
 */
function read(name, known) {
  try {
    const storage = window[name];
    const writer = Number(storage.getItem(writerKey));
    if (writer === known || !storage.getItem(`${prefix}sheet`)) return null;
    const present = /** @type {State} */ (
      Object.fromEntries(
        keysIn(storage)
          .filter((key) => key !== historyKey && key !== writerKey)
          .map((key) => [key.slice(prefix.length), JSON.parse(storage.getItem(key) ?? '')]),
      )
    );
    const history = historyFrom(storage.getItem(historyKey), present.photo?.url ?? '');
    return { tab: writer, present, history };
  } catch {
    // A storage that is forbidden or damaged counts as empty.
    return null;
  }
}

/** Null on a first visit. */
export const recall = () => read('sessionStorage') ?? read('localStorage');

/** Another tab's work, if keeping this change would overwrite it. @param {Partial<State>} change */
export const overwrittenBy = (change) => (isAboutWork(change) ? read('localStorage', tab) : null);
