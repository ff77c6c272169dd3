// A benchmark: the time from lifting the pen to the painted findings and lap, on classic.json.
// Run it with `node tests/web/stroke_time.js`, once tools/test has built and installed everything.
import { desktop, withPage } from './browser.js';

const strokes = 21;

/** Runs in the page, and notes each stroke's time in `window.times`. */
function watchStrokes() {
  const verdict = document.querySelector('#verdict');
  let lifted = null;
  window.times = [];
  addEventListener('pointerup', (event) => (lifted = event.timeStamp), true);
  new MutationObserver(() => {
    if (lifted === null || verdict.ariaBusy === 'true') return;
    const began = lifted;
    lifted = null;
    // A timer set in a frame runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - began)));
  }).observe(verdict, { attributeFilter: ['aria-busy'] });
}

await withPage(desktop, async (visit) => {
  await visit.page.evaluate(watchStrokes);
  for (let i = 0; i < strokes; i++) {
    // Spurs into the long straight, so that each stroke leaves a valid track to solve anew.
    await visit.stroke([
      [9.5, 14.5 + i],
      [6.5, 14.5 + i],
    ]);
    await visit.page.waitForFunction((count) => window.times.length > count, i);
  }
  await visit.sees('#verdict', /moves at best/);
  const times = (await visit.page.evaluate(() => window.times)).sort((a, b) => a - b);
  const [least, median, most] = [0, strokes >> 1, strokes - 1].map((i) => times[i].toFixed(0));
  console.log(`${strokes} strokes: median ${median} ms, from ${least} to ${most} ms`);
});
