// Double clicks, held keys, the focus, and small screens.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, withPage } from './browser.js';
import { lane } from './files.js';
import { beginPair, beginRace, cars, drive, mayMove, pickStarts } from './racing.js';
import { endlessTrack } from './server.js';

const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

/** Its second click comes once the page is ready for another, as a slow hand's does. */
async function doubleClick({ page }, { x, y }, isReady) {
  await page.mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await isReady();
  }
}

async function hold({ page }, key, isReady) {
  await page.keyboard.down(key);
  await isReady();
  await page.keyboard.down(key);
  await page.keyboard.up(key);
}

const lengths = async (visit) => (await cars(visit)).map((car) => car.length);
const key = ({ page }, digit) => page.locator(`#keypad [aria-label^="${digit}"]`);

test('a double click or a held key plays once, and confirms no crash', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const turn = (text) => () => visit.sees('#turn', text);
    await beginPair(visit, lane);
    const start = page.locator('#start-choices button').first();
    const picks = [
      async () => doubleClick(visit, await centreOf(start), turn('Bo picks')),
      () => hold(visit, '1', turn('Bo picks')),
      () => start.focus().then(() => hold(visit, 'Enter', turn('Bo picks'))),
    ];
    for (const pick of picks) {
      await start.waitFor();
      await pick();
      assert.deepEqual(await lengths(visit), [1, 0], String(pick));
      await visit.press('Take back');
      await turn('Ann picks')();
    }
    await pickStarts(visit);

    // Both cars can reach 1,0, and for Ann 0,-1 is in the wall.
    for (const [digit, node, next, made] of [
      ['6', [1, 0], 'Bo to move', [2, 1]],
      ['8', [0, -1], 'That is a crash', [1, 1]],
    ]) {
      const ways = [
        async () => doubleClick(visit, await centreOf(key(visit, digit)), turn(next)),
        async () => doubleClick(visit, (await visit.pixelsOf([node]))[0], turn(next)),
        () => hold(visit, digit, turn(next)),
        () =>
          key(visit, digit)
            .focus()
            .then(() => hold(visit, 'Enter', turn(next))),
      ];
      for (const way of ways) {
        await turn('Ann to move')();
        await way();
        assert.deepEqual(await lengths(visit), made, String(way));
        await turn(next)();
        await page.keyboard.press(digit === '6' ? 'u' : 'Escape');
      }
    }
    for (const digit of '6666') await drive(visit, digit);
    await turn('Ann to move')();
    await hold(visit, 'u', turn('Bo to move'));
    await drive(visit, '5');
    assert.deepEqual(await lengths(visit), [3, 3]);
  }));

test('the focus outlives a button that is hidden, disabled or removed', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const work = async (name, selector, text) => {
      await page
        .getByRole('button', { name, exact: true })
        .and(page.locator(':enabled'))
        .press('Enter');
      await visit.sees(selector, text);
      const isKept = await page.evaluate(() => {
        const held = document.activeElement;
        return held !== document.body && held.checkVisibility() && !held.disabled;
      });
      assert.ok(isKept, name);
    };
    await work('Race it', '#turn', 'Pick your start');
    await work('New race', '#race-setup', 'Who drives');
    await work('Draw', '#verdict', 'moves at best');
    await visit.open('lane.track', 'S.F\nS.F');
    await visit.sees('#verdict', '2 moves');
    await work('Undo', '#verdict', '61 moves');
    await work('Redo', '#verdict', '2 moves');
    await work('Race here', '#race-setup', 'Who drives');
    await work('Remove car 2', '#begin', /^Start$/);
    await work('Start', '#turn', 'Pick your start');
    await work('Start 1, at 0,0', '#turn', 'Your move');
    await page.keyboard.press('Tab');
    assert.ok(await page.locator('#race-play :focus').isVisible(), 'Tab goes on from there');
    await work('Take back', '#turn', 'Pick your start');
    await work('Start 1, at 0,0', '#turn', 'Your move');
    await work('6: to 1,0, free', '#drivers', '1 move');
    await work('5: to 2,0, finishes', '#turn', 'Finished');
    await work('Review the game', '#outcome', 'Finished');
  }));

/** Whether all of each element is in the window, with nothing over it and no scrolling. */
const areInView = ({ page }, selector) =>
  page.locator(selector).evaluateAll(
    (elements) =>
      elements.length > 0 &&
      elements.every((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [left + 4, right - 4].every((x) =>
          [top + 4, bottom - 4].every((y) => element.contains(document.elementFromPoint(x, y))),
        );
      }),
  );

const overlapsPaper = ({ page }, selector) =>
  page.locator(selector).evaluate((element) => {
    const [a, b] = [element, document.querySelector('#board')].map((one) =>
      one.getBoundingClientRect(),
    );
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;
  });

for (const viewport of [
  { width: 390, height: 720 },
  { width: 720, height: 360 },
]) {
  test(`at ${viewport.width} by ${viewport.height}, the keypad, the car and errors are in view`, () =>
    withPage(
      { ...phone, viewport },
      async (visit) => {
        const { page } = visit;
        assert.ok(await areInView(visit, '#welcome button, header button'), 'the welcome');
        await visit.press('Finish');
        await visit.sees('#tip', 'Tap');
        assert.ok(!(await overlapsPaper(visit, '#tip')), 'the tip');
        await visit.open('endless.json', endlessTrack);
        await visit.sees('#progress', 'Checking');
        assert.ok(await areInView(visit, '#cancel'));
        assert.ok(!(await overlapsPaper(visit, '#progress')), 'the progress box');
        await visit.press('Cancel');

        await visit.open('empty.track', '');
        await visit.sees('#open-faults', 'could not be read');
        assert.ok(await areInView(visit, '#open-faults'), "a file's faults");
        await page.keyboard.press('Escape');
        await beginRace(visit, `S${'.'.repeat(40)}F\n`.repeat(3), Array(4).fill('human'), {
          hasLessons: true,
        });
        await visit.sees('#race-obstacle', 'too few');
        assert.ok(await areInView(visit, '#race-obstacle'), 'what hinders a race');
        await visit.press('Remove car 4');
        await visit.press('Draw lots and start');
        for (let car = 0; car < 3; car++)
          await page.locator('#start-choices button').first().click();
        for (const digit of '666666') await drive(visit, digit);
        await mayMove(visit);
        assert.ok(await areInView(visit, '#keypad button'), 'the keypad');
        const [car] = await visit.pixelsOf([(await cars(visit))[0].at(-1)]);
        assert.equal(
          await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, car),
          'board',
        );

        await page.locator('#new-race').scrollIntoViewIfNeeded();
        await drive(visit, '8');
        await visit.sees('#turn', 'hits the wall');
        assert.ok(await areInView(visit, '#turn > *, #keypad button'), 'a warning');
        await visit.press('Review');
        await visit.sees('#results', 'Player 3');
        assert.ok(await areInView(visit, '#playback button'), 'the playback');
      },
      ['--time-limit', '600', '--memory-limit', '8G', '--threads', '1'],
    ));
}
