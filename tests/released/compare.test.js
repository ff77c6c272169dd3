import assert from 'node:assert/strict';
import { test } from 'node:test';
import { differences, pinned } from './compare.js';

const answer = { exit: 0, moves: 3, limit: null, note: null, seconds: 0.5, path: [{ x: 1 }] };
const recorded = pinned(answer, {});

test('allows new keys and other timings', () => {
  const later = { ...answer, seconds: 9, path: [{ x: 1, z: 2 }], more: true };
  assert.deepEqual(differences(later, recorded), []);
});

for (const [name, change] of Object.entries({
  'another exit code': { exit: 1 },
  'a lost key': { moves: undefined },
  'a lost key that was null': { limit: undefined },
  'a lost key in a list': { path: [{}] },
  'another type': { moves: '3' },
  'another type of a timing': { seconds: '0.5' },
  'a new null': { seconds: null },
  'a lost null': { note: 'text' },
  'a longer list': { path: [{ x: 1 }, { x: 2 }] },
  'an object for a list': { path: { 0: { x: 1 } } },
})) {
  test(`refuses ${name}`, () =>
    assert.equal(differences({ ...answer, ...change }, recorded).length, 1));
}
