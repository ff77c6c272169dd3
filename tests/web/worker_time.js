// Usage: RACETRACK_PAGE=$PWD/build/racetrack.html node tests/web/worker_time.js
// Times the same search in the single file and in the server, by turns and on one thread.
import { desktop, withPage } from './browser.js';
import { bundled } from './server.js';

const request = { track: bundled('grand-prix.csv'), 'cell-size': '0.75' };

await withPage(
  desktop,
  async ({ page, server }) => {
    const [worker, native] = [[], []];
    for (let round = 0; round < 5; round++) {
      const asked = { command: 'solve', ...request };
      worker.push((await page.evaluate((all) => globalThis.askEngine(all), asked)).stats.seconds);
      native.push((await server.ask('solve', request)).stats.seconds);
    }
    const [slow, fast] = [Math.min(...worker), Math.min(...native)];
    console.log(`worker ${slow} s, native ${fast} s: ${(slow / fast).toFixed(1)} times as long`);
  },
  ['--threads', '1'],
);
