import assert from 'node:assert/strict';
import { test } from 'node:test';
import { line, pageModule } from './files.js';

const { withStroke } = await pageModule('draw/walls.js');

const corners = (wall) => [...new Set(wall.map(String))].sort();
const gapped = line('8,0 0,0 0,10 20,10 20,0 12,0');

const drawn = (walls, stroke) => withStroke(walls, line(stroke), 0.6);

test('a stroke that overshoots a loose end leaves no barb', () => {
  for (const stroke of ['7.6,0.2 12.4,0.2', '6.5,0.2 13.5,0.2', '8,0 13.5,0.2']) {
    const walls = drawn([gapped], stroke);
    assert.deepEqual(walls.map(corners), [corners(gapped)], stroke);
    assert.deepEqual(walls[0].at(-1), walls[0][0], stroke);
  }
  const ring = '5,0 20,0 20,10 0,10 0,0.2';
  assert.deepEqual(drawn([], `${ring} 6.5,0.2`), [line(`${ring} 5,0`)]);
  // One that leaves the wall again is meant as it is.
  const across = '8.2,5 8.2,-1.5';
  assert.deepEqual(drawn([gapped], across), [gapped, line(across)]);
});
