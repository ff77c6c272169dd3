// What of an answer is pinned, and how a later answer is held against it.

/** Keys whose values may change from run to run, or from release to release. */
const byType = new RegExp(
  `^(${[
    '(setup_|search_)?seconds(_spread)?',
    '(peak_)?bytes|memory_limit',
    'expanded|generated|lower_bound|no_win_before|depth|phase',
    'message|help|meaning|values|note|faults|reason',
    'host|url|port',
    'version|racetrack|racetrack-game',
  ].join('|')})$`,
);

const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
const mark = (value) => `<${typeOf(value)}>`;
const marked = (value) =>
  Array.isArray(value) ? value.map(marked) : value === null ? null : mark(value);

/**
 * The part of an answer that is pinned.
 * @param {{omit?: string[], loose?: string[], exact?: string[]}} call Keys to leave out, to pin by
 *   type alone, and to pin by value after all.
 */
export function pinned(value, call) {
  const { omit = [], loose = [], exact = [] } = call;
  if (Array.isArray(value)) return value.map((item) => pinned(item, call));
  if (typeOf(value) !== 'object') return value;
  const isLoose = (key) => loose.includes(key) || (byType.test(key) && !exact.includes(key));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => !omit.includes(key))
      .map(([key, item]) => [key, isLoose(key) ? marked(item) : pinned(item, call)]),
  );
}

/** Each place where `actual` is no superset of `recorded`. Only objects may grow. */
export function differences(actual, recorded, place = '') {
  if (actual === undefined) return [`${place} is missing`];
  if (recorded === actual || recorded === mark(actual)) return [];
  const type = typeOf(recorded);
  if (type !== typeOf(actual) || typeof recorded !== 'object') {
    return [`${place} was ${JSON.stringify(recorded)}, and is ${JSON.stringify(actual)}`];
  }
  if (type === 'array' && actual.length !== recorded.length) {
    return [`${place} had ${recorded.length} items, and has ${actual.length}`];
  }
  return Object.entries(recorded).flatMap(([key, item]) =>
    differences(actual[key], item, `${place}.${key}`),
  );
}

/** A list that may grow, in the form in which it can. */
export const asSet = (names) => Object.fromEntries(names.map((name) => [name, true]));
